import json
from pathlib import Path

import pytest

from claimseek.context.background import Entity, Mentions
from claimseek.context.entities import EntityFinder, Tagger
from claimseek.context.leads import LeadsFile
from claimseek.context.ranking import look_up
from claimseek.context.settings import EntitySettings, LookupSettings
from claimseek.errors import ClaimseekError
from claimseek.records import Failure
from tests.support.doubles import WordEncoder, claim

REAL_LEADS = Path(__file__).parents[2] / "data/wikipedia/leads.jsonl.gz"
LEADS = {
    "Varno (river)": "The Varno is a river. It floods in spring. Otters live in it. It is cold.",
    "Varno (club)": "Varno is a football club. It won the cup.",
    "Orvan": "A lake.",
    "Orvan Ferry": "The Orvan Ferry crosses Orvan from Orvan.",
    "Tidal Grid Power Authority": "The Tidal Grid Power Authority (TGPA) sells power.",
    "Power cut": "The TGPA was blamed, and the TGPA said sorry.",
}


@pytest.fixture
def leads(tmp_path):
    path = tmp_path / "leads.jsonl"
    path.write_text("\n".join(json.dumps({"title": t, "extract": e}) for t, e in LEADS.items()))
    return path


@pytest.fixture
def entities(tiny, runtime, monkeypatch):
    """Tags by rule: a capitalised token is a place, and the rest of its word a person."""

    def tag(token):
        text = tiny.encoder_tokenizer.decode([token])
        if text.strip()[:1] in ("L", "V"):
            return "I-LOC"
        return "B-PER" if text.isalpha() and text.islower() else "O"

    def find(text, **settings):
        settings = EntitySettings(**{"model": tiny.ner} | settings)
        (found,) = EntityFinder(settings, runtime).find([claim(text)])
        assert all(text[e.start : e.end] == e.text for e in found.entities)
        return [(entity.text, entity.type) for entity in found.entities]

    monkeypatch.setattr(Tagger, "_tag", lambda _, batch: [list(map(tag, ids)) for ids in batch])
    return find


def link(leads, text, name, type="LOC", **settings):
    entity = Entity(text=name, type=type, start=0, end=len(name))
    mentions = [Mentions(claim_id="1", entities=(entity, entity))]
    settings = LookupSettings(leads=leads, ranking="paper", **settings)
    (found,) = look_up([claim(text)], mentions, LeadsFile(leads), WordEncoder(), settings)
    (only,) = found.links
    return only


def test_entities_are_whole_words(entities):
    found = entities("We saw Lake Varnoquix, then Lisbon.")
    assert found == [("Lake Varnoquix", "LOC"), ("Lisbon", "LOC")]


def test_an_entity_far_beyond_the_window_has_offsets_into_the_whole_text(entities):
    text = "Nothing happened. " * 400 + "Lisbon hosted the fair in 1998."
    assert entities(text) == [("Lisbon", "LOC")]


def test_links_and_emoji_are_no_entities_and_move_no_offset(entities):
    text = "👩‍⚕️ Varno👍Lisbon https://t.co/Lx4-covid 🇵🇹 Lima  Vieja, awww.Lagos corona 😷 virus"
    found = entities(text, lexicon={"DISEASE": ["covid", "corona virus"]})
    assert [name for name, kind in found if kind != "PER"] == [
        "Varno",
        "Lisbon",
        "Lima  Vieja",
        "Lagos",
    ]


def test_the_lexicon_finds_whole_words_in_any_case_and_the_longest_first(entities):
    lexicon = {"DISEASE": ["covid", "covid-19", "corona virus", "新冠"], "ORG": ["CDC"]}
    text = "COVID-19, #Covid19, #noCOVID, covidiots, Corona\nVirus, the cdc's 有新冠病"
    assert entities(text, model=None, lexicon=lexicon) == [
        ("COVID-19", "DISEASE"),
        ("Covid", "DISEASE"),
        ("COVID", "DISEASE"),
        ("Corona\nVirus", "DISEASE"),
        ("cdc", "ORG"),
        ("新冠", "DISEASE"),
    ]


def test_a_listed_term_replaces_the_models_guess_but_not_a_longer_name(entities):
    found = entities("Lassa, Lassa Valley", lexicon={"DISEASE": ["lassa"]})
    assert found == [("Lassa", "DISEASE"), ("Lassa", "DISEASE"), ("Lassa Valley", "LOC")]


@pytest.mark.skipif(not REAL_LEADS.exists(), reason="`make data` has not got the leads")
def test_short_names_find_their_articles_among_the_real_leads():
    real = LeadsFile(REAL_LEADS)
    for name, title in (
        ("CDC", "Centers for Disease Control and Prevention"),
        ("Trump", "Donald Trump"),
    ):
        assert title in [article.title for article in real.search(name, 5, "en")]


def test_search_finds_titles_and_acronyms_and_needs_every_word(leads):
    def titles(name):
        return [article.title for article in LeadsFile(leads).search(name, 5, "en")]

    assert titles("Orvan") == ["Orvan", "Orvan Ferry"]
    assert titles("TGPA") == ["Tidal Grid Power Authority", "Power cut"]
    assert titles("Orvan Bank") == titles("?") == []


def test_the_claim_decides_between_articles_of_one_name(leads):
    assert link(leads, "Varno won the football cup.", "Varno").article.title == "Varno (club)"
    river = link(leads, "Varno floods in spring.", "Varno").article
    assert river.extract == "The Varno is a river. It floods in spring. Otters live in it."


def test_the_score_weighs_the_claim_and_the_title(leads):
    # "A lake" and "Orvan lake" share one of two words, and the title is the entity.
    assert link(leads, "Orvan lake", "Orvan", candidates=1).score == pytest.approx(0.8 * 0.5 + 0.2)


def test_only_the_other_types_must_reach_the_threshold(leads):
    assert link(leads, "Taxes rose.", "Orvan", "PER").kept
    assert not link(leads, "Taxes rose.", "Orvan", "MISC").kept
    assert link(leads, "A lake.", "Orvan", "MISC").kept
    assert link(leads, "A lake.", "Nowhere").article is None


def test_a_search_that_failed_is_no_missing_article_and_many_stop_the_stage(leads, monkeypatch):
    assert link(leads, "A lake.", "Nowhere").failure is None
    monkeypatch.setattr(LeadsFile, "search", lambda *_: Failure(reason="HTTP 429"))
    assert link(leads, "A lake.", "Orvan", max_failure_share=1.0).failure == "HTTP 429"
    with pytest.raises(ClaimseekError, match="1 of 1 searches failed .most often: HTTP 429"):
        link(leads, "A lake.", "Orvan")
