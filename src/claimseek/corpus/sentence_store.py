"""A folder of sentence spans and their vectors, which is written and read page by page."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from claimseek.corpus.sentence_vectors import EmbeddedPage
from claimseek.errors import ClaimseekError
from claimseek.records import Page, Record, Span
from claimseek.storage.atomic import atomic_file
from claimseek.storage.jsonl import read_manifest, record_line, write_json
from claimseek.storage.keyed import RecordFile
from claimseek.storage.vectors import Vectors, VectorSpace, read_vectors, write_vectors


class SentenceManifest(Record):
    """Describes a folder of sentence vectors."""

    version: int = 1
    space: VectorSpace


class _Sentences(Record):
    page_id: str
    spans: list[Span]


def save_sentences(folder: Path, pages: Iterable[EmbeddedPage], space: VectorSpace) -> None:
    """Store the sentences' spans and vectors, but not the pages."""
    with atomic_file(folder / "sentences.jsonl") as file:

        def vectors() -> Iterator[Vectors]:
            for page, spans, own in pages:
                file.write(record_line(_Sentences(page_id=page.id, spans=spans)))
                yield own

        write_vectors(folder / "vectors.npy", vectors())
    write_json(folder / "manifest.json", SentenceManifest(space=space))


def sentence_space(folder: Path) -> VectorSpace:
    """The vector space that a folder's manifest names."""
    return read_manifest(folder / "manifest.json", SentenceManifest).space


class StoredSentences(Mapping[str, EmbeddedPage]):
    """Stored sentences, joined to the pages that they were made from, by page id."""

    def __init__(self, folder: Path, pages: Mapping[str, Page]) -> None:
        self.space = sentence_space(folder)
        self._pages = pages
        self._vectors = read_vectors(folder / "vectors.npy")
        self._sentences = RecordFile(folder / "sentences.jsonl", _Sentences, lambda s: s.page_id)
        self._first_rows, row = {}, 0
        for page_id, own in self._sentences.items():
            self._first_rows[page_id] = row
            row += len(own.spans)
        if list(pages) != list(self._sentences) or row != len(self._vectors):
            raise ClaimseekError(f"{folder} was made from other pages: run `dvc repro embed`")

    def __getitem__(self, page_id: str) -> EmbeddedPage:
        spans, row = self._sentences[page_id].spans, self._first_rows[page_id]
        return EmbeddedPage(self._pages[page_id], spans, self._vectors[row : row + len(spans)])

    def __iter__(self) -> Iterator[str]:
        return iter(self._pages)

    def __len__(self) -> int:
        return len(self._pages)
