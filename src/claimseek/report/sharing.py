"""What a report that is made for other people may show of this computer and its files."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from pathlib import Path, PureWindowsPath
from urllib import parse

from claimseek.evidence.relevance import shared_stems, speaks_of
from claimseek.models.encoder import Encoder
from claimseek.records import Page, Span
from claimseek.report.overview import leading_quotes
from claimseek.results import Quote, Result
from claimseek.text.rumours import denies
from claimseek.text.sentences import split_sentences
from claimseek.web.crawl import is_url, is_web_address

_RELATED = 0.45
_FEWEST_SHARED_STEMS = 2
_QUOTED = re.compile("“([^”]*)”")
_USER = re.compile(r"(?<=://)[^/?#]*@")
# The parameters by which a signed link lets anyone in.
_SECRET = re.compile(
    r"(?i)(?<=[?&])(?:(?:access_|auth_?)?token|api_?key|password|sig|signature|x-(?:amz|goog)-[\w-]+)"
    r"=[^&#]*&?"
)


def for_sharing(
    result: Result, pages: Mapping[str, Page], folders: Sequence[str], encoder: Encoder
) -> Result:
    """The result with only the sentences that bear on its claim, and no path above `folders`."""
    evidence = [
        _as_shared(part, pages[part.text_sha256], folders)
        for quote in leading_quotes(result)
        for part in _bearing_parts(str(result.checked_as), quote, pages, encoder)
    ]
    problems = [
        each.model_copy(update={"source": public_name(each.source, folders)})
        for each in result.problems
    ]
    reason = result.reason and _public_reason(result, evidence)
    return result.model_copy(
        update={"evidence": tuple(evidence), "problems": tuple(problems), "reason": reason}
    )


def public_name(source: str, folders: Sequence[str]) -> str:
    """A URL without its credentials, or a file's path within the folder that it came by."""
    if source.lower().startswith("file:"):
        return PureWindowsPath(parse.unquote(source)).name
    if is_url(source):
        address, secrets = _SECRET.subn("", _USER.sub("", source, count=1))
        return address.rstrip("?&") if secrets else address
    if PureWindowsPath(source).drive and not Path(source).drive:  # From another system's list.
        return PureWindowsPath(source).name
    path = Path(source)
    for folder in folders:
        if path != Path(folder) and path.is_relative_to(folder):
            inside = path.relative_to(folder)
            if not inside.is_absolute() and ".." not in inside.parts:
                return inside.as_posix()
    return path.name


def file_link(source: str, report: Path, folders: Sequence[str]) -> str:
    """The way from a report to a file, unless that names a folder above the one it came by.

    The link is then the file's public name, which works where the report is put beside the files.
    """
    name = Path(public_name(source, folders))
    try:
        way = Path(os.path.relpath(source, report.parent))
    except ValueError:  # On Windows, no way leads to another drive.
        way = name
    shown = [step for step in way.parts[: -len(name.parts)] if step != ".."]
    given = [[Path(each).name] for each in folders if Path(each) in Path(source).parents]
    is_discreet = Path(source).is_file() and shown in ([], *given)
    return parse.quote((way if is_discreet else name).as_posix())


def _as_shared(quote: Quote, page: Page, folders: Sequence[str]) -> Quote:
    """A heading is a file's text too, and is shown only to find a quote that decided.

    The title of the whole, such as a mail's subject, is no help in that.
    """
    is_needed = quote.stance != "neutral" and quote.location != page.title
    location = quote.location if is_needed or is_web_address(quote.source) else None
    return quote.model_copy(
        update={"source": public_name(quote.source, folders), "location": location}
    )


def _public_reason(result: Result, evidence: Sequence[Quote]) -> str:
    """A reason may repeat a name or a figure from a sentence that is not shown."""
    shown = [result.claim, result.checked_as or "", *(each.quote for each in evidence)]

    def public(words: re.Match[str]) -> str:
        is_a_sources = any(words[1] in each.quote for each in result.evidence)
        is_withheld = is_a_sources and not any(words[1] in text for text in shown)
        return "something else" if is_withheld else words[0]

    return _QUOTED.sub(public, result.reason or "")


def _bearing_parts(
    claim: str, quote: Quote, pages: Mapping[str, Page], encoder: Encoder
) -> Iterator[Quote]:
    page = pages[quote.text_sha256]
    spans = split_sentences(quote.quote, page.language)
    texts = [span.of(quote.quote) for span in spans]
    cosines = (encoder.documents(texts) @ encoder.queries([claim])[0]).tolist()

    def bears(at: int) -> bool:
        if quote.stance == "neutral":
            return speaks_of(claim, texts[at], cosines[at])
        is_denial = quote.stance == "refutes" and at > 0 and denies(texts[at]) and bears(at - 1)
        has_words = shared_stems(claim, texts[at]) >= _FEWEST_SHARED_STEMS
        return cosines[at] >= _RELATED or has_words or is_denial

    for is_kept, run in groupby(range(len(spans)), bears):
        numbers = list(run)
        if is_kept:
            span = Span(spans[numbers[0]].start, spans[numbers[-1]].end)
            within = Span(quote.start + span.start, quote.start + span.end)
            place = page.places(within)[0]._asdict() if span.start else {}
            yield quote.model_copy(
                update=place | {"end": within.end, "quote": span.of(quote.quote)}
            )
