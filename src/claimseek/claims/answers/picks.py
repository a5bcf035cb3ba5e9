"""The options that an answer picks, as statements that can be checked."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import regex

from claimseek.claims.answers.choices import BLANK
from claimseek.claims.answers.phrases import ANSWER_IS, any_of, as_a_sentence
from claimseek.claims.answers.questions import Question, Statement
from claimseek.claims.answers.refusals import beside_a_refusal
from claimseek.records import Span
from claimseek.text.rumours import negates
from claimseek.text.words import count_words

_RIGHT = r"(?i:(?:the )?(?:correct|right|best)(?: answer| option| choice| one)?|the answer)"
_LEAD = (
    rf"(?:\p{{L}}+,? ){{0,2}}?(?:{ANSWER_IS}|{_RIGHT} (?i:is|are|would be):?"
    r"|(?i:I(?:['’]d| would| will)? (?:choose|pick|go with)))"
)
_LABEL = r"[*_$]*(?:\\boxed\{)?[(\[（]?(?P<label>[A-Za-z]|\d\d?)\b(?P<closed>[)\]）])?\}?[*_$]*"
_LABELS = (
    rf"(?:{any_of('options? choices? letter both opción opção')} )?"
    rf"{_LABEL}(?:(?:,? (?:and|or|&)|,) {_LABEL})*"
)
_PICK = regex.compile(
    r"(?m)(?:^|(?<=[.!?] |。))[ \t]*+"
    rf"(?P<pick>[*_]*+(?P<lead>{_LEAD}[\s*_]*+)?{_LABELS})(?P<right> (?:is|are) {_RIGHT})?"
)
_LINE_ENDS = r"[).。!*_]*+[ \t\r]*+$"
# Before a citation mark, the sentence is left whole, to be read once the mark is set aside.
_GOES_ON = r"(?:,? because |(?:[.:,;!]| [—–-]|(?<=[)\]]))[*_]*+ ++(?!\[)| (?=\())"
_OF_THEM = r"(?: of (?:the above|these|them))"
_ALL = regex.compile(rf"(?i)(?:all{_OF_THEM}|both{_OF_THEM}?)\.?")
_NONE = regex.compile(rf"(?i)(?:none{_OF_THEM}|neither{_OF_THEM}?)\.?")
_FALSE = regex.compile(
    any_of(
        "except false incorrect wrong untrue inaccurate least falsch~ außer fals[oa]s? excepto "
        "incorrect[oae]s? faux fausses? sauf неверн~ кроме 错误 不正确 誤"
    )
)
_ASKS_FOR_A_STATEMENT = regex.compile(
    r"(?i)(?:which|what)(?: (?:statement|claim|sentence|option)s?)?(?: about .+?)? (?:is|are)"
    r"(?:(?P<reversed> not|n['’]t)? (?:true|correct|accurate|right)"
    r"| (?P<reversed>false|incorrect|inaccurate|wrong))(?: (?:about|of) .+)?"
)
_FEWEST_WORDS_OF_A_STATEMENT = 3


class Pick(NamedTuple):
    """Where an answer names options, and what that comes to."""

    span: Span
    statements: list[Statement]


def picks_in(answer: str, asked: Question) -> Iterator[Pick]:
    """A label counts at the start, after "The answer is", or where it ends a line on its own."""
    options = asked.choices.options if asked.choices else {}
    whole = answer.rstrip(".").casefold()
    spelt_out = [each for each in options.values() if each.rstrip(".").casefold() == whole]
    if spelt_out and whole not in options:
        yield Pick(Span(0, len(answer)), _statements(spelt_out[:1], options, asked))
        return
    done = 0
    for found in _PICK.finditer(answer) if options else ():
        labels = [label.lower() for label in found.captures("label")]
        is_new = found.start("pick") >= done and all(label in options for label in labels)
        if is_new and (end := _end(found, options[labels[-1]])):
            # A bare "3" may be the third option, or the one that says 3. Both then have to hold.
            is_bare = labels[-1].isdecimal() and not any(map(str.isalnum, end[0]))
            values = [each for each in options.values() if is_bare and each in labels]
            texts, done = [*(options[label] for label in labels), *values], end.end()
            yield Pick(Span(found.start("pick"), done), _statements(texts, options, asked))


def only_picked(sentence: str, asked: Question) -> list[Statement]:
    """Those of a sentence that does nothing but pick."""
    whole = (each for each in picks_in(sentence, asked) if each.span == (0, len(sentence)))
    return next((each.statements for each in whole), [])


def is_unclear(statement: str, asked: Question) -> bool:
    """Whether the question wants the option that does not hold, and no rule could word that.

    A model would support the statement if the option did hold.
    """
    return bool(asked.choices and _is_reversed(asked) and asked.left_bare(statement))


def _end(found: regex.Match[str], option: str) -> regex.Match[str] | None:
    """What belongs to a pick after its label: the option's own words, and punctuation."""
    is_announced = found["lead"] or found["right"] or not found.start()
    own = rf"[\s.:,*_—–(-]+{regex.escape(option.rstrip('.'))}"
    ends = [own + _LINE_ENDS, _LINE_ENDS]
    if is_announced:
        may_open_a_list = found["pick"].rstrip(")") == "1"
        ends += [rf"{own}\)?[*_]*{_GOES_ON}", *[_GOES_ON] * (not may_open_a_list)]
    return regex.match("(?im)" + "|".join(ends), found.string, pos=found.end())


def _statements(texts: list[str], options: Mapping[str, str], asked: Question) -> list[Statement]:
    """An option such as "All of the above" or "Both A and B" stands for others."""
    plain = [
        each
        for each in options.values()
        if not (_ALL.fullmatch(each) or _NONE.fullmatch(each) or _named(each, options))
    ]
    said: list[Statement] = []
    for text in texts:
        meant = plain if _ALL.fullmatch(text) else _named(text, options) or [text]
        if not _NONE.fullmatch(text):
            said += [_statement(each, asked) for each in meant]
        elif not _is_reversed(asked):
            said += [asked.denied(_statement(each, asked).text) for each in plain]
    return list(dict.fromkeys(said)) or [asked.joined(", ".join(texts))]


def _named(text: str, options: Mapping[str, str]) -> list[str]:
    found = regex.fullmatch(rf"{_LABELS}\.?", text)
    labels = [label.lower() for label in found.captures("label")] if found else []
    are_labels = len(labels) > 1 and all(each in options and each.isalpha() for each in labels)
    return [options[label] for label in labels] if are_labels else []


def _statement(option: str, asked: Question) -> Statement:
    """A true sentence may be the wrong option, so it stands alone only if its truth is asked."""
    words, of_truth = option.rstrip(" .。"), _ASKS_FOR_A_STATEMENT.fullmatch(asked.words)
    if beside_a_refusal(option, asked.language) == "":
        return Statement(option, declines=True)
    if of_truth and count_words(words) >= _FEWEST_WORDS_OF_A_STATEMENT:
        sentence = as_a_sentence(words)
        return asked.denied(sentence) if of_truth["reversed"] else Statement(sentence)
    if _FALSE.search(asked.words):
        return asked.joined(words)
    otherwise = asked.with_the_answer if BLANK.search(asked.words) else asked.joined
    return asked.answered(words) or otherwise(words)


def _is_reversed(asked: Question) -> bool:
    asks_why = asked.words.lower().startswith("why ")
    return not asks_why and bool(negates(asked.words) or _FALSE.search(asked.words))
