"""The Markdown and citation marks in a text, which are no part of what it says."""

import regex

from claimseek.records import Span

_LINE_MARKS = regex.compile(r"^(?:(?:#{1,6}|[-*+•>]|\d{1,2}\))\s+)+")
_CITATION = regex.compile(r"(?:\s+|(?<=\w{3}|[.,\]]))\[\^?\d{1,3}(?:,\s*\d{1,3})*\](?!\()")
_WRAPPED = regex.compile(
    r"(?|`([^`]+)`|\[([^\[\]]+)\]\([^()\s]+\)"
    r"|(?<![\w*])(?:\*{1,3}|_{1,2})(\w[^*_]*)(?<=\S)(?:\*{1,3}|_{1,2})(?![\w*]))"
)
_FENCE = regex.compile(r"(?m)^ {0,3}```([^`\n]*)$")
_LETTER = regex.compile(r"\p{L}")


def plain(sentence: str) -> str:
    """The sentence as it would be read aloud."""
    unmarked = _LINE_MARKS.sub("", sentence.replace("\u00a0", " "))
    return _WRAPPED.sub(r"\1", _CITATION.sub("", unmarked)).strip()


def prose(text: str, sentences: list[Span]) -> list[Span]:
    """The sentences that are neither code, nor a list's number or a rule."""
    in_code = bytearray(len(text))
    opened = None
    for fence in _FENCE.finditer(text):
        if opened is None:
            opened = fence.start()
        elif not fence[1].strip():
            in_code[opened : fence.end()] = b"\1" * (fence.end() - opened)
            opened = None
    return [s for s in sentences if not in_code[s.start] and _LETTER.search(s.of(text))]
