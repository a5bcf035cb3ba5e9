"""Verdicts from the causal model that `make run` trained, beside `generate` and a parse."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch

from benchmarks.speed.race import Row, race
from claimseek.classifiers.card import Card
from claimseek.classifiers.examples import Example, with_evidence
from claimseek.classifiers.kinds import causal_lora
from claimseek.errors import ClaimseekError
from claimseek.models.runtime import Runtime
from claimseek.models.settings import RuntimeSettings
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
    """Both get the same tokens, and the very same model."""
    examples, runtime = sample_examples(TEST), Runtime(RuntimeSettings())
    verifier = causal_lora.load(RUN / "verifier", Card.read(RUN / "verifier"), runtime)
    names, longest = verifier.labels.names, max(map(len, verifier.prompts.answers.values()))

    def scored() -> list[str]:
        outcomes = verifier.score(examples)
        return [
            "" if isinstance(s, Failure) else names[np.argmax(s.probabilities)] for s in outcomes
        ]

    def generated(example: Example) -> str:
        prompt = verifier.prompts.build(example)
        if isinstance(prompt, Failure):
            return ""
        with torch.inference_mode():
            inputs = runtime.padded([prompt.ids], 0)
            (row,) = verifier.model.generate(**inputs, max_new_tokens=longest, do_sample=False)
        reply = verifier.tokenizer.backend.decode(row[len(prompt.ids) :])
        return next((name for name in names if reply.strip().startswith(name)), "no label")

    generated(examples[0])
    laps = race({"ours": scored, "peer": lambda: list(map(generated, examples))}, rounds)
    same = sum(map(str.__eq__, laps["ours"].result, laps["peer"].result))
    quality = f"{same} of {len(examples)} labels the same"
    yield Row("causal verdicts", "`generate`", laps["peer"].seconds, laps["ours"].seconds, quality)
