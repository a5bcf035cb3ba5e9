"""What the classifiers that are built on encoders have in common."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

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


class Encoded(NamedTuple):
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

    @abstractmethod
    def encode(self, example: Example) -> Encoded | Failure:
        """Tokenise an example."""

    @abstractmethod
    def forward(self, batch: list[Encoded]) -> torch.Tensor:
        """The logits of the labels."""

    def new_encoder(self) -> Any:
        """A copy of the base model, in fp32 so that it can be trained."""
        encoder = self.runtime.load(AutoModel, self.base, new_head=True, dtype=torch.float32)
        encoder.pooler = None  # Unused here, and random in some checkpoints.
        return encoder

    def states(self, encoder: Any, rows: Sequence[Sequence[int]]) -> tuple[torch.Tensor, ...]:
        """An encoder's last hidden states, and the mask of those that are not padding."""
        inputs = self.runtime.padded(rows, self.tokenizer.padding)
        return encoder(**inputs).last_hidden_state, inputs["attention_mask"].bool()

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
        """A copy of the weights that training changes."""
        return {
            name: weight.detach().to("cpu", copy=True)
            for name, weight in self.named_parameters()
            if weight.requires_grad
        }

    def set_trained_weights(self, weights: dict[str, torch.Tensor]) -> None:
        """Put back what `trained_weights` gave."""
        if set(weights) != {name for name, w in self.named_parameters() if w.requires_grad}:
            raise ClaimseekError(f"the stored weights are not those of {self.kind}: train it again")
        self.load_state_dict(weights, strict=False)

    def save(self, folder: Path) -> None:
        """Store the trained weights."""
        folder.mkdir(parents=True, exist_ok=True)
        save_file(self.trained_weights(), folder / _WEIGHTS)

    def restore(self, folder: Path) -> None:
        """Take the weights that `save` stored."""
        self.set_trained_weights(load_file(folder / _WEIGHTS))
