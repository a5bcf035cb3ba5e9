import pytest

from claimseek.check.parameters import GATHERING, settings_for
from claimseek.evidence.search import PageSearch
from tests.support.doubles import WordEncoder, claim, page

FILLER = [f"Walkers on trail {number} pass through some quiet woodland." for number in range(300)]
BRIDGE = "The Varno bridge opened in 1998."
OTTERS = "Otters returned to the Orvan river."


class RecordingEncoder(WordEncoder):
    def __init__(self, tokenizer):
        super().__init__()
        self.tokenizer, self.read, self.conditions = tokenizer, set(), ["words"]

    def documents(self, texts):
        self.read.update(texts)
        return super().documents(texts)


@pytest.fixture
def search(tokenizer):
    """Gives each claim's quotes, and all the sentences that were embedded."""

    def run(claims, pages, context=None, from_every_source=False, **settings):
        by_id, encoder = {each.id: each for each in pages}, RecordingEncoder(tokenizer)
        options = settings_for(GATHERING, {"select.words": 30} | settings)
        about = {"sources": tuple(by_id)} | ({"context": context} if context else {})
        asked = [claim(text, str(number), **about) for number, text in enumerate(claims)]
        searching = PageSearch(by_id, encoder, None, options, from_every_source)
        found = [own for *_, own in searching.search(asked)]
        assert [own.claim_id for own in found] == [each.id for each in asked]
        assert all(
            by_id[e.page_id].text[e.start : e.end] == e.quote for f in found for e in f.evidence
        )
        return [each.texts for each in found], encoder.read

    return run


def among_filler(*sentences, id="page", language="en"):
    return page("\n".join([*FILLER[:200], *sentences, *FILLER[200:]]), id, language)


def test_most_of_a_long_page_is_never_embedded_unless_the_pass_is_off(search):
    (quotes,), read = search([BRIDGE], [among_filler(BRIDGE)])
    assert BRIDGE in quotes[0]
    assert len(read) < 20
    _, read = search([BRIDGE], [among_filler(BRIDGE)], **{"shortlist.factor": None})
    assert len(read) == 301


def test_text_in_another_language_is_always_embedded(search):
    german = "Die Überführung wurde erst viele Jahre später für den Verkehr freigegeben."
    spanish = page("El puente se abrió tarde. Llueve mucho.", "es", "es")
    _, read = search(
        [BRIDGE], [among_filler(BRIDGE, *FILLER[:50], german, "青川桥建于1987年。"), spanish]
    )
    assert {german, "青川桥建于1987年。", "El puente se abrió tarde.", "Llueve mucho."} < read
    assert len(read) < 25


def test_a_claim_that_shares_no_wording_is_searched_for_everywhere(search):
    _, read = search(
        ["A crossing was inaugurated after that storm."],
        [among_filler(BRIDGE, "After that, we ate.")],
    )
    assert len(read) == 302


def test_the_right_page_is_found_among_many(search):
    others = [page(" ".join(FILLER[n : n + 5]), str(n)) for n in range(40)]
    (quotes,), _ = search([BRIDGE], [*others, among_filler(BRIDGE)])
    assert BRIDGE in quotes[0]


def test_a_claims_evidence_depends_on_no_other_claim(search, tmp_path, monkeypatch):
    pages = [among_filler(BRIDGE, OTTERS), page("El puente es viejo.", "es", "es")]
    together, _ = search([OTTERS, "A crossing was inaugurated.", BRIDGE], pages)
    monkeypatch.setenv("CLAIMSEEK_CACHE", str(tmp_path))
    assert [together[2]] == search([BRIDGE], pages)[0]


def test_a_second_run_searches_only_for_the_new_claim(search):
    pages = [page(BRIDGE, "bridge"), among_filler(OTTERS)]
    (first,), _ = search([BRIDGE], pages)
    assert search([BRIDGE], pages) == ([first], set())
    (otters, again), _ = search([OTTERS, BRIDGE], pages)
    assert again == first
    assert OTTERS in otters[0]


@pytest.mark.parametrize(
    "change",
    [
        {"pages": [among_filler(BRIDGE, OTTERS)]},
        {"pages": [among_filler(BRIDGE), page(OTTERS, "otters")]},
        {"context": "Varno is a town."},
        {"select.words": 10},
        {"seek.percentile": 50},
    ],
)
def test_a_search_is_repeated_when_anything_but_the_claims_id_changes(search, change):
    search([BRIDGE], [among_filler(BRIDGE)])
    _, read = search([BRIDGE], **{"pages": [among_filler(BRIDGE)]} | change)
    assert BRIDGE in read


def test_every_source_that_speaks_of_the_claim_has_a_say_beyond_the_budget(search):
    said = "Norrin Mills opened its Dunmere flour mill with 120 workers"
    agreeing = [among_filler(f"{said} on day {n}.", id=f"page{n}") for n in range(14)]
    objection = "Only 45 people work at the flour mill of Norrin in Dunmere."
    pages = [*agreeing, among_filler(objection, id="last"), among_filler(id="silent")]
    (within_budget,), _ = search([f"{said}."], pages)
    (quotes,), _ = search([f"{said}."], pages, from_every_source=True)
    assert objection not in within_budget
    assert (objection in quotes, len(quotes) - len(within_budget)) == (True, 13)
