"""A source's sentences in the words in which an NLI model is to read them."""

from collections.abc import Iterable, Sequence
from itertools import takewhile

import regex

from claimseek.evidence.cover.needs import stem_set
from claimseek.text.rows import STEP, Row, is_row, parse_row

# A model takes no notice of an empty box, and its tokenizer turns 10⁶ into 106.
_UNTICKED = regex.compile(r"(?<=☐)[^☐☑☒|]*")
_EXPONENT = regex.compile(r"(?<=\d)[⁻⁺]?[⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_ON_THE_LINE = str.maketrans("⁻⁺⁰¹²³⁴⁵⁶⁷⁸⁹", "-+0123456789")
_POWER_OF_TEN = regex.compile(r"(?<![\d.,]|[×x·*] ?)10\^(\d)\b")
# A claim that ranks one row, or speaks of them all, needs the others too.
_OF_ALL_ROWS = regex.compile(
    r"(?i)\b(?:every|all|any|except|only|the (?:most|least|\w+est)|alle[ns]?|außer|einzige\w*|nur"
    r"|tod[oa]s|tou(?:s|tes)|seule?|sauf|únic[oa]|excepto)\b|[最唯]"
)
# Such a claim speaks of the columns that it does not name.
_OF_OTHER_COLUMNS = regex.compile(
    r"(?i)\b(?:except|other than|apart from|week(?:day|end)s?|daily|(?:every|each|other) days?"
    r"|außer|werktags|täglich|sauf|excepto|salvo|behalve|tranne)\b"
)
# Years are left out, as "from 2020 to 2023" mostly compares the two.
_RANGE = regex.compile(
    r"(?i)\b(\p{L}+)(?: ?[-–] ?| (?:to|through|till|until|bis|tot|a|al|à|au) )(\p{L}+)"
)
_PHRASE = regex.compile(r"\p{L} \p{L}")
_BOOLEANS = {"true": "yes", "false": "no"}
_ASIDE = regex.compile(r" ?\[(?:[\d,]+|\p{Ll})\]")


def as_read(sentences: Sequence[str], claim: str) -> list[str]:
    """Of a table, only the rows and columns that the claim names. The others are left empty.

    A model takes any figure in a table for the one that it looks for.
    """
    said = [_spelt_out(sentence, claim) for sentence in sentences]
    rows = rows_among(said)
    words = stem_set(claim)
    for at, row in rows.items():
        table = [each for each in rows.values() if _is_in_one_table(each, row)]
        headers = [_header(c) for each in table if each.subject == row.subject for c in each.cells]
        implied = headers if _OF_OTHER_COLUMNS.search(claim) else _spanned(headers, claim)
        naming = words - _quoted_values(row, words)
        cells = [
            cell
            for cell in row.cells
            if _header(cell) in implied or not _is_passed_over(_header(cell), headers, naming)
        ]
        subject = ", ".join(row.subject)
        others = (", ".join(each.subject) for each in table)
        labels = [each.label for each in table]
        is_meant = _OF_ALL_ROWS.search(claim) or row.label in _spanned(labels, claim)
        if not is_meant and _is_passed_over(subject, others, words):
            said[at] = ""
        elif row.cells:
            steps = STEP.join(map(_in_words, row.subject))
            said[at] = f"{steps}, {'; '.join(map(_in_words, cells))}" if cells else ""
    return said


def rows_among(sentences: Iterable[str]) -> dict[int, Row]:
    """Those that are a table's rows, by their places, and without the marks of footnotes."""
    texts = enumerate(sentences)
    return {at: parse_row(_ASIDE.sub("", text)) for at, text in texts if is_row(text)}


def in_a_row(sentences: Iterable[str]) -> tuple[str, ...]:
    """Some of what `as_read` gave, to be read one after another.

    A heading does not run into the next sentence, and rows share what they are about.
    """
    worded, before = [], list[str]()
    for sentence in sentences:
        *steps, rest = sentence.split(STEP)
        shared = list(takewhile(lambda pair: pair[0] == pair[1], zip(steps, before, strict=False)))
        worded.append(", ".join([*steps[len(shared) :], rest]) + "." * sentence[-1].isalnum())
        before = steps
    return tuple(worded)


def _spelt_out(sentence: str, claim: str) -> str:
    """An exponent stays as it is if the claim has one too, so that the model sees the two alike."""
    ticked = _UNTICKED.sub(" ", sentence).strip()
    if _EXPONENT.search(claim):
        return ticked
    lowered = _EXPONENT.sub(lambda power: "^" + power[0].translate(_ON_THE_LINE), ticked)
    return _POWER_OF_TEN.sub(lambda power: f"{10 ** int(power[1]):,}", lowered)


def _in_words(cell: str) -> str:
    """A record's field as people would write it."""
    header, colon, value = cell.rpartition(": ")
    return f"{header}{colon}{_BOOLEANS.get(value, value)}".replace("_", " ")


def _is_in_one_table(one: Row, other: Row) -> bool:
    is_same_row = one.subject == other.subject
    return is_same_row or not {*map(_header, one.cells)}.isdisjoint(map(_header, other.cells))


def _header(cell: str) -> str:
    return cell.rpartition(": ")[0]


def _quoted_values(row: Row, claim: frozenset[str]) -> frozenset[str]:
    """The words of the phrases that the claim takes from cells: "State Street" names no column."""
    values = (cell.rpartition(": ")[2] for cell in row.cells)
    phrases = (stem_set(value) for value in values if _PHRASE.search(value))
    return frozenset().union(*(phrase for phrase in phrases if phrase <= claim))


def _spanned(names: Sequence[str], claim: str) -> Sequence[str]:
    """The names that a range such as "Monday to Friday" takes in, though it spells out two."""
    for ends in _RANGE.findall(claim, overlapped=True):
        places = [
            next((at for at, name in enumerate(names) if stem_set(end) <= stem_set(name)), None)
            for end in ends
        ]
        first, last = places
        if first is not None and last is not None and first < last:
            return names[first : last + 1]
    return []


def _is_passed_over(name: str, others: Iterable[str], claim: frozenset[str]) -> bool:
    """Whether the claim has all that sets another name apart from it, and none of its own."""
    own = stem_set(name)
    return any(
        other - own and other - own <= claim and own - other and claim.isdisjoint(own - other)
        for other in map(stem_set, others)
    )
