"""Verdicts from a small causal model with LoRA, beside `generate` and a parse."""

from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import torch
from transformers import AutoModelForCausalLM

from benchmarks.speed.race import Row, race
from claimseek.classifiers.adapters import load_adapter
from claimseek.classifiers.card import Card
from claimseek.classifiers.examples import Example
from claimseek.classifiers.kinds import causal_lora
from claimseek.classifiers.prompt import read_prompt
from claimseek.classifiers.settings import VerifierSettings
from claimseek.classifiers.training.run import Training
from claimseek.datasets.settings import VERDICTS
from claimseek.errors import ClaimseekError
from claimseek.evidence.candidates import Candidates
from claimseek.models.runtime import Runtime
from claimseek.models.settings import Precision, RuntimeSettings
from claimseek.records import TEST, TRAIN, Claim, Failure
from claimseek.storage.jsonl import beside_claims, read_records
from claimseek.storage.keyed import pages_by_id
from scripts.presets import read_preset

_RUN = Path("artifacts/verification")
_TRAINING_CLAIMS, _TEST_CLAIMS = 30, 24


def sample_examples(split: str) -> list[Example]:
    """The claims of the pipeline's last run, with their top chunks, which fill the prompt."""
    if not (_RUN / "candidates.jsonl").is_file():
        raise ClaimseekError("this benchmark works on what `make run` leaves")
    pages = pages_by_id(_RUN / "translated/pages.jsonl")
    claims = read_records(_RUN / "translated/claims.jsonl", Claim)
    return [
        Example(claim, tuple(h.chunk.span.of(pages[h.chunk.page_id].text) for h in found.hits[:5]))
        for claim, found in beside_claims(
            claims, read_records(_RUN / "candidates.jsonl", Candidates)
        )
        if claim.split == split
    ]


def causal_training(claims: int, **changes: Any) -> Training:
    """The training of the preset `sample-causal`, on its first claims."""
    (preset,) = read_preset("sample-causal").runs("")
    settings = VerifierSettings.parse(preset.params()["verifier"] | changes)
    card = Card(
        kind=settings.kind,
        model=settings.model,
        labels=VERDICTS,
        prompt=read_prompt(settings.prompt),
        max_tokens=settings.max_tokens,
    )
    return Training(card, sample_examples(TRAIN)[:claims], settings, Runtime(RuntimeSettings()))


def measure(rounds: int) -> Iterator[Row]:
    """The peer takes one claim at a time: in fp32, and also in bf16 if we use that."""
    training = causal_training(_TRAINING_CLAIMS)
    with TemporaryDirectory() as folder, training.keeping_checkpoints():
        causal_lora.train(Path(folder), training)
        yield from _measure(Path(folder), training.card, training.runtime, rounds)


def _measure(folder: Path, card: Card, runtime: Runtime, rounds: int) -> Iterator[Row]:
    examples = sample_examples(TEST)[:_TEST_CLAIMS]
    verifier = causal_lora.load(folder, card, runtime)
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
        model = load_adapter(plain.load(AutoModelForCausalLM, card.base()), folder)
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
