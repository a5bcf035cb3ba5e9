"""The stage `export_verifier`."""

import json
from pathlib import Path

from claimseek.classifiers.settings import VerifierSettings
from claimseek.datasets.settings import VerificationData
from claimseek.records import Claim
from claimseek.report.model_card import model_card
from claimseek.report.summary import results_table
from claimseek.storage.atomic import write_text
from claimseek.storage.jsonl import read_records
from stages._export import copy_model
from stages._shell import params, run


def main(
    claims: Path = Path("artifacts/verification/claims.jsonl"),
    verifier: Path = Path("artifacts/verification/verifier"),
    metrics: Path = Path("metrics/details/verification.json"),
    exported: Path = Path("artifacts/models/verifier"),
) -> None:
    """Put the verifier and its model card into one folder."""
    origin, data = copy_model(verifier, exported), params(VerificationData)
    settings = params(VerifierSettings)
    scores = results_table({"verification": json.loads(metrics.read_bytes())})
    all_claims = list(read_records(claims, Claim))
    write_text(
        exported / "README.md", model_card(verifier, origin, data, all_claims, settings, scores)
    )


if __name__ == "__main__":
    run(main)
