"""The stage `entities`."""

from pathlib import Path

from claimseek.blocks import in_blocks
from claimseek.context.entities import EntityFinder
from claimseek.context.settings import EntitySettings
from claimseek.models.runtime import Runtime
from claimseek.models.settings import RuntimeSettings
from claimseek.records import Claim
from claimseek.storage.jsonl import read_records, write_records
from stages._engine import map_blocks
from stages._shell import params, run

_CLAIMS_PER_BLOCK = 1024


def main(
    claims: Path = Path("artifacts/detection/claims.jsonl"),
    entities: Path = Path("artifacts/detection/entities.jsonl"),
) -> None:
    """Find each sentence's named entities."""
    settings, running = params(EntitySettings), params(RuntimeSettings)
    runtime, blocks = Runtime(running), in_blocks(read_records(claims, Claim), _CLAIMS_PER_BLOCK)
    found = map_blocks(
        lambda: EntityFinder(settings, runtime).find, blocks, running, runtime.device
    )
    write_records(entities, found)


if __name__ == "__main__":
    run(main)
