"""Making a sentence stand alone: "It opened in 1998" becomes "The bridge opened in 1998".

These are rules of thumb, not grammar. Where none applies, or two things may be meant, the sentence
stays as it is.
"""

from collections.abc import Iterator
from typing import NamedTuple

import regex

from claimseek.claims.agreement import agreeing
from claimseek.claims.grammar import ENGLISH_SUBJECT, FINITE_VERB, LEAD_IN, LONG_NAME, NAME, VERB
from claimseek.claims.mentions import Candidate, called, pronoun_class, referents
from claimseek.records import Claim, Span
from claimseek.text.sentences import split_sentences

__all__ = [
    "FINITE_VERB",
    "about",
    "possible_readings",
    "standalone_claim",
    "standing_alone",
    "subject_span",
    "unnamed_subject",
]


class _Language(NamedTuple):
    pronouns: str
    subject: str
    """Matches a sentence's start, with its subject as the group `subject`."""


def _named_subject(articles: str, prepositions: str) -> str:
    return (
        rf"(?!(?i:{prepositions}) )(?P<subject>(?:{articles})(?:\p{{Ll}}[\w-]* ){{0,2}}{NAME}"
        rf"|(?!{articles}){LONG_NAME})"
    )


_LANGUAGES = {
    "en": _Language("it|he|she|they|its|his|her|their", ENGLISH_SUBJECT),
    "de": _Language("er|sie", _named_subject("Der |Die |Das ", "im|in|am|seit|nach|es|wir|ich")),
    "es": _Language("él|ella|ellos|ellas", _named_subject("El |La |Los |Las ", "en|desde|tras")),
    "fr": _Language(
        r"il(?! (?:ne |n['’])?(?:y|fau\w+|s['’]agi\w+|semble|existe|reste|pleut|"
        r"est \w+ (?:que|de))\b)"
        "|elle|ils|elles",
        _named_subject("Le |La |Les |L['’]", "en|dans|depuis|après|nous|je"),
    ),
    "it": _Language("egli|lui|lei|esso|essa", _named_subject("Il |La |Lo |L['’]", "nel|in|dal")),
    "nl": _Language("hij|zij|ze", _named_subject("De |Het ", "in|op|sinds|na|wij|we|ik")),
    "pt": _Language("ele|ela|eles|elas", _named_subject("O |A |Os |As ", "em|no|na|desde")),
    "ru": _Language("он|она|оно|они", rf"(?!(?:В|На|С|По|Мы|Я) )(?P<subject>{LONG_NAME})"),
    "zh": _Language(
        "[它他她](?![人乡国])们?",
        r"(?P<subject>\w{2,12}?)(?:是|位于|建于|成立|出生|横跨|全长|于|在|有|已|曾)",
    ),
    "ja": _Language("(?:彼女|彼|それ|これ)(?=[はがのもを])", r"(?P<subject>\w{2,16}?)は"),
}
_POSSESSIVE = ("its", "his", "her", "their")
_EMPTY_IT = regex.compile(
    r"IT\b|(?i:it(?:['’]s| is| was| has been)(?: \w+ly| not)? \w+ (?:that|whether|for \w+ to)\b"
    r"|it(?:['’]s| is| was) (?:time|\w*(?:legal|possible)|hard|easy|important)\b"
    r"|it(?:['’]s| is| was)(?: not)? (?:the \w+ time|an? (?:\w+ )?(?:mistake|surprise|shock|"
    r"decision|move|deal)|(?:unclear|unknown|not known) (?:how|why|wh\w+|if))\b"
    r"|it (?:(?:will|would|can) )?(?:takes?|took) [^,]+ to\b"
    r"|it(?:['’]s| is| was)(?:n['’]t| not)?(?: \w+ly)? (?:clear|known) (?:how|wh\w+|if)\b"
    r"|it (?:takes|took) (?:\w+ ){0,2}(?:ages?|while|time|minutes|hours|days|weeks|months|years)\b"
    r"|it (?:makes sense|rain|snow|seem|appear|turns out|turned out))"
)
_THE_NOUN = regex.compile(rf"{LEAD_IN}(?P<phrase>[Tt]he (?P<noun>\p{{Ll}}+))(?= {VERB}|['’]s )")
_PARAGRAPH_BREAK = regex.compile(r"\n\s*\n")


