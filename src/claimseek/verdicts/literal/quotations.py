"""Words within quotation marks must be the source's."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import accumulate, groupby
from typing import NamedTuple

import regex

from claimseek.records import Claim, Span
from claimseek.text.language import detect_language
from claimseek.text.words import UNSPACED
from claimseek.verdicts.lines import Line
from claimseek.verdicts.literal.objection import Objection

_QUOTATION = regex.compile(
    r"""(?|(?<![\d\p{Cased}])["“”„](?![\s,.;:)])((?:“[^“”]*”|[^"“”„])+?)["“”](?![\d\p{Cased}])"""
    r"|«([^«»]+)»|»(?!\s)([^«»]+)«|‹([^‹›]+)›|›(?!\s)([^‹›]+)‹|「([^「」]+)」|『([^『』]+)』"
    r"|(?<![\w.,!?)])['‘‚](?!(?i:tis|twas|em|n|til|cause)\b)"
    r"(\p{L}(?:[^'‘’]|(?<=\w)['’](?=\w))+)['‘’](?!\w))"
)
_WORD = regex.compile(
    rf"(?V1)[[{UNSPACED}]&&\w]|[\w--[_{UNSPACED}]]+(?:['’][\w--[{UNSPACED}]]+)*|[%&]"
)
_CLOSING = regex.compile(r'["”»」]')
_UNSPACED = regex.compile(rf"[{UNSPACED}]")
# A sentence's end is a gap too, since the evidence need not hold what stood between two.
_GAP = regex.compile(r"\p{Cased}*\[[^\]]*\]\p{Cased}*|\([^)]*\)|…|(?:\. ?){3,}|[.!?] |[。！？]")
_ASIDES = [
    regex.compile(pattern)
    for pattern in (
        r"""(?:[,.!?，。！？—] ?["”“’'»«」]|["”“’'»«」][,，])"""
        r"""[^"“”„«»「」]{2,160}?["“„‘'«»「](?= ?\w)""",
        r"[,—–] ?(?:[\w.]+ ){0,4}(?:said|says|added|wrote|told|sagte?|dijo|dit|disse|zei|сказала?)"
        r"\b[^,.—–]{0,40}[,.—–]",
        r"\[[^\]]*\]|\([^)]*\)",
        r"(?i)\b(?:u[hm]+|erm?|ah|you know|I mean)\b|\b(\w+)(?=[, -]+\1\b)",
    )
]
_NAMES_A_WORK = regex.compile(
    r"(?i)\b(?:(?:en)?titled|title|named|known as|song|single|track|album|book|novel|poem|essay|"
    r"film|movie|episode|series|show|play|article|paper|report|study|chapter|roman|buch|lied|"
    r"livre|chanson|libro|novela|película|canción|livro|boek|роман\w*|книг\w+|фильм\w*)[,:]? $"
)
_SPEECH = regex.compile(r"(?i)\b(?:said|says?|told|wrote|call(?:ed|s) (?:it|them|the)|described)\b")
_SPELLINGS = [
    (regex.compile(pattern), plain)
    for pattern, plain in (
        (r"[\u0300-\u036f\u064b-\u0652]", ""),
        (r"^won't$", "willnot"),
        (r"^can't$", "cannot"),
        (r"n't$", "not"),
        (r"'re$", "are"),
        (r"'ve$", "have"),
        (r"'ll$", "will"),
        (r"^i'm$", "iam"),
        (r"(?<=^(?:it|s?he|that|there|what))'s$", "is"),
        (r"'", ""),
        (r"^%$", "percent"),
        (r"^&$", "and"),
        (r"^gonna$", "goingto"),
        (r"(?<=\w{3})our", "or"),
        (r"(?<=\w{3}[iy])z", "s"),
        (r"(?<=\w{2}[tb])re(?=s?$)", "er"),
        (r"(?<=\w{3})ence", "ense"),
        (r"(?<=\w{3})ll(?=ed|ing|er)", "l"),
    )
]
_SMALL_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve"
_DIGITS = {word: str(number) for number, word in enumerate(_SMALL_NUMBERS.split())}
_FEWEST_WORDS, _FEWEST_SPOKEN_WORDS, _LONGEST_PARTICLE = 3, 2, 4


class _Word(NamedTuple):
    key: str
    span: Span


class _Likeness(NamedTuple):
    share: float
    """Of the quotation's words, those that the line has in their order."""
    row: int
    words: str


