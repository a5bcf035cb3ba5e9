"""Choosing each entity's article, by how well it fits or by ContextClaim's score and filter."""

from collections.abc import Sequence
from typing import Protocol

from claimseek.context.background import Background, Entity, Link, Mentions
from claimseek.context.fit import Fit, fit
from claimseek.context.settings import LookupSettings
from claimseek.models.encoder import Encoder
from claimseek.progress import progress
from claimseek.records import Article, Claim, Failure
from claimseek.storage.problems import limit_failures
from claimseek.text.language import detect_language
from claimseek.text.sentences import split_sentences

_ALWAYS_KEPT = {"PER", "LOC", "ORG"}

Search = tuple[str, str]
"""A name, and the language of the claim that has it."""


class Encyclopedia(Protocol):
    """Anything that finds articles by a name."""

    def search(self, name: str, count: int, language: str) -> list[Article] | Failure:
        """At most `count` articles, best first, or why it could not be asked."""


def look_up(
    claims: Sequence[Claim],
    mentions: Sequence[Mentions],
    encyclopedia: Encyclopedia,
    encoder: Encoder,
    settings: LookupSettings,
) -> list[Background]:
    """Link the entities of each claim to articles."""
    named = [(c, _distinct(own.entities)) for c, own in zip(claims, mentions, strict=True)]
    searches = dict.fromkeys(_search(claim, entity) for claim, own in named for entity in own)
    candidates = _candidates(list(searches), encyclopedia, settings)
    articles = [a for own in candidates.values() if not isinstance(own, Failure) for a in own]
    queries = [name for name, _ in searches] + [claim.text for claim, own in named if own]
    documents = [text for article in articles for text in (article.title, article.extract)]
    query = dict(zip(queries, encoder.queries(queries), strict=True))
    document = dict(zip(documents, encoder.documents(documents), strict=True))

    def link(claim: Claim, entity: Entity) -> Link:
        found = candidates[_search(claim, entity)]
        if isinstance(found, Failure):
            return Link(entity=entity, failure=found.reason)
        closeness = {a: float(document[a.extract] @ query[claim.text]) for a in found}
        scores = {
            article: settings.claim_weight * closeness[article]
            + settings.title_weight * float(document[article.title] @ query[entity.text])
            for article in found
        }
        if not scores:
            return Link(entity=entity)
        if settings.ranking == "paper":
            best = max(scores, key=scores.__getitem__)
            kept = entity.type in _ALWAYS_KEPT or scores[best] >= settings.threshold
        else:
            fits = {article: fit(article, entity, claim, closeness[article]) for article in found}
            best = max(scores, key=lambda article: (fits[article], scores[article]))
            kept = fits[best] > Fit.NONE
        return Link(entity=entity, article=best, score=round(scores[best], 6), kept=kept)

    return [
        Background(claim_id=claim.id, links=tuple(link(claim, entity) for entity in own))
        for claim, own in named
    ]


def _search(claim: Claim, entity: Entity) -> Search:
    return entity.text, claim.language or "und"


def _candidates(
    searches: list[Search], encyclopedia: Encyclopedia, settings: LookupSettings
) -> dict[Search, list[Article] | Failure]:
    candidates: dict[Search, list[Article] | Failure] = {}
    for name, language in progress(searches, "Searching", "entities"):
        found = encyclopedia.search(name, settings.candidates, language)
        candidates[name, language] = (
            found
            if isinstance(found, Failure)
            else [_opening(a, settings.sentences) for a in found]
        )
    reasons = [found.reason for found in candidates.values() if isinstance(found, Failure)]
    limit_failures(reasons, len(searches), "searches", settings.section, settings.max_failure_share)
    return candidates


def _distinct(entities: Sequence[Entity]) -> list[Entity]:
    first: dict[tuple[str, str], Entity] = {}
    for entity in entities:
        first.setdefault((entity.text, entity.type), entity)
    return list(first.values())


def _opening(article: Article, sentences: int) -> Article:
    spans = split_sentences(article.extract, detect_language(article.extract))[:sentences]
    return article.model_copy(update={"extract": " ".join(s.of(article.extract) for s in spans)})
