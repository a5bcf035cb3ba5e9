"""The stage `prepare_detection`."""

from pathlib import Path

from claimseek.datasets.loading import load_dataset
from claimseek.datasets.settings import DetectionData
from claimseek.storage.jsonl import write_json, write_records
from stages._shell import params, run


def main(
    claims: Path = Path("artifacts/detection/claims.jsonl"),
    labels: Path = Path("artifacts/detection/labels.json"),
) -> None:
    """Read, split and limit the sentences of the detection track."""
    dataset = load_dataset(params(DetectionData))
    write_records(claims, dataset.claims)
    write_json(labels, dataset.labels)


if __name__ == "__main__":
    run(main)
