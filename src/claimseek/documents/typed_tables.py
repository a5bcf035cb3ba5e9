"""The tables and records that are typed into a plain text."""

import csv
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import regex

from claimseek.documents.json_records import record_parts, value_at
from claimseek.documents.parts import Table, Text
from claimseek.documents.tables.cells import figure_columns, is_figure
from claimseek.records import Span
from claimseek.text.words import count_words

_LINE = regex.compile(r"(?m)^[^\n]*?(?=\r?$)")
_RULE = regex.compile(r"(?=.*\|)\s*+\|?+(?:\s*+:?-++:?\s*+(?:\||$))++\s*")
_BAR = regex.compile(r"(?<!\\)\|")
_JSON_START = regex.compile(r'(?m)^[ \t]*(?=(?:\[\s*)?\{\s*")')
_HTML_TABLE = regex.compile(r"(?is)<table\b(?:(?!</?table\b).)*+</table>")
_LIST_MARK = regex.compile(r"\W*(?:\d+|\w|[ivx]+)?[.)]?\W*")
_THOUSANDS = regex.compile(r"\d,\d{3}(?!\d)")
_SENTENCE = regex.compile(r"\p{Ll}{3}[.!?:]$")
_LONGEST_HEADER_WORDS, _LONGEST_MARKED_HEADER_WORDS = 6, 20


class Found(NamedTuple):
    """A stretch of the text, and what it is read as."""

    span: Span
    parts: list[Text | Table]


def typed_tables(text: str, cell_text: Callable[[str], str]) -> list[Found]:
    """Markdown's and HTML's tables, JSON, and lines that tabs or commas split alike, in order."""
    lines = [Span(*line.span()) for line in _LINE.finditer(text)]
    candidates = [
        *_records(text),
        *_html_tables(text),
        *_markdown_tables(text, lines, cell_text),
        *(each for mark in "\t,;" if mark in text for each in _separated(text, lines, mark)),
    ]
    found: list[Found] = []
    for each in sorted(candidates, key=lambda each: each.span.start):
        if not found or found[-1].span.end <= each.span.start:
            found.append(each)
    return found


def _records(text: str) -> Iterator[Found]:
    end = 0
    while match := _JSON_START.search(text, end):
        try:
            value, end = value_at(text, match.end())
            parts = list(record_parts(value))
        except (ValueError, RecursionError) as error:
            end = max(match.end() + 1, getattr(error, "pos", len(text)))
            continue
        yield _whole(Span(match.start(), end), parts)


def _html_tables(text: str) -> Iterator[Found]:
    for match in _HTML_TABLE.finditer(text):
        from claimseek.documents.tree import parse_html, tree_parts

        yield _whole(Span(*match.span()), tree_parts(parse_html(match[0])))


def _whole(span: Span, parts: list[Text | Table]) -> Found:
    placed = [
        each._replace(written=span)
        if isinstance(each, Text)
        else each._replace(written=[span] * len(each.rows))
        for each in parts
    ]
    return Found(span, placed)


def _markdown_tables(
    text: str, lines: list[Span], cell_text: Callable[[str], str]
) -> Iterator[Found]:
    for has_bars, run in groupby(lines, lambda line: "|" in line.of(text)):
        own = list(run)
        rules = [at for at, line in enumerate(own) if has_bars and _RULE.fullmatch(line.of(text))]
        if rules and rules[0] and rules[0] + 1 < len(own):
            rows = [
                line for at, line in enumerate(own) if at >= rules[0] - 1 and at not in {*rules}
            ]
            cells = [
                _BAR.split(regex.sub(r"^\s*\||(?<!\\)\|\s*$", "", row.of(text))) for row in rows
            ]
            grid = [[cell_text(cell.strip()) for cell in row] for row in cells]
            if max(map(count_words, grid[0])) <= _LONGEST_MARKED_HEADER_WORDS:  # Else it is layout.
                yield _table(grid, rows)


def _separated(text: str, lines: list[Span], delimiter: str) -> Iterator[Found]:
    def cells(line: Span) -> list[str]:
        if delimiter == "\t" or '"' not in line.of(text):
            return line.of(text).split(delimiter)
        return next(
            csv.reader(
                [line.of(text).replace("\r", " ")], delimiter=delimiter, skipinitialspace=True
            )
        )

    for width, run in groupby(lines, lambda line: len(cells(line))):
        own = list(run)
        if width > 1 and len(own) > 1:
            grid = [[cell.strip() for cell in cells(line)] for line in own]
            if _is_a_table(grid, [line.of(text) for line in own], delimiter):
                yield _table(grid, own)


def _is_a_table(grid: Sequence[list[str]], lines: list[str], delimiter: str) -> bool:
    """Lists, verse, code and wrapped sentences also have as many tabs or commas in each line."""
    header, names = grid[0], list(filter(None, grid[0]))
    are_names = all(
        count_words(n) <= _LONGEST_HEADER_WORDS and not _SENTENCE.search(n) for n in names
    )
    is_a_list = bool(header[0]) and bool(_LIST_MARK.fullmatch(header[0])) and header[0] != "#"
    is_indented = not any(row[0] for row in grid)
    if not are_names or not all(header[1:]) or (is_a_list and len(header) < 3) or is_indented:
        return False
    if any(map(is_figure, header[1:])) or len(set(names)) < len(names):
        return False
    has_figures = bool(figure_columns(grid[1:]))
    if delimiter == "\t":
        return has_figures or len(header) > 2
    is_spaced = f"{delimiter} " in lines[0]
    if (
        is_spaced
        or _THOUSANDS.search(lines[0])
        or regex.search(r"[(){}=<>].*[,;].*[{}=]", lines[0])
    ):
        return (
            is_spaced
            and has_figures
            and len(header) > 2
            and len(grid) > 2
            and not regex.search(r"\d", lines[0])
        )
    return len(grid) > 2 or (has_figures and len(header) > 2)


def _table(grid: list[list[str]], lines: list[Span]) -> Found:
    has_header = any(grid[0])
    table = Table(grid, header_rows=1 if has_header else None, written=lines)
    return Found(Span(lines[0].start, lines[-1].end), [table])
