"""ContextClaim's search for an encoder's settings: Optuna's TPE with a median pruner, on dev."""

import logging
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import optuna
from optuna.distributions import BaseDistribution, FloatDistribution, IntDistribution

from claimseek.classifiers.examples import Example
from claimseek.classifiers.folders import train_classifier
from claimseek.classifiers.settings import ClassifierSettings, TuneSettings
from claimseek.classifiers.training.trials import Trial, Trials
from claimseek.errors import ClaimseekError
from claimseek.models.hub import locate
from claimseek.models.runtime import Runtime
from claimseek.records import DEV, TRAIN, LabelSet
from claimseek.storage.cache import Cache

log = logging.getLogger(__name__)


def tune(
    examples: Sequence[Example],
    labels: LabelSet,
    settings: ClassifierSettings,
    search: TuneSettings,
    runtime: Runtime,
) -> Trials:
    """Run the trials. Each is cached once done, so a stopped or a longer search continues."""
    examples = [example for example in examples if example.claim.split in (TRAIN, DEV)]
    if not any(example.claim.split == DEV and example.claim.label for example in examples):
        raise ClaimseekError("tune.trials needs labelled claims in the split `dev`")
    # One search serves all of a detector's seeds, and only the encoder is searched for.
    settings = settings.model_copy(update={"seed": search.seed, "wording_share": 0})
    cache = Cache(
        "trials",
        examples=[(example.claim.model_dump_json(), example.texts) for example in examples],
        settings=settings.model_dump(mode="json", exclude={"prompt"}),
        search=search.model_dump(exclude={"trials"}),
        model=locate(settings.model).revision,
        runtime=(runtime.device, runtime.precision),
    )
    optuna.logging.set_verbosity(optuna.logging.WARNING)
    study = optuna.create_study(
        direction="maximize",
        sampler=optuna.samplers.TPESampler(seed=search.seed),
        pruner=optuna.pruners.MedianPruner(),
    )
    trials = []
    for number in range(search.trials):
        # The sampler is seeded, so replaying the cached results makes it ask the same again.
        asked = study.ask(_space(search))
        question = f"{number} {asked.params}"
        if stored := cache.get(question):
            trial = Trial.model_validate_json(stored)
            _report(asked, trial.dev_f1s)
        else:
            trial = _run(asked, examples, labels, settings, runtime)
            cache.put({question: trial.model_dump_json().encode()})
        if trial.is_pruned:
            study.tell(asked, state=optuna.trial.TrialState.PRUNED)
        else:
            study.tell(asked, trial.score)
        ending = ", pruned" if trial.is_pruned else ""
        log.info(
            "Trial %d: macro-F1 %.3f%s, with %s.", number + 1, trial.score, ending, asked.params
        )
        trials.append(trial)
    return Trials(best=study.best_params, trials=tuple(trials))


def _space(search: TuneSettings) -> dict[str, BaseDistribution]:
    space: dict[str, BaseDistribution] = {}
    for name, bounds in search.model_dump(exclude={"trials", "seed"}, exclude_none=True).items():
        kind = IntDistribution if name in ("batch_size", "epochs") else FloatDistribution
        space[name] = kind(min(bounds), max(bounds), log=name == "learning_rate")
    return space


def _run(
    asked: optuna.Trial,
    examples: Sequence[Example],
    labels: LabelSet,
    settings: ClassifierSettings,
    runtime: Runtime,
) -> Trial:
    tried = settings.model_copy(update=asked.params)
    seen: list[float] = []
    is_pruned = False

    def goes_on(dev_f1s: Sequence[float]) -> bool:
        nonlocal is_pruned
        _report(asked, dev_f1s, start=len(seen))
        seen[:] = dev_f1s
        since_best = len(dev_f1s) - 1 - dev_f1s.index(max(dev_f1s)) if dev_f1s else 0
        ends_anyway = len(dev_f1s) == tried.epochs or since_best >= tried.patience
        is_pruned = not ends_anyway and asked.should_prune()
        return not is_pruned

    with TemporaryDirectory() as folder:
        train_classifier(Path(folder), examples, labels, tried, runtime, goes_on)
    return Trial(settings=asked.params, dev_f1s=tuple(seen), is_pruned=is_pruned)


def _report(asked: optuna.Trial, dev_f1s: Sequence[float], start: int = 0) -> None:
    for epoch in range(start, len(dev_f1s)):
        asked.report(dev_f1s[epoch], epoch)
