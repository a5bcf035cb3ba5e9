"""Detection, evidence and verdict in one go: for Python, the command and the stage `check`."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from functools import cached_property, partial
from typing import Any, Literal, NamedTuple, Self

from claimseek.blocks import in_blocks
from claimseek.check.answers import checked_answer, claims_of_answer
from claimseek.check.copies import ONLY_REPEATED, with_copies
from claimseek.check.evidence_finder import ClaimEvidence, EvidenceFinder
from claimseek.check.inputs import (
    Claims,
    Sources,
    require_unicode,
    text_page,
    usable_sources,
)
from claimseek.check.parameters import CHECKING, CHUNKING, settings_for
from claimseek.check.questions import denied, given_the_question, quoted_question
from claimseek.claims.detection import Detection, Detector
from claimseek.claims.subjects import standalone_claim, unnamed_subject
from claimseek.classifiers.settings import DetectSettings, NliSettings
from claimseek.datasets.answers_file import passages_of
from claimseek.errors import ClaimseekError
from claimseek.models.forks import safe_after_fork
from claimseek.models.settings import EmbedderSettings
from claimseek.records import AnswerRow, BadRow, Failure, Page
from claimseek.results import Answer, Result, TextChunk
from claimseek.storage.cache import using_cache
from claimseek.verdicts.decision import Decision, Verifier
from claimseek.verdicts.passing import Judged
from claimseek.verdicts.tuned import tuned_in
from claimseek.verdicts.unclear_subjects import for_any_subject
from claimseek.verdicts.verifiers import load_verifier

Location = str | os.PathLike[str]

# Enough to fill a batch, and few enough for results to come while the rest is judged.
_CLAIMS_PER_BLOCK = 8


class Checked(NamedTuple):
    """A result, the pages that it quotes by their hashes, and how many sources were unreadable."""

    result: Result
    pages: Mapping[str, Page] = {}
    unread: int = 0


class Checker:
    """Checks texts against sources, and keeps its models loaded between calls.

    `detector` and `verifier` are folders that the pipeline trained, or `"chat:MODEL"`.
    `verifier` may also be one that `claimseek tune` wrote.
    `settings` has parameters by name, as in `{"select.words": 100}`.
    Without `cache`, no text, vector or answer is read from disk or left there.
    """

    def __init__(
        self,
        *,
        detector: Location | None = None,
        verifier: Location | None = None,
        settings: Mapping[str, Any] | None = None,
        cache: bool = True,
    ) -> None:
        self._settings = settings_for(CHECKING, settings or {})
        self._detector_name = os.fspath(detector) if detector else None
        self._uses_cache = cache
        self.finder = EvidenceFinder(self._settings)
        self._verifier = load_verifier(
            os.fspath(verifier) if verifier else None,
            self._settings[NliSettings],
            self.finder.embedder,
            self.finder.runtime,
        )
        tuned = tuned_in(verifier)
        self._passing = tuned.passing if tuned else None

    def with_verifier(self, verifier: Verifier) -> Self:
        """A checker that shares this one's other models."""
        other = copy(self)
        other._verifier = verifier
        return other

    def check(
        self,
        text: str,
        *,
        sources: Location | Iterable[Location] = (),
        passages: str | Iterable[str] = (),
        search: Literal["wikipedia", "searxng"] | None = None,
        question: str | None = None,
        detect: bool = True,
    ) -> list[Result]:
        """A result for each sentence of `text`. Without `detect`, every sentence is a claim.

        `sources` are files, folders and URLs. `passages` are texts, which quotes name as
        `passage:0`, `passage:1` and so on. Only `search` and a `chat:` model send text anywhere.
        `question` is what the text answers.
        """
        texts = [passages] if isinstance(passages, str) else list(passages)
        if wrong := [type(each).__name__ for each in (text, *texts) if not isinstance(each, str)]:
            raise ClaimseekError(f"the text and each passage must be a str, not {wrong[0]}")
        for number, passage in enumerate(texts):
            require_unicode(passage, f"passage {number}")
        _require_question(question)
        if search not in (None, "wikipedia", "searxng"):
            raise ClaimseekError(f"search = {search!r} should be 'wikipedia' or 'searxng'")
        places = [sources] if isinstance(sources, str | os.PathLike) else sources
        given = Sources(usable_sources([os.fspath(place) for place in places]), texts, search)
        if not any(given):
            raise ClaimseekError("there is nothing to search: give sources, passages or search")
        claims = claims_of_answer(text, question) if question else Claims.of_draft(text_page(text))
        checked = self.check_claims(claims, given, detect=detect)
        with using_cache(self._uses_cache):
            return safe_after_fork(lambda: [each.result for each in checked])

    def check_answer(
        self,
        answer: str,
        *,
        passages: str | Iterable[str | Mapping[str, Any]] = (),
        question: str | None = None,
        detect: bool = True,
    ) -> Answer:
        """Whether a generated answer keeps to the passages that it was written from.

        A passage is a text, or a mapping with `id` and `text`. Without `detect`, every sentence
        is a claim unless a rule knows it for talk.
        """
        if not isinstance(answer, str):
            raise ClaimseekError(f"the answer must be a str, not {type(answer).__name__}")
        _require_question(question)
        require_unicode(answer, "the answer")
        row = AnswerRow(id="1", answer=answer, question=question, passages=passages_of(passages))
        for number, passage in enumerate(row.passages):
            require_unicode(passage.text, f"passage {number}")
        return self.check_row(row, detect=detect)

    def check_row(self, row: AnswerRow | BadRow, *, detect: bool = True) -> Answer:
        """What `check_answer` does, for a row of an answers file."""
        if isinstance(row, BadRow):
            return Answer(id=row.id, passed=False, error=row.reason)
        check = partial(self.judge, detect=detect)
        with using_cache(self._uses_cache):
            return safe_after_fork(lambda: checked_answer(row, check, self._passing)[0])

    def judge(self, given: Claims, sources: Sources, *, detect: bool) -> list[Judged]:
        """What an answer's decision is made from."""
        checked = self._checked(given, sources, detect, _CLAIMS_PER_BLOCK)
        return [Judged(each.result, leaning) for each, leaning in checked]

    def check_claims(
        self, given: Claims, sources: Sources, *, detect: bool, at_once: int = _CLAIMS_PER_BLOCK
    ) -> Iterator[Checked]:
        """What `check` does, for claims that are already read. Results come as they are ready."""
        return (each for each, _ in self._checked(given, sources, detect, at_once))

    def _checked(
        self, given: Claims, sources: Sources, detect: bool, at_once: int
    ) -> Iterator[tuple[Checked, float]]:
        pairs = list(zip(given.claims, self._detections(given, detect=detect), strict=True))
        checkable = [claim for claim, d in pairs if isinstance(d, Detection) and d.checkable]
        found = self.finder.find(
            given._replace(claims=checkable), sources, standalone_claim, from_every_source=True
        )
        blocks = in_blocks(found, at_once)
        decided = (pair for b in blocks for pair in zip(b, self._verify(b), strict=True))
        for claim, detection in pairs:
            written = given.written[claim.id]
            start, end = written.place or (None, None)
            result = Result(
                id=claim.id,
                claim=written.text,
                start=start,
                end=end,
                language=claim.language or "und",
                checkable=None if isinstance(detection, Failure) else detection.checkable,
                citations=written.citations,
            )
            if isinstance(detection, Failure):
                reason = f"The detector gave no answer: {detection.reason}."
                yield Checked(result.model_copy(update={"verdict": "failed", "reason": reason})), 0
            elif detection.checkable:
                evidence, decision = next(decided)
                decision = denied(decision) if written.denial else decision
                yield _completed(result, evidence, decision, written.denial), decision.leaning
            else:
                yield Checked(result), 0

    def _detections(self, given: Claims, *, detect: bool) -> Iterator[Detection | Failure]:
        """The detector is asked only where no rule knows."""
        known = [given.written[claim.id].checkable for claim in given.claims]
        asked = [claim for claim, its in zip(given.claims, known, strict=True) if its is None]
        found = iter(self._detector.detect(asked) if detect and asked else ())
        for its in known:
            yield next(found) if detect and its is None else Detection(its is not False, 1)

    def _verify(self, block: Sequence[ClaimEvidence]) -> Iterator[Decision]:
        independent = self._verifier.decide([(each.claim, each.independent) for each in block])
        by_copies = self._verifier.decide([(each.claim, each.in_copies) for each in block])
        for found, own, other in zip(block, independent, by_copies, strict=True):
            if found.has_failed:
                yield Decision("failed", "None of its sources could be read.")
                continue
            decision = for_any_subject(own, found.claim, found.independent, self._verifier)
            decision = given_the_question(decision, found.claim, found.independent, self._verifier)
            if found.in_copies.evidence:
                decision = with_copies(decision, other, may_be_sources=found.copies.may_be_sources)
            is_only_repeated = found.is_repeated and decision.verdict == "not_enough_evidence"
            yield ONLY_REPEATED._replace(evidence=own.evidence) if is_only_repeated else decision

    @cached_property
    def _detector(self) -> Detector:
        is_default = self._settings[EmbedderSettings] == EmbedderSettings()
        shared = self.finder.embedder if is_default else None
        settings = self._settings[DetectSettings]
        return Detector(self._detector_name, settings, self.finder.runtime, shared, self._settings)


