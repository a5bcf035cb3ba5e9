"""Prompts and labels as a causal model's tokens."""

from typing import NamedTuple

from claimseek.classifiers.card import Card
from claimseek.classifiers.examples import Example
from claimseek.classifiers.prompt import around_text
from claimseek.errors import ClaimseekError
from claimseek.models.chat_frame import chat_frame
from claimseek.models.tokenizer import Tokenizer
from claimseek.records import Failure

Tokens = tuple[int, ...]

UNSUPERVISED = -100
"""In place of a token that training does not teach."""


class Prompt(NamedTuple):
    """Everything before the label."""

    ids: Tokens
    trimmed_tokens: int


class CausalPrompts:
    """Builds inputs from tokens, so that the text alone is trimmed, and exactly to fit."""

    def __init__(self, card: Card, tokenizer: Tokenizer, window: int) -> None:
        self._card = card
        self._tokenizer = tokenizer
        self._max_tokens = min(card.max_tokens, window)
        self._opening, self._closing = chat_frame(tokenizer, cue="Label:")
        end = tokenizer.backend.eos_token_id
        self.answers = {name: (*tokenizer.ids(name), end) for name in card.labels.names}
        if len(set(self.answers.values())) < len(self.answers):
            raise ClaimseekError(f"the tokenizer of {card.model} cannot tell the labels apart")

    def build(self, example: Example) -> Prompt | Failure:
        """The prompt, with as much of the text as leaves room for the longest label."""
        halves = around_text(self._card.prompt, example.claim, self._card.labels)
        before, after = map(self._tokenizer.ids, halves)
        fixed = len(self._opening) + len(before) + len(after) + len(self._closing)
        needed = fixed + max(map(len, self.answers.values()))
        if needed > self._max_tokens:
            return Failure(
                reason=f"claim and label need {needed} tokens, and only {self._max_tokens} fit"
            )
        text, room = self._tokenizer.ids(example.text), self._max_tokens - needed
        ids = (*self._opening, *before, *text[:room], *after, *self._closing)
        return Prompt(ids, trimmed_tokens=max(0, len(text) - room))
