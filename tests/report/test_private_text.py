"""What lies around a quote or a claim, and must not reach a report for other people."""

import json
import os
from pathlib import Path

import pytest

from claimseek.claims.drafts import claims_in
from claimseek.report.check_page import check_page
from claimseek.report.claim_review import claim_reviews
from claimseek.report.sharing import file_link, for_sharing, public_name
from claimseek.results import Quote, Result
from tests.support.doubles import WordEncoder, page

CLAIM = "The harbour museum was founded by Karl Voss."


def shared(text, stance, source="notes/a.txt", location="A call", **fields):
    """The result as it is shared, and its report."""
    read = page(text, source, title="Tip from Ilsa Brenholt")
    quote = Quote(
        **{"source": source, "text_sha256": read.text_sha256, "date": None, "score": 1},
        **{"start": 0, "end": len(text), "quote": text, "stance": stance, "location": location},
    )
    about = {"id": "1", "claim": CLAIM, "checked_as": CLAIM, "language": "en", "checkable": True}
    verdict = "not_enough_evidence" if stance == "neutral" else "supported"
    result = Result(**about | fields, verdict=verdict, evidence=[quote])
    pages = {read.text_sha256: read}
    result = for_sharing(result, pages, ["notes"], WordEncoder())
    return result, check_page("draft.md", None, [result], pages, str)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Marta Quill sells fish.", "something else"),
        ("The harbour museum was run by Marta Quill.", "“Marta Quill”"),
    ],
)
def test_a_reason_repeats_only_what_the_report_quotes(text, name):
    result, _ = shared(text, "neutral", reason="The source has “Marta Quill”, not “Karl Voss”.")
    assert result.reason == f"The source has {name}, not “Karl Voss”."


@pytest.mark.parametrize(("stance", "location"), [("neutral", None), ("supports", "A call")])
def test_a_files_heading_is_shown_only_for_a_quote_that_decided(stance, location):
    assert [quote.location for quote in shared(CLAIM, stance)[0].evidence] == [location]


def test_a_review_holds_no_comment_and_no_target_of_a_link():
    written = "The **museum**<!-- says\nIlsa --> was [founded](/home/ann/a.pdf) by Karl Voss."
    result, _ = shared(CLAIM, "supports", claim=written)
    (review,) = json.loads(claim_reviews([result], "a", quotes_files=False))["@graph"]
    assert review["itemReviewed"]["text"] == "The museum was founded by Karl Voss."


@pytest.mark.parametrize(
    ("source", "name"),
    [
        ("file:///home/ann/a%20b.txt", "a b.txt"),
        (r"C:\Users\ann\b.txt", "b.txt"),
        (r"\\server\ann\c.txt", "c.txt"),
        ("https://ann:se[c]ret@example.org/a", "https://example.org/a"),
        ("https://example.org/a?token=abc&page=2&sig=x", "https://example.org/a?page=2"),
        ("https://example.org/a?X-Amz-Credential=a&X-Amz-Signature=b", "https://example.org/a"),
        ("https://example.org/a?design=1&to=a@b", "https://example.org/a?design=1&to=a@b"),
    ],
)
def test_a_name_holds_no_path_and_no_credentials(source, name):
    assert public_name(source, ["."]) == name


def test_a_file_on_another_drive_is_linked_by_its_name(monkeypatch):
    def relpath(*_):
        raise ValueError("path is on mount 'D:', start on mount 'C:'")

    with monkeypatch.context() as patch:
        patch.setattr(os.path, "relpath", relpath)
        link = file_link("notes/a.pdf", Path("report.html"), ["notes"])
    assert link == "a.pdf"


def test_only_a_web_pages_title_is_shown():
    assert "Brenholt" not in shared(CLAIM, "supports", location="Tip from Ilsa Brenholt")[1]
    assert "Brenholt" in shared(CLAIM, "supports", "https://example.org/a")[1]


@pytest.mark.parametrize(
    ("title", "shown"), [("/home/ann/a.dvi", "a.pdf"), ("The harbour museum", "The harbour museum")]
)
def test_a_drafts_title_is_shown_only_if_a_reader_sees_it(title, shown):
    draft, _ = claims_in(page(CLAIM, "a.pdf", title=title))
    assert f"<h1><bdi>{shown}</bdi></h1>" in check_page("a.pdf", draft, [], {}, str)
