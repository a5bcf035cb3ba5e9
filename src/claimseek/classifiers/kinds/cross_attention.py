"""ContextClaim's detector: the claim's [CLS] attends to the tokens of its context."""

from functools import partial

import torch
from torch import nn

from claimseek.classifiers.card import Card
from claimseek.classifiers.encoders import Encoded, EncoderClassifier
from claimseek.classifiers.examples import Example
from claimseek.classifiers.training.encoders import train_encoder
from claimseek.models.runtime import Runtime

_HEADS = 8


class CrossAttention(EncoderClassifier):
    """Two copies of one encoder, eight heads of cross-attention, a fusion layer and a head."""

    def __init__(self, card: Card, runtime: Runtime, dropout: float = 0) -> None:
        super().__init__(card, runtime)
        self.claim_encoder = self.new_encoder()
        self.context_encoder = self.new_encoder()
        self.context_encoder.set_input_embeddings(self.claim_encoder.get_input_embeddings())
        width = self.claim_encoder.config.hidden_size
        self.attention = nn.MultiheadAttention(width, _HEADS, dropout, batch_first=True)
        self.fusion = nn.Sequential(nn.Linear(2 * width, width), nn.ReLU(), nn.Dropout(dropout))
        self.head = nn.Linear(width, len(card.labels.names))
        self._max_tokens = min(card.max_tokens, self.tokenizer.window(self.claim_encoder.config))
        self.to(runtime.device)

    def encode(self, example: Example) -> Encoded:
        """Claim and context have `max_tokens` each. An empty context keeps its special tokens."""
        return self.encode_each([example.claim.text, example.text], self._max_tokens)

    def forward(self, batch: list[Encoded]) -> torch.Tensor:
        """The logits of the labels."""
        claims, contexts = zip(*(encoded.sequences for encoded in batch), strict=True)
        claim = self.states(self.claim_encoder, claims)[0][:, :1]
        context, is_token = self.states(self.context_encoder, contexts)
        attended, _ = self.attention(claim, context, context, ~is_token, need_weights=False)
        logits: torch.Tensor = self.head(self.fusion(torch.cat([claim, attended], dim=-1)))
        return logits[:, 0]


load = CrossAttention.load
train = partial(train_encoder, CrossAttention)
