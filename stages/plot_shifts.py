"""The stage `plot_shifts`."""

from pathlib import Path

from claimseek.errors import ClaimseekError
from claimseek.evidence.chunks import Chunk
from claimseek.evidence.sentence_vectors import load_sentences
from claimseek.evidence.settings import SeekSettings
from claimseek.records import Page
from claimseek.report.settings import PlotSettings
from claimseek.report.shift_plot import plot_shifts
from claimseek.storage.jsonl import read_records
from stages._shell import params, run


def main(
    pages: Path = Path("artifacts/verification/translated/pages.jsonl"),
    sentences: Path = Path("artifacts/verification/sentences"),
    chunks: Path = Path("artifacts/verification/chunks.jsonl"),
    plot: Path = Path("artifacts/verification/shifts.png"),
) -> None:
    """Draw one page's shift scores, threshold and cuts."""
    wanted = params(PlotSettings).page
    embedded = load_sentences(sentences, read_records(pages, Page))
    page = next((each for each in embedded if wanted in (None, each.page.id)), None)
    if wanted and page is None:
        raise ClaimseekError(f"plot.page = {wanted!r}: no page in {pages} has this id")
    own = [chunk for chunk in read_records(chunks, Chunk) if page and chunk.page_id == page.page.id]
    plot_shifts(plot, page, own, params(SeekSettings))


if __name__ == "__main__":
    run(main)