def chunk(
    text: str, *, settings: Mapping[str, Any] | None = None, cache: bool = True
) -> list[TextChunk]:
    """Cut a text where its topic shifts. Neighbours overlap by `seek.overlap` sentences."""
    finder = EvidenceFinder(settings_for(CHUNKING, settings or {}))
    with using_cache(cache):
        _, chunks = safe_after_fork(lambda: finder.chunk(text_page(text)))
    return [TextChunk(start=c.span.start, end=c.span.end, text=c.span.of(text)) for c in chunks]


def _require_question(question: object) -> None:
    if not isinstance(question, str | None):
        raise ClaimseekError(f"the question must be a str, not {type(question).__name__}")
    require_unicode(question or "", "the question")


def _completed(
    result: Result, found: ClaimEvidence, decision: Decision, denial: str | None
) -> Checked:
    text, reason = found.claim.text, decision.reason
    if pronoun := unnamed_subject(text, result.language):
        reason += f" The text does not make clear what “{pronoun}” refers to."
    if found.unread and decision.verdict == "not_enough_evidence":
        reason += f" {found.unread} of its sources could not be read, and may settle it."
    decided = decision._asdict() | {
        "checked_as": denial or text,
        "confidence": decision.confidence and round(float(decision.confidence), 3),
        "reason": reason,
        "problems": tuple(found.problems),
    }
    del decided["leaning"]
    pages = {**quoted_question(decision, found.claim), **found.pages}
    return Checked(result.model_copy(update=decided), pages, found.unread)
