import pytest
from reportlab.platypus import Table

from tests.documents.pdf_files import BOLD, Pages, parts, prose, tables, texts, typeset

RULES = {
    "grid": [("GRID", (0, 0), (-1, -1), 0.5, "black")],
    "across": [("LINEBELOW", (0, 0), (-1, -1), 0.5, "black")],
    "none": [],
}
ROWS = "District|2030|2031", "Ashby|1.8|−3.2", "Corrow|−0.7|2.5", "Dunmere|−4.1|−1.6"
every_ruling = pytest.mark.parametrize("rules", RULES.values(), ids=RULES)


def grid(*rows):
    return [row.split("|") for row in rows]


def rows(table):
    return ["|".join(row) for row in table.rows]


@every_ruling
@pytest.mark.parametrize("align", ["LEFT", "CENTER", "RIGHT"])
def test_cells_and_caption(rules, align):
    style = [*rules, ("ALIGN", (1, 0), (-1, -1), align), ("FONT", (0, 0), (-1, -1), "DejaVu")]
    caption = prose("<b>Table 2. Population change</b>"), prose("(in thousands)")
    pdf = typeset(prose("It fell."), *caption, Table(grid(*ROWS), style=style), prose("So it is."))
    before, table, after = parts(pdf)
    assert (before.text, after.text) == ("It fell.", "So it is.")
    assert (rows(table), table.header_rows, table.pages) == (list(ROWS), 1, [1] * 4)
    assert table.caption == "Table 2. Population change (in thousands)"


@every_ruling
@pytest.mark.parametrize(
    "below", ["2029|2030|2031|2029|2030|2031", "Cox|Gala|Fuji|Bosc|Anjou|Nashi"]
)
def test_a_spanning_header_stands_over_each_of_its_columns(rules, below):
    cells = grid("Farm|Apples|||Pears||", f"|{below}", "Marl|1|2|3|4|5|6", "Wick|7|8|9|10|11|12")
    spans = [("SPAN", (1, 0), (3, 0)), ("SPAN", (4, 0), (6, 0)), ("SPAN", (0, 0), (0, 1))]
    style = [*rules, *spans, ("ALIGN", (1, 0), (-1, -1), "CENTER")]
    (table,) = tables(typeset(Table(cells, 55, style=style)))
    assert table.header_rows == 2
    assert rows(table)[:2] == ["Farm|Apples|Apples|Apples|Pears|Pears|Pears", f"Farm|{below}"]


def test_a_short_rule_gives_a_header_its_columns():
    pdf = Pages().rows("|Exports||Imports", y=184).rule(218, 340, 188).rule(378, 420, 188)
    (table,) = tables(pdf.rows("Port|Timber|Gravel|Oil", "Ossay|11|12|13", "Orvan|21|22|23"))
    assert rows(table)[:2] == ["Port|Exports|Exports|Imports", "Port|Timber|Gravel|Oil"]


@every_ruling
@pytest.mark.parametrize("valign", ["TOP", "MIDDLE", "BOTTOM"])
def test_wrapped_cells_are_whole(rules, valign):
    expected = [
        "Item|Average cost per visit|Remark",
        "Road maintenance and winter services|1,276|Paid late in the second year",
        "Wages|39,848|Rising",
        "Interest on long-term borrowing|62,514|Fixed",
    ]
    cells = [[prose(cell) for cell in row] for row in grid(*expected)]
    pdf = typeset(Table(cells, [110, 75, 90], style=[*rules, ("VALIGN", (0, 0), (-1, -1), valign)]))
    assert list(map(rows, tables(pdf))) == [expected]


@pytest.mark.parametrize("valign", ["TOP", "BOTTOM"])
def test_wrapped_words_between_three_rules_are_cells_and_no_columns_of_prose(valign):
    remark = "The pump is checked every week by two keepers, and its filter is changed in winter"
    expected = ["Place|Rule|Reason", *(f"Quay {n}|{remark}|{remark[: 20 * n]}x" for n in (1, 4, 2))]
    style = [
        ("LINEABOVE", (0, 0), (-1, 1), 1, "black"),
        ("LINEBELOW", (0, -1), (-1, -1), 1, "black"),
    ]
    cells = [[prose(cell) for cell in row] for row in grid(*expected)]
    pdf = typeset(Table(cells, 150, style=[*style, ("VALIGN", (0, 0), (-1, -1), valign)]))
    assert list(map(rows, parts(pdf))) == [expected]


