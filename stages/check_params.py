"""The stage `check_params`, on which both tracks wait."""

from collections.abc import Mapping
from pathlib import Path

from claimseek.classifiers.settings import DetectorSettings, NliSettings, VerifierSettings
from claimseek.context.settings import EntitySettings, LookupSettings, SummarySettings
from claimseek.datasets.settings import DetectionData, VerificationData
from claimseek.documents.settings import ExtractSettings
from claimseek.errors import ClaimseekError
from claimseek.evidence.settings import (
    IndexSettings,
    RetrieveSettings,
    SeekSettings,
    SelectSettings,
)
from claimseek.models.settings import EmbedderSettings, RuntimeSettings
from claimseek.settings import Settings, unknown_parameter
from claimseek.storage.atomic import write_text
from claimseek.web.settings import CrawlSettings
from stages._shell import PARAMS, read_yaml, run

SECTIONS: tuple[type[Settings], ...] = (
    RuntimeSettings,
    DetectionData,
    EntitySettings,
    LookupSettings,
    SummarySettings,
    DetectorSettings,
    VerificationData,
    CrawlSettings,
    ExtractSettings,
    EmbedderSettings,
    SeekSettings,
    IndexSettings,
    RetrieveSettings,
    SelectSettings,
    VerifierSettings,
    NliSettings,
)


def check(values: Mapping[str, object]) -> None:
    """Raise one error that names every bad parameter."""
    known = [kind.section for kind in SECTIONS]
    faults = [unknown_parameter(str(name), known) for name in values if name not in known]
    for kind in SECTIONS:
        try:
            kind.parse(values.get(kind.section, {}))
        except ClaimseekError as error:
            faults.append(str(error))
    if faults:
        raise ClaimseekError("; ".join(faults))


def main(checked: Path = Path("artifacts/params_checked.txt")) -> None:
    """Check all parameters. The output never changes, so that this reruns no other stage."""
    check(read_yaml(PARAMS))
    write_text(checked, "The parameters are valid.\n")


if __name__ == "__main__":
    run(main)
