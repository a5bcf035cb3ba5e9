"""Verdicts from the causal model that `make run` trained, beside `generate` and a parse."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import torch
from transformers import AutoModelForCausalLM

from benchmarks.speed.race import Row, race
from claimseek.classifiers.adapters import load_adapter
from claimseek.classifiers.card import Card
from claimseek.classifiers.examples import Example, with_evidence
from claimseek.classifiers.kinds import causal_lora
from claimseek.errors import ClaimseekError
from claimseek.models.runtime import Runtime
from claimseek.models.settings import Precision, RuntimeSettings
from claimseek.records import TEST, Claim, Failure, Findings
from claimseek.storage.jsonl import read_records

RUN = Path("artifacts/verification")


def sample_examples(split: str) -> list[Example]:
    """The claims of the pipeline's last run, with their evidence."""
    if not (RUN / "verifier").is_dir():
        raise ClaimseekError("this benchmark works on what `make run` leaves")
    claims = read_records(RUN / "translated/claims.jsonl", Claim)
    examples = with_evidence(claims, read_records(RUN / "evidence.jsonl", Findings))
    return [example for example in examples if example.claim.split == split]


def measure(rounds: int) -> Iterator[Row]:
    """The peer takes one claim at a time: in fp32, and also in bf16 if we use that."""
    examples, runtime = sample_examples(TEST), Runtime(RuntimeSettings())
    card = Card.read(RUN / "verifier")
    verifier = causal_lora.load(RUN / "verifier", card, runtime)
    names, longest = verifier.labels.names, max(map(len, verifier.prompts.answers.values()))

    def scored() -> list[str]:
        outcomes = verifier.score(examples)
        return [
            "" if isinstance(s, Failure) else names[np.argmax(s.probabilities)] for s in outcomes
        ]

    def generated(model: Any, example: Example) -> str:
        prompt = verifier.prompts.build(example)
        if isinstance(prompt, Failure):
            return ""
        with torch.inference_mode():
            inputs = runtime.padded([prompt.ids], 0)
            (row,) = model.generate(**inputs, max_new_tokens=longest, do_sample=False)
        reply = verifier.tokenizer.backend.decode(row[len(prompt.ids) :])
        return next((name for name in names if reply.strip().startswith(name)), "no label")

    def peer(precision: Precision) -> Callable[[], list[str]]:
        plain = Runtime(RuntimeSettings(precision=precision))
        model = load_adapter(plain.load(AutoModelForCausalLM, card.base()), RUN / "verifier")
        generated(model, examples[0])
        return lambda: [generated(model, example) for example in examples]

    verifier.score(examples[:2])
    precisions: list[Precision] = ["fp32", runtime.precision]
    peers = {str(each): peer(each) for each in dict.fromkeys(precisions)}
    laps = race({"ours": scored, **peers}, rounds)
    same = {
        name: sum(map(str.__eq__, lap.result, laps["fp32"].result)) for name, lap in laps.items()
    }
    for name in peers:
        quality = f"fp32's label for {same['ours']} of {len(examples)}, against {same[name]}"
        seconds = laps[name].seconds, laps["ours"].seconds
        yield Row("causal verdicts", f"`generate` in {name}", *seconds, quality)
