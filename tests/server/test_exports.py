import csv
import io
import json

import pytest
from lxml import html

from claimseek.datasets.readers.claims_file import read_claims
from claimseek.datasets.settings import VerificationData
from tests.server.serving import DRAFT, GREETING, LONG, NOTES, OPENED, OTTERS, OpenReview

NOTE = "=1+1 <b>Ask</b> the council."
ROW = "Swans are white."


@pytest.fixture
def decided(serve, tmp_path):
    """One claim is changed, one is no claim, and one is left to the machine."""
    (folder := tmp_path / "confidential").mkdir()
    (folder / "notes.txt").write_text(NOTES)
    review = OpenReview.checked(serve(sources=[folder]).client, files={}, server_sources=True)
    review.step(OPENED, verdict="supported", note=NOTE)
    review.step(OPENED, attach=review.search("honey")["Bees make honey."])
    review.step(OTTERS, verdict="no_claim")
    review.sign("Ada <i>Lind</i>").raise_for_status()
    return review


def rows(review):
    lines = io.StringIO(review.export("csv").removeprefix("\ufeff"))
    return {row["claim"]: row for row in csv.DictReader(lines)}


def articles(report):
    found = html.fromstring(report).xpath("//article")
    return [" ".join(each.text_content().split()) for each in found]


def labelled(client, folder):
    (path := folder / "decisions.jsonl").write_bytes(client.get("/desk/decisions.jsonl").content)
    return read_claims(path, VerificationData(path=path))


def test_the_report_says_whose_verdict_each_is(decided):
    report = decided.export("html")
    page = html.fromstring(report)
    long, opened = articles(report)[:2]
    assert "Supported" in long and "by the machine" in long and "by a person" not in long
    assert opened.startswith("✓ Supported by a person") and "The machine said: ✗ Refuted" in opened
    assert NOTE in opened and "Bees make honey. Supports" in opened and "1998. Related" in opened
    assert "Signed off by Ada <i>Lind</i> on 2027-01-05." in page.text_content()
    assert "confidential" not in report


def test_csv_has_both_verdicts_and_runs_no_note(decided):
    found = rows(decided)
    columns = "verdict", "decided_by", "machine_verdict", "checkable"
    assert {claim: [row[name] for name in columns] for claim, row in found.items()} == {
        GREETING: ["", "machine", "", "False"],
        LONG: ["supported", "machine", "supported", "True"],
        OPENED: ["supported", "person", "refuted", "True"],
        OTTERS: ["", "person", "not_enough_evidence", "False"],
    }
    assert (found[OPENED]["note"], found[OPENED]["signed_off_on"]) == (f"'{NOTE}", "2027-01-05")


def test_attached_quotes_are_exported_with_and_without_a_decision(review):
    found = review.search("honey long")
    review.step(LONG, attach=found["Bees make honey."])
    review.step(OPENED, verdict="conflicting", attach=found[LONG])
    review.step(OPENED, attach=found["Bees make honey."])
    long = articles(review.export("html"))[0]
    assert "by the machine" in long and "Attached by a person: “Bees make honey.”" in long
    assert [rows(review)[claim]["attached_quotes"] for claim in (LONG, OPENED)] == [
        "notes.txt: Bees make honey.",
        f"notes.txt: {LONG}\nnotes.txt: Bees make honey.",
    ]


def test_first_words_that_were_deleted_are_no_title(client):
    review = OpenReview.checked(client, f"Embargoed until May!\n\n{LONG}").edit(LONG).check()
    assert "Embargoed" not in review.export("json") + review.export("html")
    created = client.post("/desk/reviews", params={"file": "a.md"}, content=DRAFT)
    assert OpenReview(client, created.json()).edit(LONG).view()["title"] == "a.md"


def test_claim_reviews_credit_the_person_and_publish_no_note_or_file(decided):
    text = decided.export("json")
    long, opened = json.loads(text)["@graph"]
    assert long["author"]["name"] == "claimseek (automated)"
    assert opened["author"] == {"@type": "Person", "name": "Ada <i>Lind</i>"}
    assert opened["reviewRating"]["alternateName"] == "Supported"
    assert not any(private in text for private in ("council", "honey", "1998", "confidential"))


def test_neither_a_reopened_decision_nor_a_stale_verdict_is_exported(review, client):
    review.step(OPENED, verdict="refuted")
    review.add("notes.txt", NOTES.replace("1998", "2004"))
    row = rows(review)[OPENED]
    assert (row["verdict"], row["decided_by"], row["quotes"]) == ("failed", "machine", "")
    assert "1998" not in review.export("html")
    assert client.get("/desk/decisions.jsonl").text == ""


def test_all_decisions_make_a_claims_file_with_the_wordings_that_were_put_right(
    review, client, tmp_path
):
    corrected = OPENED.replace("2004", "1998")
    review.step(OPENED, verdict="supported")
    review.step(OPENED, verdict="refuted")
    review.step(OTTERS, verdict="no_claim")
    review.edit(DRAFT.replace(OPENED, corrected)).check().step(corrected, verdict="supported")
    filler = " ".join(f"Reed {number} grows by the water." for number in range(400))
    other = OpenReview.checked(client, ROW, {"long.txt": f"{filler} {ROW}"})
    other.step(ROW, verdict="supported")
    first, second, third = labelled(client, tmp_path)
    assert (first.text, first.label, first.passages) == (OPENED, "refuted", (NOTES,))
    assert (second.text, second.label, second.sources) == (corrected, "supported", ())
    assert ROW in third.passages[0] and len(third.passages[0]) < len(filler)


def test_the_report_tells_of_a_claim_that_a_person_has_set_aside(review):
    review.step(OPENED, verdict="no_claim", note="A slogan.")
    review.step(GREETING, note="Too chatty.")
    *_, greeting, opened = articles(review.export("html"))
    assert greeting.startswith("– Not a claim by the machine") and "Too chatty." in greeting
    assert opened.startswith("– Not a claim by a person") and OPENED in opened
    assert "A slogan." in opened and "The machine said: ✗ Refuted" in opened
