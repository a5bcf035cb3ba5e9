"""Putting claims and pages into English, sentence by sentence, with the way back."""

import logging
from collections.abc import Sequence
from typing import NamedTuple

from claimseek.errors import ClaimseekError
from claimseek.models.translators import Translator
from claimseek.records import Claim, Original, Page, Span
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
    texts = [(claim.text, str(claim.language)) for claim in claims]
    texts += [(page.text, page.language) for page in pages]
    sentences = {each: split_sentences(*each) for each in texts if each[1] != ENGLISH}
    wanted = list(
        dict.fromkeys(
            (s.of(text), code) for (text, code), spans in sentences.items() for s in spans
        )
    )
    outcomes = dict(zip(wanted, translator.translate(wanted), strict=True))
    _report(
        [each.reason for each in outcomes.values() if not isinstance(each, str)],
        len(wanted),
        max_failure_share,
    )

    def english(text: str, language: str) -> list[str]:
        parts = (span.of(text) for span in sentences[text, language])
        return [
            done if isinstance(done := outcomes[part, language], str) else part for part in parts
        ]

    return Translated(
        [
            claim
            if claim.language == ENGLISH
            else claim.model_copy(
                update={
                    "text": " ".join(english(claim.text, str(claim.language))),
                    "language": ENGLISH,
                }
            )
            for claim in claims
        ],
        [
            page
            if page.language == ENGLISH
            else _aligned(
                page, sentences[page.text, page.language], english(page.text, page.language)
            )
            for page in pages
        ],
    )


def _aligned(page: Page, sentences: list[Span], translations: list[str]) -> Page:
    parts, pairs, length = [], [], 0
    for span, translation in zip(sentences, translations, strict=True):
        pairs.append((Span(length, length + len(translation)), span))
        parts.append(translation + ("\n" if page.text[span.end : span.end + 1] == "\n" else " "))
        length += len(parts[-1])
    original = Original(page=page, sentences=tuple(pairs))
    return page.model_copy(
        update={"text": "".join(parts), "language": ENGLISH, "original": original}
    )


def _report(reasons: list[str], total: int, max_failure_share: float) -> None:
    if not reasons:
        return
    summary = f"{len(reasons)} of {total} sentences were not translated (the first: {reasons[0]})"
    if len(reasons) > max_failure_share * total:
        raise ClaimseekError(
            f"{summary}, more than translate.max_failure_share = {max_failure_share}"
        )
    log.warning("%s, and stay as they are.", summary)
