"""What a report for other people may hold."""

import pytest

from claimseek.report.check_page import check_page
from claimseek.report.sharing import for_sharing, public_name
from claimseek.results import Quote, Result
from tests.support.doubles import WordEncoder, page

CLAIM = "The Varno bridge opened in 1998."
SECRET = "Our informant is Ilsa Brenholt."


def report(text, stance):
    source = page(f"{SECRET} {text}", "/home/ann/case/notes/a.txt")
    quote = Quote(
        **{"source": source.source, "text_sha256": source.text_sha256, "date": None, "score": 1},
        **{"start": 0, "end": len(source.text), "quote": source.text, "stance": stance},
    )
    result = Result(
        **{"id": "1", "claim": CLAIM, "checked_as": CLAIM, "language": "en", "checkable": True},
        verdict="not_enough_evidence" if stance == "neutral" else "refuted",
        evidence=[quote, quote.model_copy(update={"stance": "neutral"})],
    )
    pages = {source.text_sha256: source}
    shared = for_sharing(result, pages, ["/home/ann/case"], WordEncoder())
    assert all(source.text[q.start : q.end] == q.quote for q in shared.evidence)
    return check_page("draft.md", None, [shared], pages, str)


@pytest.mark.parametrize("stance", ["neutral", "refutes"])
def test_only_the_sentences_that_bear_on_the_claim_are_shown(stance):
    shown = report("The Varno bridge opened in 2004.", stance)
    assert ("opened in 2004" in shown, "notes/a.txt" in shown) == (True, True)
    assert ("Brenholt" in shown, "/home" in shown) == (False, False)


def test_a_denial_stays_with_what_it_denies():
    assert f"{CLAIM} That is false." in report(f"{CLAIM} That is false.", "refutes")


def test_a_source_that_is_silent_is_neither_quoted_nor_named():
    assert "a.txt" not in report("Otters swim.", "neutral")


@pytest.mark.parametrize(
    ("source", "name"),
    [
        ("/home/ann/case/deep/a.txt", "deep/a.txt"),
        ("/home/ann/other/b.txt", "b.txt"),
        ("../../ann/c.txt", "c.txt"),
        ("pages/d.html", "pages/d.html"),
        ("https://ann:secret@example.org/a@b", "https://example.org/a@b"),
        ("passage:0", "passage:0"),
    ],
)
def test_a_source_is_named_without_its_surroundings(source, name):
    assert public_name(source, ["/home/ann/case", "."]) == name