def standalone_claim(claim: Claim) -> Claim:
    """The claim as it is searched and judged."""
    text = standing_alone(claim.text, _before(claim), claim.language or "und")
    return claim.model_copy(update={"text": text})


def possible_readings(claim: Claim) -> list[str]:
    """A claim whose subject is unclear, with each thing that may be meant in its place."""
    return [each.text for each in _readings(claim.text, _before(claim), claim.language or "und")]


def subject_span(sentence: str, language: str) -> Span | None:
    """Where the sentence names its subject, if a rule finds that."""
    found = language in _LANGUAGES and regex.match(_LANGUAGES[language].subject, sentence)
    return Span(*found.span("subject")) if found else None


def standing_alone(text: str, before: str, language: str) -> str:
    """The sentence with its subject named. Neither it nor what stands before it has markup."""
    readings = _readings(text, before, language)
    return readings[0].text if len(readings) == 1 and readings[0].is_sure else text


def about(thing: str, sentence: str) -> str | None:
    """An English sentence that opens with "it" or "they", with the thing in its place."""
    pronoun = _opening_pronoun(sentence, "en")
    is_a_thing = pronoun and pronoun_class(pronoun["pronoun"]) in ("it", "they")
    return _with_subject(pronoun, thing) if pronoun and is_a_thing else None


def unnamed_subject(sentence: str, language: str) -> str | None:
    """The pronoun that a sentence opens with, if it does."""
    pronoun = _opening_pronoun(sentence, language)
    return pronoun["pronoun"] if pronoun else None


def _before(claim: Claim) -> str:
    """A claims file's context may hold the claim itself, and what follows it."""
    context = claim.context
    return context.rpartition(claim.text)[0] if claim.text in context else context


def _readings(text: str, before: str, language: str) -> list[Candidate]:
    if pronoun := _opening_pronoun(text, language):
        found = _antecedents(pronoun, list(_latest_first(before, language)), language)
        return [each._replace(text=_with_subject(pronoun, each.text)) for each in found]
    if language == "en" and (bare := _THE_NOUN.match(text)):
        found = called(bare["noun"], list(_latest_first(before, language)))
        return [each._replace(text=_put(text, bare.span("phrase"), each.text)) for each in found]
    return []


def _antecedents(pronoun: regex.Match[str], earlier: list[str], language: str) -> list[Candidate]:
    openers = [unnamed_subject(each, language) for each in earlier]
    if language == "en":
        return referents(pronoun["pronoun"], earlier, openers)
    for at, opener in enumerate(openers):
        if opener is None and (subject := subject_span(earlier[at], language)):
            since = " ".join([earlier[at][subject.end :], *earlier[:at]])
            return agreeing(pronoun, subject.of(earlier[at]), since, language)
        if opener != pronoun["pronoun"]:
            break
    return []


def _with_subject(pronoun: regex.Match[str], subject: str) -> str:
    ending = "'s" * (pronoun["pronoun"].lower() in _POSSESSIVE)
    return _put(pronoun.string, pronoun.span("pronoun"), subject + ending)


def _put(text: str, place: tuple[int, int], subject: str) -> str:
    start, end = place
    return text[:start] + regex.sub("^[Tt]he ", "the " if start else "The ", subject) + text[end:]


def _latest_first(text: str, language: str) -> Iterator[str]:
    """The sentences of the last paragraph. A one-word heading is none."""
    paragraph = _PARAGRAPH_BREAK.split(text.rstrip())[-1]
    for span in reversed(split_sentences(paragraph, language)):
        is_a_heading = regex.fullmatch(r"\w+:?", sentence := span.of(paragraph))
        if regex.search(r"\p{L}", sentence) and not is_a_heading:
            yield sentence


def _opening_pronoun(sentence: str, language: str) -> regex.Match[str] | None:
    if language not in _LANGUAGES:
        return None
    lead_in, pronouns = LEAD_IN if language == "en" else "", _LANGUAGES[language].pronouns
    end = "" if language in ("zh", "ja") else r"\b(?!['’](?:re|ve|ll|d)\b)"
    match = regex.match(rf"{lead_in}(?P<pronoun>(?i:{pronouns})){end}", sentence)
    return None if match and _EMPTY_IT.match(sentence, match.start("pronoun")) else match
