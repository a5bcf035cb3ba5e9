import pytest
from hypothesis import given
from hypothesis import strategies as st

from claimseek.documents.pages import extract_page, passage_pages
from claimseek.documents.settings import ExtractSettings
from claimseek.evaluation.gold import best_coverage
from claimseek.records import Claim, GoldSpan, RawPage
from tests.support.reading import read, texts

ROW = "| Farm: Marl | Cows: 1,200 | Goats: 6 |"
MARKDOWN = (
    "# Herds\n\n- It had 48<sup>2</sup> for ~~12~~9 `~~a~~`.\n\n"
    "| Farm | Cows |\n|--|--:|\n| **Marl** | ~~4~~5 |\n"
)


def passage(text):
    (page,) = passage_pages([Claim(id="1", text="A.", passages=(text,))], reject_junk=False)
    return page


@pytest.mark.parametrize(
    "table",
    [
        "| Farm | Cows | Goats |\n|:--|--|--|\n| Wick | 1 | 2 |\n| Marl | 1,200 | 6 |",
        "Farm | Cows | Goats\r\n--- | --- | ---\r\nMarl | 1,200 | 6",
        "Farm\tCows\tGoats\nMarl\t1,200\t6",
        'Farm,Cows,Goats\nWick,1,2\nMarl,"1,200",6',
        '[{"Farm": "Wick"},\n {"Farm": "Marl", "Cows": "1,200", "Goats": 6, "Pigs": null}]',
        "<table><tr><th>Farm<th>Cows<th>Goats<tr><td>Marl<td>1,200<td>6</table>",
    ],
    ids=range(6),
)
def test_a_table_in_a_passage_is_facts_and_the_rest_stays(table):
    text = passage(f" We counted *all*. \n{table}\nthat  was ~~it~~.\n").text
    assert text.startswith(" We counted *all*. \n|")
    assert text.endswith(f"{ROW}\nthat  was ~~it~~.\n")


@pytest.mark.parametrize(
    "text",
    [
        "1.\tBuy 3 eggs\n2.\tBoil them\n3.\tEat",
        "\tif a:\n\tb = 1",
        "Roses, red\nViolets, blue\nSugar, sweet",
        "People 1,200\nCows 3,400\nGoats 5,600",
        "Smith, J., 2001\nJones, K., 2002\nBrack, T., 2003",
        "Anna:\tWe had 3.\nTom:\tNo, 4.",
        'He said {"hello" to me | you\n--- | ---',
    ],
)
def test_what_only_resembles_a_table_stays(text):
    assert passage(text).text == text


@given(st.text("ab1 \n\r#-*>`|=", min_size=1).filter(str.strip))
def test_markdown_without_tables_keeps_its_offsets(text):
    text = text.replace("\r", "\r\n").replace("|", "")
    if text.strip():
        assert read("a.md", text.encode("utf-8-sig")).text.replace("\n", " ").replace(
            "\r", " "
        ) == (text.replace("\n", " ").replace("\r", " "))


def test_a_markdown_source_reads_as_it_is_shown_and_a_draft_as_it_is_written():
    page = read("a.md", MARKDOWN)
    assert (
        page.text
        == "# Herds\n\n- It had 48 [2] for 9 `~~a~~`.\n\n| Herds › Farm: Marl | Cows: 5 |\n"
    )
    assert [(b.kind, b.location) for b in page.blocks] == [
        (k, "Herds") for k in ("heading", "item", "row")
    ]
    raw = RawPage(source="a.md", body=MARKDOWN.encode())
    assert extract_page(raw, ExtractSettings(), is_draft=True).text == MARKDOWN


def test_a_record_within_another_says_whose_it_is():
    record = (
        '{"stars": 4.50, "name": "Finch", "hours": {"Monday": "9-5"}, "reviews": [{"stars": 5}]}'
    )
    page = read("a.jsonl", f"{record}\n{record}")
    assert texts(page)[:3] == [
        "| name: Finch | stars: 4.50 |",
        "| name: Finch › hours | Monday: 9-5 |",
        "| name: Finch › reviews | stars: 5 |",
    ]
    assert page.blocks[-1].location == "record 2"
    assert read("a.json", record[:-1]).reason.startswith("the JSON cannot be read")


@pytest.mark.parametrize(
    ("gold", "found"), [("Marl\t5", "| Farm: Marl | Cows: 5 |"), ("It rained.", "It rained.")]
)
def test_gold_offsets_refer_to_the_passage_as_it_was_written(gold, found):
    text = "Farm\tCows\nMarl\t5\nWick\t6\nSo. It rained. Then not."
    span = GoldSpan(source="passage:0", start=text.index(gold), end=text.index(gold) + len(gold))
    claim, page = Claim(id="1", text="A.", passages=(text,), gold=((span,),)), passage(text)
    start = page.text.index(found)
    for shift, count in ((0, 1), (1, 0)):
        evidence = {
            page.id: [page.blocks[0].span._replace(start=start + shift, end=start + len(found))]
        }
        assert best_coverage(claim, evidence, {page.id: page}).found == count


@pytest.mark.parametrize(
    "content",
    [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\1\xff" * 9, rb"{\rtf1 Hello}", b"<svg></svg>"],
    ids=range(3),
)
def test_other_formats_are_refused_by_their_content(content):
    assert read("a", content).reason.startswith("it is neither text nor")


def test_a_stray_nul_does_not_make_a_text_utf_16():
    assert read("a.txt", "The café had 48 cows.\0\nAll well.\n").text.startswith("The café had")
