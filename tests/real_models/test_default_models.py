"""The default models on invented cases, so plain that any sound checker gets them right."""

from pathlib import Path

import pytest

from claimseek import Checker

ROOT = Path(__file__).parents[2]

FERRY = (
    "The Ostrevel ferry links the harbour with Gull Island. It carries 240 passengers. "
    "The Ostrevel ferry was built in 1987. Its captain is Irena Malkov. "
    "Dogs are allowed on the ferry. Ticket prices rose last winter."
)
MUSEUM = (
    "The Quillon Museum shows old clocks and maps. The museum is closed on Mondays. "
    "Tomas Brenner founded the Quillon Museum. Admission to the museum is free."
)
ORCHARD = "Pears ripen late in the Dunmere valley. Most growers there pick them by hand."
PAGES = [FERRY, MUSEUM, ORCHARD]

# By language: what a page says, and the same with another year.
LIGHTHOUSE = {
    language: (sentence.format(1912), sentence.format(1965))
    for language, sentence in {
        "en": "The Tarvik lighthouse was built in {}.",
        "de": "Der Leuchtturm von Tarvik wurde {} gebaut.",
        "es": "El faro de Tarvik se construyó en {}.",
        "ru": "Маяк в Тарвике был построен в {} году.",
        "ar": "بُنيت منارة تارفيك في عام {}.",
        "hi": "तारविक का प्रकाशस्तंभ {} में बनाया गया था।",
        "zh": "塔尔维克灯塔建于{}年。",
    }.items()
}


@pytest.fixture(scope="module")
def checker():
    return Checker(cache=False)


@pytest.fixture
def check(checker):
    def one_claim(claim, *passages):
        (result,) = checker.check(claim, passages=passages, detect=False)
        return result

    return one_claim


def quoted(result, stance):
    return " ".join(quote.quote for quote in result.evidence if quote.stance == stance)


@pytest.mark.parametrize(
    ("claim", "proof"),
    [
        ("The Ostrevel ferry was built in 1987.", "built in 1987"),
        ("The Ostrevel ferry carries 240 passengers.", "240 passengers"),
        ("Irena Malkov is the captain of the Ostrevel ferry.", "Irena Malkov"),
        ("The Quillon Museum was founded by Tomas Brenner.", "Tomas Brenner"),
        ("It costs nothing to visit the Quillon Museum.", "is free"),
    ],
)
def test_what_a_page_states_is_supported(check, claim, proof):
    result = check(claim, *PAGES)
    assert result.verdict == "supported"
    assert proof in quoted(result, "supports")


@pytest.mark.parametrize(
    ("claim", "proof"),
    [
        ("The Ostrevel ferry was built in 2003.", "built in 1987"),
        ("The Ostrevel ferry carries 900 passengers.", "240 passengers"),
        ("Dogs are not allowed on the Ostrevel ferry.", "Dogs are allowed"),
        ("Ticket prices for the Ostrevel ferry fell last winter.", "prices rose"),
        ("The Quillon Museum was founded by Alice Whitford.", "Tomas Brenner"),
        ("The Quillon Museum is open on Mondays.", "closed on Mondays"),
    ],
)
def test_what_a_page_contradicts_is_refuted(check, claim, proof):
    result = check(claim, *PAGES)
    assert result.verdict == "refuted"
    assert proof in quoted(result, "refutes")


@pytest.mark.parametrize(
    "claim",
    [
        "The Belmora football club won the cup in 2015.",
        "The Ostrevel ferry has a restaurant on board.",
        "The Quillon Museum employs thirty people.",
        "Tomas Brenner was born in Vienna.",
    ],
)
def test_what_no_page_speaks_of_stays_open(check, claim):
    assert check(claim, *PAGES).verdict == "not_enough_evidence"


@pytest.mark.parametrize("language", LIGHTHOUSE)
def test_a_sentence_is_supported_by_its_very_words(check, language):
    sentence, _ = LIGHTHOUSE[language]
    assert check(sentence, sentence).verdict == "supported"


@pytest.mark.parametrize(
    ("claim", "verdict"),
    [
        ("The ferry cost $7.3 billion.", "refuted"),
        ("The ferry cost about $7 million.", "supported"),
        ("The ferry is about 30 metres long.", "supported"),
        ("The ferry is 100 metres long.", "refuted"),
    ],
)
def test_figures_are_computed(check, claim, verdict):
    assert check(claim, "The ferry cost $7.3 million. It is 100 feet long.").verdict == verdict


@pytest.mark.parametrize(
    ("notice", "holds"),
    [
        ("Correction: the right figure is 190.", False),
        ("Our rating: false.", False),
        ("This article has been retracted.", False),
        ("Tickets are sold on board.", True),
    ],
)
def test_what_a_page_takes_back_supports_nothing(check, notice, holds):
    claim = "The Ostrevel ferry carries 240 passengers."
    assert (check(claim, f"{claim} {ORCHARD}\n\n{notice}").verdict == "supported") == holds


