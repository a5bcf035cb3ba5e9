"""Each claim's candidate chunks."""

from collections.abc import Sequence

from claimseek.evidence.chunks import Candidates
from claimseek.evidence.index import ChunkIndex
from claimseek.evidence.settings import RetrieveSettings
from claimseek.models.encoder import Encoder
from claimseek.records import Claim


def retrieve(
    claims: Sequence[Claim], index: ChunkIndex, encoder: Encoder, settings: RetrieveSettings
) -> list[Candidates]:
    """The chunks nearest to each claim, among its own pages or among all."""
    queries = encoder.queries([claim.text for claim in claims])
    if settings.scope == "pool":
        found = index.search_pool(queries, settings.candidates)
    else:
        found = [
            index.search_pages(query, claim.page_ids.values(), settings.candidates)
            for claim, query in zip(claims, queries, strict=True)
        ]
    return [
        Candidates(claim_id=claim.id, hits=tuple(hits))
        for claim, hits in zip(claims, found, strict=True)
    ]
