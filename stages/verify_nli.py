"""The stage `verify_nli`."""

from pathlib import Path

from claimseek.classifiers.examples import join_texts, predict
from claimseek.classifiers.kinds.nli import NliClassifier
from claimseek.classifiers.settings import NliSettings
from claimseek.models.runtime import Runtime
from claimseek.models.settings import RuntimeSettings
from claimseek.records import Claim, Findings, LabelSet
from claimseek.storage.jsonl import read_record, read_records, write_records
from stages._shell import params, run


def main(
    claims: Path = Path("artifacts/verification/translated/claims.jsonl"),
    labels: Path = Path("artifacts/verification/labels.json"),
    evidence: Path = Path("artifacts/verification/evidence.jsonl"),
    predictions: Path = Path("artifacts/verification/nli_predictions.jsonl"),
) -> None:
    """Give verdicts with the untrained NLI model, or none if it is switched off."""
    settings = params(NliSettings)
    if settings.model is None:
        write_records(predictions, [])
        return
    texts = {found.claim_id: found.texts for found in read_records(evidence, Findings)}
    examples = join_texts(read_records(claims, Claim), texts)
    runtime = Runtime(params(RuntimeSettings))
    nli = NliClassifier(settings.model, settings.max_tokens, read_record(labels, LabelSet), runtime)
    write_records(predictions, predict(nli, examples))


if __name__ == "__main__":
    run(main)
