"""Which reader gets which pair."""

import logging
from collections.abc import Callable, Iterable
from functools import cache

from claimseek.classifiers.settings import NliSettings
from claimseek.models.pair_states import StateModel
from claimseek.models.runtime import Runtime
from claimseek.models.settings import LARGE_NLI, SMALL_NLI
from claimseek.text.language import is_mostly_latin
from claimseek.verdicts.features import Pair
from claimseek.verdicts.reader import Reader, Reading

log = logging.getLogger(__name__)


class Readers:
    """Hands each pair to the reader that `choose` gives it."""

    def __init__(self, choose: Callable[[Pair], Reader]) -> None:
        self._choose = choose

    def fits(self, pair: Pair) -> bool:
        """Whether the statement leaves room for the lines."""
        return self._choose(pair).model.fits(pair.statement)

    def read(self, pairs: Iterable[Pair]) -> dict[Pair, Reading]:
        """Each distinct pair is read once."""
        shares: dict[Reader, list[Pair]] = {}
        for pair in dict.fromkeys(pairs):
            shares.setdefault(self._choose(pair), []).append(pair)
        return {
            pair: reading
            for reader, own in shares.items()
            for pair, reading in zip(own, reader.read(own), strict=True)
        }


def load_readers(nli: NliSettings, runtime: Runtime) -> Readers:
    """A default model is downloaded when a pair first needs it. Any other reads all pairs."""

    @cache
    def reader(name: str) -> Reader:
        return Reader.shipped(StateModel(name, runtime, nli.max_tokens))

    if nli.model == SMALL_NLI and nli.size == "large":
        return Readers(lambda pair: reader(LARGE_NLI if suits_the_large_model(pair) else SMALL_NLI))
    only = reader(str(nli.model))
    if only.head is None:
        log.warning("Verdicts are not calibrated for %s: trust them less.", only.model.name)
    return Readers(lambda _: only)


def suits_the_large_model(pair: Pair) -> bool:
    """It learned from English alone, yet it reads other languages in the Latin script well."""
    return is_mostly_latin(pair.statement) and is_mostly_latin(" ".join(pair.lines))
