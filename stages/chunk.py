"""The stage `chunk`."""

from pathlib import Path

from claimseek.evidence.chunking import chunk_page
from claimseek.evidence.sentence_vectors import load_sentences
from claimseek.evidence.settings import SeekSettings
from claimseek.models.hub import locate
from claimseek.models.settings import EmbedderSettings
from claimseek.models.tokenizer import Tokenizer
from claimseek.progress import progress
from claimseek.records import Page
from claimseek.storage.jsonl import read_records, write_records
from stages._shell import params, run


def main(
    pages: Path = Path("artifacts/verification/translated/pages.jsonl"),
    sentences: Path = Path("artifacts/verification/sentences"),
    chunks: Path = Path("artifacts/verification/chunks.jsonl"),
) -> None:
    """Cut each page into chunks."""
    settings = params(SeekSettings)
    tokenizer = Tokenizer(locate(params(EmbedderSettings).model))
    embedded = progress(load_sentences(sentences, read_records(pages, Page)), "Chunking", "pages")
    write_records(chunks, (c for page in embedded for c in chunk_page(page, tokenizer, settings)))


if __name__ == "__main__":
    run(main)
