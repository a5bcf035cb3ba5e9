import datetime

import pytest
from transformers import AutoModelForSequenceClassification

from claimseek.corpus.index import ChunkIndex
from claimseek.errors import ClaimseekError
from claimseek.evidence.guard import LeakageGuard
from claimseek.evidence.retrieval import rerank, retrieve
from claimseek.evidence.settings import GuardSettings, RetrieveSettings
from claimseek.models.pairs import PairModel, reranker_model
from claimseek.records import Chunk
from tests.support import tiny_models
from tests.support.doubles import WordEncoder, claim, page

DAY = datetime.date(2021, 3, 25)
PAGES = {
    each.id: each
    for each in [
        page("Bees make honey.", "https://www.snopes.com/bees"),
        page("Bees make honey now.", "https://example.org/later", date=DAY + datetime.timedelta(1)),
        page("Bees make wax.", "https://example.org/same-day", date=DAY),
        page("Bees sting.", "https://example.org/undated"),
    ]
}
CLAIM = claim("Bees make honey.", sources=tuple(PAGES), date=DAY)


def candidates(guard, **settings):
    chunks = [Chunk(page_id=p.id, span=(0, len(p.text)), ended_by="end") for p in PAGES.values()]
    encoder = WordEncoder()
    index = ChunkIndex.build(
        chunks, [encoder.documents([p.text for p in PAGES.values()])], encoder.space
    )
    return retrieve(
        [CLAIM], index, encoder, LeakageGuard(PAGES.values(), guard), RetrieveSettings(**settings)
    )[0]


def names(found):
    return [hit.chunk.page_id.rpartition("/")[2] for hit in found.hits]


@pytest.mark.parametrize("scope", ["own_pages", "pool"])
def test_guarded_pages_give_way_to_the_next_best_and_are_reported(scope):
    assert names(candidates(GuardSettings(), scope=scope, candidates=2)) == ["bees", "later"]
    found = candidates(GuardSettings(fact_checks=True, later_pages=True), scope=scope, candidates=2)
    assert names(found) == ["same-day", "undated"]
    assert list(found.dropped.values()) == ["fact_check", "later"]


@pytest.mark.parametrize(
    ("source", "final_url", "expected"),
    [
        ("https://example.org/cek-fakta/1", None, "fact_check"),
        ("https://example.org/web/2020/https://teyit.org/a", None, "fact_check"),
        ("https://example.org/short", "https://fullfact.org/a", "fact_check"),
        ("https://checks.example.net/a", None, "fact_check"),
        ("https://notsnopes.com/a", None, None),
        ("fact-check-notes/a.html", None, None),
    ],
)
def test_what_counts_as_a_fact_check(source, final_url, expected):
    settings = GuardSettings(fact_checks=True, more_sites=["https://www.example.net/"])
    guard = LeakageGuard([page("Text.", source, url=final_url)], settings)
    assert guard.leak(CLAIM, source) == expected


def test_a_cross_encoder_reorders_the_candidates(tiny, runtime, tmp_path):
    model = tiny_models.save_bert(
        tmp_path, tiny.encoder_tokenizer, AutoModelForSequenceClassification, ["score"]
    )
    found = candidates(GuardSettings())
    (reranked,) = rerank([CLAIM], [found], PAGES, reranker_model(model, runtime))
    scorer = PairModel(model, runtime, 512, claim_first=True)
    alone = {p.id: scorer.logits([(CLAIM.text, p.text)], "")[0].item() for p in PAGES.values()}
    assert [hit.chunk.page_id for hit in reranked.hits] == sorted(
        alone, key=alone.get, reverse=True
    )
    assert names(reranked) != names(found)
    long, its_own = claim("word " * 600, "long"), found.model_copy(update={"claim_id": "long"})
    assert rerank([long, CLAIM], [its_own, found], PAGES, scorer) == [its_own, reranked]
    with pytest.raises(ClaimseekError, match="gives classes, not one score"):
        reranker_model(tiny.nli, runtime)
