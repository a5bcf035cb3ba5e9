"""An embedder that lets other jobs go on while it embeds a long source."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from claimseek.blocks import in_blocks
from claimseek.models.encoder import Encoder
from claimseek.storage.vectors import Vectors

_TEXTS_PER_STEP = 128


class Stepwise:
    """It calls `give_way` between its steps, and is in all else the embedder that it wraps."""

    def __init__(self, embedder: Encoder, give_way: Callable[[], None]) -> None:
        self._embedder, self._give_way = embedder, give_way

    def __getattr__(self, name: str) -> Any:
        return getattr(self._embedder, name)

    def documents(self, texts: Sequence[str]) -> Vectors:
        """A vector for each text that is to be found."""
        return self._in_steps(self._embedder.documents, texts)

    def queries(self, texts: Sequence[str]) -> Vectors:
        """A vector for each text that is searched with."""
        return self._in_steps(self._embedder.queries, texts)

    def _in_steps(self, embed: Callable[[Sequence[str]], Vectors], texts: Sequence[str]) -> Vectors:
        if len(texts) <= _TEXTS_PER_STEP:
            return embed(texts)
        vector_of: dict[str, Vectors] = {}
        for step in in_blocks(sorted(dict.fromkeys(texts), key=len), _TEXTS_PER_STEP):
            vector_of.update(zip(step, embed(step), strict=True))
            self._give_way()
        return np.stack([vector_of[text] for text in texts])
