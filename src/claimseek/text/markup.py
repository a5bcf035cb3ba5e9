"""The Markdown and citation marks in a text, which are no part of what it says."""

import regex

from claimseek.records import Span

_LINE_MARKS = regex.compile(r"^(?:(?:#{1,6}|[-*+•>]|\d{1,2}\))\s+)+")
_CITATION = regex.compile(r"(?:\s+|(?<=\w{3}|[.,\]]))\[\^?\d{1,3}(?:,\s*\d{1,3})*\](?!\()")
_WRAPPED = regex.compile(
    r"(?|`([^`]+)`|\[([^\[\]]+)\]\([^()\s]+\)"
    r"|(?<![\w*])(?:\*{1,3}|_{1,2})(\w[^*_]*)(?<=\S)(?:\*{1,3}|_{1,2})(?![\w*]))"
)
_CODE_BLOCK = regex.compile(r"(?ms)^ {0,3}```[^`\n]*\n.*?^ {0,3}``` *\r?$")
_LETTER = regex.compile(r"\p{L}")


def plain(sentence: str) -> str:
    """The sentence as it would be read aloud."""
    return _WRAPPED.sub(r"\1", _CITATION.sub("", _LINE_MARKS.sub("", sentence))).strip()


def prose(text: str, sentences: list[Span]) -> list[Span]:
    """The sentences that are neither code, nor a list's number or a rule."""
    in_code = bytearray(len(text))
    for block in _CODE_BLOCK.finditer(text):
        in_code[block.start() : block.end()] = b"\1" * len(block[0])
    return [s for s in sentences if not in_code[s.start] and _LETTER.search(s.of(text))]
