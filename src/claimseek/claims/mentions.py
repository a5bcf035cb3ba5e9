"""Who and what English sentences mention, and which of them "she" or "the company" may mean."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

import regex

from claimseek.claims.grammar import ENGLISH_SUBJECT, FINITE_VERB, LEAD_IN, NAME, NOT_NOUN, VERB

_Kind = Literal["person", "thing", "unknown"]

_CLASSES = {"his": "he", "her": "she", "its": "it", "their": "they"}
_GENDERED = {
    "he": r"Mr|Sir|Lord|(?i:king|prince|father|brother|son|husband|uncle|boy|man)",
    "she": r"Mr?s|Miss|Dame|Lady|(?i:queen|princess|mother|sister|daughter|wife|aunt|girl|woman)",
}
_ROLE = (
    rf"(?:{_GENDERED['he']}|{_GENDERED['she']}|Dr|Prof|(?i:mayor|minister|president|governor|"
    r"senator|director|manager|author|judge|coach|\w+man|\w{3,}(?:ist|ician)|captain|chief|chair|"
    r"officer|doctor|nurse|teacher|professor|engineer|lawyer|pilot|driver|founder|owner|leader|"
    r"editor|writer|singer|actor|actress|player|student|friend|colleague|assistant|deputy|partner|"
    r"painter|poet|composer|farmer|baker|historian|researcher|surgeon|soldier|"
    r"successor|predecessor|secretary|architect|designer|worker|child|CEO|executive|official))"
)
_COMPANY = (
    r"(?:Inc|Ltd|LLC|[Pp]lc|GmbH|AG|Corp|Corporation|Company|Co|Group|Holdings|Industries|Systems|"
    r"Foods|Mills|Motors|Airways|Airlines|Bank|Labs|Technologies|Energy|Partners)"
)
_THING = regex.compile(
    rf"^[Tt]he |\b(?:{_COMPANY}|University|College|School|Institute|Museum|Library|Hospital|Hotel|"
    r"Council|Agency|Ministry|Party|Club|United|City|County|Lake|River|Mount|Island|Canal|Bridge|"
    r"Tower|Park|Pool|Street|Road|Station|Airport|Cent(?:re|er)|Prize|Award|Cup|\p{Lu}{3,})\b|\d"
)
_COMPANY_NOUNS = ("company", "firm", "business", "corporation")
_TIME = (
    r"(?:January|February|March|April|May|June|July|August|September|October|November|December|"
    r"\w+days?|(?:year|month|week|day|decade|hour|minute|time)s?|century|summer|winter|spring|autumn)"
)
_NO_ONE = regex.compile(
    rf"(?:{_TIME}|I|We|You|He|She|It|They|His|Her|Its|Their|An?|The|This|That|Every\w*|Each|Some\w*|"
    r"No(?:body|ne|thing)?|Many|Most|All|Both|Another|One|My|Your|\w+(?:ish|ese|ican|pean)|French|"
    r"German|Dutch|(?:Ital|Russ|Ind|Canad|Austral|As)ian|Wh(?:at|ich|o|ose|ere|en|y)|How|T?[Hh]ere)"
    r"(?:['’]\w+)?"
)
_SAYS = r"(?:said|says|told|added|wrote|explained)"
_NAMED = regex.compile(
    rf"(?:\b[Tt]he )?(?<![\w'’-])(?!(?:In|On|At|By|But|And|Then|When|After|Yesterday|Today) ){NAME}"
)
_OPENS = regex.compile(r"""(?:^|["“‘]|: )$""")
_IS_A_SETTING = regex.compile(r"(?i)\b(?:in|at|near|across|around|throughout|outside|on|of) $")
_BEFORE_A_PERSON = regex.compile(
    rf"(?:\b{_ROLE},?|\b(?:founded|designed|written|directed|painted|led|invented) by|"
    rf"""[,?!]["”’] {_SAYS}) $"""
)
_AFTER_A_PERSON = regex.compile(
    rf",? who\b|, \d\d,| (?:was born|died|married|retired|resigned|graduated|studied)\b"
    rf"|(?:,| is| was| became) (?:an? |the )?(?:(?!of )[\w'’-]+ ){{0,2}}{_ROLE}\b"
    r"| (?:is|was|became) (?:the )?(?:\w+ )?head of\b"
    rf"| {FINITE_VERB} (?:his|her)\b"
)
_AFTER_A_THING = regex.compile(
    r",? which\b| (?:is|was) (?:founded|built|established|located|opened|acquired|sold)\b"
    r"| \w+ its\b| (?:makes|sells|employs|manufactures|lies|opened in)\b"
    r"|(?:,| is| was) (?:an?|the) (?:[\w-]+ ){0,2}(?:company|firm|city|town|village|country)\b"
)
_WORDS = rf"(?:(?!{NOT_NOUN})[\w-]+ ){{0,2}}"
_OBJECT = regex.compile(
    rf"(?<=\b(?!(?:is|was|are|were|has|have|had|became|remains|as|costs?)\b)"
    rf"(?:{FINITE_VERB}|\w+[^\Wsu]s|(?:will|to) \w+|by|with|to|from|for) )"
    rf"(?:an?|the|its|another) (?!(?:\w+ )?{_TIME}\b|\p{{Lu}}){_WORDS}\p{{Ll}}[\w-]*+"
)
_PLURAL = regex.compile(
    rf"(?<=\b(?!are|were)(?:{FINITE_VERB}|\w+[^\Wsu]s|by|with|to|for) )"
    rf"(?:the |its |their )?{_WORDS}"
    rf"(?!{_TIME}\b|(?:has|was|does|its)\b)(?:\p{{Ll}}+[^\Wsui]s|people|children|staff)\b"
)
_SOMEONE = regex.compile(
    rf"(?<!(?:,|\bis|\bwas|\bas|\bbecame) )\b(?i:an?|the|his|her|their|its) {_WORDS}"
    rf"(?:{_ROLE}|(?!{_TIME})\p{{Ll}}{{4,}}(?:[eoa]r|ant|(?<!m)ent|ee)|suspect|victim)\b"
    r"(?!,? \p{{Lu}})"
)
_MAKES = regex.compile(
    r" (?:designed|built|founded|wrote|created|invented|directed) (?:the )?\p{Lu}"
)
_NAMES_IT = regex.compile(r",? (?:called|named) ")
_NO_PERSON = regex.compile(
    r" (?:\p{Lu}\w+|\w+(?:[^\Wsui]s|[ts]ion|ment|ing|ity|ance)|jury|crowd|team|company|firm|city|"
    r"book|film|plan|work|case|prize|award|vote)$"
)
# A plural looks like a verb ("Medical experts say"), and a plural's verb like a noun.
_MISREAD = regex.compile(
    rf"(?:My|Your|Another|Every|Each|Some|No|S?[Hh]e(?:['’]s)?|\w+['’](?:ve|re|ll|d)) "
    rf"|{NAME} and {NAME} (?!{VERB})\p{{Ll}}"
    rf"|(?!The |Our )\w+ (?!{FINITE_VERB})\p{{Ll}}+s "
    rf"(?!(?:an?|the|its|his|her|in|on|at|to|from|as|for|with)\b)\p{{Ll}}"
)
_MAY_BE_A_VERB = regex.compile(rf" (?:{VERB}|(?!{NOT_NOUN}|(?:more|s?he|it|they)\b)\p{{Ll}})")
_FARTHEST_PERSON = 3


class Candidate(NamedTuple):
    """What may be meant."""

    text: str
    is_sure: bool = True
    """Whether it may be taken when it has no rival."""


class _Mention(NamedTuple):
    text: str
    kind: _Kind
    is_subject: bool
    is_a_setting: bool = False
    is_many: bool = False


def pronoun_class(pronoun: str) -> str:
    """One of he, she, it and they."""
    return _CLASSES.get(pronoun.lower(), pronoun.lower())


def referents(
    pronoun: str, earlier: Sequence[str], openers: Sequence[str | None]
) -> list[Candidate]:
    """`earlier` has the latest sentence first, and `openers` the pronouns that they open with."""
    wanted, found = pronoun_class(pronoun), list[Candidate]()
    is_personal, passed = wanted in _GENDERED, 0
    for sentence, opener in zip(earlier, openers, strict=True):
        opening = pronoun_class(opener or "")
        own = _people(wanted, sentence, earlier) if is_personal else _things(wanted, sentence)
        if opening == wanted:
            # The pronoun may keep its subject, or pass to a new name: "He hired Piet Harlow."
            names = (each.text for each in own if regex.search(r"\p{Lu}.* \p{Lu}", each.text))
            found += [Candidate(name, False) for name in names if f" as {name}" not in sentence]
            continue
        found += own
        passed += 1
        if own or not (is_personal and _is_about_no_one(sentence)) or passed == _FARTHEST_PERSON:
            break
    return _distinct(found)


def _is_about_no_one(sentence: str) -> bool:
    """Nouns for people never end, so the subject must be known for a thing or a group."""
    subject = regex.match(ENGLISH_SUBJECT, sentence)
    return bool(
        _NO_PERSON.search(subject["subject"]) if subject else regex.match(r"Its? ", sentence)
    )


def called(noun: str, earlier: Sequence[str]) -> list[Candidate]:
    """What "the bridge" or "the company" may be. Every earlier one counts, not only the last."""
    is_company = noun in _COMPANY_NOUNS
    nouns = "|".join(_COMPANY_NOUNS) if is_company else noun
    one = rf"(?:an?|the) {_WORDS}(?:{nouns})\b(?!['’-])"
    naming = regex.compile(
        rf"(?|((?:\b[Tt]he )?{NAME} (?i:{noun}))(?=[.,;]|$| {NOT_NOUN}| {VERB})"
        rf"|((?:\b[Tt]he )?\b{noun.title()} (?:of )?{NAME})"
        rf"|(?<!\b(?:of|in|at) (?:\p{{Lu}}\w* )*)((?:\b[Tt]he )?\b{NAME})(?:,| is| was) {one}"
        rf"|(?i:{one}),? (?:called|named) ({NAME})"
        rf"|\b[Tt]he (?=city|town|village|state|island){noun} of ({NAME}))"
    )
    another = regex.compile(rf"\b(?i:an?|another) {_WORDS}(?:{nouns})\b")
    found: list[Candidate] = []
    for sentence in earlier:
        own = [Candidate(each[1]) for each in naming.finditer(sentence) if _names_it(each)]
        rest = naming.sub(lambda each: "" if _names_it(each) else each[0], sentence)
        own += [Candidate(each, False) for each in another.findall(rest)]
        if is_company and not (found and found[0].is_sure):
            own += _companies(sentence)
        found += own
    return _distinct(found)


def _names_it(naming: regex.Match[str]) -> bool:
    return not (_ends_a_lead_in(naming) or _is_no_name(naming[1]))


def _ends_a_lead_in(naming: regex.Match[str]) -> bool:
    """The comma in "According to Orvex, a man was found" sets off no apposition."""
    lead_in = regex.match(LEAD_IN, naming.string)
    return bool(lead_in and naming.start() < lead_in.end() < naming.end())


def _is_no_name(phrase: str) -> bool:
    """A first word has a capital anyway: "Every bridge"."""
    return bool(_NO_ONE.fullmatch(phrase.split()[0])) and not regex.match(r"The \p{Lu}", phrase)


def _companies(sentence: str) -> Iterator[Candidate]:
    for each in _mentions(sentence):
        if each.kind != "person" and not each.is_a_setting and _NAMED.fullmatch(each.text):
            is_one = _is_a_company(each.text) or regex.search(
                rf"{regex.escape(each.text)} (?:makes|sells|employs|manufactures)\b", sentence
            )
            yield Candidate(each.text, bool(is_one))


def _people(wanted: str, sentence: str, earlier: Sequence[str]) -> list[Candidate]:
    other = _GENDERED["she" if wanted == "he" else "he"]
    is_in_use = regex.search(rf"(?i)\b{wanted}\b", sentence) is not None
    found = []
    for each in _mentions(sentence):
        is_a_place = each.is_a_setting and each.kind == "unknown" and " " not in each.text
        if each.kind != "thing" and not is_a_place and not _is_plural(each):
            is_sure = each.kind == "person" or (
                each.is_subject and (" " in each.text or _is_the_only_one(each.text, earlier))
            )
            found.append(Candidate(each.text, is_sure and (each.is_subject or not is_in_use)))
    found += [Candidate(each, False) for each in _SOMEONE.findall(sentence)]
    return [
        each for each in found if not regex.search(rf"^(?:{other})\b|\b(?:{other})$", each.text)
    ]


def _is_the_only_one(word: str, earlier: Sequence[str]) -> bool:
    """A name of one word may be a firm's, so it is taken only if no one else is about."""
    mentions = (each for sentence in earlier for each in _mentions(sentence))
    people = (m for m in mentions if m.kind == "person" or (m.kind == "unknown" and m.is_subject))
    return all(word in each.text.split() for each in people)


def _things(wanted: str, sentence: str) -> list[Candidate]:
    mentions = [each for each in _mentions(sentence) if not each.is_a_setting]
    if wanted == "they":
        subjects = [each for each in mentions if each.is_subject]
        groups = [each for each in subjects if _is_plural(each) or _is_a_company(each.text)]
        rivals = [
            each.text for each in mentions if not each.is_subject and _is_a_company(each.text)
        ]
        subject = regex.match(ENGLISH_SUBJECT, sentence)
        rivals += _PLURAL.findall(sentence, pos=subject.end() if subject else 0)
        return [Candidate(each.text) for each in groups] + [Candidate(r, False) for r in rivals]
    things = [each for each in mentions if each.kind != "person" and not _is_plural(each)]
    has_a_maker = any(each.is_subject and each.kind == "person" for each in mentions)
    is_made = has_a_maker and bool(_MAKES.search(sentence))
    objects = [
        each[0]
        for each in _OBJECT.finditer(sentence)
        if not (regex.search(rf"\b{_ROLE}$", each[0]) or _NAMES_IT.search(sentence, each.start()))
    ]
    return [
        *(Candidate(each.text, each.is_subject or is_made) for each in things),
        *(Candidate(each, False) for each in objects),
    ]


def _is_a_company(name: str) -> bool:
    return bool(regex.search(rf" {_COMPANY}\.?$", name))


def _is_plural(mention: _Mention) -> bool:
    head = mention.text.partition(" of ")[0]
    is_a_pair = " and " in head and not _THING.search(head)
    return (
        mention.is_many
        or is_a_pair
        or bool(regex.search(r" (?:\p{Ll}+[^\Wsui]s|people|children|police)$", head))
    )


def _mentions(sentence: str) -> Iterator[_Mention]:
    """The subject, and the other names."""
    subject = regex.match(ENGLISH_SUBJECT, sentence)
    start, end = subject.span("subject") if subject else (0, 0)
    if subject and not _NO_ONE.fullmatch(subject["subject"]):
        kind = _kind(sentence, start, end)
        is_misread = _MISREAD.match(sentence, start) and not _AFTER_A_THING.match(sentence, end)
        is_cut = regex.search(r"(?: as| known| never|['’]s?)$", subject["subject"])
        is_many = bool(regex.match(r" (?:are|were|have)\b", sentence[end:]))
        yield _Mention(
            subject["subject"], kind, is_subject=not (is_misread or is_cut), is_many=is_many
        )
    for found in _NAMED.finditer(sentence):
        name, before = regex.sub(r"['’]s$", "", found[0]), sentence[: found.start()]
        kind = _kind(sentence, found.start(), found.start() + len(name))
        is_a_doer = not (subject or before) and _MAY_BE_A_VERB.match(sentence, found.end())
        if start <= found.start() < end:
            if name != found[0] and kind != "thing":
                yield _Mention(name, kind, is_subject=False, is_a_setting=" " not in name)
        elif not _NO_ONE.fullmatch(name) and (
            kind == "person" or " " in name or is_a_doer or not _OPENS.search(before)
        ):
            is_a_speaker = regex.search(r'[,?!]["”’] $', before) is not None
            yield _Mention(name, kind, is_a_speaker, bool(_IS_A_SETTING.search(before)))


def _kind(sentence: str, start: int, end: int) -> _Kind:
    text, before = sentence[start:end], sentence[:start]
    if regex.search(rf"\b{_ROLE}$", text.partition(" of ")[0]) and not _is_a_company(text):
        return "person"
    if _THING.search(text):
        return "thing"
    if regex.match(rf"{_ROLE}\b", text) or _BEFORE_A_PERSON.search(before):
        return "person"
    if _AFTER_A_THING.match(sentence, end) or regex.search(r" \p{Ll}{4,}$", text):
        return "thing"
    is_a_maker = " " in text and _MAKES.match(sentence, end)
    return "person" if is_a_maker or _AFTER_A_PERSON.match(sentence, end) else "unknown"


def _distinct(candidates: Sequence[Candidate]) -> list[Candidate]:
    """A name and its short form are one."""
    kept: list[Candidate] = []
    for each in sorted(candidates, key=lambda each: (not each.is_sure, -len(each.text))):
        if not any(_words(each) <= _words(other) for other in kept):
            kept.append(each)
    return kept


def _words(candidate: Candidate) -> set[str]:
    return set(candidate.text.casefold().split()) - {"the"}
