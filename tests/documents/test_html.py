import pytest

from tests.support.reading import read, texts

PROSE = "<p>" + "The harbour board met in March and spoke of many things. " * 6 + "</p>"


def page(html, **settings):
    return read("a.html", f"<article><h1>Harbour</h1>{PROSE}{html}{PROSE}</article>", **settings)


@pytest.mark.parametrize(
    ("html", "reading"),
    [
        ("It had 48<sup><a href='#n'>2</a></sup> beds.", "It had 48 [2] beds."),
        ("It is 350 <b>m</b><sup>2</sup> of CO<sub>2</sub>.", "It is 350 m² of CO₂."),
        ("It is 10<sup>-</sup><sup>6</sup> of it.", "It is 10⁻⁶ of it."),
        ("It is 3<sup>1</sup>/<sub>2</sub> miles.", "It is 3 1/2 miles."),
        ("It is 48<span style='vertical-align:super'>2</span>.", "It is 48 [2]."),
        ("It is 48<span style='font-size:0.58em; top:-0.33em'>2</span>.", "It is 48 [2]."),
        ("It costs <del>12</del><ins>9</ins> or <s>8</s>7.", "It costs 9 or 7."),
        (
            "<style>.a,.old{text-decoration:line-through}</style>At <span class=old>12</span>9.",
            "At 9.",
        ),
        (
            "So <math><mi>s</mi><mo>=</mo><mfrac><mn>3</mn><mrow><mi>x</mi><mo>+</mo><msup><mn>2"
            "</mn><mn>5</mn></msup></mrow></mfrac></math> holds.",
            "So s = 3/(x+2⁵) holds.",
        ),
        (
            "<label><input type=checkbox checked> Alarm</label> <input type=checkbox> Hose",
            "☒ Alarm ☐ Hose",
        ),
    ],
)
def test_what_looks_say_is_written_out(html, reading):
    assert reading in texts(page(f"<p>{html}</p>"))


def test_a_filled_form_counts_and_an_empty_one_does_not():
    found = page(
        "<form><p><label>Boat: <input value='Grey Heron'></label></p><p><label>Berth:</label>"
        "<select><option>North<option selected>South</select></p></form>"
        "<form><p><label>Your mail <input></label><input type=checkbox> Send me news</p></form>"
    )
    assert texts(found)[2:-1] == ["Boat: Grey Heron", "Berth: South"]


@pytest.mark.parametrize("extractor", ["trafilatura", "crawl4ai"])
def test_a_table_with_spans_keeps_its_place(extractor):
    found = page(
        "<table><caption>Harvest in tonnes</caption><tr><th rowspan=2>Area<th rowspan=2>Farm"
        "<th colspan=2>Apples<tr><th>2030<th>2031<tr><td rowspan=2>North<td>Hollin<td>1<td>2"
        "<tr><td>Marl<td><span style='display:none'>0003</span>3<td>4<sup>a</sup></table>",
        extractor=extractor,
    )
    assert [block.kind for block in found.blocks] == [
        "heading",
        "paragraph",
        "row",
        "row",
        "paragraph",
    ]
    assert texts(found)[3] == (
        "| Harvest in tonnes › Area: North › Farm: Marl | Apples 2030: 3 | Apples 2031: 4 [a] |"
    )
    assert found.blocks[3].headings == ("Harbour",)


def test_a_page_that_is_only_a_table():
    found = read("a.html", "<h1>In 2031</h1><table><tr><td>Farm<td>Cows<tr><td>Marl<td>5</table>")
    assert texts(found) == ["In 2031", "| In 2031 › Farm: Marl | Cows: 5 |"]


def test_an_infobox_is_names_and_values():
    found = page("<table><tr><th colspan=2>Marl<tr><th>Built<td>1887<tr><th>Cows<td>5</table>")
    assert texts(found, "row") == [
        "| Harbour › Marl | Built: 1887 |",
        "| Harbour › Marl | Cows: 5 |",
    ]


def test_a_table_that_lays_out_the_page_is_no_facts():
    inner = "<table><tr><th>Farm<th>Cows<tr><td>Marl<td>5</table>"
    found = read("a.html", f"<table><tr><td>Logo<td>Top<tr><td>Menu<td>{PROSE * 2}{inner}</table>")
    assert texts(found, "row") == ["| Farm: Marl | Cows: 5 |"]
    assert "The harbour board met" in found.text


def test_names_and_values_that_take_turns_are_pairs():
    rows = "<tr><th>Head<td>Oda<th>Built<td>1962<tr><td><b>Deputy</b><td>Ann<th>Pupils<td>654"
    found = page(f"<table>{rows}</table>").text
    assert "| Built: 1962 |" in found
    assert "| Pupils: 654 |" in found


@pytest.mark.parametrize("style", ["padding-left:1em", "padding-left: 24pt; text-indent: -12pt"])
def test_a_style_indents_a_row(style):
    rows = f"<tr><th>Age<th>Men<th>Women<tr><td>Old<td>8<td>9<tr><td style='{style}'>Ill<td>3<td>4"
    assert "Old › Age: Ill | Men: 3" in page(f"<table>{rows}</table>").text
