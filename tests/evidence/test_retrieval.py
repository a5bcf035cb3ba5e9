import json

import numpy as np
import pytest

from claimseek.corpus.chunk_vectors import chunk_vectors
from claimseek.corpus.index import ChunkIndex
from claimseek.corpus.sentence_store import StoredSentences, save_sentences
from claimseek.corpus.sentence_vectors import embed_pages
from claimseek.corpus.settings import IndexSettings
from claimseek.errors import ClaimseekError
from claimseek.evidence.guard import LeakageGuard
from claimseek.evidence.retrieval import retrieve
from claimseek.evidence.settings import GuardSettings, RetrieveSettings
from claimseek.records import Chunk, Span
from tests.support.doubles import WordEncoder, claim, embedded, page

TEXTS = {"bees": "Bees make honey.", "copper": "Copper conducts heat.", "wax": "Bees make wax."}


def index_of(texts):
    pages = {name: embedded(text, name) for name, text in texts.items()}
    chunks = [
        Chunk(page_id=n, span=Span(0, len(text)), ended_by="end") for n, text in texts.items()
    ]
    vectors = chunk_vectors(chunks, pages, WordEncoder(), IndexSettings())
    return ChunkIndex.build(chunks, vectors, WordEncoder().space)


def pages_found(index, sources=(), **settings):
    claims = [claim("Bees make honey.", sources=sources)]
    (candidates,) = retrieve(
        claims,
        index,
        WordEncoder(),
        LeakageGuard([], GuardSettings()),
        RetrieveSettings(**settings),
    )
    return [hit.chunk.page_id for hit in candidates.hits]


def test_a_claim_searches_its_own_pages_or_the_pool():
    index = index_of(TEXTS)
    assert pages_found(index, ("copper", "wax", "failed")) == ["wax", "copper"]
    assert pages_found(index, ("copper",), scope="pool", candidates=2) == ["bees", "wax"]


@pytest.mark.parametrize("scope", ["own_pages", "pool"])
def test_asking_for_more_than_there_is_gives_what_there_is(scope):
    assert pages_found(index_of(TEXTS), tuple(TEXTS), scope=scope) == ["bees", "wax", "copper"]
    assert pages_found(index_of({}), tuple(TEXTS), scope=scope) == []


def test_an_index_is_stored_under_any_path(tmp_path):
    index_of(TEXTS).save(tmp_path / "索引")
    index = ChunkIndex.load(tmp_path / "索引", WordEncoder().space)
    assert pages_found(index, tuple(TEXTS)) == ["bees", "wax", "copper"]


def test_a_hybrid_pool_also_finds_what_only_shares_the_words(tmp_path):
    index, space = index_of(TEXTS), WordEncoder().space
    index.save(tmp_path, ["Otters.", "Honey.", "Copper."])
    hybrid = ChunkIndex.load(tmp_path, space)
    assert pages_found(hybrid, scope="pool", candidates=2) == ["bees", "copper"]
    assert pages_found(hybrid, scope="pool") == ["bees", "copper", "wax"]
    index.save(tmp_path)
    assert pages_found(ChunkIndex.load(tmp_path, space), scope="pool")[1] == "wax"


@pytest.mark.parametrize("dimensions", [512, 64])
def test_an_index_refuses_another_embedder(tmp_path, dimensions):
    index_of(TEXTS).save(tmp_path)
    with pytest.raises(ClaimseekError, match="built with words .* with other .*dvc repro"):
        ChunkIndex.load(tmp_path, WordEncoder("other", dimensions).space)


def test_an_index_from_a_later_release_is_refused(tmp_path):
    (tmp_path / "manifest.json").write_text(json.dumps({"version": 2, "new": "field"}))
    with pytest.raises(ClaimseekError, match="format version 2"):
        ChunkIndex.load(tmp_path, WordEncoder().space)


def test_stored_sentences_rejoin_their_pages_only(tmp_path):
    pages = [page("Bees make honey. Hives hold wax.", "a"), page("Copper conducts heat.", "b")]
    save_sentences(tmp_path, embed_pages(pages, WordEncoder()), WordEncoder().space)
    second = StoredSentences(tmp_path, {each.id: each for each in pages})["b"]
    assert second.sentences == [Span(0, 21)]
    np.testing.assert_array_equal(second.vectors, WordEncoder().documents([pages[1].text]))
    with pytest.raises(ClaimseekError, match="made from other pages"):
        StoredSentences(tmp_path, {"b": pages[1]})


def test_a_pooled_vector_is_the_mean_of_the_chunks_sentences_by_length():
    source = embedded("Bees. Copper conducts. Otters.")
    chunk = Chunk(page_id="page", span=Span(0, 22), ended_by="budget")
    ((vector,),) = chunk_vectors([chunk], {"page": source}, None, IndexSettings(vectors="pooled"))
    assert source.vectors @ vector == pytest.approx(np.array([5, 16, 0]) / np.hypot(5, 16))
