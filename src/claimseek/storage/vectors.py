"""Vectors in `.npy` files, written block by block and read without loading them."""

from collections.abc import Iterable
from pathlib import Path
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray

from claimseek.errors import ClaimseekError
from claimseek.records import Record
from claimseek.storage.atomic import atomic_file
from claimseek.storage.cache import Codec

Vectors = NDArray[np.float32]

FLOATS = Codec(lambda row: row.astype("<f4").tobytes(), lambda data: np.frombuffer(data, "<f4"))


class VectorSpace(Record):
    """The model and settings that made some vectors. Vectors of two spaces are not comparable."""

    model: str
    revision: str
    document_prefix: str
    precision: str

    def require(self, other: "VectorSpace", stored_in: Path) -> None:
        """Refuse another space. A folder may move and precision only rounds, so neither counts."""
        if (self.revision, self.document_prefix) != (other.revision, other.document_prefix):
            raise ClaimseekError(
                f"{stored_in} was built with {self}, and cannot be used with {other}: "
                "rebuild it with `dvc repro --force --downstream embed`"
            )

    def __str__(self) -> str:
        prefix = f", prefix {self.document_prefix!r}" if self.document_prefix else ""
        return f"{self.model} ({self.revision[:8]}{prefix})"


def write_vectors(path: Path, blocks: Iterable[Vectors]) -> None:
    """Write the blocks' rows as one matrix."""
    rows = columns = 0
    with atomic_file(path) as file:
        _write_header(file, rows, columns)
        for block in blocks:
            if len(block):
                rows, columns = rows + len(block), block.shape[1]
                file.write(block.astype("<f4").tobytes())
        # Headers are padded to 128 bytes, so the final one takes the place of the first.
        file.seek(0)
        _write_header(file, rows, columns)


def read_vectors(path: Path) -> Vectors:
    """Map a matrix into memory."""
    vectors: Vectors = np.load(path, mmap_mode="r")
    return vectors


def unit_length(vectors: NDArray[np.floating]) -> Vectors:
    """Scale vectors so that their dot products are cosines. A zero vector stays zero."""
    norms = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.asarray(vectors / np.maximum(norms, 1e-12), dtype=np.float32)


def softmax(logits: Vectors) -> Vectors:
    """Each row's probabilities. SciPy's gives the same, but takes a quarter second to import."""
    weights = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return np.asarray(weights / weights.sum(axis=-1, keepdims=True))


def _write_header(file: BinaryIO, rows: int, columns: int) -> None:
    header = {"descr": "<f4", "fortran_order": False, "shape": (rows, columns)}
    np.lib.format.write_array_header_1_0(file, header)
