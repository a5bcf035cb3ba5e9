"""Spending a word budget on the sentences that are likeliest to be needed."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from claimseek.config.settings import WEIGHTS
from claimseek.corpus.chunk_vectors import sentences_within
from claimseek.corpus.sentence_vectors import EmbeddedPage
from claimseek.evidence.candidates import Excerpt
from claimseek.evidence.cover.needs import Needs
from claimseek.evidence.cover.signals import Signals
from claimseek.records import Hit, Span

COVER_FILE = WEIGHTS / "cover.json"
_SHIPPED: Mapping[str, float] = json.loads(COVER_FILE.read_bytes())
# Between ignoring a sentence's length (0) and ranking by likelihood a word (1).
_LENGTH_PENALTY = 0.5


def cover(
    needs: Needs,
    hits: Sequence[Hit],
    pages: Mapping[str, EmbeddedPage],
    words: float,
    fits: Callable[[Iterable[Excerpt]], bool] = lambda _: True,
) -> list[Excerpt]:
    """Sentences of the retrieved chunks, best first, with neighbours joined into one excerpt."""
    if not hits:
        return []
    retrieved = {
        (hit.chunk.page_id, number)
        for hit in hits
        for number in sentences_within(pages[hit.chunk.page_id], hit.chunk.span)
    }
    signals = Signals(needs, [pages[page] for page in sorted({page for page, _ in retrieved})])
    eligible = np.array([(each.page.id, each.number) in retrieved for each in signals.sentences])
    chosen = choose(signals, eligible, words, fits=lambda rows: fits(_excerpts(signals, rows)))
    return list(_excerpts(signals, chosen))


def choose(
    signals: Signals,
    eligible: NDArray[np.bool_],
    words: float,
    weights: Mapping[str, float] = _SHIPPED,
    fits: Callable[[list[int]], bool] = lambda _: True,
) -> list[int]:
    """Rows in the order of choice, while they fit. The best is taken even if it is too long."""
    chosen: list[int] = []
    open_rows = eligible.copy()
    while open_rows.any():
        columns = signals.given(chosen)
        odds = weights["bias"] + sum(weights.get(name, 0) * columns[name] for name in columns)
        worth = -np.logaddexp(0, -odds) - _LENGTH_PENALTY * np.log(signals.words)
        best = int(np.where(open_rows, worth, -np.inf).argmax())
        together = best, signals.antecedents.get(best, best), signals.denials.get(best, best)
        rows = [row for row in dict.fromkeys(together) if row not in chosen]
        if signals.words[rows].sum() > words:
            rows = [] if chosen else [best]
        elif not fits(chosen + rows):
            return chosen or [best]
        chosen += rows
        words -= signals.words[rows].sum()
        open_rows[[best, *rows, *signals.copies(best)]] = False
        open_rows &= signals.words <= words
    return chosen


def _excerpts(signals: Signals, chosen: list[int]) -> Iterator[Excerpt]:
    sentences, left = signals.sentences, set(chosen)
    for row in chosen:
        if row not in left:
            continue
        first = last = row
        while first - 1 in left and sentences[first].goes_on(sentences[first - 1]):
            first -= 1
        while last + 1 in left and sentences[last + 1].goes_on(sentences[last]):
            last += 1
        left -= set(range(first, last + 1))
        span = Span(sentences[first].span.start, sentences[last].span.end)
        score = round(float(signals.similarity[first : last + 1].max()), 6)
        yield Excerpt(sentences[row].page, span, score)
