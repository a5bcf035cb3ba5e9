"""The stage `verify`."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from claimseek.classifiers.card import Card
from claimseek.classifiers.examples import (
    Example,
    classify,
    held_out_blocks,
    reviewed,
    with_evidence,
)
from claimseek.classifiers.folders import load_classifier
from claimseek.models.runtime import Runtime
from claimseek.models.settings import ChatSettings, RuntimeSettings
from claimseek.records import Claim, Findings, Prediction
from claimseek.storage.jsonl import read_records, write_records
from stages._engine import map_blocks
from stages._shell import params, run


def main(
    claims: Path = Path("artifacts/verification/translated/claims.jsonl"),
    evidence: Path = Path("artifacts/verification/evidence.jsonl"),
    verifier: Path = Path("artifacts/verification/verifier"),
    predictions: Path = Path("artifacts/verification/predictions.jsonl"),
) -> None:
    """Give a verdict on each held-out claim."""
    running = params(RuntimeSettings)
    runtime, folder = Runtime(running, params(ChatSettings)), verifier.resolve()
    if Card.read(folder).kind == "chat":  # Each worker would spend a chat.token_cap of its own.
        running = running.model_copy(update={"engine": "plain"})
    examples = with_evidence(read_records(claims, Claim), read_records(evidence, Findings))

    def make_worker() -> Callable[[list[Example]], list[Prediction]]:
        return partial(classify, load_classifier(folder, runtime))

    made = map_blocks(make_worker, held_out_blocks(examples), running, runtime.device)
    write_records(predictions, reviewed(made))


if __name__ == "__main__":
    run(main)
