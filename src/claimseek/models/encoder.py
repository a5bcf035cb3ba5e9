"""All that the other parts ask of an embedder."""

from collections.abc import Sequence
from typing import Protocol

from claimseek.storage.vectors import Vectors, VectorSpace


class Encoder(Protocol):
    """Anything that turns texts into unit vectors."""

    revision: str

    @property
    def space(self) -> VectorSpace:
        """What its vectors can be compared with."""

    def documents(self, texts: Sequence[str]) -> Vectors:
        """A vector for each text that is to be found."""

    def queries(self, texts: Sequence[str]) -> Vectors:
        """A vector for each text that is searched with."""
