"""The stage `lookup`."""

from pathlib import Path

from claimseek.context.background import Background, Mentions
from claimseek.context.leads import LeadsFile
from claimseek.context.ranking import look_up
from claimseek.context.settings import LookupSettings
from claimseek.models.settings import EmbedderSettings, RuntimeSettings
from claimseek.records import Claim
from claimseek.storage.jsonl import read_records, write_records
from claimseek.web.settings import WikipediaSettings
from claimseek.web.wikipedia import Wikipedia
from stages._shell import params, run


def main(
    claims: Path = Path("artifacts/detection/claims.jsonl"),
    entities: Path = Path("artifacts/detection/entities.jsonl"),
    background: Path = Path("artifacts/detection/background.jsonl"),
) -> None:
    """Link each entity to an encyclopedia article. Without entities, no model is loaded."""
    settings, mentions = params(LookupSettings), list(read_records(entities, Mentions))
    if not any(own.entities for own in mentions):
        write_records(background, (Background(claim_id=own.claim_id, links=()) for own in mentions))
        return
    from claimseek.models.embedder import Embedder
    from claimseek.models.runtime import Runtime

    is_live = settings.source == "wikipedia"
    source = Wikipedia(params(WikipediaSettings)) if is_live else LeadsFile(settings.leads)
    embedder = Embedder(EmbedderSettings(model=settings.embedder), Runtime(params(RuntimeSettings)))
    found = look_up(list(read_records(claims, Claim)), mentions, source, embedder, settings)
    write_records(background, found)


if __name__ == "__main__":
    run(main)
