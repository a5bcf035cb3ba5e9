"""Choosing each entity's article, by the score and the filter of ContextClaim."""

from collections.abc import Sequence
from typing import Protocol

from claimseek.context.background import Article, Background, Entity, Link, Mentions
from claimseek.context.settings import LookupSettings
from claimseek.models.encoder import Encoder
from claimseek.progress import progress
from claimseek.records import Claim
from claimseek.text.language import detect_language
from claimseek.text.sentences import split_sentences

_ALWAYS_KEPT = {"PER", "LOC", "ORG"}


class Encyclopedia(Protocol):
    """Anything that finds articles by a name."""

    def search(self, name: str, count: int) -> list[Article]:
        """At most `count` articles, best first."""


def look_up(
    claims: Sequence[Claim],
    mentions: Sequence[Mentions],
    encyclopedia: Encyclopedia,
    encoder: Encoder,
    settings: LookupSettings,
) -> list[Background]:
    """Link the entities of each claim to articles."""
    names = list(dict.fromkeys(entity.text for own in mentions for entity in own.entities))
    candidates = {
        name: [
            _opening(a, settings.sentences) for a in encyclopedia.search(name, settings.candidates)
        ]
        for name in progress(names, "Searching", "entities")
    }
    queries = names + [c.text for c, own in zip(claims, mentions, strict=True) if own.entities]
    documents = [text for own in candidates.values() for a in own for text in (a.title, a.extract)]
    query = dict(zip(queries, encoder.queries(queries), strict=True))
    document = dict(zip(documents, encoder.documents(documents), strict=True))

    def link(claim: Claim, entity: Entity) -> Link:
        scores = {
            article: settings.claim_weight * float(document[article.extract] @ query[claim.text])
            + settings.title_weight * float(document[article.title] @ query[entity.text])
            for article in candidates[entity.text]
        }
        if not scores:
            return Link(entity=entity)
        best = max(scores, key=scores.__getitem__)
        kept = entity.type in _ALWAYS_KEPT or scores[best] >= settings.threshold
        return Link(entity=entity, article=best, score=round(scores[best], 6), kept=kept)

    return [
        Background(claim_id=claim.id, links=tuple(link(claim, e) for e in _distinct(own.entities)))
        for claim, own in zip(claims, mentions, strict=True)
    ]


def _distinct(entities: Sequence[Entity]) -> list[Entity]:
    first: dict[tuple[str, str], Entity] = {}
    for entity in entities:
        first.setdefault((entity.text, entity.type), entity)
    return list(first.values())


def _opening(article: Article, sentences: int) -> Article:
    spans = split_sentences(article.extract, detect_language(article.extract))[:sentences]
    return article.model_copy(update={"extract": " ".join(s.of(article.extract) for s in spans)})
