"""The stage `check_params`, on which both tracks wait."""

from collections.abc import Mapping
from pathlib import Path

from claimseek.classifiers.settings import (
    ENCODER_KINDS,
    DetectorSettings,
    DetectSettings,
    JudgeSettings,
    NliSettings,
    TuneSettings,
    VerifierSettings,
)
from claimseek.config.settings import Settings, unknown_parameter
from claimseek.context.settings import EntitySettings, LookupSettings, SummarySettings
from claimseek.corpus.settings import IndexSettings
from claimseek.datasets.settings import DetectionData, VerificationData
from claimseek.documents.settings import ExtractSettings
from claimseek.errors import ClaimseekError
from claimseek.evidence.settings import (
    GuardSettings,
    RetrieveSettings,
    SeekSettings,
    SelectSettings,
)
from claimseek.models.settings import (
    ChatSettings,
    EmbedderSettings,
    RuntimeSettings,
    TranslateSettings,
)
from claimseek.report.settings import PlotSettings
from claimseek.storage.atomic import write_text
from claimseek.web.settings import CrawlSettings, WikipediaSettings
from stages._shell import PARAMS, read_yaml, run

SECTIONS: tuple[type[Settings], ...] = (
    RuntimeSettings,
    ChatSettings,
    DetectionData,
    EntitySettings,
    LookupSettings,
    WikipediaSettings,
    SummarySettings,
    DetectorSettings,
    TuneSettings,
    DetectSettings,
    VerificationData,
    CrawlSettings,
    ExtractSettings,
    TranslateSettings,
    EmbedderSettings,
    SeekSettings,
    IndexSettings,
    RetrieveSettings,
    GuardSettings,
    SelectSettings,
    JudgeSettings,
    VerifierSettings,
    NliSettings,
    PlotSettings,
)
DATA_PARAMETERS = (
    ("detection", "detection", "path"),
    ("detection", "lookup", "leads"),
    ("verification", "verification", "path"),
)
"""Each with the track that reads it."""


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
    _check_detection(values)
    _check_verification(values)


def _check_detection(values: Mapping[str, object]) -> None:
    method = SummarySettings.parse(values.get("summary", {})).method
    entities = EntitySettings.parse(values.get("entities", {}))
    if method not in ("none", "neighbours") and not (entities.model or entities.lexicon):
        raise ClaimseekError(
            f"summary.method = {method!r} needs entities.model or entities.lexicon; "
            "without context, set it to 'none'"
        )
    is_tuned = TuneSettings.parse(values.get("tune", {})).trials
    if is_tuned and DetectorSettings.parse(values.get("detector", {})).kind not in ENCODER_KINDS:
        raise ClaimseekError(f"tune.trials is for the detectors {', '.join(ENCODER_KINDS)}")


def _check_verification(values: Mapping[str, object]) -> None:
    evidence = VerificationData.parse(values["verification"]).evidence
    scope = RetrieveSettings.parse(values.get("retrieve", {})).scope
    needed = {"corpus": "pool", "whole": "own_pages"}.get(evidence, scope)
    if scope != needed:
        raise ClaimseekError(
            f"verification.evidence = {evidence!r} needs retrieve.scope = {needed!r}"
        )


def main(checked: Path = Path("artifacts/params_checked.txt")) -> None:
    """Check all parameters. The output never changes, so that this reruns no other stage."""
    check(values := read_yaml(PARAMS))
    places = [(track, Path(values[section][key])) for track, section, key in DATA_PARAMETERS]
    further = DetectionData.parse(values["detection"]).training_sets.values()
    for track, path in (*places, *(("detection", each.path) for each in further)):
        if not path.expanduser().exists():
            # DVC would skip the stage that gets the data, or says why it is missing.
            (checked.parent / track / "data_found.txt").unlink(missing_ok=True)
    write_text(checked, "The parameters are valid.\n")


if __name__ == "__main__":
    run(main)
