import datetime

import pytest
from openpyxl import Workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Alignment, Font
from openpyxl.styles.numbers import BUILTIN_FORMATS

from tests.support.reading import read, saved, texts

DAY = datetime.datetime(2031, 6, 9, 13, 5)


def workbook(*rows):
    book = Workbook()
    book.active.title = "Herds"
    for row in rows:
        book.active.append(row)
    return book, book.active


@pytest.mark.parametrize(
    ("value", "code", "shown"),
    [
        (0.321, "0.0%", "32.1%"),
        (0.1 + 0.2, "General", "0.3"),
        (1234567890123, "General", "1234567890123"),
        (-1250, "#,##0_);[Red](#,##0)", "(1,250)"),
        (-1250, "#,##0;[Red]#,##0", "-1,250"),
        (-45.678, BUILTIN_FORMATS[44], "$(45.68)"),
        (0, '#,##0;(#,##0);"nil"', "nil"),
        (-2.675, '"$"0.00', "-$2.68"),
        (1234.5, "#,##0.00 [$€-407]", "1,234.50 €"),
        (45_706_000, '0.0,,"m"', "45.7m"),
        (1500, '[>=1000]0.0,"k";0', "1.5k"),
        (12345, "0.00E+00", "1.23E+04"),
        (2.375, "# ?/?", "2 3/8"),
        (42, "000-00", "000-42"),
        (DAY, "d mmmm yyyy", "9 June 2031"),
        (DAY, "mm-dd-yy", "2031-06-09"),
        (DAY, "mmm-yy h:mm AM/PM", "Jun-31 1:05 PM"),
        (datetime.timedelta(hours=30, minutes=5), "[h]:mm", "30:05"),
        (True, "General", "TRUE"),
    ],
)
def test_a_cell_reads_as_it_is_shown(value, code, shown):
    book, sheet = workbook(["Farm", "Kind", "Value"], ["Marl", "Dairy", value])
    sheet["C2"].number_format = code
    assert read("a.xlsx", saved(book)).text.endswith(f"| Value: {shown} |")


def test_tables_beside_and_below_each_other_keep_their_own_headers():
    book, sheet = workbook(
        ["In thousands"],
        [],
        [None, "Cows", None, None, "Goats"],
        ["Farm", 2030, 2031, None, 2031, None, "Town", "Shops"],
        [],
        ["Marl", 1, 2, None, 3, None, "Ashby", 4],
        [],
        ["Milk"],
        [],
        ["Farm", "Spring", "Autumn"],
        ["Wick", 5, 6],
    )
    sheet.merge_cells("B3:C3")
    page = read("a.xlsx", saved(book))
    assert texts(page, "row") == [
        "| Herds › In thousands › Farm: Marl | Cows 2030: 1 | Cows 2031: 2 | Goats 2031: 3 |",
        "| Herds › In thousands › Town: Ashby | Shops: 4 |",
        "| Herds › In thousands › Milk › Farm: Wick | Spring: 5 | Autumn: 6 |",
    ]
    assert [b.location for b in page.blocks if b.kind == "row"] == [
        f"Herds, row {n}" for n in (6, 6, 11)
    ]


def test_what_is_hidden_or_struck_out_is_left_out_and_marks_and_indents_count(caplog):
    mark = TextBlock(InlineFont(vertAlign="superscript"), "2")
    book, sheet = workbook(
        ["Farm", "Old", "Cows", "Goats"],
        [CellRichText("Plot 48", mark), 0, 1, 2],
        ["Secret", 0, 3, 4],
        ["Barn", 0, 5, 6],
    )
    sheet.row_dimensions[3].hidden = sheet.column_dimensions["B"].hidden = True
    sheet["D4"].font, sheet["A4"].alignment = Font(strike=True), Alignment(indent=1)
    book.create_sheet("Draft").sheet_state = "hidden"
    assert texts(read("a.xlsx", saved(book)), "row") == [
        "| Herds › Farm: Plot 48 [2] | Cows: 1 | Goats: 2 |",
        "| Herds › Plot 48 [2] › Farm: Barn | Cows: 5 |",
    ]
    assert "the hidden cells of Herds, Draft are left out" in caplog.text


def test_a_formula_without_a_result_is_unread_and_a_far_cell_costs_nothing():
    book, sheet = workbook(["Farm", "Cows"], ["Marl", 5], ["All", "=SUM(B2)"])
    sheet["XFD1048576"] = "The end"
    page = read("a.xlsx", saved(book))
    assert texts(page, "row") == ["| Herds › Farm: Marl | Cows: 5 |"]
    assert page.unread[0].startswith("1 formulas on the sheet Herds have no stored result")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", 'Farm,Cows,Milk\nWick,1,2\nMarl,5,"1,5"\n'),
        ("a.CSV", "\ufeffFarm;Cows;Milk\r\nWick;1;2\r\nMarl;5;1,5\r\n;;\r\n"),
        ("a.csv", "sep=|\nFarm|Cows|Milk\nWick|1|2\nMarl|5|1,5"),
        ("a.tsv", 'Farm\tCows\tMilk\n"Old" Wick\t1\t2\nMarl\t5\t1,5'.encode("utf-16")),
    ],
    ids=range(4),
)
def test_a_delimited_file_is_a_table_of_facts(name, content):
    page = read(name, content)
    assert texts(page)[-1] == "| Farm: Marl | Cows: 5 | Milk: 1,5 |"
    assert page.blocks[-1].location == "row 3"


def test_a_row_whose_cells_have_shifted_is_unread():
    page = read("a.csv", "Farm,Cows,Goats\nMarl,1,200,7\nWick,5,6")
    assert page.text == "| Farm: Wick | Cows: 5 | Goats: 6 |"
    assert "row 2" in page.unread[0]
    assert read("a.csv", 'Farm,Cows\n"Marl,1\nWick,5').reason.startswith("row 2: ")


@pytest.mark.parametrize("preamble", ["Account,12345\nPeriod,May 2031", "# Export, by hand"])
def test_a_table_may_follow_a_narrower_preamble(preamble):
    page = read("a.csv", f"{preamble}\nText,Debit,Credit\nRent,800,\nSalary,,2100\n")
    assert page.text.endswith("| Text: Rent | Debit: 800 |\n| Text: Salary | Credit: 2100 |")
    assert preamble.rpartition(",")[2].strip() in page.text
