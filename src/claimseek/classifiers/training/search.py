"""ContextClaim's search for an encoder's settings: Optuna's TPE with a median pruner, on dev."""

import logging
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import optuna

from claimseek.classifiers.examples import Example
from claimseek.classifiers.folders import train_classifier
from claimseek.classifiers.settings import ClassifierSettings, TuneSettings
from claimseek.classifiers.training.trials import Trial, Trials
from claimseek.errors import ClaimseekError
from claimseek.models.hub import locate
from claimseek.models.runtime import Runtime
from claimseek.records import DEV, TRAIN, LabelSet
from claimseek.storage.cache import Cache, as_json, blockwise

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
    trials = []

    def objective(asked: optuna.Trial) -> float:
        tried = settings.model_copy(update=_suggest(asked, search))
        compute = blockwise(lambda _: [_run(asked, examples, labels, tried, runtime)], 1)
        # The sampler is seeded, so replaying the cached results makes it ask the same again.
        (trial,) = cache.get_or_compute([f"{asked.number} {asked.params}"], compute, as_json(Trial))
        trials.append(trial)
        _report(asked, trial.dev_f1s)
        outcome = f"macro-F1 {trial.score:.3f}" + ", pruned" * trial.is_pruned
        log.info("Trial %d: %s, with %s.", len(trials), outcome, asked.params)
        if trial.is_pruned:
            raise optuna.TrialPruned
        return trial.score

    optuna.logging.set_verbosity(optuna.logging.ERROR)
    sampler, pruner = optuna.samplers.TPESampler(seed=search.seed), optuna.pruners.MedianPruner()
    study = optuna.create_study(direction="maximize", sampler=sampler, pruner=pruner)
    study.optimize(objective, search.trials)
    return Trials(best=study.best_params, trials=tuple(trials))


def _suggest(asked: optuna.Trial, search: TuneSettings) -> dict[str, float]:
    for name, bounds in search.model_dump(exclude={"trials", "seed"}, exclude_none=True).items():
        suggest = asked.suggest_int if name in ("batch_size", "epochs") else asked.suggest_float
        suggest(name, min(bounds), max(bounds), log=name == "learning_rate")
    return asked.params


def _run(
    asked: optuna.Trial,
    examples: Sequence[Example],
    labels: LabelSet,
    settings: ClassifierSettings,
    runtime: Runtime,
) -> Trial:
    so_far: list[Trial] = []

    def should_continue(dev_f1s: Sequence[float]) -> bool:
        _report(asked, dev_f1s)
        ends_anyway = len(dev_f1s) == settings.epochs or settings.is_out_of_patience(dev_f1s)
        is_pruned = not ends_anyway and asked.should_prune()
        so_far.append(Trial(settings=asked.params, dev_f1s=tuple(dev_f1s), is_pruned=is_pruned))
        return not is_pruned

    with TemporaryDirectory() as folder:
        train_classifier(Path(folder), examples, labels, settings, runtime, should_continue)
    return so_far[-1]


def _report(asked: optuna.Trial, dev_f1s: Sequence[float]) -> None:
    """Tell the pruner of the epochs that it does not know yet."""
    for epoch in range(len(asked.study.trials[asked.number].intermediate_values), len(dev_f1s)):
        asked.report(dev_f1s[epoch], epoch)
