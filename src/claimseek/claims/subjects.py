"""Making a sentence stand alone: "It opened in 1998" becomes "The bridge opened in 1998".

These are rules of thumb, not grammar. Where none applies, the sentence stays as it is.
"""

from collections.abc import Iterator
from typing import NamedTuple

import regex

from claimseek.records import Claim, Span
from claimseek.text.sentences import split_sentences


class _Language(NamedTuple):
    pronouns: str
    subject: str
    """Matches a sentence's start, with its subject as the group `subject`."""


_CAPITALISED = r"\p{Lu}[\w'’-]*(?:(?<=\b\p{Lu}\p{Ll}?)\.)?"
_MORE_OF_A_NAME = rf"(?: (?:(?:of|de|del|da|di|du|van|von) )?{_CAPITALISED})"
_NAME = rf"{_CAPITALISED}{_MORE_OF_A_NAME}*"
# Any first word has a capital, so it takes two to be sure of a name there.
_LONG_NAME = rf"{_CAPITALISED}{_MORE_OF_A_NAME}+"

FINITE_VERB = (
    r"(?:is|was|are|were|has|have|had|will|would|can|could|may|must|should|did|do|"
    r"became|began|bought|broke|brought|built|came|chose|cost|cut|drew|fell|"
    r"found|gave|got|grew|held|hit|kept|led|left|lost|made|met|paid|put|ran|rose|said|sat|saw|"
    r"sent|set|sold|spent|spoke|stood|taught|told|took|went|won|wrote|\w+ed)\b"
)
"""A pattern for the English words that are seldom anything else."""
_VERB = rf"(?:{FINITE_VERB}|(?:also|now|still|first|then|never|once|\w+(?:ly|[^su]s))\b)"
_NOT_NOUN = (
    rf"(?:{_VERB}|(?:in|on|at|of|for|from|to|by|with|over|near|across|and|that|which|who|an?|the|"
    r"its|his|her|their)\b)"
)
_LEAD_IN = (
    r"(?:(?:In|On|By|At|After|Before|Since|During|Last|Until|According|Based|Of|For) [^,]{1,40}, "
    r"|(?:\w+ly|Yes|No|Sure|Also|However|Meanwhile|Moreover|Furthermore), |In \d{4} "
    r"|(?:But|And|Yet|Then|Today|Later|Now),? |\w+(?: \w+){0,2}: )?+"
)
_NOUN = rf"(?: (?!{_NOT_NOUN})[\w-]+)"
_ENGLISH_SUBJECT = (
    rf"{_LEAD_IN}(?!(?:I|We|You|There|Here|This|That|These|What|Why|How|If|When|Thanks?)\b)(?|"
    rf"(?P<subject>(?:[Tt]he|Our) \w[\w'’-]*{_NOUN}{{0,3}}(?: (?:of )?{_NAME})?{_NOUN}?)"
    rf"(?=,|$| \(| {_NOT_NOUN})"
    rf"|(?P<subject>(?!(?:The|An?|Our) \p{{Ll}}){_NAME}(?: and {_NAME})?{_NOUN}?)(?= {_VERB}| \()"
    rf"|(?P<subject>{_LONG_NAME})(?=,|$| {_NOT_NOUN}))"
)


def _named_subject(articles: str, prepositions: str) -> str:
    return (
        rf"(?!(?i:{prepositions}) )(?P<subject>(?:{articles})(?:\p{{Ll}}[\w-]* ){{0,2}}{_NAME}"
        rf"|(?!{articles}){_LONG_NAME})"
    )


_LANGUAGES = {
    "en": _Language("it|he|she|they|its|his|her|their", _ENGLISH_SUBJECT),
    "de": _Language("er|sie", _named_subject("Der |Die |Das ", "im|in|am|seit|nach|es|wir|ich")),
    "es": _Language("él|ella|ellos|ellas", _named_subject("El |La |Los |Las ", "en|desde|tras")),
    "fr": _Language(
        r"il(?! y | faut | s['’]agit )|elle|ils|elles",
        _named_subject("Le |La |Les |L['’]", "en|dans|depuis|après|nous|je"),
    ),
    "it": _Language("egli|lui|lei|esso|essa", _named_subject("Il |La |Lo |L['’]", "nel|in|dal")),
    "nl": _Language("hij|zij|ze", _named_subject("De |Het ", "in|op|sinds|na|wij|we|ik")),
    "pt": _Language("ele|ela|eles|elas", _named_subject("O |A |Os |As ", "em|no|na|desde")),
    "ru": _Language("он|она|оно|они", rf"(?!(?:В|На|С|По|Мы|Я) )(?P<subject>{_LONG_NAME})"),
    "zh": _Language(
        "[它他她]们?", r"(?P<subject>\w{2,12}?)(?:是|位于|建于|成立|出生|横跨|全长|于|在|有|已|曾)"
    ),
    "ja": _Language("彼女|彼|それ|これ", r"(?P<subject>\w{2,16}?)は"),
}
_PERSONAL = ("he", "she", "his", "her")
_POSSESSIVE = ("its", "his", "her", "their")
_ROLE = regex.compile(
    r"\b(?:mayor|minister|president|governor|senator|director|manager|author|judge|coach|king|"
    r"queen|\w*man|\w+ist)$"
)
_AGENT = regex.compile(rf"\b(?:\w+ed|built|written|run|won) by (?P<subject>{_LONG_NAME})")
_OBJECT = regex.compile(
    rf"(?!The ){_LONG_NAME} (?:designed|built|founded|wrote|created|invented|directed) "
    rf"(?P<subject>(?:the )?{_NAME})"
)
_EMPTY_IT = regex.compile(
    r"IT\b|(?i:it(?:['’]s| is| was| has been)(?: \w+ly| not)? \w+ (?:that|whether|for \w+ to)\b"
    r"|it(?:['’]s| is| was) (?:time|\w*(?:legal|possible)|hard|easy|important)\b"
    r"|it (?:rain|snow|seem|appear|turns out|turned out))"
)
_THE_NOUN = regex.compile(rf"{_LEAD_IN}[Tt]he (?P<noun>\p{{Ll}}+)(?= {_VERB})")


