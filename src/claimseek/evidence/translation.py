"""Putting claims and pages into English, sentence by sentence, with the way back."""

import logging
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from claimseek.errors import ClaimseekError
from claimseek.models.translators import Sentence, Translator
from claimseek.records import Claim, Failure, Original, Page, Span
from claimseek.text.sentences import split_sentences

ENGLISH = "en"

log = logging.getLogger(__name__)


class Translated(NamedTuple):
    """Claims and pages in English."""

    claims: list[Claim]
    pages: list[Page]


def translate(
    claims: Sequence[Claim], pages: Sequence[Page], translator: Translator, max_failure_share: float
) -> Translated:
    """A sentence that cannot be translated stays as it is, and is counted."""
    records: list[Claim | Page] = [*claims, *pages]
    wanted = list(dict.fromkeys(s for each in records for s in _foreign_sentences(each).values()))
    outcomes = translator.translate(wanted)
    if failures := [outcome for outcome in outcomes if isinstance(outcome, Failure)]:
        summary = f"{len(failures)} of {len(wanted)} sentences were not translated"
        summary += f" (the first: {failures[0].reason})"
        if len(failures) > max_failure_share * len(wanted):
            limit = f"translate.max_failure_share = {max_failure_share}"
            raise ClaimseekError(f"{summary}, more than {limit}")
        log.warning("%s, and stay as they are.", summary)
    english = {
        sentence: sentence.text if isinstance(outcome, Failure) else outcome
        for sentence, outcome in zip(wanted, outcomes, strict=True)
    }
    return Translated([_claim(c, english) for c in claims], [_page(p, english) for p in pages])


def _foreign_sentences(record: Claim | Page) -> dict[Span, Sentence]:
    text, language = record.text, record.language or ENGLISH
    spans = [] if language == ENGLISH else split_sentences(text, language)
    return {span: Sentence(span.of(text), language) for span in spans}


def _claim(claim: Claim, english: Mapping[Sentence, str]) -> Claim:
    text = " ".join(english[sentence] for sentence in _foreign_sentences(claim).values())
    return claim.model_copy(update={"text": text, "language": ENGLISH}) if text else claim


def _page(page: Page, english: Mapping[Sentence, str]) -> Page:
    parts, pairs, length = [], [], 0
    for span, sentence in _foreign_sentences(page).items():
        pairs.append((Span(length, length + len(english[sentence])), span))
        parts.append(english[sentence] + ("\n" if page.text.startswith("\n", span.end) else " "))
        length += len(parts[-1])
    if not parts:
        return page
    original = Original(page=page, sentences=tuple(pairs))
    return page.model_copy(
        update={"text": "".join(parts), "language": ENGLISH, "original": original}
    )
