"""The stage `summarize`."""

from pathlib import Path

from claimseek.context.background import Background
from claimseek.context.settings import SummarySettings
from claimseek.context.summaries import summarize
from claimseek.records import Claim
from claimseek.storage.jsonl import read_records, write_records
from stages._shell import params, run


def main(
    claims: Path = Path("artifacts/detection/claims.jsonl"),
    background: Path = Path("artifacts/detection/background.jsonl"),
    summaries: Path = Path("artifacts/detection/summaries.jsonl"),
) -> None:
    """Condense each sentence's articles into its context."""
    settings = params(SummarySettings)
    pairs = zip(read_records(claims, Claim), read_records(background, Background), strict=True)
    write_records(summaries, (summarize(claim, found, settings) for claim, found in pairs))


if __name__ == "__main__":
    run(main)
