import pytest
from reportlab.platypus import BalancedColumns

from tests.documents.pdf_files import BOLD, Pages, parts, prose, texts, typeset

LEFT = [
    "The harbour had a steady year, and the",
    "ferry sailed on all but nine days. Trade",
    "in timber grew while the trade in gravel",
    "fell, and by the end of the year the count",
    "of the workers on its books had risen to",
]
RIGHT = [
    "315, the highest since the harbour was",
    "opened. Most of the new workers live in",
    "the town, and twelve of them are young",
    "apprentices who came from the farms in",
    "the hills above the northern quay.",
]
WHOLE = " ".join(LEFT + RIGHT)


@pytest.mark.parametrize("step", [13, 24], ids=["single", "double"])
@pytest.mark.parametrize("drawn", ["left first", "right first", "line by line"])
def test_columns_are_read_in_order_however_they_are_drawn(drawn, step):
    pdf = Pages().write("A title that lies across both of the page's columns", size=16, y=160)
    if drawn == "line by line":
        pdf.rows(*map("|".join, zip(LEFT, RIGHT, strict=True)), xs=(60, 270), step=step)
    else:
        for lines, x in [(LEFT, 60), (RIGHT, 270)][:: 1 if drawn == "left first" else -1]:
            pdf.write(*lines, x=x, step=step)
    assert texts(pdf)[1:] == [WHOLE]


@pytest.mark.parametrize("count", [2, 3, 4])
def test_justified_columns_keep_their_paragraphs(count):
    story = [f"In year {year} {WHOLE}" for year in range(6)]
    columns = BalancedColumns([prose(each, alignment=4) for each in story], nCols=count)
    assert texts(typeset(prose(WHOLE), columns, prose(WHOLE))) == [WHOLE, *story, WHOLE]


def test_a_frame_and_a_rule_between_columns_make_no_table():
    pdf = Pages().write(*LEFT).write(*RIGHT, x=270)
    pdf.rect(50, 570, 420, 90), pdf.line(260, 570, 260, 660)
    assert texts(pdf) == [WHOLE]


@pytest.mark.parametrize(
    ("head", "foot"),
    [
        ("Tarnwick Harbour Report 2031", "{}"),
        ("Tarnwick Harbour Report, page {}", "Not for sale."),
        ("", "Page {} of 2"),
        ("", "- {} -"),
    ],
)
def test_a_sentence_runs_on_past_running_heads_and_page_numbers(head, foot):
    pdf = Pages()
    for page, lines in enumerate([LEFT, RIGHT], 1):
        pdf.write(head.format(page), y=40).write(*lines, y=90).write(
            foot.format(page), y=800
        ).turn()
    (paragraph,) = parts(pdf)
    assert (paragraph.text, paragraph.page) == (WHOLE, 1)
    assert paragraph.page_breaks == (WHOLE.index("315"),)


def test_a_head_on_one_page_only_stays_out_of_the_sentence():
    pdf = Pages().write(*LEFT).turn().write("Tarnwick Harbour Report 2031", y=40).write(*RIGHT)
    assert texts(pdf) == [WHOLE, "Tarnwick Harbour Report 2031"]


def test_a_box_beside_the_text_stays_out_of_the_sentence():
    aside = ["The ferry carried as many as", "nine hundred on the first day."]
    wide = [" ".join(RIGHT[:3]), " ".join(RIGHT[3:])]
    pdf = Pages().write(*LEFT).write(*wide, y=265).write(*aside, x=330)
    assert texts(pdf) == [WHOLE, " ".join(aside)]


def test_what_differs_from_page_to_page_is_no_running_head():
    pdf = Pages()
    for page, fee in enumerate((75, 90, 64), 1):
        pdf.write(f"Chapter {page}", y=50, size=16).write(f"Fee: {fee} euros", y=90)
        pdf.write(f"The mill had {page} wheels.", y=790).turn()
    assert len(texts(pdf)) == 9


def test_a_figure_that_ends_a_paragraph_is_no_page_number():
    assert texts(Pages().write(*LEFT, "315", y=740)) == [" ".join([*LEFT, "315"])]


def test_an_unfinished_line_does_not_run_into_a_heading():
    pdf = Pages().write(*LEFT).turn().write("Finance", font=BOLD).write("It made a loss.", y=220)
    assert texts(pdf)[1:] == ["Finance", "It made a loss."]


@pytest.mark.parametrize("mark", ["raised", "level", "none"])
def test_footnotes_stand_apart_and_after_the_sentence_that_they_interrupt(mark):
    pdf = Pages().rule(60, 160, 745)
    if mark == "raised":
        pdf.write("1", y=757, size=5)
    pdf.write("1 Not counting pilots."[0 if mark == "level" else 2 :], x=66, y=760, size=8)
    paragraph, note = parts(pdf.write(*LEFT, y=670).turn().write(*RIGHT))
    assert (paragraph.text, note.kind, note.page) == (WHOLE, "note", 1)
    assert note.text.endswith("Not counting pilots.")


def test_a_footnote_goes_on_under_the_next_page():
    pdf = Pages()
    for body, note in (("It rained.", ["1 " + LEFT[0], *LEFT[1:]]), ("It snowed.", RIGHT)):
        pdf.write(*[f"{body} " * 9] * 9).rule(60, 160, 700).write(*note, y=715, size=8).turn()
    assert [part.text for part in parts(pdf) if part.kind == "note"] == [f"1 {WHOLE}"]


def test_headings_have_levels_and_items_are_apart():
    pdf = typeset(
        prose("Harbour report", fontSize=18, leading=22),
        prose("<b>Trade</b>"),
        prose(f"<b>Timber.</b> {WHOLE}"),
        prose("<bullet>•</bullet>gravel and sand", leftIndent=20, spaceAfter=0),
        prose("<bullet>•</bullet>timber", leftIndent=20),
    )
    assert [(part.kind, part.level, part.text[:15]) for part in parts(pdf)] == [
        ("heading", 1, "Harbour report"),
        ("heading", 2, "Trade"),
        ("paragraph", 1, "Timber. The har"),
        ("item", 1, "gravel and sand"),
        ("item", 1, "timber"),
    ]


def test_the_end_of_a_longer_left_column_comes_before_the_right_one():
    left = [
        *LEFT[:-1],
        "of all the workers who were then",
        "on its books, and of the boats, and",
        LEFT[-1],
    ]
    pdf = Pages().write(*left, step=24).write(*RIGHT, x=270, y=212, step=24)
    assert texts(pdf) == [" ".join(left + RIGHT)]


def test_a_running_foot_may_be_larger_than_the_text():
    pdf = Pages()
    for page, lines in enumerate([LEFT, RIGHT], 1):
        pdf.write(*lines).write(f"Tarnwick Harbour | {page}", y=800, size=13).turn()
    assert texts(pdf) == [WHOLE]


def test_a_box_higher_up_does_not_end_the_last_sentence_of_the_page():
    aside = ["The ferry carried as many as", "nine hundred on the first day."]
    wide = [" ".join(RIGHT[:3]), " ".join(LEFT[:3])]
    pdf = Pages().write(*LEFT).write(*wide, y=265).write(*aside, x=330)
    assert texts(pdf) == [" ".join(LEFT + wide), " ".join(aside)]
