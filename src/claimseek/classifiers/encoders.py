"""The base class of the classifiers that fine-tune an encoder."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import torch
from safetensors.torch import load_file, save_file
from torch import nn
from transformers import AutoModel

from claimseek.classifiers.card import Card
from claimseek.classifiers.examples import Example, Scores, score_usable
from claimseek.errors import ClaimseekError
from claimseek.models.runtime import Runtime
from claimseek.models.tokenizer import Tokenizer
from claimseek.records import Failure

_WEIGHTS = "weights.safetensors"
_LEAST_SHARE_OF_LONGEST = 0.6


@dataclass(frozen=True)
class Encoded:
    """An example as the token sequences that a network reads."""

    sequences: tuple[tuple[int, ...], ...]
    trimmed_tokens: int

    @property
    def tokens(self) -> int:
        """The size of all sequences."""
        return sum(map(len, self.sequences))


class EncoderClassifier(nn.Module, ABC):
    """A network of which only the trained weights are stored. The rest is the base model's."""

    def __init__(self, card: Card, runtime: Runtime) -> None:
        super().__init__()
        self.kind: str = card.kind
        self.precision: str | None = runtime.precision
        self.labels = card.labels
        self.runtime = runtime
        self.base = card.base()
        self.tokenizer = Tokenizer(self.base)
        self._encoders_dropouts: list[nn.Dropout] = []

    @classmethod
    def load(cls, folder: Path, card: Card, runtime: Runtime) -> Self:
        """The network with the folder's weights."""
        network = cls(card, runtime)
        network.restore(folder)
        return network

    @abstractmethod
    def encode(self, example: Example) -> Encoded | Failure:
        """Tokenise an example."""

    @abstractmethod
    def forward(self, batch: list[Encoded]) -> torch.Tensor:
        """The logits of the labels."""

    def new_encoder(self) -> Any:
        """A copy of the base model without a head."""
        encoder = self.load_base(AutoModel, new_head=True)
        encoder.pooler = None  # Unused here, and random in some checkpoints.
        # Word embeddings are most of a multilingual encoder, and few would ever see a gradient.
        encoder.get_input_embeddings().requires_grad_(False)
        return encoder

    def load_base(self, auto_class: Any, **options: Any) -> Any:
        """The base model, in fp32 so that it can be trained."""
        model = self.runtime.load(auto_class, self.base, dtype=torch.float32, **options)
        self._encoders_dropouts += [m for m in model.modules() if isinstance(m, nn.Dropout)]
        return model

    def set_base_dropout(self, share: float) -> None:
        """Replace the dropout that the base model was configured with."""
        for layer in self._encoders_dropouts:
            layer.p = share

    def encode_each(self, texts: list[str], max_tokens: int) -> Encoded:
        """Tokenise each text apart, up to `max_tokens`. An empty one keeps its special tokens."""
        ids = self.tokenizer(texts, truncation=True, max_length=max_tokens)["input_ids"]
        trimmed = sum(self.tokenizer.counts(texts)) - sum(map(len, ids))
        return Encoded(tuple(map(tuple, ids)), trimmed)

    def states(self, encoder: Any, rows: Sequence[Sequence[int]]) -> tuple[torch.Tensor, ...]:
        """An encoder's last hidden states, and the mask of those that are not padding."""
        is_token = self.runtime.padded(rows, self.tokenizer.padding)["attention_mask"].bool()
        groups = _group_by_length(rows)
        parts = []
        for group in groups:
            inputs = self.runtime.padded([rows[at] for at in group], self.tokenizer.padding)
            part = encoder(**inputs).last_hidden_state
            parts.append(nn.functional.pad(part, (0, 0, 0, is_token.shape[1] - part.shape[1])))
        order = torch.tensor([at for group in groups for at in group], device=is_token.device)
        return torch.cat(parts)[order.argsort()], is_token

    def score(self, examples: Sequence[Example]) -> list[Scores | Failure]:
        """Run the network."""
        return score_usable([self.encode(example) for example in examples], self.score_encoded)

    def score_encoded(self, inputs: list[Encoded]) -> list[Scores]:
        """Run the network on tokenised examples."""

        def compute(batch: list[Encoded]) -> list[Scores]:
            with self.runtime.autocast():
                rows = self(batch).float().softmax(dim=-1).tolist()
            return [Scores(row, e.trimmed_tokens) for row, e in zip(rows, batch, strict=True)]

        self.eval()
        return self.runtime.map(compute, inputs, lambda each: each.tokens, "Classifying")

    def trained_weights(self) -> dict[str, torch.Tensor]:
        """The weights that training changes."""
        return {name: weight for name, weight in self.named_parameters() if weight.requires_grad}

    def save(self, folder: Path, file: str = _WEIGHTS) -> None:
        """Store the trained weights."""
        folder.mkdir(parents=True, exist_ok=True)
        save_file(self.trained_weights(), folder / file)

    def export(self, folder: Path) -> None:
        """Store the finished classifier, as `load` takes it."""
        self.save(folder)

    def restore(self, folder: Path, file: str = _WEIGHTS) -> None:
        """Load the weights that `save` stored."""
        weights = load_file(folder / file)
        if weights.keys() != self.trained_weights().keys():
            raise ClaimseekError(f"the stored weights are not those of {self.kind}: train it again")
        self.load_state_dict(weights, strict=False)


def _group_by_length(rows: Sequence[Sequence[int]]) -> list[list[int]]:
    """Groups of positions. Many contexts are empty, and padding them would double the work."""
    groups: list[list[int]] = []
    for at in sorted(range(len(rows)), key=lambda at: -len(rows[at])):
        if not groups or len(rows[at]) < _LEAST_SHARE_OF_LONGEST * len(rows[groups[-1][0]]):
            groups.append([])
        groups[-1].append(at)
    return groups
