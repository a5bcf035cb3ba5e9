"""The stage `verify`."""

from pathlib import Path

from claimseek.classifiers.examples import join_texts, predict
from claimseek.classifiers.folders import load_classifier
from claimseek.models.runtime import Runtime
from claimseek.models.settings import ChatSettings, RuntimeSettings
from claimseek.records import Claim, Findings
from claimseek.storage.jsonl import read_records, write_records
from stages._shell import params, run


def main(
    claims: Path = Path("artifacts/verification/translated/claims.jsonl"),
    evidence: Path = Path("artifacts/verification/evidence.jsonl"),
    verifier: Path = Path("artifacts/verification/verifier"),
    predictions: Path = Path("artifacts/verification/predictions.jsonl"),
) -> None:
    """Give a verdict on each held-out claim."""
    texts = {found.claim_id: found.texts for found in read_records(evidence, Findings)}
    examples = join_texts(read_records(claims, Claim), texts)
    classifier = load_classifier(verifier, Runtime(params(RuntimeSettings), params(ChatSettings)))
    write_records(predictions, predict(classifier, examples))


if __name__ == "__main__":
    run(main)
