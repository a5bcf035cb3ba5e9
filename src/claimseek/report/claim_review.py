"""Results as schema.org ClaimReview, in JSON-LD."""

import json
from collections.abc import Iterable
from typing import Any

from claimseek.documents.markup import plain
from claimseek.report.last_word import LastWord
from claimseek.report.overview import LOOKS, whereabouts
from claimseek.results import Quote, Result
from claimseek.web.crawl import is_web_address

_MACHINE_MADE = {
    "author": {"@type": "Organization", "name": "claimseek (automated)"},
    "creditText": "Made by claimseek, a program. No person has reviewed it.",
    "digitalSourceType": "https://schema.org/TrainedAlgorithmicMediaDigitalSource",
}
_PLAIN_REASONS = {
    "Supported": "A source bears it out.",
    "Refuted": "A source contradicts it.",
    "Conflicting": "One source bears it out, and another contradicts it.",
    "Not enough evidence": "The sources do not settle it.",
}
_UNREAD = "of its sources could not be read"
# So that it can stand inside a <script> element.
_ESCAPES = str.maketrans({"<": r"\u003c", ">": r"\u003e", "&": r"\u0026"})


def claim_reviews(
    results: Iterable[Result],
    document: str,
    *,
    quotes_files: bool,
    last_word: LastWord | None = None,
) -> str:
    """A review of each claim that could be judged. Unless it `quotes_files`, it only names them."""
    graph = [
        _review(result, LOOKS[result.verdict].name, document, quotes_files)
        | (last_word.credit(result) if last_word else {})
        for result in results
        if result.verdict and result.verdict != "failed"
    ]
    whole = {"@context": "https://schema.org", "@graph": graph}
    return json.dumps(whole, indent=2, ensure_ascii=False).translate(_ESCAPES)


def _review(result: Result, rating: str, document: str, quotes_files: bool) -> dict[str, Any]:
    is_quoted = [quotes_files or is_web_address(quote.source) for quote in result.evidence]
    # A reason may repeat a name or a figure of its source.
    is_explained = quotes_files or (is_quoted and all(is_quoted))
    return {
        "@type": "ClaimReview",
        **_MACHINE_MADE,
        "identifier": result.id,
        "claimReviewed": result.checked_as,
        "itemReviewed": {
            "@type": "Claim",
            # Comments and the targets of links are the author's own.
            "text": plain(" ".join(result.claim.split())),
            "inLanguage": result.language,
            "appearance": _work(document),
        },
        "reviewRating": {
            "@type": "Rating",
            "alternateName": rating,
            "ratingExplanation": result.reason if is_explained else _plain_reason(result, rating),
        },
        "citation": list(map(_citation, result.evidence, is_quoted)),
    }


def _plain_reason(result: Result, rating: str) -> str:
    """It holds nothing of a source, but still tells that one was missing."""
    is_incomplete = _UNREAD in (result.reason or "")
    return _PLAIN_REASONS[rating] + f" Some {_UNREAD}." * is_incomplete


def _citation(quote: Quote, is_quoted: bool) -> dict[str, Any]:
    date = {"datePublished": quote.date.isoformat()} if quote.date else {}
    work = _work(quote.source) | date
    if not is_quoted:  # A heading is the file's text too, and a page number is not.
        return work | ({"description": f"page {quote.page}"} if quote.page else {})
    place = {"description": whereabouts(quote)} if whereabouts(quote) else {}
    return {"@type": "Quotation", "text": quote.quote, "isBasedOn": work} | place


def _work(source: str) -> dict[str, str]:
    return {"@type": "CreativeWork", "url" if is_web_address(source) else "name": source}
