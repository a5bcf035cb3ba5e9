"""Which reader gets which pair."""

import logging
from collections.abc import Callable, Container, Iterable
from functools import cache

from claimseek.classifiers.settings import NliSettings
from claimseek.models.pair_states import StateModel
from claimseek.models.runtime import Runtime
from claimseek.models.settings import LARGE_NLI, SMALL_NLI
from claimseek.storage.vectors import Vectors
from claimseek.text.language import is_mostly_latin
from claimseek.verdicts.features import Pair
from claimseek.verdicts.reader import Reader, Reading, Weights
from claimseek.verdicts.tuned import Script, Tuned

log = logging.getLogger(__name__)


class Readers:
    """Hands each pair to the reader that `choose` gives it."""

    def __init__(self, choose: Callable[[Pair], Reader]) -> None:
        self._choose = choose

    def fits(self, pair: Pair) -> bool:
        """Whether the statement leaves room for the lines."""
        return self._choose(pair).model.fits(pair.statement)

    def signals(self, pair: Pair) -> Vectors:
        """What a correction of its reader would get."""
        return self._choose(pair).signals(pair)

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
    names = model_names(nli)

    @cache
    def reader(script: Script) -> Reader:
        model = StateModel(names[script], runtime, nli.max_tokens)
        return Reader(model, *Weights.shipped(model.revision))

    if len(names) == 1 and (only := reader("any")).head is None:
        log.warning("Verdicts are not calibrated for %s: trust them less.", only.model.name)
    return Readers(lambda pair: reader(script_of(pair, names)))


def tuned_readers(tuned: Tuned, nli: NliSettings, runtime: Runtime) -> Readers:
    """The folder names its own models, so only `nli.max_tokens` counts."""

    @cache
    def reader(script: Script) -> Reader:
        fitted = tuned.models[script]
        fitted.require_its_model()
        return Reader(StateModel(fitted.model, runtime, nli.max_tokens), *fitted.weights)

    return Readers(lambda pair: reader(script_of(pair, tuned.models)))


def model_names(nli: NliSettings) -> dict[Script, str]:
    """The models that the parameters ask for."""
    if nli.model == SMALL_NLI and nli.size == "large":
        return {"latin": LARGE_NLI, "any": SMALL_NLI}
    return {"any": str(nli.model)}


def script_of(pair: Pair, scripts: Container[Script]) -> Script:
    """Which of those models reads a pair."""
    return "latin" if "latin" in scripts and suits_the_large_model(pair) else "any"


def suits_the_large_model(pair: Pair) -> bool:
    """It learned from English alone, yet it reads other languages in the Latin script well."""
    return is_mostly_latin(pair.statement) and is_mostly_latin(" ".join(pair.lines))
