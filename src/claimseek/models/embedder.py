"""Texts to unit vectors, through the cache, with no part of a long text ignored."""

import logging
import re
from collections.abc import Sequence
from functools import cached_property, partial
from pathlib import Path

import numpy as np

from claimseek.errors import ClaimseekError
from claimseek.models.conversion import in_int8
from claimseek.models.fast_tokenizer import FastTokenizer
from claimseek.models.hub import locate
from claimseek.models.runtime import Runtime
from claimseek.models.sentence_encoders import Conversion, Int8Encoder, TorchEncoder
from claimseek.models.settings import EmbedderSettings
from claimseek.records import Span
from claimseek.storage.cache import Cache, blockwise
from claimseek.storage.vectors import FLOATS, Vectors, VectorSpace, unit_length

_E5 = re.compile(r"(?<![a-z0-9])e5(?![a-z0-9])")
_E5_TASK = "Instruct: Find passages that show whether this claim is true or false\nQuery: "
_TEXTS_PER_SAVE = 2048

log = logging.getLogger(__name__)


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
        self.revision = "+".join(filter(None, [self._checkpoint.revision, settings.pooling]))

    @cached_property
    def space(self) -> VectorSpace:
        """Its precision is known only once the conversion to int8 has been tried."""
        return VectorSpace(
            model=self._checkpoint.name,
            revision=self.revision,
            document_prefix=self._document_prefix,
            precision="int8" if self._int8 else self._runtime.precision,
        )

    @property
    def conditions(self) -> list[object]:
        """All that decides the vectors of documents and of queries, for a cache's key."""
        return [self.space.model_dump(), self._query_tower.space.model_dump(), self._query_prefix]

    @cached_property
    def tokenizer(self) -> FastTokenizer:
        """The tokenizer of the model that embeds the documents."""
        return FastTokenizer(self._checkpoint)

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
        compute = blockwise(partial(self._compute, prefix=prefix), _TEXTS_PER_SAVE)
        return np.stack(cache.get_or_compute(texts, compute, FLOATS))

    def _compute(self, texts: list[str], prefix: str) -> list[Vectors]:
        """A text beyond the model's window gets the mean of its pieces, weighted by tokens."""
        encoder, tokenizer = self._encoder, self.tokenizer
        room = encoder.window - len(tokenizer.ids(prefix))
        if room <= tokenizer.special_tokens():
            raise ClaimseekError(f"the prefix {prefix!r} fills the window of {self.space.model}")
        tokens = dict(zip(texts, tokenizer.counts(texts), strict=True))
        pieces = {text: [text] for text in texts}
        for text in (text for text in texts if tokens[text] > room):
            spans = tokenizer.pieces(text, Span(0, len(text)), room)
            pieces[text] = [span.of(text) for span in spans] or [""]
            tokens |= zip(pieces[text], tokenizer.counts(pieces[text]), strict=True)
        flat = [piece for text in texts for piece in pieces[text]]
        vector_of = dict(zip(flat, encoder.encode(flat, prefix, tokenizer), strict=True))
        return [
            unit_length(np.sum([max(tokens[p], 1) * vector_of[p] for p in pieces[text]], axis=0))
            for text in texts
        ]

    @cached_property
    def _int8(self) -> tuple[Path, Conversion] | None:
        if not self._runtime.prefers_int8:
            return None
        folder, conversion = in_int8(self._checkpoint, self._pooling)
        if conversion.obstacle:
            log.info("%s does not run in int8: %s.", self._checkpoint.name, conversion.obstacle)
            return None
        return folder, conversion

    @cached_property
    def _encoder(self) -> Int8Encoder | TorchEncoder:
        if self._int8:
            return Int8Encoder(*self._int8, self._runtime)
        return TorchEncoder(self._checkpoint, self._runtime, self._pooling)


def _prefixes(settings: EmbedderSettings, name: str) -> tuple[str, str]:
    query, document = "", ""
    model = name.rstrip("/").rpartition("/")[2].lower()
    if _E5.search(model):
        query, document = (_E5_TASK, "") if "instruct" in model else ("query: ", "passage: ")
    return (
        query if settings.query_prefix is None else settings.query_prefix,
        document if settings.document_prefix is None else settings.document_prefix,
    )
