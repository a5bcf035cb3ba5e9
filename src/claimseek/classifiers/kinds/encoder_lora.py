"""An encoder tuned with LoRA, which reads the claim and its text as a pair."""

from functools import partial
from pathlib import Path

import torch
from torch import nn

from claimseek.classifiers.adapters import add_adapter, save_adapter
from claimseek.classifiers.card import Card
from claimseek.classifiers.encoders import Encoded, EncoderClassifier
from claimseek.classifiers.examples import Example
from claimseek.classifiers.training.encoders import train_encoder
from claimseek.models.runtime import Runtime
from claimseek.records import Failure


class EncoderLora(EncoderClassifier):
    """Averages the claim's tokens and the text's apart, so that a long text does not drown it."""

    def __init__(self, card: Card, runtime: Runtime, dropout: float | None = None) -> None:
        super().__init__(card, runtime)
        self._card = card
        encoder = self.new_encoder()
        self._max_tokens = min(card.max_tokens, self.tokenizer.window(encoder.config))
        self.encoder = add_adapter(encoder, card, dropout)
        self.head = nn.Linear(2 * encoder.config.hidden_size, len(card.labels.names))
        self.to(runtime.device)

    def encode(self, example: Example) -> Encoded | Failure:
        """The claim's tokens, and the text's as far as they fit."""
        claim = self.tokenizer(example.claim.text)["input_ids"]
        room = self._max_tokens - len(claim) - 1
        if room < 0:
            return Failure(reason=f"the claim leaves no room in {self._max_tokens} tokens")
        text = self.tokenizer.ids(example.text)
        return Encoded((tuple(claim), (*text[:room], claim[-1])), max(0, len(text) - room))

    def forward(self, batch: list[Encoded]) -> torch.Tensor:
        """The logits of the labels."""
        states, is_token = self.states(self.encoder, [sum(each.sequences, ()) for each in batch])
        lengths = torch.tensor([len(each.sequences[0]) for each in batch], device=states.device)
        is_claim = torch.arange(states.shape[1], device=states.device) < lengths[:, None]
        masks = torch.stack([is_claim, is_token & ~is_claim], dim=1).to(states.dtype)
        means = masks @ states / masks.sum(dim=2, keepdim=True)
        logits: torch.Tensor = self.head(means.flatten(start_dim=1))
        return logits

    def export(self, folder: Path) -> None:
        """Store the adapter for peft as well."""
        self.save(folder)
        save_adapter(self.encoder, self._card, folder)


load = EncoderLora.load
train = partial(train_encoder, EncoderLora)