def quotation_objections(claim: Claim, lines: Sequence[Line]) -> list[Objection]:
    """One for each quotation that no page has. It leaves the claim open."""
    objections = []
    for span in _quotations(claim.text) if lines else ():
        quotation = span.of(claim.text)
        if any(_has(page, quotation) for page in _pages(lines)):
            continue
        likenesses = (_likeness(quotation, row, line) for row, line in enumerate(lines))
        closest = max(likenesses, key=lambda each: each.share)
        if _may_be_translated(claim, quotation, lines, closest):
            continue
        shown = quotation.strip(" ,.，。")
        if closest.share >= 1 / 2:
            reason = f"The source's words are “{closest.words}”, not “{shown}”."
        else:
            reason = f"Nothing found has the quoted words “{shown}”."
        objections.append(Objection(span, reason, closest.row if closest.share else None))
    return objections


def _quotations(text: str) -> Iterator[Span]:
    """Without scare quotes and titles."""
    for found in _QUOTATION.finditer(text):
        words = _WORD.findall(_GAP.sub(" ", found[1]))
        length = sum(0.5 if _UNSPACED.match(word) else 1 for word in words)
        before, after = text[: found.start()], text[found.end() :]
        fewest = _FEWEST_SPOKEN_WORDS if _SPEECH.search(before + after) else _FEWEST_WORDS
        if length >= fewest and not (_is_in_title_case(words) or _NAMES_A_WORK.search(before)):
            yield Span(*found.span(1))


def _is_in_title_case(words: list[str]) -> bool:
    small = [word for word in words if word.islower()]
    capitals = sum(word[0].isupper() and word != "I" for word in words)
    has_only_particles = all(len(word) <= _LONGEST_PARTICLE for word in small)
    return has_only_particles and 2 * capitals >= len(words) and not words[-1].islower()


def _pages(lines: Sequence[Line]) -> Iterator[str]:
    """Each as it is read and, if that is a translation, as it was written."""
    for _, group in groupby(lines, lambda line: line.piece.page_id):
        own = list(group)
        yield " ".join(line.text for line in own)
        yield " ".join(dict.fromkeys(line.piece.quote for line in own if line.piece.translation))


def _words(text: str) -> list[_Word]:
    return [_Word(_key(word[0]), Span(*word.span())) for word in _WORD.finditer(text)]


def _key(word: str) -> str:
    key = unicodedata.normalize("NFKD", word).casefold().replace("’", "'")
    for pattern, plain in _SPELLINGS:
        key = pattern.sub(plain, key)
    return _DIGITS.get(key, key)


def _has(page: str, quotation: str) -> bool:
    """Letters are compared, so spaces and hyphens do not count. An aside may be left out whole."""
    parts = ["".join(word.key for word in _words(part)) for part in _GAP.split(quotation)]
    wanted, gaps = "".join(parts), {0, *accumulate(map(len, parts))}
    words = _words(page)
    asides = [Span(*found.span()) for aside in _ASIDES for found in aside.finditer(page)]
    skips = defaultdict(list)
    for aside in asides:
        if within := [at for at, word in enumerate(words) if word.span.overlaps(aside)]:
            skips[within[0]].append(within[-1] + 1)
    # Before each word, how many of the wanted letters may have been read.
    reached: defaultdict[int, set[int]] = defaultdict(set, {0: {0}})
    for at, (key, _) in enumerate(words):
        for end in skips[at]:
            reached[end] |= reached[at]
        read = {count + len(key) for count in reached[at] if wanted.startswith(key, count)}
        reached[at + 1] |= read | (reached[at] & gaps)
    return len(wanted) in reached[len(words)]


def _likeness(quotation: str, row: int, line: Line) -> _Likeness:
    mine, theirs = [word.key for word in _words(quotation)], _words(line.text)
    matcher = SequenceMatcher(None, mine, [word.key for word in theirs], autojunk=False)
    blocks = matcher.get_matching_blocks()[:-1]
    if not blocks:
        return _Likeness(0, row, "")
    core = max(blocks, key=lambda block: block.size)
    blocks = [block for block in blocks if abs(block.b - core.b) <= 2 * len(mine)]
    first = theirs[max(blocks[0].b - blocks[0].a, 0)]
    last = theirs[min(blocks[-1].b + len(mine) - blocks[-1].a, len(theirs)) - 1]
    start, end = first.span.start, last.span.end
    if closing := _CLOSING.search(line.text, theirs[blocks[-1].b].span.end, end):
        end = closing.start()
    share = sum(block.size for block in blocks) / len(mine)
    return _Likeness(share, row, line.text[start:end].strip(" ,.，。"))


def _may_be_translated(
    claim: Claim, quotation: str, lines: Sequence[Line], closest: _Likeness
) -> bool:
    """A line with most of its words is in its language, unless that line is a translation."""
    if closest.share > 1 / 2:
        return lines[closest.row].piece.translation is not None
    own = {claim.language or detect_language(claim.text), detect_language(quotation)}
    return any(line.piece.translation or own != {line.language} for line in lines)
