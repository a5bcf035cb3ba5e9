"""From a chunker's cuts to chunks that overlap and keep within the token budget."""

from collections.abc import Iterator
from importlib import import_module
from itertools import pairwise

from claimseek.corpus.sentence_vectors import EmbeddedPage
from claimseek.evidence.settings import SeekSettings
from claimseek.models.fast_tokenizer import FastTokenizer
from claimseek.records import Chunk, Cut, Span


def chunk_page(
    embedded: EmbeddedPage, tokenizer: FastTokenizer, settings: SeekSettings
) -> list[Chunk]:
    """Chunks in order, which together hold every sentence."""
    page, sentences, vectors = embedded
    chunker = import_module(f"claimseek.evidence.chunkers.{settings.chunker}")
    texts = [sentence.of(page.text) for sentence in sentences]
    cuts: list[int] = chunker.find_cuts(texts, vectors, settings)
    packer = _Packer(page.text, tokenizer, settings)
    topic_ends = [
        packer.add(sentences[start:end]) for start, end in pairwise([0, *cuts, len(sentences)])
    ]
    return [
        Chunk(page_id=page.id, span=span, ended_by=cut) for span, cut in packer.pack(topic_ends)
    ]


class _Packer:
    """Works in units: sentences, or the pieces of a sentence that is over the budget."""

    def __init__(self, text: str, tokenizer: FastTokenizer, settings: SeekSettings) -> None:
        self._text = text
        self._tokenizer = tokenizer
        self._budget = settings.max_tokens
        self._overlap = settings.overlap
        self._special_tokens = tokenizer.special_tokens()
        self._units: list[Span] = []
        self._tokens_before = [0]

    def add(self, sentences: list[Span]) -> int:
        """Append a topic's sentences, and give the number of units so far."""
        counts = self._tokenizer.counts([sentence.of(self._text) for sentence in sentences])
        for sentence, count in zip(sentences, counts, strict=True):
            if count <= self._budget:
                self._append(sentence, count)
                continue
            for piece in self._tokenizer.pieces(self._text, sentence, self._budget):
                self._append(piece, self._tokenizer.count(piece.of(self._text)))
        return len(self._units)

    def pack(self, topic_ends: list[int]) -> Iterator[tuple[Span, Cut]]:
        """Fill chunks greedily, never past the end of a topic."""
        start, fresh = -1, 0
        for topic_end in topic_ends:
            while fresh < topic_end:
                # The overlap gives way to the budget, and never repeats a whole chunk.
                starts = range(max(fresh - self._overlap, start + 1), fresh)
                start = next((at for at in starts if self._fits(at, fresh + 1)), fresh)
                fresh = self._furthest_end(start, fresh + 1, topic_end)
                at_topic_end: Cut = "end" if fresh == len(self._units) else "threshold"
                yield self._span(start, fresh), at_topic_end if fresh == topic_end else "budget"

    def _append(self, unit: Span, count: int) -> None:
        self._units.append(unit)
        self._tokens_before.append(self._tokens_before[-1] + count - self._special_tokens)

    def _furthest_end(self, start: int, earliest: int, latest: int) -> int:
        room = self._tokens_before[start] + self._budget - self._special_tokens
        end = earliest
        while end < latest and self._tokens_before[end + 1] <= room:
            end += 1
        # Joined text can take more tokens than its parts, so the sum is only a first guess.
        while end > earliest and not self._fits(start, end):
            end -= 1
        return end

    def _fits(self, start: int, end: int) -> bool:
        return self._tokenizer.count(self._span(start, end).of(self._text)) <= self._budget

    def _span(self, start: int, end: int) -> Span:
        return Span(self._units[start].start, self._units[end - 1].end)
