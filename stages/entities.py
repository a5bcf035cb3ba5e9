"""The stage `entities`."""

from pathlib import Path

from claimseek.context.entities import EntityFinder
from claimseek.context.settings import EntitySettings
from claimseek.models.runtime import Runtime
from claimseek.models.settings import RuntimeSettings
from claimseek.records import Claim
from claimseek.storage.jsonl import read_records, write_records
from stages._shell import params, run


def main(
    claims: Path = Path("artifacts/detection/claims.jsonl"),
    entities: Path = Path("artifacts/detection/entities.jsonl"),
) -> None:
    """Find each sentence's named entities."""
    finder = EntityFinder(params(EntitySettings), Runtime(params(RuntimeSettings)))
    write_records(entities, finder.find(list(read_records(claims, Claim))))


if __name__ == "__main__":
    run(main)
