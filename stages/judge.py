"""The stage `judge`."""

from pathlib import Path

from claimseek.classifiers.examples import with_evidence
from claimseek.classifiers.settings import JudgeSettings
from claimseek.models.settings import ChatSettings, RuntimeSettings
from claimseek.records import Claim, Findings, Judgements
from claimseek.storage.jsonl import read_records, write_json
from stages._shell import params, run


def main(
    claims: Path = Path("artifacts/verification/translated/claims.jsonl"),
    evidence: Path = Path("artifacts/verification/evidence.jsonl"),
    judgements: Path = Path("artifacts/verification/judgements.json"),
) -> None:
    """Have a model rate the evidence's completeness, if one is named."""
    settings = params(JudgeSettings)
    if settings.model is None:
        write_json(judgements, Judgements())
        return
    from claimseek.classifiers.judge import judge
    from claimseek.models.runtime import Runtime

    examples = with_evidence(read_records(claims, Claim), read_records(evidence, Findings))
    runtime = Runtime(params(RuntimeSettings), params(ChatSettings))
    write_json(judgements, Judgements(predictions=tuple(judge(examples, settings, runtime))))


if __name__ == "__main__":
    run(main)
