"""A prompted model behind an OpenAI-compatible endpoint."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from claimseek.classifiers.card import Card
from claimseek.classifiers.examples import Example, Scores, score_usable
from claimseek.classifiers.prompt import around_text
from claimseek.errors import ClaimseekError
from claimseek.models.chat import BYTES_PER_TOKEN, ChatClient, estimate_tokens
from claimseek.models.replies import Reply
from claimseek.models.runtime import Runtime
from claimseek.records import Failure

_REPLY_TOKENS = 32
# Many models go on to explain themselves.
_PHRASE_END = re.compile(r"[\n.,:;(]| [-\u2013\u2014] ")
_JUST_BELOW = 0.99


class _Prompt(NamedTuple):
    text: str
    trimmed_tokens: int


class ChatClassifier:
    """Scores the labels by the probabilities of their first tokens, if the server gives them."""

    def __init__(self, card: Card, client: ChatClient) -> None:
        self.kind: str = card.kind
        self.precision: str | None = None
        self.labels = card.labels
        self._card = card
        self._client = client
        self._spellings = [_plain(name) for name in card.labels.names]
        if len(set(self._spellings)) < len(self._spellings):
            raise ClaimseekError("a chat model's labels must differ in their letters or digits")

    def score(self, examples: Sequence[Example]) -> list[Scores | Failure]:
        """A reply that is no label is a failure."""
        return score_usable([self._prompt(example) for example in examples], self._ask)

    def _ask(self, prompts: list[_Prompt]) -> list[Scores | Failure]:
        texts = [prompt.text for prompt in prompts]
        answers = self._client.ask(texts, self._read, reply_tokens=_REPLY_TOKENS, logprobs=True)
        return [
            answer if isinstance(answer, Failure) else Scores(answer, prompt.trimmed_tokens)
            for answer, prompt in zip(answers, prompts, strict=True)
        ]

    def _prompt(self, example: Example) -> _Prompt | Failure:
        before, after = around_text(self._card.prompt, example.claim, self.labels)
        room = self._card.max_tokens - estimate_tokens(before + after)
        if room < 0:
            return Failure(reason=f"the claim leaves no room in {self._card.max_tokens} tokens")
        text = example.text.encode()[: room * BYTES_PER_TOKEN].decode(errors="ignore")
        return _Prompt(before + text + after, estimate_tokens(example.text[len(text) :]))

    def _read(self, reply: Reply) -> list[float] | Failure:
        first_phrase = _PHRASE_END.split(reply.from_label)[0]
        readings = map(_plain, (reply.text, reply.from_label, first_phrase))
        if not (said := next((each for each in readings if each in self._spellings), None)):
            return Failure(reason=f"the reply {reply.text[:40]!r} is no label")
        mass = dict.fromkeys(self._spellings, 0.0)
        for token, probability in reply.first_tokens.items():
            # Labels that start alike share a token, unless the reply shows which was meant.
            meant = [said] if _starts(token, said) else [s for s in mass if _starts(token, s)]
            for spelling in meant:
                mass[spelling] += probability / len(meant)
        # A stored reply may hold the alternatives of a token before the label, such as `**`.
        likeliest = max(reply.first_tokens, key=reply.first_tokens.__getitem__, default="")
        if not mass[said] or not any(_starts(likeliest, spelling) for spelling in mass):
            return [float(spelling == said) for spelling in mass]
        # Another label can outweigh the reply's, by sampling or by having several spellings.
        mass |= {s: min(p, _JUST_BELOW * mass[said]) for s, p in mass.items() if s != said}
        return [each / sum(mass.values()) for each in mass.values()]


def load(folder: Path, card: Card, runtime: Runtime) -> ChatClassifier:
    """The model that the card names."""
    return ChatClassifier(card, ChatClient(card.model, runtime.chat))


def _plain(text: str) -> str:
    return re.sub(r"[\W_]+", " ", text).strip().casefold()


def _starts(token: str, spelling: str) -> bool:
    return bool(_plain(token)) and spelling.startswith(_plain(token))
