"""`claimseek tune`: check the rows, learn from them, and check each again as one never seen."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from claimseek.check.checker import Checker
from claimseek.check.inputs import Sources
from claimseek.classifiers.settings import NliSettings
from claimseek.datasets.labelled_file import LabelledFile, LabelledRow
from claimseek.errors import ClaimseekError
from claimseek.evaluation.scorecard import Accuracies, Trial, gain, scorecard
from claimseek.models.hub import locate
from claimseek.models.pair_states import StateModel
from claimseek.progress import progress
from claimseek.storage.vectors import Vectors
from claimseek.tuning.adapting import Example, adapted
from claimseek.tuning.answer_limit import decided_by, fit_passing
from claimseek.tuning.balancing import FEWEST_OF_A_LABEL
from claimseek.tuning.folds import Folds, folds_of
from claimseek.tuning.grading import REVERSED, Outcome, judged, looks_reversed, outcomes_of
from claimseek.tuning.grouping import groups_of
from claimseek.tuning.stored_states import CachedFeatures
from claimseek.tuning.witness import Witness
from claimseek.verdicts.nli_verifier import NliVerifier
from claimseek.verdicts.passing import shipped_passing
from claimseek.verdicts.reader import FITTED_MODELS, Reader, Weights
from claimseek.verdicts.readers import Readers, model_names, script_of
from claimseek.verdicts.tuned import Fitted, Script, Tuned

# Enough are left when a fifth is held out.
_FEWEST_A_SIDE = FEWEST_OF_A_LABEL * 3 // 2


class _Studied(NamedTuple):
    """A row as the default judged it and, if it teaches anything, its deciding pair."""

    outcome: Outcome
    script: Script | None = None
    signals: Vectors | None = None
    group: int = 0


def require_enough(rows: Sequence[LabelledRow]) -> None:
    """Of either side."""
    supported = sum(row.label == "supported" for row in rows)
    if min(supported, len(rows) - supported) < _FEWEST_A_SIDE:
        raise ClaimseekError(
            f"tuning needs {_FEWEST_A_SIDE} rows that are supported and {_FEWEST_A_SIDE} that are "
            f"not, and there are {supported} and {len(rows) - supported}: label more"
        )


class Tuner:
    """The model reads a pair once, and every fold's weights work on its stored states."""

    def __init__(self, checker: Checker, nli: NliSettings) -> None:
        self._checker, self._features = checker, CachedFeatures()
        self._default = {script: _shipped(name) for script, name in model_names(nli).items()}
        runtime = checker.finder.runtime
        self._model = cache(lambda name: StateModel(name, runtime, nli.max_tokens))

    def tune(self, file: LabelledFile, sources: Sources) -> tuple[Tuned, Trial]:
        """The weights learn from all rows. If that gains nothing, they are the default's."""
        studied = list(self._studied(file, sources))
        outcomes = [each.outcome for each in studied]
        require_enough([each.row for each in outcomes])
        before, groups = [each.graded for each in outcomes], groups_of(outcomes)
        first = scorecard(before, groups)
        if looks_reversed(file, first):
            raise ClaimseekError(REVERSED)
        for number, members in enumerate(groups.members):
            for at in members:
                studied[at] = studied[at]._replace(group=number)
        folds = folds_of([each.row.label for each in outcomes], [each.group for each in studied])
        held_out = self._held_out(studied, folds, sources, file.path.parent)
        again = dict(progress(held_out, "Checking held-out rows", "rows", len(studied)))
        after = [each.graded for each in _decided_anew(again, folds)]
        gained = gain(before, after, groups)
        trial = Trial(
            before=first, after=scorecard(after, groups), gain=gained, has_gained=_is_a_gain(gained)
        )
        if not trial.has_gained:
            return Tuned(self._default, shipped_passing()), trial
        learned = frozenset(each.row.fingerprint for each in outcomes)
        return Tuned(self._learned(studied), fit_passing(again.values()), learned), trial

    def _studied(self, file: LabelledFile, sources: Sources) -> Iterator[_Studied]:
        readers = self._readers(self._default)
        witness = Witness(readers, self._checker.finder.embedder)
        for outcome in judged(self._checker.with_verifier(witness), file, sources):
            if pair := witness.deciding_pair(outcome):
                yield _Studied(outcome, script_of(pair, self._default), readers.signals(pair))
            else:
                yield _Studied(outcome)

    def _held_out(
        self, studied: Sequence[_Studied], folds: Folds, sources: Sources, folder: Path
    ) -> Iterator[tuple[int, Outcome]]:
        """Each row by its position, through all the steps of a check."""
        rows = [each.outcome.row for each in studied]
        for fold in folds:
            held = set(fold)
            models = self._learned([each for at, each in enumerate(studied) if at not in held])
            verifier = NliVerifier(self._readers(models), self._checker.finder.embedder)
            checker = self._checker.with_verifier(verifier)
            outcomes = outcomes_of(checker, [rows[at] for at in fold], sources, folder)
            for at, outcome in zip(fold, outcomes, strict=True):
                if outcome.failure:
                    raise ClaimseekError(
                        f"the row {outcome.given.id} failed when it was checked again, "
                        f"so run the command once more. {outcome.failure}"
                    )
                yield at, outcome

    def _learned(self, studied: Sequence[_Studied]) -> dict[Script, Fitted]:
        """Each model learns from the rows that it reads."""
        examples: dict[Script, list[Example]] = {script: [] for script in self._default}
        for outcome, script, signals, group in studied:
            if script and signals is not None:
                examples[script].append(Example(signals, outcome.row.label, group))
        return {
            script: fitted._replace(weights=adapted(fitted.weights, examples[script]))
            for script, fitted in self._default.items()
        }

    def _readers(self, models: Mapping[Script, Fitted]) -> Readers:
        @cache
        def reader(script: Script) -> Reader:
            name, _, weights = models[script]
            return Reader(self._model(name), *weights, features=self._features)

        return Readers(lambda pair: reader(script_of(pair, models)))


def _decided_anew(held_out: Mapping[int, Outcome], folds: Folds) -> list[Outcome]:
    """In order. An answer passes or not by the limit that the other folds give."""
    decided: dict[int, Outcome] = {}
    for fold in map(set, folds):
        passing = fit_passing(each for at, each in held_out.items() if at not in fold)
        decided |= {at: decided_by(passing, held_out[at]) for at in fold}
    return [decided[at] for at in sorted(decided)]


def _shipped(name: str) -> Fitted:
    """A default model is not downloaded for this, as no row may need it."""
    if name in FITTED_MODELS.values():
        revision = name.rpartition("@")[2]
    else:
        found = locate(name)
        revision = found.revision
        name = f"{found.name}@{revision}" if found.on_hub else str(found.folder.resolve())
    return Fitted(name, revision, Weights.shipped(revision))


def _is_a_gain(gained: Accuracies) -> bool:
    """One accuracy has to rise, and none may fall."""
    values: list[float] = [estimate.value for _, estimate in gained if estimate]
    return max(values) > 0 <= min(values)
