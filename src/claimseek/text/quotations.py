"""Telling quotation marks from the apostrophes and inch marks that look like them."""

from collections.abc import Iterator

import regex

_MARK = regex.compile(r"""(?P<double>["“”„])|(?P<single>['‘’‚])|(?P<tick>`)""")
# Each matches at a mark. A measure, a plural's genitive or a dropped g closes nothing.
_OPENS = regex.compile(r"""(?<![\d\p{Cased}])(?:["“”„]|.(?!\d0s|\d\d\b|(?i:tis|twas|em|n)\b))\S""")
_CLOSES = regex.compile(r"""(?<=[^\s\p{N}])(?:["“”]|`|(?<!s|in)['‘’](?![\d\p{Cased}]))""")
_TRAILS = regex.compile(r"(?<=\p{Sentence_Terminal}\p{Pe}?).(?!\w)|(?<!\S).(?!\S)")


def without_stray_marks(line: str, longest: int) -> str:
    """The line with a filler for each mark that bounds no quotation of at most `longest`.

    sentencex ends no sentence between two marks, whatever they mean.
    """
    paired = set(_paired(line, longest))

    def filled(mark: regex.Match[str]) -> str:
        if mark.start() in paired:
            return mark[0]
        return " " if _TRAILS.match(line, mark.start()) else "_"

    return _MARK.sub(filled, line)


def _paired(line: str, longest: int) -> Iterator[int]:
    """A quotation that is still open when the next one opens was never closed."""
    opened: dict[str | None, int] = {}
    for mark in _MARK.finditer(line):
        at, kind = mark.start(), mark.lastgroup
        if kind in opened and _CLOSES.match(line, at):
            start = opened.pop(kind)
            yield from (start, at) if at - start <= longest else ()
        elif _OPENS.match(line, at) and not _TRAILS.match(line, at):
            opened[kind] = at
