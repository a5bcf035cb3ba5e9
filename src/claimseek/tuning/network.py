"""`verdicts.head` in torch, so that it can learn."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from claimseek.storage.vectors import Vectors
from claimseek.verdicts.head import Head

_VERDICTS = 3
_DROPPED_STATES = 0.3
# Each map's inputs are scaled, so that one learning rate suits the wide ones and the narrow ones.
_POOLED_GAIN, _SUMMARY_GAIN, _LINE_GAIN = 3, 0.02, 0.2


class Batch(NamedTuple):
    """Several pairs' features. Their tokens, and their lines, follow one another."""

    logits: Tensor
    summary: Tensor
    tokens: Tensor
    lengths: list[int]
    """How many of the tokens are each pair's."""
    lines: Tensor


class Network(nn.Module):
    """It starts from the NLI model's own answer. `sample` has states, to standardise the others."""

    def __init__(self, sample: Tensor, width: int) -> None:
        super().__init__()
        self._mean, self._spread = sample.mean(0), sample.std(0) + 1e-3
        self.hidden, self.tokens = nn.Linear(sample.shape[1], width), nn.Linear(width, _VERDICTS)
        self.pooled = nn.Linear(2 * _VERDICTS - 1 + width, _VERDICTS)
        self.summary = nn.Linear(sample.shape[1], _VERDICTS)
        self.lines = nn.Linear(sample.shape[1], 1)
        for layer in (self.pooled, self.summary, self.lines):
            nn.init.zeros_(layer.weight)
        with torch.no_grad():
            self.pooled.weight[:, :_VERDICTS] = torch.eye(_VERDICTS) * 0.3 / _POOLED_GAIN
            self.pooled.weight[1:, _VERDICTS:][:, :2] = torch.eye(2) * 0.3 / _POOLED_GAIN

    def forward(self, batch: Batch) -> tuple[Tensor, Tensor, Tensor]:
        """The logits of the statements, of the tokens and of the lines."""
        hidden = self.hidden(self._standard(batch.tokens)).relu()
        tokens = self.tokens(hidden)
        doubts = (tokens[:, 1:] - tokens[:, :1]).split(batch.lengths)  # type: ignore[no-untyped-call]
        worst = torch.stack([own.logsumexp(0) for own in doubts])
        means = torch.stack([own.mean(0) for own in hidden.split(batch.lengths)])
        statements = _POOLED_GAIN * self.pooled(torch.cat([batch.logits, worst, means], 1))
        statements = statements + _SUMMARY_GAIN * self.summary(self._standard(batch.summary))
        return statements, tokens, _LINE_GAIN * self.lines(self._standard(batch.lines))[:, 0]

    @torch.no_grad()
    def as_head(self) -> Head:
        """The same function, with the standardising and the gains folded into its weights."""

        def affine(layer: nn.Linear, gain: float = 1, *, of_states: bool = False) -> Vectors:
            weight, bias = layer.weight, layer.bias
            if of_states:
                weight = weight / self._spread
                bias = bias - weight @ self._mean
            return (gain * torch.vstack([weight.T, bias])).numpy()

        return Head(
            hidden=affine(self.hidden, of_states=True),
            tokens=affine(self.tokens),
            pooled=affine(self.pooled, _POOLED_GAIN),
            summary=affine(self.summary, _SUMMARY_GAIN, of_states=True),
            lines=affine(self.lines, _LINE_GAIN, of_states=True),
        )

    def _standard(self, states: Tensor) -> Tensor:
        standard = (states - self._mean) / self._spread
        if not self.training:
            return standard
        kept = torch.rand(states.shape[1]) > _DROPPED_STATES  # One draw serves the whole batch.
        return standard * (kept / (1 - _DROPPED_STATES))
