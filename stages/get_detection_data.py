"""The stage `get_detection_data`."""

from pathlib import Path

from claimseek.context.settings import LookupSettings
from claimseek.datasets.download import Catalogue
from claimseek.datasets.settings import DetectionData
from claimseek.storage.atomic import write_text
from claimseek.storage.jsonl import read_record
from stages._data import LEADS, provide
from stages._shell import params, run


def main(
    sources: Path = Path("data/sources.json"),
    found: Path = Path("artifacts/detection/data_found.txt"),
) -> None:
    """See that the sentences and the encyclopedia's leads are there."""
    data, catalogue = params(DetectionData), read_record(sources, Catalogue)
    provide("detection.path", data.path, data.reader, catalogue)
    for further in data.training_sets.values():
        provide("detection.more_training", further.path, further.reader, catalogue)
    provide("lookup.leads", params(LookupSettings).leads, LEADS, catalogue)
    write_text(found, "The data is there.\n")


if __name__ == "__main__":
    run(main)
