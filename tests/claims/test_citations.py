"""Citation marks are set aside and kept. Brackets that state something stay."""

import pytest

from claimseek import Citation
from claimseek.check.inputs import Claims
from tests.support.doubles import claim
from tests.support.drafts import checked_as, citations, typed

OPENED = "The museum opened in 1987"
MARKS = [
    *("[1]", "[12]", "[1, 3]", "[2-4]", "[3, p. 12]", "[^1]", "[^plan]", "[a]", "[Source 2]"),
    *("[0]", "(Annual Report 2021.pdf, page 4)", "(passage 1)", "[cite: 1, 2]"),
    *("(Source 1, Source 3)", "[doc1]", "[citation needed]", "[@harlow2021]", "(see Table 2)"),
    *("(Harlow, 2021)", "(Harlow 2021)", "(Harlow & Vance, 2021, p. 4)", "(Harlow et al., 2021a)"),
    *("(Harlow, 2021; van Dijk, 2019)", "(Harlow, n.d.)", "(ibid.)", "(Source: Orvan Post)"),
    *("(guide.pdf, p. 4)", "[guide.pdf]", "(https://example.org/a)", "【4:0†source】", "【3】"),
]


@pytest.mark.parametrize("mark", MARKS)
@pytest.mark.parametrize("form", ["{} {}. It is free.", "{}. {} It is free."])
def test_a_mark_is_set_aside_and_kept_with_the_sentence_before_it(mark, form):
    given = typed(form.format(OPENED, mark))
    assert [each.text for each in given.claims] == [f"{OPENED}.", "It is free."]
    first, second = given.written.values()
    assert (first.citations, second.citations) == ((Citation(mark=mark),), ())
    assert first.text == form.format(OPENED, mark).removesuffix(" It is free.")


@pytest.mark.parametrize(
    ("text", "marks"),
    [
        (f"{OPENED}[1][2].", ["[1]", "[2]"]),
        (f"{OPENED} [1], [2].", ["[1]", "[2]"]),
        (f"{OPENED}.[^1]", ["[^1]"]),
        (f"{OPENED}.²", ["²"]),
        (f"{OPENED}.<sup>2</sup>", ["[2]"]),
        (f"{OPENED}【4:0†source】【4:1†a.pdf】.", ["【4:0†source】", "【4:1†a.pdf】"]),
        ("The museum (Harlow, 2021) opened in 1987.", ["(Harlow, 2021)"]),
        (f"{OPENED}. \ue200cite\ue202turn0search1\ue201", ["cite turn0search1"]),
        ("The museum[3] opened in 1987.", ["[3]"]),
    ],
)
def test_marks_may_touch_a_word_or_each_other(text, marks):
    given = typed(text)
    assert checked_as(given) == [f"{OPENED}."]
    assert [each.mark for each in citations(given)] == marks


@pytest.mark.parametrize(
    "text",
    [
        "Rents rose (up 4% in 2021).",
        "Rents rose (by 4%, see Table 2).",
        "Rents rose (by 40 euros in budget.xlsx).",
        "Rents rose (Source: the council says they doubled).",
        "Rents rose (Source: Orvan Post says they doubled).",
        "According to the mayor, rents rose.",
        "The hall is large (Capacity 2000).",
        "Option [a] is cheaper than option [b].",
        "Scores are scaled to [1, 5].",
        "The first name is in names[0].",
        "The bridge (82 m) is closed.",
        "The bridge (built in 1987) is closed.",
        "The bridge (Opened 1987) is closed.",
        "The bridge (Completed 1987) is closed.",
        "The mayor (Elected 2019) has resigned.",
        "Ada Rey (1921-1987) drew it.",
        "Ada Rey (42) drew it.",
        "The film Orvan (2021) won.",
        "She ran at the Olympics (Paris, 2024).",
        "The vote was held again (March 2021).",
        "The council met twice (Lisbon, 1998).",
        "The firm has one plant (Kelda, 400 staff).",
        "It runs on one system (Ubuntu 2204).",
        "The town has few people [1,200].",
        "The value of a[1] is 5.",
        "The first name is in names[1] and is short.",
        "The function returns [1, 2, 3].",
        "Scores lie in the range [1, 5].",
        "The odds were 2.1 (95% CI [1, 4]).",
        'He said "it [the bridge] is safe".',
        "The hall covers 90 m².",
        "The sum 2**10 is 2*8*64.",
        "The settings file (config.txt) is missing.",
        "青川桥【已关闭】建于1987年。",
    ],
)
def test_brackets_that_state_something_stay(text):
    given = typed(text)
    assert (checked_as(given), citations(given)) == ([text], [])


def test_nothing_in_code_is_a_mark():
    given = typed("Call `first(a)[1]` or `x [2]. Y` to get it [3].")
    assert checked_as(given) == ["Call first(a)[1] or x [2]. Y to get it."]
    assert citations(given) == [Citation(mark="[3]")]


