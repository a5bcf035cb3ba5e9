"""What a report that is made for other people may show of this computer and its files."""

import os
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from pathlib import Path
from urllib import parse

from claimseek.evidence.relevance import shared_stems, speaks_of
from claimseek.models.encoder import Encoder
from claimseek.records import Page, Span
from claimseek.report.overview import leading_quotes
from claimseek.results import Quote, Result
from claimseek.text.hearsay import denies
from claimseek.text.sentences import split_sentences
from claimseek.web.crawl import is_url

_RELATED = 0.45
_FEWEST_SHARED_STEMS = 2


def for_sharing(
    result: Result, pages: Mapping[str, Page], folders: Sequence[str], encoder: Encoder
) -> Result:
    """The result with only the sentences that bear on its claim, and no path above `folders`."""
    evidence = [
        part.model_copy(update={"source": public_name(part.source, folders)})
        for quote in leading_quotes(result)
        for part in _bearing_parts(str(result.checked_as), quote, pages, encoder)
    ]
    problems = [
        each.model_copy(update={"source": public_name(each.source, folders)})
        for each in result.problems
    ]
    return result.model_copy(update={"evidence": tuple(evidence), "problems": tuple(problems)})


def public_name(source: str, folders: Sequence[str]) -> str:
    """A URL without its user and password, or a file's path within the folder that it came by."""
    if is_url(source):
        credentials = parse.urlsplit(source.replace("[", "").replace("]", "")).netloc.rpartition(
            "@"
        )[0]
        return source.replace(f"{credentials}@", "", 1) if credentials else source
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
    way = Path(os.path.relpath(source, report.parent))
    shown = [step for step in way.parts[: -len(name.parts)] if step != ".."]
    given = [[Path(each).name] for each in folders if Path(each) in Path(source).parents]
    is_discreet = Path(source).is_file() and shown in ([], *given)
    return parse.quote((way if is_discreet else name).as_posix())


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
