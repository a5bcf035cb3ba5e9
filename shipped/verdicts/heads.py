"""Train the head of each default NLI model."""

from itertools import islice
from pathlib import Path

import typer

from claimseek.classifiers.settings import NliSettings
from claimseek.models.pair_states import StateModel
from claimseek.models.runtime import Runtime
from claimseek.models.settings import RuntimeSettings
from claimseek.tuning.stored_states import stored_features
from claimseek.tuning.training import deferring, train_head
from claimseek.verdicts.reader import FITTED_MODELS, head_file
from shipped.verdicts.training_sets import families
from stages._shell import run

STATES = Path("artifacts/shipped/states")

# How many texts of each set. Twice as many gained nothing on the sets that are only measured.
_TEXTS = {
    "large": {
        **{"leads": 127, "summaries": 112, "figures": 190, "stances": 260, "retractions": 113},
        **{"latin_script": 112, "foolmetwice": 300, "factcg": 75},
        **{"wice subclaims": 150, "edited premises": 45, "repeated": 400},
    },
    "small": {
        **{"leads": 60, "summaries": 50, "figures": 70, "stances": 200, "retractions": 113},
        **{"latin_script": 150, "other_scripts": 180, "foolmetwice": 100},
        **{"repeated": 300, "repeated in other scripts": 100},
    },
}
# The model's own share of a verdict. None has been tried for the small one.
_SAY = {"large": 0.25, "small": 0}


def fitted_model(size: str) -> StateModel:
    """In int8, as `check` runs it on a processor."""
    runtime = Runtime(RuntimeSettings(device="cpu"))
    return StateModel(FITTED_MODELS[size], runtime, NliSettings().max_tokens)


def main(states: Path = STATES) -> None:
    """The models' states are kept in STATES, so that a killed run goes on where it was."""
    for size, counts in _TEXTS.items():
        chosen = [family for name, count in counts.items() for family in families(name)[:count]]
        pairs = [lesson.pair for family in chosen for lesson in family]
        read = iter(stored_features(pairs, fitted_model(size), states))
        studied = [
            [
                (lesson, own[0])
                for lesson, own in zip(family, islice(read, len(family)), strict=True)
                if len(own) == 1
            ]
            for family in chosen
        ]
        deferring(train_head(studied), _SAY[size]).save(head_file(size))
        typer.echo(f"{size}: {sum(map(len, studied))} of {len(pairs)} pairs fit into one window.")


if __name__ == "__main__":
    run(main)
