"""The stage `embed`."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from claimseek.blocks import text_blocks
from claimseek.corpus.sentence_store import save_sentences
from claimseek.corpus.sentence_vectors import EmbeddedPage, embed_pages, unsearched_pages
from claimseek.datasets.settings import VerificationData
from claimseek.models.embedder import Embedder
from claimseek.models.runtime import Runtime
from claimseek.models.settings import EmbedderSettings, RuntimeSettings
from claimseek.progress import progress
from claimseek.records import Page
from claimseek.storage.jsonl import read_records
from stages._engine import map_blocks
from stages._shell import params, run


def main(
    pages: Path = Path("artifacts/verification/translated/pages.jsonl"),
    sentences: Path = Path("artifacts/verification/sentences"),
) -> None:
    """Split the pages into sentences, and embed those."""
    settings, running = params(EmbedderSettings), params(RuntimeSettings)
    runtime, read = Runtime(running), read_records(pages, Page)

    def make_worker() -> Callable[[list[Page]], Iterable[EmbeddedPage]]:
        return partial(embed_pages, encoder=Embedder(settings, runtime))

    space = Embedder(settings, runtime).space
    if params(VerificationData).evidence == "whole":
        embedded = unsearched_pages(read)
    else:
        embedded = map_blocks(make_worker, text_blocks(read), running, runtime.device)
    save_sentences(sentences, progress(embedded, "Pages", "pages"), space)


if __name__ == "__main__":
    run(main)
