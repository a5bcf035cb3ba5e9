"""The stage `summarize`."""

from pathlib import Path

from claimseek.context.background import Background
from claimseek.context.settings import SummarySettings
from claimseek.context.summaries import plain_contexts
from claimseek.models.settings import ChatSettings, RuntimeSettings
from claimseek.records import Claim
from claimseek.storage.jsonl import read_records, write_records
from stages._shell import params, run


def main(
    claims: Path = Path("artifacts/detection/claims.jsonl"),
    background: Path = Path("artifacts/detection/background.jsonl"),
    summaries: Path = Path("artifacts/detection/summaries.jsonl"),
) -> None:
    """Give each sentence its context."""
    settings = params(SummarySettings)
    inputs = list(read_records(claims, Claim)), list(read_records(background, Background))
    if not settings.is_generated:
        write_records(summaries, plain_contexts(*inputs, settings))
        return
    from claimseek.context.written import write_summaries
    from claimseek.models.runtime import Runtime

    runtime = Runtime(params(RuntimeSettings), params(ChatSettings))
    write_records(summaries, write_summaries(*inputs, settings, runtime))


if __name__ == "__main__":
    run(main)
