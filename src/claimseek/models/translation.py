"""Putting claims and pages into English, sentence by sentence, with the way back."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from claimseek.blocks import text_blocks
from claimseek.models.translators import Sentence, Translator
from claimseek.records import Claim, Failure, Original, Page, Span
from claimseek.storage.problems import limit_failures
from claimseek.text.sentences import split_sentences

ENGLISH = "en"


class Translation:
    """Translates records. A sentence that cannot be translated stays as it is, and is counted."""

    def __init__(self, translator: Translator) -> None:
        self._translator = translator
        self._asked = 0
        self._failures: list[str] = []

    def claims(self, claims: Iterable[Claim]) -> Iterator[Claim]:
        """The claims in English."""
        for block in text_blocks(claims):
            english = self._english(block)
            yield from (_claim(claim, english) for claim in block)

    def pages(self, pages: Iterable[Page]) -> Iterator[Page]:
        """The pages in English."""
        for block in text_blocks(pages):
            english = self._english(block)
            yield from (_page(page, english) for page in block)

    def limit_failures(self, max_share: float) -> None:
        """Warn of the sentences that stayed as they were, or stop if they are too many."""
        limit_failures(self._failures, self._asked, "translations", "translate", max_share)

    def _english(self, records: Sequence[Claim | Page]) -> dict[Sentence, str]:
        foreign = (sentence for each in records for sentence in _foreign_sentences(each).values())
        wanted = list(dict.fromkeys(foreign))
        outcomes = self._translator.translate(wanted) if wanted else []
        self._asked += len(wanted)
        self._failures += [each.reason for each in outcomes if isinstance(each, Failure)]
        return {
            sentence: sentence.text if isinstance(outcome, Failure) else outcome
            for sentence, outcome in zip(wanted, outcomes, strict=True)
        }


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
