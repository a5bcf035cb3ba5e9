"""A report on some tasks, as a table and as a page with plots."""

import json
from collections.abc import Iterable
from pathlib import Path

from claimseek.report.pipeline_page import pipeline_page
from claimseek.report.summary import results_table
from claimseek.storage.atomic import write_text

_CAPTIONS = {"precision_recall": "The detector", "shifts": "Where a page is cut"}


def write_report(table: Path, page: Path, scores: Iterable[Path], plots: Iterable[Path]) -> None:
    """Each file of `scores` is named after its task."""
    metrics = {path.stem: json.loads(path.read_bytes()) for path in scores}
    write_text(table, results_table(metrics))
    images = {_CAPTIONS[path.stem]: path.read_bytes() for path in plots}
    write_text(page, pipeline_page(metrics, images))
