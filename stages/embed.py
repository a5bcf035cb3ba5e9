"""The stage `embed`."""

from pathlib import Path

from claimseek.datasets.settings import VerificationData
from claimseek.evidence.sentence_vectors import embed_pages, save_sentences, unsearched_pages
from claimseek.models.embedder import Embedder
from claimseek.models.runtime import Runtime
from claimseek.models.settings import EmbedderSettings, RuntimeSettings
from claimseek.progress import progress
from claimseek.records import Page
from claimseek.storage.jsonl import read_records
from stages._shell import params, run


def main(
    pages: Path = Path("artifacts/verification/translated/pages.jsonl"),
    sentences: Path = Path("artifacts/verification/sentences"),
) -> None:
    """Split the pages into sentences, and embed those."""
    embedder = Embedder(params(EmbedderSettings), Runtime(params(RuntimeSettings)))
    read, is_searched = read_records(pages, Page), params(VerificationData).evidence != "whole"
    embedded = embed_pages(read, embedder) if is_searched else unsearched_pages(read)
    save_sentences(sentences, progress(embedded, "Pages", "pages"), embedder.space)


if __name__ == "__main__":
    run(main)
