"""Which of the user's files are searched, and which are left out with a reason."""

import csv
import json
import os
from email.message import EmailMessage
from pathlib import Path

import pytest

from tests.support.endpoint import COMPLETIONS, completion

CLAIM = "The lighthouse was repainted in 2019."
LONG = "The old lighthouse" + ", which stands by the sea" * 7 + ", is red. It is tall."


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("notes").mkdir()
    Path("notes/a.txt").write_text("Otters swim.")
    Path("draft.md").write_text(CLAIM)


def quoted(result):
    return {quote["source"] for quote in result["evidence"]}


@pytest.mark.parametrize(
    "columns", [["claim"], ["Claim", "label"], ["label", "claim"], ["id", "claim", "label"]]
)
def test_a_copy_of_the_claims_file_confirms_nothing(claimseek, columns):
    for name in ("claims.csv", "notes/old.csv"):
        with Path(name).open("w", newline="") as file:
            rows = [
                [{"id": number, "label": "false"}.get(column, text) for column in columns]
                for number, text in enumerate([CLAIM, LONG])
            ]
            csv.writer(file).writerows([columns, *rows])
    for name in ("claims.csv", "draft.md"):
        for result in claimseek("evidence", name, "--sources", "notes", "--json"):
            assert quoted(result) == {"notes/a.txt"}
            assert result["problems"] == [
                {"source": "notes/old.csv", "reason": "a copy of the document itself"}
            ]


def test_other_tables_are_searched(claimseek):
    Path("notes/insurance.csv").write_text("id,claim,cause\n1,4000,lighthouse repainted\n")
    Path("notes/log.jsonl").write_text(json.dumps({"event": CLAIM}))
    (result,) = claimseek("evidence", "draft.md", "--sources", "notes", "--json")
    assert {"notes/insurance.csv", "notes/log.jsonl"} <= quoted(result)


def test_a_mail_is_read_without_the_reports_that_it_passes_on(claimseek):
    line = "check", "draft.md", "--all", "--sources", "notes"
    table = claimseek(*line, "--csv", "--html", "old.html")
    mail = EmailMessage()
    mail.set_content("The lighthouse was repainted in 2016.")
    mail.add_attachment(table, subtype="csv", filename="old.csv")
    mail.add_attachment(Path("old.html").read_text("utf-8"), subtype="html", filename="old.html")
    Path("notes/b.eml").write_bytes(bytes(mail))
    (result,) = claimseek(*line, "--json", "--fail-on", "failed")
    said = " ".join(quote["quote"] for quote in result["evidence"])
    assert ("2016" in said, "2019" in said) == (True, False)
    assert [problem["reason"] for problem in result["problems"]] == [
        f"the attachment {name}: a report by claimseek" for name in ("old.csv", "old.html")
    ]


def test_a_broken_link_and_a_closed_folder_are_sources_that_cannot_be_read(claimseek, monkeypatch):
    def entries(folder, of=os.scandir):
        if Path(folder).name == "closed":  # No mode closes a folder to root.
            raise PermissionError
        return of(folder)

    monkeypatch.setattr(os, "scandir", entries)
    Path("notes/closed").mkdir()
    Path("notes/gone.txt").symlink_to("nowhere.txt")
    line = "check", "draft.md", "--all", "--sources", "notes", "--json", "--fail-on", "failed"
    (result,) = claimseek(*line, status=1)
    assert [each["source"] for each in result["problems"]] == ["notes/closed", "notes/gone.txt"]


@pytest.mark.parametrize("command", [["evidence"], ["check", "--all"]])
def test_people_are_told_of_a_problem_once(claimseek, command):
    Path("draft.md").write_text(f"{CLAIM} Otters eat fish. Bees make honey.")
    Path("notes/gone.txt").symlink_to("nowhere.txt")
    Path("cut.pdf").write_text("%PDF-1.4 cut short")
    printed = claimseek(*command, "draft.md", "--sources=notes", "--sources=cut.pdf")
    assert [printed.count(each) for each in ("gone.txt", "cut.pdf", "files not read")] == [1, 1, 0]


def test_a_review_of_an_open_claim_says_that_a_source_could_not_be_read(claimseek, site):
    site.routes[COMPLETIONS] = completion("not_enough_evidence")
    Path("notes/b.pdf").write_text("%PDF-1.4 cut short")
    chat = "--verifier", "chat:any", f"--set=chat.base_url={site.url('/v1')}"
    printed = claimseek("check", "draft.md", "--all", "--sources", "notes", "--claimreview", *chat)
    (review,) = json.loads(printed)["@graph"]
    assert review["reviewRating"]["ratingExplanation"] == (
        "The sources do not settle it. Some of its sources could not be read."
    )
