"""Sources that would make a text its own evidence: its copies, and reports on it."""

import re
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from claimseek.errors import ClaimseekError
from claimseek.records import Page, Problem, RawPage
from claimseek.report.overview import LOOKS
from claimseek.report.spreadsheet import COLUMNS
from claimseek.text.lexical import terms
from claimseek.text.markup import plain

# A draft or an export differs a little. A few sentences must agree in every word, though: what
# differs between those and a source is the very thing to be checked.
_RUN_WORDS = 5
_LONG_DOCUMENT = 100
_SHARE_OF_A_COPY = 0.8
_HEAD_BYTES = 300
_REPORT = re.compile(
    r'<meta name="generator" content="claimseek">|^\{"version": \d+, "(?:id|start)": '
    rf"|^{','.join(COLUMNS)}|^. (?:{'|'.join(look.name for look in LOOKS.values())})(?: \(|  )"
)


def unless_a_report(raw: RawPage | Problem) -> RawPage | Problem:
    """An earlier run's output may lie among the sources."""
    if isinstance(raw, RawPage) and _is_a_report(raw.body):
        return Problem(source=raw.source, reason="a report by claimseek")
    return raw


def refuse_to_overwrite(report: Path, checked: Path, sources: Iterable[Path]) -> None:
    """Of the files that a check reads, its report may replace only an earlier report."""
    if not report.is_file():
        return
    if report.resolve() == checked.resolve():
        raise ClaimseekError(f"--html {report} would overwrite the input")
    is_a_source = report.resolve() in (each.resolve() for each in set(sources))
    if is_a_source and not _is_a_report(report.read_bytes()):
        raise ClaimseekError(f"--html {report} would overwrite a source")


def _is_a_report(content: bytes) -> bool:
    return bool(_REPORT.search(content[:_HEAD_BYTES].decode("utf-8-sig", errors="ignore")))


def unless_a_copy(read: Page | Problem, document: Page | None) -> Page | Problem:
    """Whatever name or format it turns up in."""
    if isinstance(read, Page) and document:
        own, other = _runs(document.text), _runs(read.text)
        needed = _SHARE_OF_A_COPY * len(own) if len(own) >= _LONG_DOCUMENT else len(own)
        if len(own & other) >= max(needed, _SHARE_OF_A_COPY * len(other)):
            return Problem(source=read.id, reason="a copy of the document itself")
    return read


@lru_cache(maxsize=2)
def _runs(text: str) -> set[tuple[str, ...]]:
    words = terms(plain(text))
    return {tuple(words[at : at + _RUN_WORDS]) for at in range(max(1, len(words) - _RUN_WORDS + 1))}