def test_a_claim_that_is_half_stated_is_not_supported(check):
    claim = "The Ostrevel ferry was built in 1987 and has won three design awards."
    assert check(claim, *PAGES).verdict == "not_enough_evidence"


@pytest.mark.parametrize(
    ("claim", "denial"),
    [
        ("The Ostrevel ferry was built in 1987.", "The Ostrevel ferry was built in 1994."),
        ("The Quillon Museum is closed on Mondays.", "The Quillon Museum is open on Mondays."),
    ],
)
def test_sources_that_disagree_are_conflicting_and_both_are_quoted(check, claim, denial):
    result = check(claim, *PAGES, denial)
    assert result.verdict == "conflicting"
    assert quoted(result, "supports")
    assert quoted(result, "refutes") == denial


@pytest.mark.parametrize(
    "other",
    [
        "In 2019 the Quillon Museum had 31,000 visitors.",
        "In 2022 the Harlow Aquarium had 80,000 visitors.",
    ],
)
def test_another_year_or_thing_is_no_conflict(check, other):
    claim = "The Quillon Museum had 52,000 visitors in 2022."
    page = "In 2022 the Quillon Museum had 52,000 visitors."
    assert check(claim, other, page).verdict == "supported"


@pytest.mark.parametrize(
    ("of_claim", "of_page"),
    [
        *((language, language) for language in LIGHTHOUSE if language != "en"),
        *[("en", "de"), ("es", "en"), ("en", "ru"), ("zh", "en")],
    ],
)
def test_a_year_is_checked_within_and_across_languages(check, of_claim, of_page):
    page, _ = LIGHTHOUSE[of_page]
    verdicts = [check(claim, ORCHARD, page).verdict for claim in LIGHTHOUSE[of_claim]]
    assert verdicts == ["supported", "refuted"]


@pytest.mark.parametrize(
    ("sentence", "is_checkable"),
    [
        ("The city council spent four million euros on new buses last year.", True),
        ("Die Arbeitslosigkeit ist im März auf fünf Prozent gesunken.", True),
        ("Thank you all so much for coming!", False),
        ("What could be lovelier than that?", False),
        ("¡Muchas gracias a todos y buenas noches!", False),
    ],
)
def test_only_a_statement_of_fact_gets_a_verdict(checker, sentence, is_checkable):
    (result,) = checker.check(sentence, passages=ORCHARD)
    assert (result.checkable, result.verdict is not None) == (is_checkable, is_checkable)


@pytest.mark.parametrize(("name", "verdict"), [("Tarvik", "supported"), ("Selby", "refuted")])
def test_a_pronoun_is_checked_as_what_it_stands_for(checker, name, verdict):
    page = "The Tarvik lighthouse was built in 1912. The Selby lighthouse was built in 1965."
    _, result = checker.check(
        f"The {name} lighthouse is white. It was built in 1912.", passages=page
    )
    assert result.checked_as == f"The {name} lighthouse was built in 1912."
    assert result.verdict == verdict


def test_a_near_copy_refutes_where_it_differs_and_confirms_nothing(checker, tmp_path):
    original = f"{FERRY} {MUSEUM}"
    (tmp_path / "original.txt").write_text(original)
    results = checker.check(original.replace("1987", "2003"), sources=tmp_path, detect=False)
    settled = {r.claim: r.verdict for r in results if r.verdict != "not_enough_evidence"}
    assert settled == {"The Ostrevel ferry was built in 2003.": "refuted"}


def test_the_example_in_the_readme(checker):
    letter = (ROOT / "docs/example/letter.md").read_text()
    pages = ROOT / "data/sample/verification/pages"
    results = {result.claim: result for result in checker.check(letter, sources=pages)}
    engineer = results["He spent eleven years as a ship's engineer."]
    assert engineer.checked_as == "Marek Sollis spent eleven years as a ship's engineer."
    assert "eleven years as a ship's engineer" in quoted(engineer, "supports")
    # This one is a close call, which another processor may round the other way.
    sundays = results.pop("It will open on Sundays from June.")
    assert sundays.verdict in ("supported", "not_enough_evidence")
    assert "open on Sundays from the start of June" in sundays.evidence[0].quote
    rent = results["The yearly rent for an allotment is sixty crowns."]
    assert (rent.verdict, rent.unsupported_parts) == ("refuted", ("sixty",))
    assert "stays at forty crowns" in quoted(rent, "refutes")
    assert [result.verdict for result in results.values()] == [
        *(None, "refuted", "not_enough_evidence", "refuted"),
        *("supported", "supported", "not_enough_evidence", None),
    ]
