"""What an NLI model makes of a claim beside some lines, in the form that a head takes."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from claimseek.models.fast_tokenizer import Window
from claimseek.models.pair_states import StateModel, States
from claimseek.records import Span
from claimseek.storage.vectors import Vectors

_RELATIONS = "entailment", "contradiction", "neutral"


class Pair(NamedTuple):
    """A statement, and the lines that may bear it out."""

    statement: str
    lines: tuple[str, ...]


class Features(NamedTuple):
    """Those of one window."""

    logits: Vectors
    """The model's own, for supported, refuted and not enough evidence."""
    tokens: Vectors
    """The states of the statement's tokens."""
    places: list[Span]
    """Where each of those stands in the statement."""
    lines: Vectors
    """The mean states of the lines that reach into the window."""
    rows: list[int]
    """Which lines those are."""


def features_of(
    pairs: Sequence[Pair], model: StateModel, title: str
) -> Iterator[dict[Pair, list[Features]]]:
    """Each pair's, window by window, as soon as it is read."""
    order = list(map(model.outputs.index, _RELATIONS))
    windows = {pair: model.windows(pair.statement, " ".join(pair.lines)) for pair in pairs}
    users: dict[Window, list[Pair]] = {}
    for pair, own in windows.items():
        for window in dict.fromkeys(own):
            users.setdefault(window, []).append(pair)
    done: dict[Pair, dict[Window, Features]] = {}
    for batch in model.states(list(users), title):
        for window, states in batch.items():
            for pair in users[window]:
                done.setdefault(pair, {})[window] = _features(pair, window, states, order)
                if len(done[pair]) == len(set(windows[pair])):
                    yield {pair: list(map(done.pop(pair).__getitem__, windows[pair]))}


def _features(pair: Pair, window: Window, states: States, order: list[int]) -> Features:
    ends = np.array(list(accumulate(len(line) + 1 for line in pair.lines)))
    positions = [
        at for at, place in enumerate(window.places) if place.end and at not in window.claim
    ]
    owners = np.searchsorted(ends, [window.places[at].end for at in positions])
    rows, in_text = sorted(set(owners.tolist())), states.tokens[positions]
    means = [in_text[owners == row].mean(0) for row in rows]
    return Features(
        states.logits[order],
        states.tokens[window.claim],
        [window.places[at] for at in window.claim],
        np.array(means, np.float32).reshape(len(rows), states.tokens.shape[1]),
        rows,
    )
