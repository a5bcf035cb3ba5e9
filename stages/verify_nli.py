"""The stage `verify_nli`."""

from pathlib import Path

from claimseek.classifiers.examples import predict, reviewed, with_evidence
from claimseek.classifiers.kinds.nli import NliClassifier
from claimseek.classifiers.settings import NliSettings
from claimseek.models.embedder import Embedder
from claimseek.models.runtime import Runtime
from claimseek.models.settings import EmbedderSettings, RuntimeSettings
from claimseek.records import Claim, Findings, LabelSet
from claimseek.storage.jsonl import beside_claims, read_record, read_records, write_records
from claimseek.verdicts.predictions import predict_verdicts
from claimseek.verdicts.verifiers import load_verifier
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
    all_claims, findings = read_records(claims, Claim), read_records(evidence, Findings)
    runtime, classes = Runtime(params(RuntimeSettings)), read_record(labels, LabelSet)
    if settings.method == "check":
        verifier = load_verifier(
            None, settings, Embedder(params(EmbedderSettings), runtime), runtime
        )
        pairs = beside_claims(all_claims, findings)
        made = predict_verdicts(verifier, pairs, classes, runtime.precision)
        write_records(predictions, reviewed(made))
        return
    joined = settings.method == "joined"
    nli = NliClassifier(settings.model, settings.max_tokens, classes, runtime, joined)
    write_records(predictions, predict(nli, with_evidence(all_claims, findings)))


if __name__ == "__main__":
    run(main)
