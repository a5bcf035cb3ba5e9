"""`claimseek`, with random vectors in place of the embedder's. All else is the real work."""

import zlib
from collections.abc import Sequence
from unittest.mock import patch

import numpy as np

from claimseek.cli.app import main
from claimseek.models.embedder import Embedder
from claimseek.storage.vectors import Vectors, unit_length


class _RandomEncoder:
    window = 128

    def encode(self, texts: Sequence[str], *_: object) -> Vectors:
        generators = (np.random.default_rng(zlib.crc32(text.encode())) for text in texts)
        return unit_length(np.stack([each.standard_normal(384, np.float32) for each in generators]))


if __name__ == "__main__":
    with patch.object(Embedder, "_encoder", _RandomEncoder()):
        main()
