"""Results as schema.org ClaimReview, in JSON-LD."""

import json
from collections.abc import Iterable
from typing import Any

from claimseek.report.overview import LOOKS, leading_quotes
from claimseek.results import Quote, Result
from claimseek.web.crawl import is_web_address

_MACHINE_MADE = {
    "author": {"@type": "Organization", "name": "claimseek (automated)"},
    "creditText": "Made by claimseek, a program. No person has reviewed it.",
    "digitalSourceType": "https://schema.org/TrainedAlgorithmicMediaDigitalSource",
}
# So that it can stand inside a <script> element.
_ESCAPES = str.maketrans({"<": r"\u003c", ">": r"\u003e", "&": r"\u0026"})


def claim_reviews(results: Iterable[Result], document: str) -> str:
    """A review of each claim that could be judged."""
    judged = (result for result in results if result.verdict != "failed")
    graph = [_review(r, LOOKS[r.verdict].name, document) for r in judged if r.verdict]
    whole = {"@context": "https://schema.org", "@graph": graph}
    return json.dumps(whole, indent=2, ensure_ascii=False).translate(_ESCAPES)


def _review(result: Result, rating: str, document: str) -> dict[str, Any]:
    return {
        "@type": "ClaimReview",
        **_MACHINE_MADE,
        "identifier": result.id,
        "claimReviewed": result.checked_as,
        "itemReviewed": {
            "@type": "Claim",
            "text": result.claim,
            "inLanguage": result.language,
            "appearance": _work(document),
        },
        "reviewRating": {
            "@type": "Rating",
            "alternateName": rating,
            "ratingExplanation": result.reason,
        },
        "citation": list(map(_quotation, leading_quotes(result))),
    }


def _quotation(quote: Quote) -> dict[str, Any]:
    date = {"datePublished": quote.date.isoformat()} if quote.date else {}
    return {"@type": "Quotation", "text": quote.quote, "isBasedOn": _work(quote.source) | date}


def _work(source: str) -> dict[str, str]:
    return {"@type": "CreativeWork", "url" if is_web_address(source) else "name": source}
