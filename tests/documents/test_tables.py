import pytest
from hypothesis import given
from hypothesis import strategies as st

from claimseek.documents.assembly import assemble
from claimseek.documents.parts import Table, Text
from claimseek.records import Page, Span
from claimseek.text.sentences import split_sentences
from claimseek.text.words import count_words


def lines(grid, *before, after=(), **about):
    rows = [row.split(",") for row in grid.split("/")] if isinstance(grid, str) else grid
    text, blocks = assemble([*before, Table(rows, **about), *after])
    return [block.span.of(text) for block in blocks if block.kind == "row"]


@pytest.mark.parametrize(
    ("grid", "last"),
    [
        ("Town,2030,2031/Ashby,1.8,-3.2", "Town: Ashby | 2030: 1.8 | 2031: -3.2"),
        (
            "Farm,Apples,Apples,Pears/Farm,2030,2031,2030/Marl,88,91,27",
            "Farm: Marl | Apples 2030: 88 | Apples 2031: 91 | Pears 2030: 27",
        ),
        (
            ",Men,,Women,/Town,n,%,n,%/Ashby,5,50,6,60",
            "Town: Ashby | Men n: 5 | Men %: 50 | Women n: 6 | Women %: 60",
        ),
        (",Net,/Town,sales,Staff/Ashby,5,6", "Town: Ashby | Net sales: 5 | Staff: 6"),
        (",2030,2031/,€m,€m/Sales,5,5", "Sales | 2030 €m: 5 | 2031 €m: 5"),
        (
            "Name,Opened,Town/Mill,1887,Ashby/Forge,1902,Corrow",
            "Name: Forge | Opened: 1902 | Town: Corrow",
        ),
        ("Rank,Town,People/1,Ashby,50/2,Corrow,40", "Rank: 2 › Town: Corrow | People: 40"),
        ("Town,Year,People/Ashby,2030,5/Ashby,2031,6", "Town: Ashby › Year: 2031 | People: 6"),
        (
            "Area,Farm,Cows/North,Hollin,1/,Marl,2/South,Wick,3/,Teasel,4",
            "Area: South › Farm: Teasel | Cows: 4",
        ),
        ("Boat,Grey Heron/Owner,Oda Ferrant", "Owner: Oda Ferrant"),
        ("Cows,Goats,Farm/1,2,Marl/3,4,Wick", "Farm: Wick | Cows: 3 | Goats: 4"),
        (
            "Farm,Area,Cows,Milk/,,-,kg/Marl,North,1,2",
            "Farm: Marl | Area: North | Cows: 1 | Milk kg: 2",
        ),
        ("Area,Cows,Farm/North,1,Marl/North,3,Wick", "Area: North › Farm: Wick | Cows: 3"),
        ("Year,Part,Jobs/2030,Q1,5/,Q2,6/2031,Q1,7/,Q2,8", "Year: 2031 › Part: Q2 | Jobs: 8"),
        ("State,Rate,State,Rate/Alaska,4,Ohio,3/Iowa,5,Utah,2", "State: Utah | Rate: 2"),
        ("Invoice:,A-44,Date:,3 May/Customer:,Orvan,Due:,2 June", "Due: 2 June"),
        (
            "Sex,2030,2031/,Number,Number/Men,41,43/,Percent,Percent/Men,5,6",
            "Percent › Sex: Men | 2030: 5 | 2031: 6",
        ),
        (
            "Item,2030,2030,Change,Change/Tax,,5,1,%/Sales,$,48,(10,)%",
            "Item: Sales | 2030: $48 | Change: (10)%",
        ),
        ("Item,Currency,Price/Tea,€,5/Rice,$,4", "Item: Rice | Currency: $ | Price: 4"),
        ("Town,0,1,Total/Ashby,5,6,11", "Town: Ashby | 0: 5 | 1: 6 | Total: 11"),
        (
            ",Number,Mean/Town,of farms,size/Ashby,5,6",
            "Town: Ashby | Number of farms: 5 | Mean size: 6",
        ),
        ("Ashby,1,2/Corrow,3,4", "Corrow | 3 | 4"),
        ("Town,A,B/Ashby,1,2/Town,A,B/Corrow,3,4", "Town: Corrow | A: 3 | B: 4"),
        ("Town,A,B/Ashby,1,2/Corrow,,/Dunmere,3,4", "Town: Dunmere | A: 3 | B: 4"),
        ("Item,A,B/Italy,,/Sales,1,2/Spain,,/Sales,3,4", "Spain › Item: Sales | A: 3 | B: 4"),
        ("Item,A,B/Italy,,/Wine,1,2/Spain,,/Oil,3,4/Total,4,6", "Item: Total | A: 4 | B: 6"),
        ("Age,n,%/Young,9,9/  Ill,1,2/Old,8,8/  Ill,3,4", "Old › Age: Ill | n: 3 | %: 4"),
        (
            "Cows in thousands,,/Farm,A,B/Marl,1,2/Source: ours,,",
            "Cows in thousands › Farm: Marl | A: 1 | B: 2",
        ),
    ],
)
def test_a_row_reads_alone(grid, last):
    assert lines(grid)[-1] == f"| {last} |"