def test_a_merged_cell_stands_in_each_place():
    cells = grid("Region|Farm|2030|2031", "North|Hollin|11|12", "|Marl|88|91", "South|Wick|none|")
    spans = [("SPAN", (0, 1), (0, 2)), ("SPAN", (2, 3), (3, 3))]
    style = [*RULES["grid"], *spans, ("VALIGN", (0, 0), (-1, -1), "MIDDLE")]
    (table,) = tables(typeset(Table(cells, 70, style=style)))
    assert rows(table)[1:] == ["North|Hollin|11|12", "North|Marl|88|91", "South|Wick|none|none"]


def test_sections_indents_leaders_and_empty_cells():
    pdf = Pages().rows(
        "|2030|2031",
        "Income:",
        "   Fees . . . . . . . . . . . .|410|(35)",
        "   Grants..................||12",
        "Costs",
        "   Wages..................|300|",
    )
    (table,) = tables(pdf)
    assert rows(table)[1:] == [
        "Income:||",
        " Fees|410|(35)",
        " Grants||12",
        "Costs||",
        " Wages|300|",
    ]


def test_a_currency_sign_that_stands_apart_joins_its_amount():
    xs = (60, 200, 240, 290, 330)
    pdf = Pages().rows("|2030|2031", xs=(60, 222, 312), y=186)
    pdf.rows("Sales|$|1,200|$|1,350", "Costs||1,100||1,020", "Profit|$|1,005|$|1,330", xs=xs)
    assert rows(*tables(pdf))[:3] == ["|2030|2031", "Sales|$1,200|$1,350", "Costs|1,100|1,020"]


@every_ruling
@pytest.mark.parametrize("repeated", [0, 1], ids=["once", "repeated"])
@pytest.mark.parametrize("cell", ["{}", "Bay {}"], ids=["figures", "words"])
def test_a_table_goes_on_over_pages(rules, repeated, cell):
    expected = [
        "Boat|Berth|Spare",
        *(f"Boat {n}|{cell.format(n)}|{cell.format(n + 7)}" for n in range(77)),
    ]
    style = [*rules, ("FONT", (0, 0), (-1, 0), BOLD)]

    def number(page, _):
        page.drawString(290, 30, str(page.getPageNumber()))

    story = Table(grid(*expected), 120, style=style, repeatRows=repeated)
    (table,) = parts(typeset(story, onFirstPage=number, onLaterPages=number))
    assert rows(table) == expected
    assert (table.pages[1], table.pages[50], table.pages[-1]) == (1, 2, 3)


def test_another_table_on_the_next_page_keeps_its_own_header():
    pdf = Pages().rows(*ROWS, font="DejaVu").turn().rows("Port|2040|2041", "Ossay|1|2", "Orvan|3|4")
    assert [rows(table)[0] for table in tables(pdf)] == [ROWS[0], "Port|2040|2041"]


def test_rows_on_the_next_page_do_not_go_on_a_table_that_had_room_left():
    pdf = Pages().rows(*ROWS, font="DejaVu").turn().rows("Ossay|1|2", "Orvan|3|4")
    assert texts(pdf) == ["Ossay 1 2", "Orvan 3 4"]


def test_a_second_header_starts_a_second_table():
    pdf = Pages().rows(*ROWS, "", "Port|Ships|Tonnes", "Ossay|1|2", "Orvan|3|4", font="DejaVu")
    assert [rows(table)[0] for table in tables(pdf)] == [ROWS[0], "Port|Ships|Tonnes"]


@pytest.mark.parametrize(("name", "x"), [("Farm", 330), ("Port", 210)], ids=["apart", "folded"])
def test_tables_side_by_side_stay_two(name, x):
    left, right = (
        ["Port|2030|2031", "Ossay|1|2", "Orvan|3|4"],
        [f"{name}|A|B", "Marl|5|6", "Wick|7|8"],
    )
    pdf = Pages().rows(*left, xs=(60, 120, 160)).rows(*right, xs=(x, x + 60, x + 100))
    assert list(map(rows, parts(pdf))) == [left, right]


