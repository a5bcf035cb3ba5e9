import json

import pytest

from claimseek.context.background import Article, Background, Entity, Link, Mentions
from claimseek.context.entities import EntityFinder
from claimseek.context.leads import LeadsFile
from claimseek.context.ranking import look_up
from claimseek.context.settings import EntitySettings, LookupSettings, SummarySettings
from claimseek.context.summaries import summarize
from tests.support.doubles import WordEncoder, claim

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
def finder(tiny, runtime, monkeypatch):
    """Tags by rule: a capitalised token is a place, and the rest of its word a person."""
    finder = EntityFinder(EntitySettings(model=tiny.ner), runtime)

    def tag(token):
        text = tiny.encoder_tokenizer.decode([token])
        if text.strip()[:1] in ("L", "V"):
            return "I-LOC"
        return "B-PER" if text.isalpha() and text.islower() else "O"

    monkeypatch.setattr(finder, "_tag", lambda batch: [list(map(tag, ids)) for ids in batch])
    return finder


def link(leads, text, name, type="LOC", **settings):
    entity = Entity(text=name, type=type, start=0, end=len(name))
    mentions = [Mentions(claim_id="1", entities=(entity, entity))]
    settings = LookupSettings(leads=leads, **settings)
    (found,) = look_up([claim(text)], mentions, LeadsFile(leads), WordEncoder(), settings)
    (only,) = found.links
    return only


def test_entities_are_whole_words(finder):
    (found,) = finder.find([claim("We saw Lake Varnoquix, then Lisbon.")])
    assert [(e.text, e.type) for e in found.entities] == [
        ("Lake Varnoquix", "LOC"),
        ("Lisbon", "LOC"),
    ]


def test_an_entity_far_beyond_the_window_has_offsets_into_the_whole_text(finder):
    text = "Nothing happened. " * 400 + "Lisbon hosted the fair in 1998."
    (found,) = finder.find([claim(text)])
    assert [(e.text, text[e.start : e.end]) for e in found.entities] == [("Lisbon", "Lisbon")]


def test_search_finds_titles_and_acronyms_and_needs_every_word(leads):
    def titles(name):
        return [article.title for article in LeadsFile(leads).search(name, 5)]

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


def summary(text, words, kept=True):
    entity = Entity(text="Varno", type="LOC", start=0, end=5)
    links = [
        Link(entity=entity, article=Article(title=title, extract=LEADS[title]), kept=kept)
        for title in ("Varno (river)", "Varno (club)", "Varno (river)")
    ]
    background = Background(claim_id="1", links=tuple(links))
    return summarize(claim(text), background, SummarySettings(words=words)).text


def test_a_summary_has_the_openings_then_what_suits_the_claim():
    expected = "The Varno is a river. Otters live in it. Varno is a football club."
    assert summary("Otters are back.", words=14) == expected
    assert summary("Otters are back.", words=2) == "The Varno"
    assert summary("Otters are back.", words=14, kept=False) == ""
