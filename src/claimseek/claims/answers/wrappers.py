"""An answer as a program stored it: after the model's reasoning, or within JSON or tags."""

from collections.abc import Iterator

import regex

from claimseek.claims.answers.json_answers import json_blocks
from claimseek.claims.answers.parts import Part
from claimseek.claims.answers.phrases import ANSWER_IS
from claimseek.claims.answers.tagged_answers import tagged_blocks, with_citations_in_brackets
from claimseek.claims.answers.talk import is_small_talk
from claimseek.records import Span
from claimseek.text.sentences import split_sentences

_TAG = r"(?:\w+:)?(?:think(?:ing)?|thought|reasoning|scratchpad)"
_OPENS, _CLOSES = rf"(?:<{_TAG}>|\[THINK\])", rf"(?:</{_TAG}>|\[/THINK\])"
# A chat template may have opened the block, and a limit may have cut it off. A block ends as
# early as it can, and a tag within a sentence is a word, lest what a reader sees go unchecked.
_REASONING = regex.compile(
    rf"(?ism)(?:^|\G)[ \t]*+{_OPENS}(?:.*?{_CLOSES}|.*?(?=<answer>)|.*)"
    rf"""|\A(?!\s*+(?:```json|\[?\s*+\{{))(?:(?!{_OPENS}).)*?(?<!\w |[`"'“(]){_CLOSES}"""
)
_ENDS_CLOSED = regex.compile(rf"(?i){_CLOSES}\Z")


def parts_of(answer: str) -> list[Part]:
    """All of it but white space and the punctuation of its wrapper, in order."""
    outer = _beside_reasoning(Part(answer, range(len(answer) + 1)))
    inner = (each for part in outer for each in _unwrapped(part))
    return [
        with_citations_in_brackets(each) if each.kind == "text" else each
        for each in inner
        if each.text
    ]


def _beside_reasoning(part: Part) -> Iterator[Part]:
    done, is_answered = 0, False
    for block in _REASONING.finditer(part.text) if part.kind == "text" else ():
        before = part.cut(done, block.start())
        is_answered = is_answered or bool(before.text)
        if is_answered and not _ENDS_CLOSED.search(block[0]):
            break
        yield from (before, part.cut(*block.span(), "reasoning"))
        done = block.end()
    yield part.cut(done, len(part.text)) if part.kind == "text" else part


def _unwrapped(part: Part) -> Iterator[Part]:
    """Beside prose, JSON is an example of code unless it has a field for the answer."""
    blocks = list(json_blocks(part)) if part.kind == "text" else []
    if not (blocks and all(map(_is_talk, _around(part, [each.span for each in blocks])))):
        blocks = [each for each in blocks if each.has_an_answer]
    if not blocks and part.kind == "text":
        blocks = list(tagged_blocks(part))
    if not blocks:
        yield part
        return
    for at, prose in enumerate(_around(part, [each.span for each in blocks])):
        yield prose._replace(kind="talk") if _is_talk(prose) else prose
        for each in blocks[at].parts if at < len(blocks) else ():
            yield from _beside_reasoning(each)


def _around(part: Part, spans: list[Span]) -> Iterator[Part]:
    starts, ends = [0, *(s.end for s in spans)], [*(s.start for s in spans), len(part.text)]
    return map(part.cut, starts, ends)


def _is_talk(prose: Part) -> bool:
    sentences = (each.of(prose.text) for each in split_sentences(prose.text, "en"))
    return all(is_small_talk(each) or _is_a_label(each) for each in sentences)


def _is_a_label(sentence: str) -> bool:
    return bool(regex.fullmatch(rf"(?i)\W*(?:{ANSWER_IS}|json|output|response)?\W*", sentence))