def test_a_caption_below_goes_to_its_own_table():
    pdf = Pages().rows(*ROWS, font="DejaVu").write("Table 1: Towns", y=260)
    pdf.rows(*ROWS, font="DejaVu", y=290).write("Table 2: Farms", y=350)
    assert [table.caption for table in tables(pdf)] == ["Table 1: Towns", "Table 2: Farms"]


def test_a_table_in_one_column_leaves_the_other_alone():
    beside = ["the ferry sailed on all but nine days and"] * 8
    pdf = Pages().write(*beside[:2], y=160).rows(*ROWS, xs=(60, 150, 210), font="DejaVu")
    pdf = pdf.write(*beside, x=300, y=160, step=14).data
    assert [rows(table) for table in tables(pdf)] == [list(ROWS)]
    assert " ".join(beside) in " ".join(texts(pdf))


def test_a_table_on_a_rotated_page():
    pdf = Pages()
    pdf.setPageRotation(90), pdf.translate(300, 300), pdf.rotate(90), pdf.translate(-300, -600)
    assert rows(*tables(pdf.rows(*ROWS, font="DejaVu"))) == list(ROWS)


@pytest.mark.parametrize(
    "lines",
    [
        ["Ashby|1.8|3.2", "Corrow|0.7|2.5", "Dunmere|4.1|1.6"],
        ["Name:|Grey Heron", "Length:|12", "Fee:|340"],
        ["1|Introduction|1", "2|Trade|4", "3|Finance|9"],
        ["Ada Marsh|Chair|Ossay", "Tom Reed|Clerk|Orvan", "Ilse Dunne|Pilot|Wick"],
    ],
    ids=["no header", "a form", "contents", "names"],
)
def test_rows_without_a_sure_header_are_plain_lines(lines):
    assert texts(Pages().rows(*lines)) == [line.replace("|", " ") for line in lines]


def test_ruled_names_and_values_have_no_header():
    pdf = typeset(
        Table(grid("Boat|Grey Heron", "Owner|Ada Marsh", "Port|Ossay"), style=RULES["grid"])
    )
    assert texts(pdf) == ["Boat Grey Heron", "Owner Ada Marsh", "Port Ossay"]


def test_a_bar_chart_is_no_table():
    pdf = Pages().rows("Age|Share", xs=(60, 250), y=170, font=BOLD)
    pdf.rect(50, 480, 400, 210)
    for number, value in enumerate([84, 42, 150, 53, 197, 138, 287, 60]):
        pdf.rect(110, 640 - 18 * number, value, 12)
        pdf.write(f"Group {number}" * (number % 2), y=200 + 18 * number)
        pdf.write(str(value), x=114 + value, y=200 + 18 * number)
    assert tables(pdf) == []


@pytest.mark.parametrize("cell", ["7.1 ± 0.4", "12 (9%)", "1.3 (1.1 to 1.6)"])
def test_amounts_with_a_spread_show_where_the_header_ends(cell):
    expected = ["Event|Men|65+", f"Nausea|{cell}|{cell}", f"Rash|{cell}|{cell}"]
    assert list(map(rows, parts(Pages().rows(*expected)))) == [expected]


def test_a_bold_header_may_have_some_amounts():
    expected = ["Event|Placebo|5 mg|10 mg|Total", "Nausea|3|7|12|22", "Rash|1|2|6|9"]
    pdf = Pages().rows(expected[0], y=186, font=BOLD).rows(*expected[1:])
    assert list(map(rows, parts(pdf))) == [expected]


def test_a_wrapped_header_may_end_in_a_figure():
    pdf = (
        Pages()
        .rows("Town|Births per|Deaths per", "|1,000|10,000", y=172, step=11)
        .rule(55, 400, 188)
    )
    (table,) = tables(pdf.rows("Ashby|120|8.1", "Corrow|95|7.4"))
    assert rows(table) == [
        "Town|Births per 1,000|Deaths per 10,000",
        "Ashby|120|8.1",
        "Corrow|95|7.4",
    ]


