"""A model's tokenizer without transformers, which takes many seconds to import."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import tokenizers

from claimseek.errors import ClaimseekError
from claimseek.models.derived import derived_folder
from claimseek.models.hub import Checkpoint
from claimseek.models.tokenizer import Tokenizer
from claimseek.models.vocabulary import Splitter, Vocabulary, write_vocabulary
from claimseek.records import Record, Span
from claimseek.storage.jsonl import read_record, write_json
from claimseek.text.sentences import cut_before
from claimseek.text.spans import stripped

_CHARACTERS_PER_TOKEN_AT_MOST = 32


class Window(NamedTuple):
    """Token ids, token type ids if the model takes them, and where the tokens come from."""

    ids: tuple[int, ...]
    types: tuple[int, ...]
    claim: range
    """The positions of the claim's tokens."""
    places: tuple[Span, ...]
    """Where each token stands in the claim or in the text. A special token's place is empty."""

    def __repr__(self) -> str:
        return repr((self.ids, self.types))  # The cache knows a window by what the model sees.


class _Facts(Record):
    padding: int
    window: int
    takes_types: bool


class FastTokenizer:
    """Counts, encodes and cuts text. A special token that a page spells out stays plain text."""

    def __init__(self, checkpoint: Checkpoint) -> None:
        folder = derived_folder(checkpoint, "vocabulary", partial(_export, checkpoint))
        facts = read_record(folder / "facts.json", _Facts)
        self.padding, self.window = facts.padding, facts.window
        self._takes_types = facts.takes_types
        self._vocabulary = Vocabulary(folder)

    def encode(self, text: str) -> tokenizers.Encoding:
        """The tokens of a text, special ones included, with their words and offsets."""
        return self._vocabulary.whole.backend.encode(text)

    def ids(self, text: str) -> list[int]:
        """The tokens of a text, without the special ones that a model adds around it."""
        splitter = self._vocabulary.splitter(text)
        return list(splitter.ids(_bare(splitter, text)))

    def inputs(self, texts: Sequence[str], max_tokens: int) -> list[tuple[int, ...]]:
        """Each text's token ids, special ones included, cut to `max_tokens`."""
        splitter = self._vocabulary.splitter(*texts)
        encoded = splitter.backend.encode_batch_fast(list(texts), add_special_tokens=False)
        room = max_tokens - self.special_tokens()
        for each in encoded:
            each.truncate(room)
        return [splitter.ids(splitter.backend.post_process(each)) for each in encoded]

    def count(self, text: str) -> int:
        """How many tokens the model sees, special ones included."""
        return len(self._vocabulary.splitter(text).backend.encode(text))

    def counts(self, texts: Sequence[str]) -> list[int]:
        """`count` for many texts."""
        backend = self._vocabulary.splitter(*texts).backend
        return list(map(len, backend.encode_batch_fast(list(texts))))

    def special_tokens(self, *, pair: bool = False) -> int:
        """How many tokens the model adds around a text, or around two."""
        return int(self._vocabulary.splitter().backend.num_special_tokens_to_add(pair))

    def windows(self, claim: str, text: str, max_tokens: int, *, claim_first: bool) -> list[Window]:
        """The claim beside each stretch of the text that fits. They overlap by a quarter."""
        splitter = self._vocabulary.splitter(claim, text)
        fixed, first = _bare(splitter, claim), _bare(splitter, text)
        room = max_tokens - self.special_tokens(pair=True) - len(fixed)
        first.truncate(room, stride=room // 4)
        stretches = first, *first.overflowing
        joined = (
            splitter.backend.post_process(*((fixed, each) if claim_first else (each, fixed)))
            for each in stretches
        )
        return [self._window(splitter, each, len(fixed), claim_first) for each in joined]

    def _window(
        self, splitter: Splitter, pair: tokenizers.Encoding, claim_tokens: int, claim_first: bool
    ) -> Window:
        plain = [at for at, is_added in enumerate(pair.special_tokens_mask) if not is_added]
        start = plain[0 if claim_first else -claim_tokens] if claim_tokens else 0
        types = tuple(pair.type_ids) if self._takes_types else ()
        places = tuple(Span(*place) for place in pair.offsets)
        return Window(splitter.ids(pair), types, range(start, start + claim_tokens), places)

    def pieces(self, text: str, span: Span, max_tokens: int) -> list[Span]:
        """Cut a span into the fewest pieces of at most `max_tokens`, at spaces where it can."""
        pieces = []
        start, end = stripped(text, span)
        while start < end:
            reach = start + max_tokens * _CHARACTERS_PER_TOKEN_AT_MOST
            piece = stripped(
                text, Span(start, cut_before(text, start, reach) if reach < end else end)
            )
            # A cut can change how the text before it is tokenised, so each is counted again.
            while (excess := self.count(piece.of(text)) - max_tokens) > 0:
                if piece.end - piece.start <= 1:
                    break
                piece = self._shortened(text, piece, excess)
            pieces += [piece] if piece.start < piece.end else []
            start = piece.end
        return pieces

    def _shortened(self, text: str, piece: Span, tokens: int) -> Span:
        offsets = _bare(self._vocabulary.splitter(piece.of(text)), piece.of(text)).offsets
        length = offsets[-tokens][0] if tokens < len(offsets) else 1
        limit = min(piece.start + max(length, 1), piece.end - 1)
        return stripped(text, Span(piece.start, cut_before(text, piece.start, limit)))


def _bare(splitter: Splitter, text: str) -> tokenizers.Encoding:
    return splitter.backend.encode(text, add_special_tokens=False)


def _export(checkpoint: Checkpoint, folder: Path) -> None:
    """Save the tokenizer that transformers builds. A model's own file may differ, or be missing."""
    from transformers import AutoConfig

    built = Tokenizer(checkpoint)
    if not hasattr(built.backend, "backend_tokenizer"):
        raise ClaimseekError(f"{checkpoint.name} has no fast tokenizer, which this use of it needs")
    with checkpoint.loading("a model"):
        config = AutoConfig.from_pretrained(checkpoint.folder, trust_remote_code=False)
    write_vocabulary(built.backend.backend_tokenizer, folder)
    takes_types = "token_type_ids" in built.backend.model_input_names
    facts = _Facts(padding=built.padding, window=built.window(config), takes_types=takes_types)
    write_json(folder / "facts.json", facts)
