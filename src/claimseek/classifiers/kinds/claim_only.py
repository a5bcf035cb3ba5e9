"""ContextClaim's baseline: one encoder that reads the claim alone, under an attention layer."""

from functools import partial

import torch
from torch import nn

from claimseek.classifiers.card import Card
from claimseek.classifiers.encoders import Encoded, EncoderClassifier
from claimseek.classifiers.examples import Example
from claimseek.classifiers.training.encoders import train_encoder
from claimseek.models.runtime import Runtime


class ClaimOnly(EncoderClassifier):
    """Classifies [CLS] together with a learnt weighted mean of the claim's tokens."""

    def __init__(self, card: Card, runtime: Runtime, dropout: float = 0) -> None:
        super().__init__(card, runtime)
        self.encoder = self.new_encoder()
        width = self.encoder.config.hidden_size
        self.attention = nn.Linear(width, 1, bias=False)
        self.head = nn.Sequential(nn.Dropout(dropout), nn.Linear(2 * width, len(card.labels.names)))
        self._max_tokens = min(card.max_tokens, self.tokenizer.window(self.encoder.config))
        self.to(runtime.device)

    def encode(self, example: Example) -> Encoded:
        """The claim's first `max_tokens`."""
        return self.encode_each([example.claim.text], self._max_tokens)

    def forward(self, batch: list[Encoded]) -> torch.Tensor:
        """The logits of the labels."""
        states, is_token = self.states(self.encoder, [encoded.sequences[0] for encoded in batch])
        weights = self.attention(states).masked_fill(~is_token[..., None], -torch.inf).softmax(1)
        logits: torch.Tensor = self.head(torch.cat([states[:, 0], (weights * states).sum(1)], -1))
        return logits


load = ClaimOnly.load
train = partial(train_encoder, ClaimOnly)
