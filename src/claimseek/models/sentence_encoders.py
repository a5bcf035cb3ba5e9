"""The two ways to run a sentence-transformers model: as it is, and in int8 without torch."""

import ctypes
import os
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any, cast
from weakref import WeakSet

import numpy as np

from claimseek.models.batching import batch_outputs, in_order
from claimseek.models.fast_tokenizer import FastTokenizer
from claimseek.models.hub import Checkpoint
from claimseek.models.runtime import Runtime
from claimseek.models.settings import Pooling
from claimseek.models.tokenizer import disarm_special_tokens
from claimseek.records import Record
from claimseek.storage.vectors import Vectors, unit_length

# Cores that each take small batches never wait for one another, and compute less padding.
_SMALLER_BATCHES = 8
_MOST_THREADS = 16


class TorchEncoder:
    """Any model, on any device. It gives the reference result."""

    def __init__(self, checkpoint: Checkpoint, runtime: Runtime, pooling: Pooling | None) -> None:
        from sentence_transformers import SentenceTransformer
        from sentence_transformers.sentence_transformer import modules

        self._runtime = runtime
        runtime.announce(checkpoint)
        with checkpoint.loading("a sentence encoder"):
            model = SentenceTransformer(
                str(checkpoint.folder),
                device=runtime.device,
                trust_remote_code=False,
                model_kwargs={"dtype": runtime.dtype, "use_safetensors": True},
            )
        self.model: Any = cast(Any, model)
        self.model.tokenizer.split_special_tokens = True
        disarm_special_tokens(self.model.tokenizer)
        if pooling:
            self.model[1] = modules.Pooling(self.model[0].get_embedding_dimension(), pooling)
        self.window: int = self.model.max_seq_length

    def encode(self, texts: Sequence[str], prefix: str, tokenizer: FastTokenizer) -> list[Vectors]:
        """A unit vector for each text."""

        def compute(batch: list[str]) -> Vectors:
            vectors = self.model.encode(
                batch, prompt=prefix, batch_size=len(batch), show_progress_bar=False
            )
            return unit_length(vectors.astype(np.float32))

        tokens = dict(zip(texts, tokenizer.counts(texts), strict=True))
        return self._runtime.map(compute, texts, tokens.__getitem__, "Embedding")


class Conversion(Record):
    """The result of a conversion to int8: the model's window and pooling, or why it failed."""

    window: int
    pooling: str = ""
    obstacle: str | None = None


class Int8Encoder:
    """A BERT-like model in CTranslate2, which scales each token apart and so loses little."""

    def __init__(self, folder: Path, conversion: Conversion, runtime: Runtime) -> None:
        self.window = conversion.window
        self._folder, self._pooling = folder / "model", conversion.pooling
        self._batch_tokens = runtime.batch_tokens // _SMALLER_BATCHES
        self._threads = runtime.threads or default_threads()
        self._loading: Future[Any] | None = None
        self._load()
        _LOADED.add(self)

    def encode(self, texts: Sequence[str], prefix: str, tokenizer: FastTokenizer) -> list[Vectors]:
        """A unit vector for each text."""
        model = self._load()
        inputs = tokenizer.inputs([prefix + text for text in texts], self.window)
        batches = batch_outputs(
            partial(self._compute, model),
            inputs,
            len,
            self._batch_tokens,
            "Embedding",
            self._threads,
        )
        return in_order(inputs, batches)

    def _load(self) -> "Future[Any]":
        import ctranslate2

        if (loading := self._loading) is None:
            options = {"compute_type": "int8", "inter_threads": self._threads, "intra_threads": 1}
            # It limits OpenMP in the thread that loads it, which would leave torch a single core.
            # Meanwhile, the tokenizer can be loaded.
            apart = ThreadPoolExecutor(1)
            self._loading = loading = apart.submit(
                ctranslate2.Encoder, str(self._folder), **options
            )
            apart.shutdown(wait=False)
        return loading

    def _compute(self, model: "Future[Any]", batch: list[tuple[int, ...]]) -> Vectors:
        output = model.result().forward_batch(list(map(list, batch)))
        states = np.asarray(output.last_hidden_state)
        read = (1 if self._pooling == "cls" else len(ids) for ids in batch)
        return unit_length(np.stack([s[:n].sum(axis=0) for s, n in zip(states, read, strict=True)]))


def _forget_models() -> None:
    """A forked child lacks their threads, so it can neither use them nor wait for their end."""
    for encoder in _LOADED:
        ctypes.pythonapi.Py_IncRef(ctypes.py_object(encoder._loading))
        encoder._loading = None


_LOADED: WeakSet[Int8Encoder] = WeakSet()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_forget_models)


def default_threads() -> int:
    """`OMP_NUM_THREADS`, which Ray sets to a worker's share, or else the number of cores."""
    share = os.environ.get("OMP_NUM_THREADS", "")
    cores = int(share) if share.isdecimal() else 0
    return min(cores or os.cpu_count() or 1, _MOST_THREADS)
