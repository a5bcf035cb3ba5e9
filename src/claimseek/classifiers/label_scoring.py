"""Label probabilities from a causal model's logits, with no text generated or parsed."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import torch

from claimseek.classifiers.causal_prompts import Tokens
from claimseek.models.runtime import Runtime


def label_probabilities(
    model: Any, prompts: Sequence[Tokens], answers: Sequence[Tokens], runtime: Runtime
) -> list[list[float]]:
    """How likely each answer is to follow each prompt, as a share of all the answers.

    An answer is scored up to the token that sets it apart from the others. That takes a single
    pass, unless several groups of answers start alike.
    """
    stems = [_stem(answer, answers) for answer in answers]
    scores = torch.zeros(len(prompts), len(answers))
    unscored = sorted(range(len(stems)), key=lambda number: -len(stems[number]))
    while unscored and prompts:
        lead = stems[unscored[0]][:-1]
        on_path = [n for n in unscored if stems[n][:-1] == lead[: len(stems[n]) - 1]]
        compute = partial(_log_probabilities, model, runtime, [stems[n] for n in on_path])
        rows = runtime.map(compute, [prompt + lead for prompt in prompts], len, "Scoring labels")
        scores[:, on_path] = torch.tensor(rows)
        unscored = [number for number in unscored if number not in on_path]
    probabilities: list[list[float]] = scores.softmax(dim=1).tolist()
    return probabilities


def _stem(answer: Tokens, answers: Sequence[Tokens]) -> Tokens:
    stems = (answer[:length] for length in range(1, len(answer) + 1))
    return next(s for s in stems if sum(other[: len(s)] == s for other in answers) == 1)


def _log_probabilities(
    model: Any, runtime: Runtime, stems: list[Tokens], batch: list[Tokens]
) -> list[list[float]]:
    """The inputs end with all but the last token of `stems[0]`, the longest."""
    inputs = runtime.padded(batch, padding=0, left=True)
    positions = (inputs["attention_mask"].cumsum(dim=1) - 1).clamp(min=0)
    output = model(**inputs, position_ids=positions, logits_to_keep=len(stems[0]), use_cache=False)
    steps = output.logits.float().log_softmax(dim=-1)
    by_stem = [steps[:, list(range(len(stem))), list(stem)].sum(dim=1) for stem in stems]
    rows: list[list[float]] = torch.stack(by_stem, dim=1).tolist()
    return rows
