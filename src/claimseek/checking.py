"""Detection, evidence and verdict in one go, for the command and for `Checker`."""

from collections.abc import Iterator
from functools import cached_property

from claimseek.blocks import in_blocks
from claimseek.classifiers.named import named_card, named_classifier
from claimseek.classifiers.settings import DetectSettings, NliSettings
from claimseek.datasets.settings import VERDICTS
from claimseek.detecting import Detection, Detector
from claimseek.errors import ClaimseekError
from claimseek.gathering import Gathered, Gatherer
from claimseek.inputs import Claims, Sources
from claimseek.models.pairs import nli_model
from claimseek.overrides import Overrides
from claimseek.records import Claim, Failure, Page
from claimseek.results import Result
from claimseek.text.subjects import standing_alone, unnamed_subject
from claimseek.verdicts.classifier_verifier import ClassifierVerifier
from claimseek.verdicts.head import Head
from claimseek.verdicts.nli_verifier import NliVerifier
from claimseek.verdicts.ruling import Ruling, Verifier

# Enough to fill a batch, and few enough for results to come while the rest is judged.
_CLAIMS_PER_BLOCK = 8


class Checking:
    """Loads each model when it is first needed, and keeps it."""

    def __init__(self, settings: Overrides, detector: str | None, verifier: str | None) -> None:
        self._settings, self._detector_name = settings, detector
        self._gatherer = Gatherer(settings)
        self._runtime = self._gatherer.runtime
        self._verifier = self._load_verifier(verifier)

    def check(
        self, given: Claims, sources: Sources, *, detect: bool
    ) -> Iterator[tuple[Result, dict[str, Page]]]:
        """A result for every claim, in order, with the pages that it quotes by their hashes."""
        passed = [Detection(checkable=True, probability=1)] * len(given.claims)
        detections = self._detector.detect(given.claims) if detect else passed
        pairs = list(zip(given.claims, detections, strict=True))
        checkable = [
            standing_alone_claim(claim)
            for claim, detection in pairs
            if isinstance(detection, Detection) and detection.checkable
        ]
        ruled = self._rule(self._gatherer.gather(given._replace(claims=checkable), sources))
        for claim, detection in pairs:
            start, end = given.places.get(claim.id, (None, None))
            result = Result(
                id=claim.id,
                claim=claim.text,
                start=start,
                end=end,
                language=claim.language or "und",
                checkable=None if isinstance(detection, Failure) else detection.checkable,
            )
            if isinstance(detection, Failure):
                reason = f"The detector gave no answer: {detection.reason}."
                yield result.model_copy(update={"verdict": "failed", "reason": reason}), {}
            elif detection.checkable:
                gathered, ruling = next(ruled)
                yield _with_ruling(result, gathered, ruling), gathered.pages
            else:
                yield result, {}

    def _rule(self, gathered: Iterator[Gathered]) -> Iterator[tuple[Gathered, Ruling]]:
        for block in in_blocks(gathered, _CLAIMS_PER_BLOCK):
            rulings = self._verifier.rule([(each.claim, each.findings) for each in block])
            yield from zip(block, rulings, strict=True)

    @cached_property
    def _detector(self) -> Detector:
        return Detector(self._detector_name, self._settings[DetectSettings], self._runtime)

    def _load_verifier(self, name: str | None) -> Verifier:
        if name:
            card = named_card(name, VERDICTS, "verdict.txt")
            return ClassifierVerifier(named_classifier(name, card, self._runtime))
        nli = self._settings[NliSettings]
        if nli.model is None or nli.method != "check":
            raise ClaimseekError("this needs an nli.model and nli.method = 'check', or a verifier")
        model = nli_model(nli.model, self._runtime, nli.max_tokens)
        return NliVerifier(model, self._gatherer.embedder, Head.shipped())


def standing_alone_claim(claim: Claim) -> Claim:
    """The claim as it is searched and judged."""
    # A claims file's context may hold the claim itself, and what follows it.
    before = (
        claim.context.rpartition(claim.text)[0] if claim.text in claim.context else claim.context
    )
    text = standing_alone(claim.text, before, claim.language or "und")
    return claim.model_copy(update={"text": text})


def _with_ruling(result: Result, gathered: Gathered, ruling: Ruling) -> Result:
    text = gathered.claim.text
    if gathered.has_failed:
        ruling = Ruling("failed", "None of its sources could be read.")
    reason = ruling.reason
    if pronoun := unnamed_subject(text, result.language):
        reason += f" The text does not make clear what “{pronoun}” refers to."
    decided = ruling._asdict() | {
        "checked_as": text,
        "confidence": ruling.confidence and round(float(ruling.confidence), 3),
        "reason": reason,
        "problems": tuple(gathered.problems),
    }
    return result.model_copy(update=decided)
