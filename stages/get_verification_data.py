"""The stage `get_verification_data`."""

from pathlib import Path

from claimseek.datasets.download import Catalogue
from claimseek.datasets.settings import VerificationData
from claimseek.storage.atomic import write_text
from claimseek.storage.jsonl import read_record
from stages._data import provide
from stages._shell import params, run


def main(
    sources: Path = Path("data/sources.json"),
    found: Path = Path("artifacts/verification/data_found.txt"),
) -> None:
    """See that the claims are there."""
    data = params(VerificationData)
    provide("verification.path", data.path, data.reader, read_record(sources, Catalogue))
    write_text(found, "The data is there.\n")


if __name__ == "__main__":
    run(main)
