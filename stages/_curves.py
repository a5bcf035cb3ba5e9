"""Training curves for `dvc plots`, through dvclive."""

from pathlib import Path

from dvclive import Live

from claimseek.classifiers.training.curves import Curves


def log_curves(classifier: Path, folder: Path) -> None:
    """Log the curves that a classifier's folder holds.

    They are logged once the training is done, so that a resumed one gives all of them.
    """
    with Live(folder, save_dvc_exp=False, dvcyaml=None) as live:
        for name, points in Curves.read(classifier):
            for claims_seen, value in points:
                live.step = claims_seen
                live.log_metric(name, value)
