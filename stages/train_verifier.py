"""The stage `train_verifier`."""

from pathlib import Path

from claimseek.classifiers.examples import with_evidence
from claimseek.classifiers.folders import train_classifier
from claimseek.classifiers.settings import VerifierSettings
from claimseek.models.runtime import Runtime
from claimseek.models.settings import RuntimeSettings
from claimseek.records import Claim, Findings, LabelSet
from claimseek.storage.jsonl import read_record, read_records
from stages._curves import log_curves
from stages._shell import params, run


def main(
    claims: Path = Path("artifacts/verification/translated/claims.jsonl"),
    labels: Path = Path("artifacts/verification/labels.json"),
    evidence: Path = Path("artifacts/verification/training_evidence.jsonl"),
    verifier: Path = Path("artifacts/verification/verifier"),
    curves: Path = Path("metrics/curves/verifier"),
) -> None:
    """Train the verifier on the training split and its evidence."""
    examples = list(with_evidence(read_records(claims, Claim), read_records(evidence, Findings)))
    runtime = Runtime(params(RuntimeSettings))
    train_classifier(
        verifier, examples, read_record(labels, LabelSet), params(VerifierSettings), runtime
    )
    log_curves(verifier, curves)


if __name__ == "__main__":
    run(main)
