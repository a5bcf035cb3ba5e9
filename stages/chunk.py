"""The stage `chunk`."""

from pathlib import Path

from claimseek.corpus.sentence_store import StoredSentences
from claimseek.evidence.chunking import chunk_page
from claimseek.evidence.settings import SeekSettings
from claimseek.models.fast_tokenizer import FastTokenizer
from claimseek.models.hub import locate
from claimseek.models.settings import EmbedderSettings
from claimseek.progress import progress
from claimseek.storage.jsonl import write_records
from claimseek.storage.keyed import pages_by_id
from stages._shell import params, run


def main(
    pages: Path = Path("artifacts/verification/translated/pages.jsonl"),
    sentences: Path = Path("artifacts/verification/sentences"),
    chunks: Path = Path("artifacts/verification/chunks.jsonl"),
) -> None:
    """Cut each page into chunks."""
    settings = params(SeekSettings)
    tokenizer = FastTokenizer(locate(params(EmbedderSettings).model))
    embedded = progress(
        StoredSentences(sentences, pages_by_id(pages)).values(), "Chunking", "pages"
    )
    write_records(chunks, (c for page in embedded for c in chunk_page(page, tokenizer, settings)))


if __name__ == "__main__":
    run(main)
