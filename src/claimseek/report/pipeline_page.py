"""A pipeline run's figures and plots as one HTML page."""

from base64 import b64encode
from collections.abc import Mapping

from claimseek.report.summary import HEADER, Metrics, result_rows
from claimseek.report.templating import render


def pipeline_page(metrics_by_task: Mapping[str, Metrics], plots: Mapping[str, bytes]) -> str:
    """`plots` are PNG images by their captions."""
    return render(
        "pipeline.html",
        title="Results of the pipeline",
        header=HEADER,
        rows=result_rows(metrics_by_task),
        plots={caption: b64encode(png).decode() for caption, png in plots.items()},
    )