def test_a_year_after_its_authors_is_a_mark():
    given = typed("Harlow et al. (2021) found that rents rose.")
    assert checked_as(given) == ["Harlow et al. found that rents rose."]
    assert citations(given) == [Citation(mark="(2021)")]


@pytest.mark.parametrize(
    ("text", "mark"),
    [
        ("The [museum](https://example.org/a_(b)) opened in 1987.", "museum"),
        ('The [museum](https://example.org/a_(b) "Shut in 2004. Sad") opened in 1987.', "museum"),
        ("The [museum][m] opened in 1987.\n\n[m]: https://example.org/a_(b)", "museum"),
        ("The museum opened in [1987](https://example.org/a_(b)).", "1987"),
        (f"{OPENED} ([Harlow, 2021](https://example.org/a_(b))).", "(Harlow, 2021)"),
        (f"{OPENED} ([example.org](https://example.org/a_(b))).", "(example.org)"),
        (f"{OPENED} [[1]](https://example.org/a_(b)).", "[1]"),
        (f"{OPENED} [1](https://example.org/a_(b)).", "1"),
        (f"{OPENED} [1].\n\n[1]: https://example.org/a_(b)", "[1]"),
    ],
)
def test_a_links_target_is_set_aside_and_kept(text, mark):
    given = typed(text)
    assert checked_as(given) == [f"{OPENED}."]
    assert citations(given) == [Citation(mark=mark, url="https://example.org/a_(b)")]


def test_a_linked_figure_is_part_of_its_sentence():
    assert checked_as(typed("The toll rose to [12](https://example.org).")) == [
        "The toll rose to 12."
    ]


@pytest.mark.parametrize(
    "notes",
    [
        "[^1]: Harlow, P. (2021). Museums of Orvan. p. 4.",
        "[1] Harlow, P. (2021). Museums of Orvan. p. 4.",
        "## References\n\n1. Harlow, P. (2021). Museums of Orvan. p. 4.",
        "Sources:\n1. Harlow, P. (2021). Museums of Orvan. p. 4.",
    ],
)
def test_a_note_that_names_a_source_is_no_claim_and_is_kept_with_its_mark(notes):
    mark = "[^1]" if "^" in notes else "[1]"
    given = typed(f"{OPENED}.{mark}\n\n{notes}")
    assert [text for text in checked_as(given) if text not in notes] == [f"{OPENED}."]
    assert not any("Harlow" in text for text in checked_as(given))
    note = "Harlow, P. (2021). Museums of Orvan. p. 4."
    assert citations(given) == [Citation(mark=mark, note=note)]


@pytest.mark.parametrize("mark", ["[^a]", "[1]"])
def test_a_footnote_is_no_claim_whatever_it_says(mark):
    given = typed(f"{OPENED}.{mark}\n\n{mark}: It has 40 rooms. They are small.")
    assert checked_as(given) == [f"{OPENED}."]
    assert citations(given) == [Citation(mark=mark, note="It has 40 rooms. They are small.")]


def test_what_only_looks_like_a_note_is_a_claim():
    facts = ["Rivers supply 40% of the water", "The town draws on three wells", "Otters swim."]
    text = "## Sources\n\n- {}\n- guide.pdf\n\n{}\n\n## Animals\n\n[1] {}".format(*facts)
    assert checked_as(typed(text)) == ["Sources", *facts[:2], "Animals", facts[2]]


@pytest.mark.parametrize(
    ("text", "mark"),
    [
        ("According to [1], the museum opened in 1987.", "[1]"),
        ("As noted in (Harlow, 2021), the museum opened in 1987.", "(Harlow, 2021)"),
        ("The museum opened in 1987, according to [2].", "[2]"),
        ("According to Source 2, the museum opened in 1987.", "Source 2"),
        ("Passages 1 and 3 state that the museum opened in 1987.", "Passages 1 and 3"),
    ],
)
def test_words_that_only_point_to_a_source_go_with_its_mark(text, mark):
    given = typed(text)
    assert (checked_as(given), citations(given)) == ([f"{OPENED}."], [Citation(mark=mark)])
    assert given.written["1"].text == text


def test_a_sentence_keeps_its_own_last_words():
    text = "Rents are what the index is based on"
    assert checked_as(typed(f"{text} [1].")) == [f"{text}."]


def test_a_range_has_all_its_notes():
    given = typed(f"{OPENED} [1-2].\n\n[1] See Harlow.\n[2] See Vance.\n[3] See Rey.")
    assert citations(given) == [Citation(mark="[1-2]", note="See Harlow.\nSee Vance.")]


def test_a_row_of_a_claims_file_stays_one_claim_without_its_markup():
    text = "- **Otters** eat [fish](a.html) [1]. Bees sting (Harlow, 2021)."
    given = Claims.of_rows([claim(text)])
    assert checked_as(given) == ["Otters eat fish. Bees sting."]
    assert given.written["1"].text == text
    assert [each.mark for each in citations(given)] == ["fish", "[1]", "(Harlow, 2021)"]
