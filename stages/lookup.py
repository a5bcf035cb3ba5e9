"""The stage `lookup`."""

from pathlib import Path

from claimseek.context.background import Mentions
from claimseek.context.leads import LeadsFile
from claimseek.context.ranking import look_up
from claimseek.context.settings import LookupSettings
from claimseek.models.embedder import Embedder
from claimseek.models.runtime import Runtime
from claimseek.models.settings import EmbedderSettings, RuntimeSettings
from claimseek.records import Claim
from claimseek.storage.jsonl import read_records, write_records
from stages._shell import params, run


def main(
    claims: Path = Path("artifacts/detection/claims.jsonl"),
    entities: Path = Path("artifacts/detection/entities.jsonl"),
    background: Path = Path("artifacts/detection/background.jsonl"),
) -> None:
    """Link each entity to an encyclopedia article."""
    settings = params(LookupSettings)
    embedder = Embedder(EmbedderSettings(model=settings.embedder), Runtime(params(RuntimeSettings)))
    found = look_up(
        list(read_records(claims, Claim)),
        list(read_records(entities, Mentions)),
        LeadsFile(settings.leads),
        embedder,
        settings,
    )
    write_records(background, found)


if __name__ == "__main__":
    run(main)
