"""A checked document as one HTML page."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import groupby

import regex

from claimseek.claims.drafts import Draft
from claimseek.records import Page
from claimseek.report.last_word import LastWord
from claimseek.report.overview import LOOKS, problems, tally
from claimseek.report.templating import render
from claimseek.results import Quote, Result
from claimseek.text.pieces import Piece, cut
from claimseek.web.crawl import is_web_address

_SURROUNDING_CHARACTERS = 110
_FIRST_WORD = regex.compile(r"^\S{0,25}\s")
_LAST_WORD = regex.compile(r"\s\S{0,25}$")


def check_page(
    name: str,
    draft: Draft | None,
    results: Sequence[Result],
    pages: Mapping[str, Page],
    file_link: Callable[[str], str],
    last_word: LastWord | None = None,
) -> str:
    """Of results that are fit for sharing.

    `pages` has every quoted page by its hash. A claims file has no `draft`.
    """
    claims = [result for result in results if result.verdict]
    return render(
        "check.html",
        title=(draft and _visible_title(draft.page)) or name,
        name=name,
        draft=draft,
        stretches=_Marking(claims).stretches,
        headline=lambda claim: draft.said.get(claim.id, claim.claim) if draft else claim.claim,
        claims=claims,
        unchecked=len(results) - len(claims),
        tally=tally(claims),
        problems=problems(claims),
        looks=LOOKS,
        pages=pages,
        surroundings=partial(_surroundings, pages),
        page_link=partial(_page_link, pages, file_link),
        is_web_address=is_web_address,
        last_word=last_word,
    )


def marked_draft(draft: Draft, sentences: Sequence[Result]) -> str:
    """The draft alone, with a mark on each sentence, for a page that colours them itself."""
    marks = _Marking([each.model_copy(update={"verdict": "failed"}) for each in sentences])
    values = {"stretches": marks.stretches, "looks": LOOKS, "is_web_address": is_web_address}
    return render("draft.html", draft=draft, **values)


class _Marking:
    """Finds a draft's claims among the pieces of its outline."""

    def __init__(self, claims: Sequence[Result]) -> None:
        self._claims = claims
        self._edges = [edge or 0 for claim in claims for edge in (claim.start, claim.end)]

    def stretches(self, pieces: list[Piece]) -> Iterator[tuple[list[Piece], Result | None, bool]]:
        """Pieces, the claim that they are part of, and whether it ends with them."""
        for edge, run in groupby(cut(pieces, self._edges), self._next_edge):
            own, claim = list(run), self._claims[edge // 2] if edge % 2 else None
            yield own, claim, bool(claim) and own[-1].span.end >= self._edges[edge]

    def _next_edge(self, piece: Piece) -> int:
        return bisect_right(self._edges, piece.span.start)


def _visible_title(page: Page) -> str | None:
    """One that only a file's properties hold may be a path, or be left from another document."""
    is_public = is_web_address(page.source) or (page.title and page.title in page.text)
    return page.title if is_public else None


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