@pytest.mark.parametrize(
    ("before", "after", "subject"),
    [
        (["Table 2. Cows by farm", "(in thousands)"], [], "Cows by farm › (in thousands)"),
        ([], ["Table 2: Cows by farm."], "Cows by farm"),
        (["These are the herds:"], [], "Farming › These are the herds"),
        (["Table 2 shows that herds grew."], [], "Farming"),
        (["It rained. Nobody came."], [], "Farming"),
    ],
)
def test_a_row_has_the_caption_or_heading_beside_its_table(before, after, subject):
    before, after = ([Text("paragraph", text) for text in own] for own in (before, after))
    (row,) = lines("Farm,Cows/Marl,5", Text("heading", "Farming"), *before, after=after)
    assert row == f"| {subject} › Farm: Marl | Cows: 5 |"


def test_a_caption_that_is_only_the_units_leaves_the_heading_in_the_row():
    (row,) = lines("Farm,Cows/Marl,5", Text("heading", "Herds"), caption="(in thousands)")
    assert row == "| Herds › (in thousands) › Farm: Marl | Cows: 5 |"


def test_a_wide_row_with_a_long_caption_comes_in_short_lines_that_are_each_one_sentence():
    caption = f"Table 1. {'Very ' * 40}many cows: 2031. They were counted. Numbers in thousands."
    rows = [["Farm", *(f"Week no. {n}" for n in range(60))], ["St. Marl", *map(str, range(60))]]
    text, blocks = assemble([Table(rows, caption=caption)])
    own = [block.span for block in blocks if block.kind == "row"]
    assert text.startswith(caption)
    assert split_sentences(text, "en")[-len(own) :] == own
    assert all(f"Week no. {n}: {n} |" in text for n in range(60))
    for line in (span.of(text) for span in own):
        assert count_words(line) < 75
        assert "cows: 2031 › Numbers in thousands › Farm: St. Marl |" in line


def test_a_long_cell_comes_in_pieces_under_its_header():
    found = lines(
        [["Rule", "Text"], ["Dogs", "They must be kept on a lead at all times. " * 9]],
        header_rows=1,
    )
    assert len(found) == 3
    assert all(line.startswith("| Rule: Dogs | Text: They must") for line in found)


def test_a_row_has_its_own_page_and_a_paragraph_that_of_each_sentence():
    paragraph = Text("paragraph", "One here. Two there.", page=1, page_breaks=(10,))
    table = Table([["Farm", "Cows"], ["Marl", "5"], ["Wick", "6"]], pages=[2, 2, 3])
    text, blocks = assemble([Text("heading", "Herds", page=1), paragraph, table])
    page = Page(id="a", source="a", text=text, language="en", blocks=blocks)
    starts = [text.index(word) for word in ("One", "Two", "Marl", "Wick")]
    places = [page.places(Span(start, start + 3)) for start in starts]
    assert [(place.page, place.location) for (place,) in places] == [
        (n, "Herds") for n in (1, 2, 2, 3)
    ]


CELLS = st.sampled_from(
    ["", "", " ", "Total", "  Marl", "Wick", "2030", "5", "7%", "a", "€m", "x:"]
)


@given(st.lists(st.lists(CELLS, max_size=5), max_size=6), st.none() | st.integers(0, 7))
def test_no_grid_loses_a_figure(rows, header_rows):
    text, _ = assemble([Table([*rows, ["Last", "8", "9"]], header_rows)])
    assert "8" in text and "9" in text
    assert text.strip() == text
    assert "Last" in text