def standalone_claim(claim: Claim) -> Claim:
    """The claim as it is searched and judged."""
    # A claims file's context may hold the claim itself, and what follows it.
    before = (
        claim.context.rpartition(claim.text)[0] if claim.text in claim.context else claim.context
    )
    text = standing_alone(claim.text, before, claim.language or "und")
    return claim.model_copy(update={"text": text})


def subject_span(sentence: str, language: str) -> Span | None:
    """Where the sentence names its subject, if a rule finds that."""
    found = language in _LANGUAGES and regex.match(_LANGUAGES[language].subject, sentence)
    return Span(*found.span("subject")) if found else None


def standing_alone(text: str, before: str, language: str) -> str:
    """The sentence with its subject named. Neither it nor what stands before it has markup."""
    if language not in _LANGUAGES:
        return text
    earlier = _latest_first(before, language)
    if pronoun := _opening_pronoun(text, language):
        is_personal = pronoun["pronoun"].lower() in _PERSONAL
        others = [each for each in earlier if not _opening_pronoun(each, language)]
        if subject := _person(others) if is_personal else _thing(others, language):
            return _with_subject(pronoun, subject)
    elif language == "en" and (bare := _THE_NOUN.match(text)):
        named = regex.compile(rf"\b[Tt]he ({_NAME} (?i:{bare['noun']}))\b")
        if found := next(filter(None, map(named.search, earlier)), None):
            return text[: bare.start("noun")] + found[1] + text[bare.end() :]
    return text


def about(thing: str, sentence: str) -> str | None:
    """An English sentence that opens with "it" or "they", with the thing in its place."""
    pronoun = _opening_pronoun(sentence, "en")
    is_a_thing = pronoun and pronoun["pronoun"].lower() not in _PERSONAL
    return _with_subject(pronoun, thing) if pronoun and is_a_thing else None


def unnamed_subject(sentence: str, language: str) -> str | None:
    """The pronoun that a sentence opens with, if it does."""
    pronoun = _opening_pronoun(sentence, language)
    return pronoun["pronoun"] if pronoun else None


def _with_subject(pronoun: regex.Match[str], subject: str) -> str:
    text, start = pronoun.string, pronoun.start("pronoun")
    subject = regex.sub("^[Tt]he ", "the " if start else "The ", subject)
    ending = "'s" * (pronoun["pronoun"].lower() in _POSSESSIVE)
    return text[:start] + subject + ending + text[pronoun.end() :]


def _latest_first(text: str, language: str) -> Iterator[str]:
    for span in reversed(split_sentences(text, language)):
        if regex.search(r"\p{L}", sentence := span.of(text)):
            yield sentence


def _opening_pronoun(sentence: str, language: str) -> regex.Match[str] | None:
    if language not in _LANGUAGES:
        return None
    lead_in, pronouns = _LEAD_IN if language == "en" else "", _LANGUAGES[language].pronouns
    end = "" if language in ("zh", "ja") else r"\b(?!['’](?:re|ve|ll|d)\b)"
    match = regex.match(rf"{lead_in}(?P<pronoun>(?i:{pronouns})){end}", sentence)
    return None if match and _EMPTY_IT.match(sentence, match.start("pronoun")) else match


def _person(earlier: list[str]) -> str | None:
    """The nearest subject that may be a person."""
    for sentence in earlier:
        found = _AGENT.search(sentence) or regex.match(_ENGLISH_SUBJECT, sentence)
        if found and (regex.fullmatch(rf"(?!The ){_NAME}", found[1]) or _ROLE.search(found[1])):
            return found["subject"]
    return None


def _thing(earlier: list[str], language: str) -> str | None:
    """What the last sentence is about. A one-word heading does not count as a sentence."""
    last = next((each for each in earlier if not regex.fullmatch(r"\w+:?", each)), "")
    found = _OBJECT.match(last) or regex.match(_LANGUAGES[language].subject, last)
    return found["subject"] if found else None
