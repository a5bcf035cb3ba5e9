"""The stage `plot_shifts`."""

from pathlib import Path

from claimseek.corpus.sentence_store import StoredSentences
from claimseek.errors import ClaimseekError
from claimseek.evidence.settings import SeekSettings
from claimseek.records import Chunk
from claimseek.report.settings import PlotSettings
from claimseek.report.shift_plot import plot_shifts
from claimseek.storage.jsonl import read_records
from claimseek.storage.keyed import pages_by_id
from stages._shell import params, run


def main(
    pages: Path = Path("artifacts/verification/translated/pages.jsonl"),
    sentences: Path = Path("artifacts/verification/sentences"),
    chunks: Path = Path("artifacts/verification/chunks.jsonl"),
    plot: Path = Path("artifacts/verification/shifts.png"),
) -> None:
    """Draw one page's shift scores, threshold and cuts."""
    wanted = params(PlotSettings).page
    embedded = StoredSentences(sentences, pages_by_id(pages))
    if wanted and wanted not in embedded:
        raise ClaimseekError(f"plot.page = {wanted!r}: no page in {pages} has this id")
    shown = wanted or next(iter(embedded), "")
    own = [chunk for chunk in read_records(chunks, Chunk) if chunk.page_id == shown]
    plot_shifts(plot, embedded.get(shown), own, params(SeekSettings))


if __name__ == "__main__":
    run(main)
