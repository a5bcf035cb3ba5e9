"""From a draft to its claims: markup, offsets, lists and tables."""

import docx
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from claimseek.errors import ClaimseekError
from tests.support.drafts import checked_as, citations, opened, typed
from tests.support.reading import saved


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("The **toll** is _only_ `9` euros.", "The toll is only 9 euros."),
        ("The toll is ~~12~~9 euros.", "The toll is 9 euros."),
        ("The toll is <del>12</del> <b>9</b> euros.", "The toll is 9 euros."),
        ("It holds 10<sup>6</sup> litres of CO<sub>2</sub>.", "It holds 10⁶ litres of CO₂."),
        ("Rey &amp; Sol own 5\\* hotels.", "Rey & Sol own 5* hotels."),
        ("The <b> tag & its kin date from 1993.", "The <b> tag & its kin date from 1993."),
        ("The file my_old_notes is lost.", "The file my_old_notes is lost."),
        ("Otters ![an otter](o.png) swim. <!-- Bees sting. -->", "Otters swim."),
        ("> Otters swim\n> in rivers.", "Otters swim in rivers."),
        ("---\ntitle: Bees sting\n---\n\nOtters swim.", "Otters swim."),
        ("```\nBees sting.\n```\n\nOtters swim.\n\n    x = 1\n\n***", "Otters swim."),
        ("    Otters swim.", "Otters swim."),
        (">5% of otters swim.", ">5% of otters swim."),
        ("[Update]: otters swim.", "[Update]: otters swim."),
    ],
)
def test_markup_is_no_claim(text, said):
    assert checked_as(typed(text)) == [said]


def test_a_fence_that_nothing_closes_hides_nothing():
    assert checked_as(typed("```\nOtters swim.\n\nBees sting."))[-1] == "Bees sting."


def test_what_the_parser_would_skip_is_refused():
    with pytest.raises(ClaimseekError, match="nested more than 100 deep"):
        typed("> " * 200 + "Otters swim.")


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_offsets_point_into_the_file_and_a_claim_keeps_its_markup(line_end):
    text = (
        "# Tarn 🎉 Canal\n\n**It is long.**[^1] It *opened* in [1887](a.html) (Harlow, 2021).\n\n"
        "- Length: 82 km [2]\n\n| Lock | Rise |\n| --- | --- |\n| Marl | 4 m |\n"
    ).replace("\n", line_end)
    written = opened("draft.md", text.encode()).written.values()
    assert [each.place.of(text) for each in written] == [each.text for each in written]
    assert [each.text for each in written] == [
        "Tarn 🎉 Canal",
        "**It is long.**[^1]",
        "It *opened* in [1887](a.html) (Harlow, 2021).",
        "Length: 82 km [2]",
        "Marl | 4 m",
    ]


SCRAPS = [
    *(
        "Otters swim",
        "It is 9 m",
        "word",
        "山",
        ". ",
        ": ",
        " ",
        "    ",
        "\t",
        "\n",
        "\n\n",
        "\r\n",
    ),
    *(
        "\r",
        "# ",
        "- ",
        "1. ",
        "> ",
        "|",
        "\n|---|---|\n",
        "---",
        "===",
        "```",
        "`",
        "*",
        "**",
        "_",
    ),
    *("~~", "[", "]", "(", ")", "[1]", "[^a]", "[^a]: ", "](u)", "![", "<b>", "</b>", "<sup>"),
    *("</sup>", "<br>", "<div>", "<!--", "-->", "&amp;", "\\", '"', "(Rey, 2021)", "\0", "\ufdd0"),
]


@example("It is 9 m<sup>Bees sting. Otters swim</sup> long.")
@given(st.lists(st.sampled_from(SCRAPS), max_size=30).map("".join) | st.text())
def test_in_any_draft_the_claims_stand_in_order_and_apart(text):
    written = typed(text).written.values()
    edges = [edge for each in written for edge in each.place]
    assert edges == sorted(edges)
    assert all(each.text and each.text == each.place.of(text) for each in written)


@pytest.mark.parametrize(
    ("text", "last"),
    [
        ("## Tarn Canal\n- **Length:** 82 km [2]", "Tarn Canal, Length: 82 km."),
        ("## Tarn Canal\n### Key facts\n- Length: 82 km", "Tarn Canal, Length: 82 km."),
        ("**Tarn Canal**\n\nLength: 82 km", "Tarn Canal, Length: 82 km."),
        ("- Tarn Canal\n  - Length: 82 km", "Tarn Canal, Length: 82 km."),
        ("## Orla Canal\n- Locks: 4\n## Tarn Canal\n- Locks: 9", "Tarn Canal, Locks: 9."),
        ("## Tarn Canal\n1. Opened in 1887", "Tarn Canal: Opened in 1887."),
        ("## Tarn Canal\n- It opened in 1887.", "Tarn Canal opened in 1887."),
        ("## Kelda Foods\n- Revenue fell by 3%.", "Kelda Foods: Revenue fell by 3%."),
        ("## Kelda Foods\n- Revenue fell.\n- They shut a mill.", "Kelda Foods shut a mill."),
        (
            "## Orvan Museum\n1. **The brass lamp.** It weighs two tonnes.",
            "Orvan Museum: The brass lamp weighs two tonnes.",
        ),
        ("## Texas\n- The coast is 590 km long.", "Texas: The coast is 590 km long."),
        (
            "# Orvan Museum: a short guide\n## Staff\n- Director: Ada Rey",
            "Orvan Museum, staff, Director: Ada Rey.",
        ),
        ("# Tarn Canal: planned works\n- Cost: 4m", "Tarn Canal: planned works, Cost: 4m."),
        ("## Results for 2023\n- Sales rose by 4%.", "2023: Sales rose by 4%."),
        ("## Key points\n- Otters eat fish daily.", "Otters eat fish daily."),
        ("Here is a summary:\n- The Tarn Canal is 82 km long.", "The Tarn Canal is 82 km long."),
        (
            "The database runs on these systems:\n\n- Linux\n- Solaris",
            "The database runs on these systems: Solaris.",
        ),
        (
            "The Tarn Canal is old. It passes these towns:\n• Marl\n• Dunmere",
            "The Tarn Canal passes these towns: Dunmere.",
        ),
        ("The policy does not cover:\n- flood damage", "The policy does not cover: flood damage."),
        (
            "These are myths:\n- The bridge is made of gold.",
            "These are myths: The bridge is made of gold.",
        ),
        ("## Tarn Canal\n- Locks: 9\n\nOtters swim in rivers.", "Otters swim in rivers."),
    ],
)
def test_an_item_is_checked_with_what_it_needs_of_its_heading_or_lead_in(text, last):
    assert checked_as(typed(text))[-1] == last


