"""Texts to unit vectors, through the cache, with no part of a long text ignored."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from claimseek.errors import ClaimseekError
from claimseek.models.hub import locate
from claimseek.models.runtime import Runtime
from claimseek.models.settings import EmbedderSettings
from claimseek.models.tokenizer import Tokenizer
from claimseek.records import Span
from claimseek.storage.cache import Cache
from claimseek.storage.vectors import Vectors, VectorSpace, unit_length

_E5 = re.compile(r"(?<![a-z0-9])e5(?![a-z0-9])")
_E5_TASK = "Instruct: Find passages that show whether this claim is true or false\nQuery: "
_TEXTS_PER_SAVE = 4096


class Embedder:
    """A sentence-transformers model, which is loaded only when the cache lacks a text."""

    def __init__(self, settings: EmbedderSettings, runtime: Runtime) -> None:
        self._runtime = runtime
        self._checkpoint = locate(settings.model)
        self._query_prefix, self._document_prefix = _prefixes(settings, self._checkpoint.name)
        self._pooling = settings.pooling
        self._query_tower = self
        if settings.query_model:
            own = {"model": settings.query_model, "query_model": None}
            self._query_tower = Embedder(settings.model_copy(update=own), runtime)
        self.space = VectorSpace(
            model=self._checkpoint.name,
            revision="+".join(filter(None, [self._checkpoint.revision, settings.pooling])),
            document_prefix=self._document_prefix,
            precision=runtime.precision,
        )

    def documents(self, texts: Sequence[str]) -> Vectors:
        """A unit vector for each text that is to be found."""
        return self._embed(texts, self._document_prefix)

    def queries(self, texts: Sequence[str]) -> Vectors:
        """A unit vector for each text that is searched with."""
        return self._query_tower._embed(texts, self._query_prefix)

    def _embed(self, texts: Sequence[str], prefix: str) -> Vectors:
        if not texts:
            return np.empty((0, 0), dtype=np.float32)
        cache = Cache(
            "vectors", model=self.space.revision, precision=self.space.precision, prefix=prefix
        )
        stored = {text: cache.get(text) for text in dict.fromkeys(texts)}
        known = {text: vector for text, vector in stored.items() if vector}
        missing = [text for text in stored if text not in known]
        for start in range(0, len(missing), _TEXTS_PER_SAVE):
            block = missing[start : start + _TEXTS_PER_SAVE]
            vectors = (vector.astype("<f4").tobytes() for vector in self._compute(block, prefix))
            computed = dict(zip(block, vectors, strict=True))
            cache.put(computed)
            known |= computed
        return np.stack([np.frombuffer(known[text], dtype="<f4") for text in texts])

    def _compute(self, texts: list[str], prefix: str) -> list[Vectors]:
        """A text beyond the model's window gets the mean of its pieces, weighted by tokens."""
        tokenizer = self._tokenizer
        room = self._model.max_seq_length - len(tokenizer.ids(prefix))
        if room <= tokenizer.count(""):
            raise ClaimseekError(f"the prefix {prefix!r} fills the window of {self.space.model}")
        tokens = dict(zip(texts, tokenizer.counts(texts), strict=True))
        pieces = {text: [text] for text in texts}
        for text in (text for text in texts if tokens[text] > room):
            spans = tokenizer.pieces(text, Span(0, len(text)), room)
            pieces[text] = [span.of(text) for span in spans] or [""]
            tokens |= zip(pieces[text], tokenizer.counts(pieces[text]), strict=True)

        def encode(batch: list[str]) -> Vectors:
            vectors = self._model.encode(
                batch, prompt=prefix, batch_size=len(batch), show_progress_bar=False
            )
            return unit_length(vectors.astype(np.float32))

        flat = [piece for text in texts for piece in pieces[text]]
        encoded = self._runtime.map(encode, flat, tokens.__getitem__, "Embedding")
        vector_of = dict(zip(flat, encoded, strict=True))
        return [
            unit_length(np.sum([max(tokens[p], 1) * vector_of[p] for p in pieces[text]], axis=0))
            for text in texts
        ]

    @cached_property
    def _tokenizer(self) -> Tokenizer:
        return Tokenizer(self._checkpoint)

    @cached_property
    def _model(self) -> Any:
        from sentence_transformers import SentenceTransformer
        from sentence_transformers.sentence_transformer.modules import Pooling

        with self._checkpoint.loading("a sentence encoder"):
            model: Any = SentenceTransformer(
                str(self._checkpoint.folder),
                device=self._runtime.device,
                model_kwargs={"dtype": self._runtime.dtype, "use_safetensors": True},
            )
        if self._pooling:
            model[1] = Pooling(model[0].get_embedding_dimension(), self._pooling)
        return model


def _prefixes(settings: EmbedderSettings, name: str) -> tuple[str, str]:
    query, document = "", ""
    model = name.rstrip("/").rpartition("/")[2].lower()
    if _E5.search(model):
        query, document = (_E5_TASK, "") if "instruct" in model else ("query: ", "passage: ")
    return (
        query if settings.query_prefix is None else settings.query_prefix,
        document if settings.document_prefix is None else settings.document_prefix,
    )
