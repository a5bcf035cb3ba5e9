"""The stages `entities`, `lookup` and `summarize` in one go, for a detector in a command."""

from collections.abc import Sequence
from functools import cached_property

from claimseek.context.background import Background, Summary
from claimseek.context.entities import EntityFinder
from claimseek.context.leads import LeadsFile
from claimseek.context.ranking import Encyclopedia, look_up
from claimseek.context.recipe import Recipe
from claimseek.context.summaries import plain_context
from claimseek.models.embedder import Embedder
from claimseek.models.runtime import Runtime
from claimseek.models.settings import EmbedderSettings
from claimseek.records import Claim
from claimseek.web.wikipedia import Wikipedia


class ContextGatherer:
    """Loads a model or the leads when they are first needed, and keeps them."""

    def __init__(self, recipe: Recipe, runtime: Runtime, max_age_hours: float | None) -> None:
        self._recipe, self._runtime, self._max_age_hours = recipe, runtime, max_age_hours

    def gather(self, claims: Sequence[Claim]) -> tuple[list[Background], list[Summary]]:
        """Each claim's articles, and the context that is made of them."""
        backgrounds, settings = self._backgrounds(claims), self._recipe.summary
        if settings.is_generated:
            from claimseek.context.written import write_summaries

            return backgrounds, write_summaries(claims, backgrounds, settings, self._runtime)
        pairs = zip(claims, backgrounds, strict=True)
        return backgrounds, [plain_context(claim, own, settings) for claim, own in pairs]

    def _backgrounds(self, claims: Sequence[Claim]) -> list[Background]:
        mentions = self._finder.find(claims) if claims and self._recipe.needs_articles else []
        if not any(own.entities for own in mentions):
            return [Background(claim_id=claim.id, links=()) for claim in claims]
        return look_up(claims, mentions, self._encyclopedia, self._embedder, self._recipe.lookup)

    @cached_property
    def _finder(self) -> EntityFinder:
        return EntityFinder(self._recipe.entities, self._runtime)

    @cached_property
    def _encyclopedia(self) -> Encyclopedia:
        if self._recipe.lookup.source == "wikipedia":
            return Wikipedia(self._recipe.wikipedia, self._max_age_hours)
        return LeadsFile(self._recipe.lookup.leads)

    @cached_property
    def _embedder(self) -> Embedder:
        return Embedder(EmbedderSettings(model=self._recipe.lookup.embedder), self._runtime)
