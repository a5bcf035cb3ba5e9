"""The stage `entities`."""

from pathlib import Path

from claimseek.context.entities import find_entities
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
    all_claims, runtime = list(read_records(claims, Claim)), Runtime(params(RuntimeSettings))
    write_records(entities, find_entities(all_claims, params(EntitySettings), runtime))


if __name__ == "__main__":
    run(main)