@pytest.mark.parametrize("sign", ["—", "n/a", "(X)"])
def test_a_first_row_without_values_is_no_header(sign):
    expected = ["Item|Cost|Paid", f"Goodwill|{sign}|{sign}", *(f"Mill {n}|{n}|9" for n in range(4))]
    assert list(map(rows, parts(Pages().rows(*expected)))) == [expected]


def test_titles_over_the_amounts_are_sections():
    body = "|Number", "Men|412|430", "Women|388|401", "|Percent", "Men|51.5|51.7"
    (table,) = tables(Pages().rows("Group|2030|2031", *body))
    assert [row.strip() for row in rows(table)] == [
        *("Group|2030|2031", "Number||", "Men|412|430", "Women|388|401"),
        *("Percent||", "Men|51.5|51.7"),
    ]


@pytest.mark.parametrize("count", [2, 3, 4])
def test_a_label_that_is_centred_beside_rows_names_them_all(count):
    body = [f"{name}|{n + 1}|6{n}.5" for name in ("Alpha", "Beta") for n in range(count)]
    spans = [("SPAN", (0, top), (0, top + count - 1)) for top in (1, 1 + count)]
    style = [*spans, ("VALIGN", (0, 0), (-1, -1), "MIDDLE")]
    (table,) = tables(typeset(Table(grid("Model|Size|Score", *body), 70, style=style)))
    assert rows(table)[1:] == body


def test_errors_below_their_estimates_do_not_go_to_the_label_between_them():
    cells = grid("Term|OLS", "School|0.07", "|(0.04)", "Age|0.01", "|(0.09)", "Cases|3,010")
    (table,) = tables(typeset(Table(cells, style=RULES["grid"])))
    assert "Age|(0.04)" not in rows(table)


def test_a_stub_that_is_centred_beside_two_levels_leaves_the_groups_whole():
    pdf = Pages().write("Characteristic", y=179).rows("|Urban||Rural", y=172)
    pdf.rows("|Men|Women|Men|Women", y=186).rows("Mining|1|2|3|4", "Trade|5|6|7|8")
    (table,) = tables(pdf)
    assert table.rows[0][1:] == ["Urban", "Urban", "Rural", "Rural"]


def test_bold_names_beside_their_values_have_no_header():
    cells = grid("Capital|Ossay", "Population|48,200", "Area|312")
    pdf = typeset(Table(cells, style=[*RULES["grid"], ("FONT", (0, 0), (0, -1), BOLD)]))
    assert texts(pdf) == ["Capital Ossay", "Population 48,200", "Area 312"]


@every_ruling
@pytest.mark.parametrize("cells", ["9|4|7", "1|2|3"])
def test_a_first_row_of_amounts_on_the_next_page_is_no_header(rules, cells):
    expected = ["Farm|Cows|Goats|Hens", *(f"Farm {n}|{cells}" for n in range(60))]
    (table,) = tables(typeset(Table(grid(*expected), 80, style=rules)))
    assert rows(table) == expected


def test_a_row_with_a_wrapped_label_is_not_two_columns_of_prose():
    pdf = Pages().rows("Trade|Share|Rate", "Mining|40.9|24.9")
    pdf.write("Public administration and social", "security", y=228, step=11)
    pdf.rows("|9.0|58.3", xs=(60, 226, 300), y=233).write(
        "The shares are those of all who work.", y=300
    )
    (table,) = tables(pdf.rows("Retail|64.4|79.4", y=253))
    assert rows(table)[2] == "Public administration and social security|9.0|58.3"


def test_the_wrapped_header_of_one_group_stays_out_of_the_others():
    name = "Three months that ended in June"
    groups = ["Farm", "Year", "", prose(name, alignment=1), "", "Plan", ""]
    cells = [groups, *grid("|Cox|Gala|Cox|Gala|Cox|Gala", "Marl|1|2|3|4|5|6", "Wick|5|6|7|8|9|1")]
    style = [("SPAN", (at, 0), (at + 1, 0)) for at in (1, 3, 5)]
    style += [("VALIGN", (0, 0), (-1, 0), "TOP"), ("ALIGN", (1, 0), (-1, -1), "CENTER")]
    (table,) = tables(typeset(Table(cells, 55, style=style)))
    assert table.rows[0][1:] == ["Year", "Year", name, name, "Plan", "Plan"]
