"""Embedding sentences, beside `SentenceTransformer.encode`, and beside bare matrix products."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import torch
from sentence_transformers import SentenceTransformer

from benchmarks.speed.inputs import wice_claims
from benchmarks.speed.race import Row, empty_cache, race, timed
from claimseek.models.embedder import Embedder
from claimseek.models.hub import locate
from claimseek.models.runtime import Runtime
from claimseek.models.settings import DEFAULT_EMBEDDER, EmbedderSettings, RuntimeSettings
from claimseek.storage.vectors import unit_length
from claimseek.text.sentences import split_sentences

_PAGES = 4
_MATRIX_SIZE, _PRODUCTS = 2048, 10


def measure(rounds: int) -> Iterator[Row]:
    """Both models are loaded beforehand. Each distinct sentence is embedded once."""
    peer: Any = SentenceTransformer(str(locate(DEFAULT_EMBEDDER).folder))
    ours = Embedder(EmbedderSettings(), Runtime(RuntimeSettings()))
    pages = (claim.passages[0] for claim in wice_claims(_PAGES))
    sentences = dict.fromkeys(s.of(page) for page in pages for s in split_sentences(page, "en"))
    # The peer would cut a longer sentence short, and so do less work for another result.
    texts = [text for text in sentences if ours.tokenizer.count(text) <= peer.max_seq_length]
    with empty_cache():
        ours.documents(texts[:2]), peer.encode(texts[:2])
    laps = race({"ours": lambda: ours.documents(texts), "peer": lambda: peer.encode(texts)}, rounds)
    cosines = np.vecdot(laps["ours"].result, unit_length(laps["peer"].result))

    weights = sum(p.numel() for name, p in peer.named_parameters() if ".encoder." in name)
    tokens = sum(ours.tokenizer.counts(texts))
    reached, peak = 2 * weights * tokens / laps["ours"].seconds / 1e9, _fp32_gigaflops()
    quality = (
        f"cosine {cosines.mean():.4f}, at least {cosines.min():.4f}; {tokens:,} tokens in "
        f"{ours.space.precision} at {reached:.0f} GFLOP/s, {reached / peak:.0%} of {peak:.0f}"
    )
    yield Row("embedding", "`encode`", laps["peer"].seconds, laps["ours"].seconds, quality)


def _fp32_gigaflops() -> float:
    matrix = torch.rand(_MATRIX_SIZE, _MATRIX_SIZE)
    seconds = min(timed(lambda: matrix @ matrix).seconds for _ in range(_PRODUCTS))
    return 2 * _MATRIX_SIZE**3 / seconds / 1e9
