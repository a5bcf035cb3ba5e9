"""Each claim's candidate chunks."""

import logging
from collections.abc import Mapping, Sequence

import numpy as np

from claimseek.corpus.index import ChunkIndex
from claimseek.evidence.candidates import Candidates, Leak
from claimseek.evidence.guard import LeakageGuard
from claimseek.evidence.settings import RetrieveSettings
from claimseek.models.encoder import Encoder
from claimseek.models.pairs import PairModel
from claimseek.records import Claim, Hit, Page
from claimseek.storage.vectors import Vectors

log = logging.getLogger(__name__)


def retrieve(
    claims: Sequence[Claim],
    index: ChunkIndex,
    encoder: Encoder,
    guard: LeakageGuard,
    settings: RetrieveSettings,
) -> list[Candidates]:
    """The chunks nearest to each claim, among its own pages or among all."""
    texts = [claim.text for claim in claims]
    queries = encoder.queries(texts) if len(index) else np.empty((len(texts), 0), dtype=np.float32)
    count = settings.candidates
    if settings.scope == "own_pages":
        pairs = zip(claims, queries, strict=True)
        return [_from_own_pages(claim, query, index, guard, count) for claim, query in pairs]
    searches = zip(claims, queries, index.search_pool(queries, count, texts), strict=True)
    return [_from_pool(claim, query, hits, index, guard) for claim, query, hits in searches]


def rerank(
    claims: Sequence[Claim],
    candidates: Sequence[Candidates],
    pages: Mapping[str, Page],
    reranker: PairModel,
) -> list[Candidates]:
    """Order the candidates by a cross-encoder's logit. A long chunk scores as its best window."""
    too_long = {claim.id for claim in claims if not reranker.fits(claim.text)}
    for name in sorted(too_long):
        log.warning("The claim %s is too long for %s, and is not reranked.", name, reranker.name)
    pairs = [
        (claim.text, hit.chunk.span.of(pages[hit.chunk.page_id].text))
        for claim, own in zip(claims, candidates, strict=True)
        if claim.id not in too_long
        for hit in own.hits
    ]
    scores = (round(float(logits.max()), 6) for logits in reranker.logits(pairs, "Reranking"))

    def reranked(own: Candidates) -> Candidates:
        hits = [Hit(chunk=hit.chunk, score=next(scores)) for hit in own.hits]
        return own.model_copy(update={"hits": tuple(sorted(hits, key=lambda hit: -hit.score))})

    return [own if own.claim_id in too_long else reranked(own) for own in candidates]


def _from_own_pages(
    claim: Claim, query: Vectors, index: ChunkIndex, guard: LeakageGuard, count: int
) -> Candidates:
    own = claim.page_ids.values()
    dropped = {page: leak for page in own if (leak := guard.leak(claim, page))}
    hits = index.search_pages(query, (page for page in own if page not in dropped), count)
    return Candidates(claim_id=claim.id, hits=tuple(hits), dropped=dropped)


def _from_pool(
    claim: Claim, query: Vectors, hits: list[Hit], index: ChunkIndex, guard: LeakageGuard
) -> Candidates:
    """Look further down the ranking for as many chunks as the guard takes away."""
    count = len(hits)
    while True:
        kept: list[Hit] = []
        dropped: dict[str, Leak] = {}
        for hit in hits:
            if len(kept) == count:
                break
            if leak := guard.leak(claim, hit.chunk.page_id):
                dropped[hit.chunk.page_id] = leak
            else:
                kept.append(hit)
        if len(kept) == count or len(hits) == len(index):
            return Candidates(claim_id=claim.id, hits=tuple(kept), dropped=dropped)
        (hits,) = index.search_pool(query[None], 4 * len(hits), [claim.text])