def test_a_row_is_checked_with_its_heading_and_its_headers():
    text = (
        "## Tarn Canal\n\n| Lock | Rise | Built |\n|---|---|---|\n"
        "| Marl | **4 m** [1] | 1887 |\n| Dunmere | | 1890 |"
    )
    given = typed(text)
    assert checked_as(given) == [
        "Tarn Canal, Lock: Marl, Rise: 4 m, Built: 1887.",
        "Tarn Canal, Lock: Dunmere, Built: 1890.",
    ]
    assert [each.mark for each in given.written["1"].citations] == ["[1]"]


def test_a_row_repeats_no_word_of_its_heading_or_its_first_header():
    text = "## Canals\n\n| Canal | Length |\n|---|---|\n| Tarn Canal | 193 km |"
    assert checked_as(typed(text)) == ["Tarn Canal, Length: 193 km."]


def test_a_heading_is_a_claim_of_its_own_unless_it_only_labels_what_is_checked_with_it():
    text = "## Tarn Canal\n- Locks: 9\n## The mayor was fined in court\n- 900 euros\n## Mayor quits"
    assert checked_as(typed(text)) == [
        "Tarn Canal, Locks: 9.",
        "The mayor was fined in court",
        "The mayor was fined in court: 900 euros.",
        "Mayor quits",
    ]


@pytest.mark.parametrize(
    "table", ["| Item | Value |\n|---|---|\n| Length | 82 km |", "Item\tValue\nLength\t82 km"]
)
def test_a_row_of_a_name_and_a_value_takes_its_lead_in(table):
    text = f"The Tarn Canal has these measures:\n\n{table}"
    assert checked_as(typed(text))[-1] == "The Tarn Canal has these measures: Length: 82 km."


def test_prose_right_below_a_table_is_no_row_and_keeps_its_place():
    text = "| Lock | Rise |\n|---|---|\n| Marl | 4 m |\nOtters swim.\n| Dunmere | 3 m |"
    assert checked_as(typed(text)) == ["Lock: Marl, Rise: 4 m.", "Otters swim.", "Dunmere: 3 m."]


def test_a_long_row_loses_no_cell_and_each_part_has_its_label():
    cells = [f"about {number} tonnes in all" for number in range(20)]
    lines = [["Farm", *map(str, range(2001, 2021))], ["---"] * 21, ["Marl", *cells, "a surplus"]]
    said = checked_as(typed("\n".join(f"| {' | '.join(line)} |" for line in lines)))
    assert len(said) > 1 and all(each.startswith("Farm: Marl, ") for each in said)
    assert all(f"{2001 + at}: {cell}" in " ".join(said) for at, cell in enumerate(cells))
    assert said[-1].endswith("a surplus.")


def word_draft():
    document = docx.Document()
    document.add_heading("Tarn Canal")
    document.add_paragraph("The canal opened in 1887 (Harlow, 2021).")
    document.add_paragraph("Length: 82 km", "List Bullet")
    rows = [("Lock", "Rise"), ("Marl", "4 m"), ("Dunmere", "3 m")]
    for row, texts in zip(document.add_table(3, 2).rows, rows, strict=True):
        row.cells[0].text, row.cells[1].text = texts
    return saved(document)


WEB_DRAFT = (
    b"<article><h1>Tarn Canal</h1><p>The canal opened in 1887 (Harlow, 2021).</p>"
    b"<ul><li>Length: 82 km</ul><table><tr><th>Lock<th>Rise<tr><td>Marl<td>4 m"
    b"<tr><td>Dunmere<td>3 m</table></article>"
)


@pytest.mark.parametrize(("name", "body"), [("a.docx", word_draft), ("a.html", lambda: WEB_DRAFT)])
def test_other_formats_have_marks_items_and_rows_too(name, body):
    given = opened(name, body())
    assert checked_as(given)[2:] == [
        "Tarn Canal, Length: 82 km.",
        "Tarn Canal, Lock: Marl, Rise: 4 m.",
        "Tarn Canal, Lock: Dunmere, Rise: 3 m.",
    ]
    assert [each.mark for each in citations(given)] == ["(Harlow, 2021)"]
    assert all(each.place.of(given.draft.page.text) == each.text for each in given.written.values())
