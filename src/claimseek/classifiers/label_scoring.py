"""Label probabilities from a causal model's logits, with no text generated or parsed."""

from collections.abc import Sequence
from copy import deepcopy
from functools import partial
from itertools import takewhile
from typing import Any, NamedTuple

import torch
from transformers import DynamicCache
from transformers.cache_utils import DynamicLayer, DynamicSlidingWindowLayer

from claimseek.classifiers.causal_prompts import Tokens
from claimseek.models.runtime import Runtime


class _Opening(NamedTuple):
    """The tokens with which all prompts start, as the model's keys and values."""

    length: int = 0
    states: Any = None


def label_probabilities(
    model: Any, prompts: Sequence[Tokens], answers: Sequence[Tokens], runtime: Runtime
) -> list[list[float]]:
    """How likely each answer is to follow each prompt, as a share of all the answers.

    An answer is scored up to the token that sets it apart from the others. That takes a single
    pass, unless several groups of answers start alike.
    """
    if not prompts:
        return []
    stems = [_stem(answer, answers) for answer in answers]
    opening = _read_opening(model, prompts, max(map(len, stems)), runtime)
    scores = torch.zeros(len(prompts), len(answers))
    unscored = sorted(range(len(stems)), key=lambda number: -len(stems[number]))
    while unscored:
        lead = stems[unscored[0]][:-1]
        on_path = [n for n in unscored if stems[n][:-1] == lead[: len(stems[n]) - 1]]
        compute = partial(_log_probabilities, model, runtime, opening, [stems[n] for n in on_path])
        inputs = [prompt[opening.length :] + lead for prompt in prompts]
        scores[:, on_path] = torch.tensor(runtime.map(compute, inputs, len, "Scoring labels"))
        unscored = [number for number in unscored if number not in on_path]
    probabilities: list[list[float]] = scores.softmax(dim=1).tolist()
    return probabilities


def _stem(answer: Tokens, answers: Sequence[Tokens]) -> Tokens:
    stems = (answer[:length] for length in range(1, len(answer) + 1))
    return next(s for s in stems if sum(other[: len(s)] == s for other in answers) == 1)


def _read_opening(
    model: Any, prompts: Sequence[Tokens], answer_tokens: int, runtime: Runtime
) -> _Opening:
    """Read the instruction once for all prompts, each of which keeps its last token."""
    columns = zip(*(prompt[:-1] for prompt in prompts), strict=False)
    shared = [column[0] for column in takewhile(lambda c: len(set(c)) == 1, columns)]
    states = DynamicCache(config=model.config)
    longest = max(map(len, prompts)) + answer_tokens
    if len(prompts) < 2 or not shared or not all(_skips_padding(s, longest) for s in states.layers):
        return _Opening()
    with torch.inference_mode(), runtime.on_its_threads():
        model(**runtime.padded([shared], 0), cache=states, use_cache=True, logits_to_keep=1)
    return _Opening(len(shared), states)


def _skips_padding(layer: Any, tokens: int) -> bool:
    """Padding will follow the opening, where a recurrent layer or a window would count it."""
    if type(layer) is DynamicSlidingWindowLayer:
        return bool(tokens <= layer.sliding_window)
    return type(layer) is DynamicLayer


def _log_probabilities(
    model: Any, runtime: Runtime, opening: _Opening, stems: list[Tokens], batch: list[Tokens]
) -> list[list[float]]:
    """The inputs end with all but the last token of `stems[0]`, the longest."""
    inputs = runtime.padded(batch, padding=0, left=True)
    mask = torch.nn.functional.pad(inputs["attention_mask"], (opening.length, 0), value=1)
    states = deepcopy(opening.states)
    if opening.length:
        states.batch_repeat_interleave(len(batch))
    output = model(
        input_ids=inputs["input_ids"],
        attention_mask=mask,
        position_ids=(mask.cumsum(dim=1) - 1).clamp(min=0)[:, opening.length :],
        cache=states,
        use_cache=bool(opening.length),
        logits_to_keep=len(stems[0]),
    )
    steps = output.logits.float().log_softmax(dim=-1)
    by_stem = [steps[:, list(range(len(stem))), list(stem)].sum(dim=1) for stem in stems]
    rows: list[list[float]] = torch.stack(by_stem, dim=1).tolist()
    return rows
