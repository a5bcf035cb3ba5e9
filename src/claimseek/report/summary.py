"""The headline figures as one short table."""

from collections.abc import Iterator, Mapping
from typing import Any

from tabulate import tabulate

from claimseek.records import TRAIN

Metrics = Mapping[str, Mapping[str, Any]]

HEADER = ("task", "split", "n", "measure", "score", "baseline")


def results_table(metrics_by_task: Mapping[str, Metrics]) -> str:
    """The rows in Markdown."""
    rows = result_rows(metrics_by_task)
    return tabulate(rows, HEADER, tablefmt="github", disable_numparse=True) + "\n"


def result_rows(metrics_by_task: Mapping[str, Metrics]) -> list[tuple[str, ...]]:
    """The splits that can be scored, from the metrics of any tasks."""
    return [
        row
        for task, metrics in metrics_by_task.items()
        for split, scores in metrics.items()
        if scores["n"] and (split != TRAIN or len(metrics) == 1)
        for row in _rows(task, split, scores)
    ]


def _rows(task: str, split: str, scores: Mapping[str, Any]) -> Iterator[tuple[str, ...]]:
    if task == "evidence":
        name, measures, baseline = task, {"complete": "complete"}, "lead"
    else:
        name, baseline = ", ".join(dict.fromkeys([task, scores["classifier"]])), "majority"
        measures = {"accuracy": "accuracy", "f1": "F1" if task == "detection" else "macro-F1"}
    for key, measure in measures.items():
        beside = f"{scores[baseline][key]:.3f} {baseline}"
        yield name, split, str(scores["n"]), measure, f"{scores[key]:.3f}", beside
    if "nli" in scores:
        yield from _rows(task, split, scores["nli"])
