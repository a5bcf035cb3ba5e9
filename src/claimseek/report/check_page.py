"""A checked document as one HTML page."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

import regex

from claimseek.records import Page
from claimseek.report.overview import LOOKS, problems, tally
from claimseek.report.templating import render
from claimseek.results import Quote, Result
from claimseek.web.crawl import is_web_address

_SURROUNDING_CHARACTERS = 110
_FIRST_WORD = regex.compile(r"^\S{0,25}\s")
_LAST_WORD = regex.compile(r"\s\S{0,25}$")


def check_page(
    name: str,
    document: Page | None,
    results: Sequence[Result],
    pages: Mapping[str, Page],
    file_link: Callable[[str], str],
) -> str:
    """Of results that are fit for sharing.

    `pages` has every quoted page by its hash. A claims file has no `document`.
    """
    claims = [result for result in results if result.verdict]
    return render(
        "check.html",
        title=(document and document.title) or name,
        name=name,
        document=document,
        stretches=list(_stretches(document.text, claims)) if document else [],
        claims=claims,
        unchecked=len(results) - len(claims),
        tally=tally(claims),
        problems=problems(claims),
        looks=LOOKS,
        pages=pages,
        surroundings=partial(_surroundings, pages),
        page_link=partial(_page_link, pages, file_link),
        is_web_address=is_web_address,
    )


def _stretches(text: str, claims: Sequence[Result]) -> Iterator[tuple[str, Result | None]]:
    done = 0
    for claim in claims:
        yield text[done : claim.start], None
        yield claim.claim, claim
        done = claim.end or done
    yield text[done:], None


def _page_link(
    pages: Mapping[str, Page], file_link: Callable[[str], str], quote: Quote
) -> str | None:
    """To a page of a PDF. A server's need not be named as one."""
    if is_web_address(quote.source):
        return f"{quote.source.partition('#')[0]}#page={quote.page}"
    if quote.source.lower().endswith(".pdf"):
        return f"{file_link(pages[quote.text_sha256].source)}#page={quote.page}"
    return None


def _surroundings(pages: Mapping[str, Page], quote: Quote) -> tuple[str, str]:
    """Those of a web page, which is public. What else a file says may not be."""
    if not is_web_address(quote.source):
        return "", ""
    text = pages[quote.text_sha256].text
    start, end = max(0, quote.start - _SURROUNDING_CHARACTERS), quote.end + _SURROUNDING_CHARACTERS
    before, after = text[start : quote.start], text[quote.end : end]
    return (
        "…" + _FIRST_WORD.sub(" ", before) if start else before,
        _LAST_WORD.sub(" ", after) + "…" if end < len(text) else after,
    )
