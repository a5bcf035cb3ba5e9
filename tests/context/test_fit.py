"""Which article a name gets, if any."""

import json

import pytest

from claimseek.context.background import Entity, Mentions
from claimseek.context.leads import LeadsFile
from claimseek.context.ranking import look_up
from claimseek.context.settings import LookupSettings
from tests.support.doubles import WordEncoder, claim

LEADS = {
    "Jon Frane": "Jon Frane is a writer. He wrote The Corrections, a book about a budget.",
    "The Corrections": "The Corrections is a 2001 novel by Jon Frane.",
    "Transport": "Transport is a 1999 drama film directed by Ida Brem.",
    "House": "A house is a building.",
    "Orvan": "Orvan is a state, officially the Free State of Orvan.",
    "Orvan Otters": "The Orvan Otters are a team that won the cup in Orvan.",
    "Orvan, Tessia": "Orvan is a village.",
    "Kelm (band)": "Kelm is a rock band.",
    "Lessia": "Lessia, officially the Republic of Lessia, is a country.",
    "Tidal Grid Authority": "The Tidal Grid Authority (TGA) sells power.",
    "Ida Brem": "Ida Brem is a swimmer.",
    "Ola Brem": "Ola Brem is a politician who was governor of Orvan.",
    "Pia Stoll": "Pia Stoll is the president of Lessia.",
    "Long": "Long is a town.",
    "MORV-21": "MORV-21 is a disease.",
}


@pytest.fixture(scope="module")
def article(tmp_path_factory):
    path = tmp_path_factory.mktemp("leads") / "leads.jsonl"
    path.write_text("\n".join(json.dumps({"title": t, "extract": e}) for t, e in LEADS.items()))
    leads = LeadsFile(path)

    def title(marked, kind, before="", **settings):
        """The name stands in brackets."""
        start, end = marked.index("["), marked.index("]") - 1
        text = marked.replace("[", "").replace("]", "")
        entity = Entity(text=text[start:end], type=kind, start=start, end=end)
        claims = [claim(text, context=before)]
        mentions = [Mentions(claim_id="1", entities=(entity,))]
        (found,) = look_up(claims, mentions, leads, WordEncoder(), LookupSettings(**settings))
        return found.articles[0].title if found.articles else None

    return title


@pytest.mark.parametrize(
    ("marked", "kind", "title"),
    [
        ("A team won the cup in [Orvan].", "LOC", "Orvan"),
        ("We met in [Orvan], Tessia.", "LOC", "Orvan, Tessia"),
        ("We toured [Orvan], Tessia and Lessia.", "LOC", "Orvan"),
        ("The [Republic of Lessia] voted.", "ORG", "Lessia"),
        ("The [TGA] raised prices.", "ORG", "Tidal Grid Authority"),
        ("We thank Governor [Brem].", "PER", "Ola Brem"),
        ("So [Stoll] resigned.", "PER", "Pia Stoll"),
        ("The band [Kelm] split.", "ORG", "Kelm (band)"),
        ("Many caught [Morv].", "MISC", "MORV-21"),
        ("Many caught MORV-[21].", "MISC", "MORV-21"),
        ("An [Orvan]-based firm closed.", "MISC", "Orvan"),
    ],
)
def test_a_name_gets_the_article_about_it(article, marked, kind, title):
    assert article(marked, kind) == title


@pytest.mark.parametrize(
    ("marked", "kind"),
    [
        ("The [Corrections] budget grew.", "ORG"),
        ("The [Transport] budget grew.", "ORG"),
        ("The [House] voted.", "ORG"),
        ("Floods hit [Kelm].", "LOC"),
        ("We thank Senator [Brem].", "PER"),
        ("We thank [Ida].", "PER"),
        ("We thank Hall-[Long].", "PER"),
    ],
)
def test_it_gets_none_where_none_fits_though_the_papers_ranking_gives_one(article, marked, kind):
    assert article(marked, kind) is None
    assert article(marked, kind, ranking="paper")


def test_the_neighbouring_sentences_tell_namesakes_apart(article):
    assert article("Then [Brem] won.", "PER") is None
    assert article("Then [Brem] won.", "PER", before="Ida Brem came late.") == "Ida Brem"
    assert article("Fans adore [Kelm].", "ORG") is None
    assert article("Fans adore [Kelm].", "ORG", before="No band is louder.") == "Kelm (band)"
