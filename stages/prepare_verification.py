"""The stage `prepare_verification`."""

from pathlib import Path

from claimseek.datasets.loading import load_dataset
from claimseek.datasets.settings import VerificationData
from claimseek.storage.jsonl import write_json, write_records
from stages._shell import params, run


def main(
    claims: Path = Path("artifacts/verification/claims.jsonl"),
    labels: Path = Path("artifacts/verification/labels.json"),
) -> None:
    """Read, split and limit the claims of the verification track."""
    dataset = load_dataset(params(VerificationData))
    write_records(claims, dataset.claims)
    write_json(labels, dataset.labels)


if __name__ == "__main__":
    run(main)
