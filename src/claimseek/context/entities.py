"""Named entities, as whole words with offsets, in text of any length."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import regex

from claimseek.context.background import Entity, Mentions
from claimseek.context.lexicon import Lexicon
from claimseek.context.settings import EntitySettings
from claimseek.models.fast_tokenizer import FastTokenizer
from claimseek.models.hub import locate
from claimseek.models.runtime import Runtime
from claimseek.records import Claim, Span
from claimseek.text.sentences import split_sentences
from claimseek.text.spans import stripped

_LINKS_AND_EMOJI = regex.compile(
    r"(?:https?://|\bwww\.|pic\.twitter\.com/)[!-~]+"
    r"|[\p{Extended_Pictographic}\p{Emoji_Modifier}\p{Regional_Indicator}][\ufe0f\u200d]*"
)


class EntityFinder:
    """Finds entities by a model and a lexicon. Links and emoji are blanked, so offsets hold."""

    def __init__(self, settings: EntitySettings, runtime: Runtime) -> None:
        self._tagger = Tagger(settings.model, runtime) if settings.model else None
        self._lexicon = Lexicon(settings.lexicon or {})

    def find(self, claims: Sequence[Claim]) -> list[Mentions]:
        """Each claim's entities."""
        tagged = self._tagger.find(claims) if self._tagger else [[]] * len(claims)
        listed = (self._lexicon.find(_blanked(claim.text, "\ufffd")) for claim in claims)
        return [
            Mentions(claim_id=claim.id, entities=_joined(by_model, by_lexicon))
            for claim, by_model, by_lexicon in zip(claims, tagged, listed, strict=True)
        ]


def _blanked(text: str, filler: str) -> str:
    return _LINKS_AND_EMOJI.sub(lambda match: filler * len(match[0]), text)


def _joined(tagged: list[Entity], listed: list[Entity]) -> tuple[Entity, ...]:
    """A listed term replaces what the model made of it, but not a longer name around it."""
    others = [e for e in tagged if not any(t.start <= e.start and e.end <= t.end for t in listed)]
    return tuple(sorted([*others, *listed], key=lambda entity: (entity.start, entity.end)))


class _Piece(NamedTuple):
    """One input of the model, and each word's span by the position of its first token."""

    ids: tuple[int, ...]
    words: dict[int, Span]


class Tagger:
    """Runs a model that tags tokens `B-PER`, `I-PER`, `O` and so on.

    transformers' pipeline splits RoBERTa's words only at spaces, and so finds `Lisbon,`.
    """

    def __init__(self, model: str, runtime: Runtime) -> None:
        from transformers import AutoModelForTokenClassification

        checkpoint = locate(model)
        self._runtime = runtime
        self._tokenizer = FastTokenizer(checkpoint)
        self._model = runtime.load(AutoModelForTokenClassification, checkpoint)
        self._window = self._tokenizer.window

    def find(self, claims: Sequence[Claim]) -> list[list[Entity]]:
        """Each claim's entities."""
        blanked = (claim.model_copy(update={"text": _blanked(claim.text, " ")}) for claim in claims)
        pieces = [[self._encode(c.text, span) for span in self._spans(c)] for c in blanked]
        flat = [piece.ids for own in pieces for piece in own]
        tags = iter(self._runtime.map(self._tag, flat, len, "Finding entities"))
        return [
            [entity for piece in own for entity in _entities(claim.text, piece, next(tags))]
            for claim, own in zip(claims, pieces, strict=True)
        ]

    def _spans(self, claim: Claim) -> list[Span]:
        if self._tokenizer.count(claim.text) <= self._window:
            return [Span(0, len(claim.text))]
        return [
            piece
            for sentence in split_sentences(claim.text, claim.language or "en")
            for piece in self._tokenizer.pieces(claim.text, sentence, self._window)
        ]

    def _encode(self, text: str, span: Span) -> _Piece:
        encoded: Any = self._tokenizer.encode(span.of(text))
        words = {}
        for word in dict.fromkeys(word for word in encoded.word_ids if word is not None):
            start, end = encoded.word_to_chars(word)
            place = stripped(text, Span(span.start + start, span.start + end))
            if place.of(text):  # To some tokenizers, a second space is a word.
                words[encoded.word_to_tokens(word)[0]] = place
        return _Piece(tuple(encoded.ids), words)

    def _tag(self, batch: list[tuple[int, ...]]) -> list[list[str]]:
        logits = self._model(**self._runtime.padded(batch, self._tokenizer.padding)).logits
        names = self._model.config.id2label
        return [[names[tag] for tag in row] for row in logits.argmax(-1).tolist()]


def _entities(text: str, piece: _Piece, tags: list[str]) -> Iterator[Entity]:
    """A word takes its first token's tag, so that no entity is part of a word."""
    runs: list[tuple[str, Span]] = []
    for position, word in piece.words.items():
        marker, _, kind = tags[position].rpartition("-")
        gap = text[runs[-1][1].end : word.start] if runs and runs[-1][0] == kind else None
        if gap == "" or (gap and gap.isspace() and marker != "B"):
            runs[-1] = (kind, Span(runs[-1][1].start, word.end))
        else:
            runs.append((kind, word))
    for kind, span in runs:
        if kind != "O" and any(map(str.isalnum, span.of(text))):
            yield Entity(text=span.of(text), type=kind, start=span.start, end=span.end)
