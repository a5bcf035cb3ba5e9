"""From a source's tables, pages and unread parts to what the commands print."""

import csv
import io
import json
from pathlib import Path

import pytest
from openpyxl import Workbook
from pptx import Presentation

from claimseek.documents.assembly import assemble
from claimseek.documents.parts import Text
from claimseek.evidence.candidates import Excerpt
from claimseek.evidence.selection import quote
from claimseek.records import Page, Span, Unread
from claimseek.report.check_page import check_page
from claimseek.report.claim_review import claim_reviews
from claimseek.report.sharing import file_link, for_sharing
from claimseek.report.spreadsheet import csv_lines
from claimseek.report.terminal import print_results
from claimseek.results import Result
from claimseek.storage.problems import write_results
from claimseek.verdicts.quotes import as_quote
from tests.support.doubles import WordEncoder

CLAIM = "The Varno bridge opened in 1998."
MAIL = (
    "Content-Type: multipart/mixed; boundary=b\n\n--b\n\nThe Varno bridge is long.\n--b\n"
    'Content-Type: application/pdf; name="plan.pdf"\n\n%PDF-broken\n--b--\n'
)


@pytest.fixture(autouse=True)
def notes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("notes").mkdir()
    Path("draft.md").write_text(CLAIM)


def test_a_row_far_down_a_wide_table_is_quoted_as_read_prints_it(claimseek):
    weeks = [f"Cars in week {n}" for n in range(40)]
    rows = [[f"Bridge{n}", *range(40), 1900] for n in range(300)] + [["Varno", *range(40), 1998]]
    with Path("notes/a.csv").open("w", newline="") as file:
        csv.writer(file).writerows([["Bridge", *weeks, "Opened"], *rows])
    (line,) = claimseek("evidence", "draft.md", "--sources", "notes", "--json")
    text = claimseek("read", "notes/a.csv")
    assert all(text[each["start"] : each["end"]] == each["quote"] for each in line["evidence"])
    (found,) = (each for each in line["evidence"] if "Opened: 1998" in each["quote"])
    assert found["quote"].startswith("| Bridge: Varno |")
    assert (found["page"], found["location"]) == (None, "row 302")


def test_a_quote_has_its_slide(claimseek):
    deck = Presentation()
    for title, text in (("Bees", "Bees make honey."), ("Bridges", CLAIM + " It is long.")):
        slide = deck.slides.add_slide(deck.slide_layouts[1])
        slide.shapes.title.text, slide.placeholders[1].text = title, text
    deck.save("notes/a.pptx")
    (result,) = claimseek("check", "draft.md", "--all", "--sources", "notes", "--json")
    (found,) = (each for each in result["evidence"] if CLAIM in each["quote"])
    assert (found["page"], found["location"]) == (2, "Bridges")
    assert "page 2, Bridges" in claimseek("evidence", "draft.md", "--sources", "notes")


def result_on_two_pages():
    body = Text("paragraph", f"Bees make honey. {CLAIM}", page=3, page_breaks=(17,))
    text, blocks = assemble([Text("heading", "Bridges", page=3), body])
    page = Page(id="a", source="notes/a b.pdf", text=text, language="en", blocks=blocks)
    piece = quote(Excerpt(page, Span(0, len(text)), 1))
    about = {"id": "1", "claim": CLAIM, "checked_as": CLAIM, "language": "en", "checkable": True}
    result = Result(**about, verdict="supported", evidence=[as_quote(piece, "supports")])
    return piece, result, {page.text_sha256: page}


def test_a_quote_that_is_cut_has_the_page_on_which_the_rest_starts():
    piece, result, pages = result_on_two_pages()
    cut = as_quote(piece, "supports", Span(piece.quote.index(CLAIM), len(piece.quote)))
    assert (piece.page, cut.page, cut.location) == (3, 4, "Bridges")
    shared = for_sharing(result, pages, ["notes"], WordEncoder()).evidence[-1]
    assert (shared.quote, shared.page) == (CLAIM, 4)


def test_every_output_shows_page_and_location(capsys):
    _, result, pages = result_on_two_pages()
    print_results([result])
    assert "page 3, Bridges" in " ".join(capsys.readouterr().out.split())
    (row,) = csv.DictReader(io.StringIO("".join(csv_lines([result]))))
    assert (row["quoted_pages"], row["quoted_locations"]) == ("3", "Bridges")
    for quotes_files, place in ((True, "page 3, Bridges"), (False, "page 3")):
        (review,) = json.loads(claim_reviews([result], "a", quotes_files=quotes_files))["@graph"]
        assert review["citation"][0]["description"] == place
    html = check_page("a", None, [result], pages, lambda source: "a.pdf")
    assert 'href="a.pdf#page=3"' in html and "<bdi>Bridges</bdi>" in html


@pytest.mark.parametrize(
    ("folder", "report", "link"),
    [
        ("notes", "report.html", "notes/a%20b.pdf"),
        ("notes", "out/report.html", "../notes/a%20b.pdf"),
        ("notes", "notes/report.html", "a%20b.pdf"),
        ("secret/notes", "report.html", "a%20b.pdf"),
    ],
)
def test_a_link_names_nothing_above_the_sources(folder, report, link):
    Path(folder).mkdir(parents=True, exist_ok=True)
    Path(folder, "a b.pdf").touch()
    assert file_link(f"{folder}/a b.pdf", Path(report), [folder]) == link


def test_an_unread_part_is_a_problem_of_the_claim_and_of_the_input(claimseek, caplog):
    Path("notes/a.eml").write_text(MAIL)
    line = "check", "draft.md", "--all", "--sources", "notes", "--json"
    (result,) = claimseek(*line)
    (problem,) = result["problems"]
    assert problem["reason"].startswith("the attachment plan.pdf: ")
    assert result["evidence"]
    other = "refuted" if result["verdict"] == "conflicting" else "conflicting"
    claimseek(*line, "--fail-on", other, status=1)
    assert "Varno" in claimseek("read", "notes/a.eml")
    assert "not read: the attachment plan.pdf" in caplog.text


def test_the_pipeline_counts_unread_parts_but_not_as_failed_sources():
    page = Page(id="a", source="a", text="A.", language="en", unread=("page 2 is a picture",))
    assert page.problems == [Unread(source="a", reason="page 2 is a picture")]
    write_results([page, *page.problems], Path("p"), Path("q"), section="extract", max_share=0)
    assert json.loads(Path("q").read_text())["counts"] == {"page 2 is a picture": 1}


def test_results_and_the_claims_file_are_no_tables_of_facts(claimseek):
    Path("notes/a.txt").write_text("Bees make honey.")
    Path("notes/claims.csv").write_text(f"claim\n{CLAIM}\n")
    line = "check", "notes/claims.csv", "--sources", "notes"
    table, (result,) = claimseek(*line, "--csv"), claimseek(*line, "--json")
    Path("notes/b.csv").write_text(table, "utf-16")
    Path("notes/c.json").write_text(json.dumps([result], indent=2))
    book = Workbook()
    for row in csv.reader(io.StringIO(table)):
        book.active.append(row)
    book.save("notes/d.xlsx")
    (result,) = claimseek(*line, "--json")
    assert {each["source"] for each in result["evidence"]} == {"notes/a.txt"}
    assert [each["reason"] for each in result["problems"]] == ["a report by claimseek"] * 3
