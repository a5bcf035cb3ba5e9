"""How many claims had entities, articles and a context."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from claimseek.context.background import Background, Link, Summary


def context_coverage(
    backgrounds: Sequence[Background], summaries: Sequence[Summary]
) -> dict[str, Any]:
    """Shares of the claims, and counts of their distinct entities by type and by fate."""
    links = [link for background in backgrounds for link in background.links]
    fates = Counter(map(_fate, links))

    def per_claim(count: int) -> float:
        return round(count / len(summaries), 4)

    return {
        "with_entities": per_claim(sum(bool(own.links) for own in backgrounds)),
        "with_articles": per_claim(sum(bool(own.articles) for own in backgrounds)),
        "with_context": per_claim(sum(bool(own.text) for own in summaries)),
        "entities_per_claim": per_claim(len(links)),
        "types": dict(sorted(Counter(link.entity.type for link in links).items())),
        "links": {
            fate: fates[fate] for fate in ("kept", "filtered", "no_article", "could_not_ask")
        },
        "summaries": {
            "cut_off": sum(own.is_cut_off for own in summaries),
            "failed": sum(own.failure is not None for own in summaries),
        },
    }


def _fate(link: Link) -> str:
    if link.article:
        return "kept" if link.kept else "filtered"
    return "could_not_ask" if link.failure else "no_article"
