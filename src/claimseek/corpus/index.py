"""Search among chunks: exactly by cosine with FAISS or, in a pool, as a library is searched."""

import os
import sqlite3
import sys
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import closing
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import faiss
import numpy as np

from claimseek.corpus import hybrid
from claimseek.errors import ClaimseekError
from claimseek.records import Chunk, Hit, Record
from claimseek.storage.atomic import atomic_file
from claimseek.storage.jsonl import read_manifest, read_records, write_json, write_records
from claimseek.storage.vectors import Vectors, VectorSpace

_LARGEST_K_ON_A_GPU = 2048
_HYBRID = "hybrid.sqlite"

if sys.platform == "darwin":  # There, FAISS and torch bring an OpenMP each, and the two can crash.
    os.environ.setdefault("KMP_DUPLICATE_LIB_OK", "TRUE")
    faiss.omp_set_num_threads(1)


class IndexManifest(Record):
    """Describes an index folder."""

    version: int = 1
    space: VectorSpace


class ChunkIndex:
    """Chunks with their vectors."""

    def __init__(self, chunks: Sequence[Chunk], flat_index: Any, space: VectorSpace) -> None:
        self._chunks = chunks
        self._index = flat_index
        self._space = space
        self._hybrid: hybrid.HybridSearch | None = None
        self._rows_of_page: dict[str, list[int]] = defaultdict(list)
        for row, chunk in enumerate(chunks):
            self._rows_of_page[chunk.page_id].append(row)

    def __len__(self) -> int:
        return len(self._chunks)

    @classmethod
    def build(cls, chunks: Sequence[Chunk], blocks: Iterable[Vectors], space: VectorSpace) -> Self:
        """Index the chunks by unit vectors, which come in blocks and in the same order."""
        index = faiss.IndexFlatIP(1)
        for block in blocks:
            if not index.ntotal:
                index = faiss.IndexFlatIP(block.shape[1])
            index.add(block)
        return cls(chunks, index, space)

    def save(self, folder: Path, texts: Iterable[str] | None = None) -> None:
        """With the chunks' `texts`, the stored pool is searched by words and meaning."""
        # Through Python, as FAISS cannot open every path on Windows.
        with atomic_file(folder / "index.faiss") as file:
            faiss.write_index(self._index, faiss.PyCallbackIOWriter(file.write))
        (folder / _HYBRID).unlink(missing_ok=True)
        if texts is not None:
            with closing(sqlite3.connect(folder / _HYBRID)) as database, database:
                database.executescript(hybrid.SCHEMA)
                for row, text in enumerate(texts):
                    hybrid.add(database, row, [text], self._index.reconstruct(row)[None])
        write_records(folder / "chunks.jsonl", self._chunks)
        write_json(folder / "manifest.json", IndexManifest(space=self._space))

    @classmethod
    def load(cls, folder: Path, space: VectorSpace) -> Self:
        """Open an index to be searched with vectors from `space`."""
        built_in = read_manifest(folder / "manifest.json", IndexManifest).space
        built_in.require(space, folder)
        with (folder / "index.faiss").open("rb") as file:
            index = faiss.read_index(faiss.PyCallbackIOReader(file.read))
        chunks = list(read_records(folder / "chunks.jsonl", Chunk))
        if len(chunks) != index.ntotal:
            raise ClaimseekError(f"{folder} is damaged: run `dvc repro --force index`")
        loaded = cls(chunks, index, built_in)
        if (folder / _HYBRID).exists():
            database = sqlite3.connect(folder / _HYBRID)
            loaded._hybrid = hybrid.HybridSearch(database, range(len(chunks)))
        return loaded

    def search_pool(
        self, queries: Vectors, count: int, texts: Sequence[str] = ()
    ) -> list[list[Hit]]:
        """Each query's best chunks among all, on the GPU if FAISS has one.

        A hybrid index takes the queries' `texts` into account.
        """
        count = min(count, len(self._chunks))  # FAISS would pad with -1.
        if not count or not len(queries):
            return [[] for _ in queries]
        if self._hybrid and texts:
            pairs = zip(texts, queries, strict=True)
            found = (self._hybrid.search(text, query, depth=count) for text, query in pairs)
            best = (np.array([match.key for match in own[:count]]) for own in found)
            return [
                self._hits(self._index.reconstruct_batch(rows) @ query, rows)
                for rows, query in zip(best, queries, strict=True)
            ]
        on_gpu = faiss.get_num_gpus() and count <= _LARGEST_K_ON_A_GPU
        index = self._on_gpus if on_gpu else self._index
        return [self._hits(*found) for found in zip(*index.search(queries, count), strict=True)]

    def search_pages(self, query: Vectors, page_ids: Iterable[str], count: int) -> list[Hit]:
        """A query's best chunks among those of some pages."""
        rows = np.array([row for page in page_ids for row in self._rows_of_page.get(page, ())])
        if not len(rows):
            return []
        vectors = self._index.reconstruct_batch(rows)
        scores, best = faiss.knn(
            query[None], vectors, min(count, len(rows)), faiss.METRIC_INNER_PRODUCT
        )
        return self._hits(scores[0], rows[best[0]])

    @cached_property
    def _on_gpus(self) -> Any:
        return faiss.index_cpu_to_all_gpus(self._index)

    def _hits(self, scores: Iterable[float], rows: Iterable[int]) -> list[Hit]:
        return [
            Hit(chunk=self._chunks[row], score=round(float(score), 6))
            for score, row in zip(scores, rows, strict=True)
        ]
