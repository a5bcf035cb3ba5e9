"""A list's item or a table's row, worded together with what stands above it.

A fragment needs its heading. A sentence needs only a name, a year or a negation from it: the
verifier would look for "Key points" in the sources too. These are rules of thumb, best in English.
"""

from collections.abc import Sequence

import regex

from claimseek.claims.subjects import FINITE_VERB, about, unnamed_subject
from claimseek.text.lexical import terms
from claimseek.text.rumours import negates
from claimseek.text.sentences import FULL_STOP
from claimseek.text.words import count_words

_MOST_LEADS = 3
_LONGEST_LEAD_WORDS = 40
_SHORTEST_SENTENCE_WORDS, _FRAGMENT_WORDS = 4, 12
_GENERIC_WORDS = (
    "a an the our my your some other more further additional and of in at on to for by about "
    "key main major quick general important notable brief short executive top final next "
    "point points fact facts figure figures number numbers data detail details item items name "
    "summary overview introduction conclusion conclusions background context history glance "
    "finding findings result results takeaway takeaways highlight highlights information info "
    "note notes answer response report draft update updates news list table step steps part "
    "section chapter slide things know what we you need should learned found bottom line tl dr "
    "good useful fun interesting practical essential weekly monthly quarterly annual guide tips "
    "digest newsletter memo letter review message recap basics source sources "
    "value values metric attribute property field parameter category feature description "
    "specs specifications statistics stats comparison breakdown analysis discussion agenda "
    "zusammenfassung überblick übersicht fazit wichtigste punkte fakten das die in kürze "
    "resumen puntos datos clave résumé points clés en bref 要点 总结 概述 摘要 概要 まとめ"
)
_GENERIC = frozenset(_GENERIC_WORDS.split())
_TOPIC = regex.compile(
    r"(?i)\w{3,}(?:ing|ion|ment|[ae]nce|ity|ety|ogy|phy|omy|ure|ship|ness|ial|ung|keit|ción|dad)"
    r"|\w+[^siua]s|how|why|when|where|who|is|it|size|cost|price|budget|revenue|growth|outlook|risk"
    r"|impact|scope|status|progress|timeline|schedule|design|method|access|support|setup|usage"
    r"|weather|climate|health|food|travel|transport|contact|staff|team|market|policy|strategy"
    r"|career|life|legacy|work|research|evidence|purpose|problem|today|visit|service|privacy"
)
_ENDS_A_NAME = regex.compile(
    r"\w (?:Air(?:way|line)s|Brothers|Foods|Holdings|Industries|Islands|Labs|Mills|Motors|Mountains"
    r"|Nations|Partners|States|Systems|Technologies|Times|Association|Commission|Corporation"
    r"|Foundation|Station|University)\b"
)
_KIND_OF_TEXT = regex.compile(
    r"(?i)(?:(?:an?|the) )?(?:[\p{L}'’]+ )?(?:guide|overview|introduction|summary|history|profile)"
)
_WORD = regex.compile(r"\p{L}[\p{L}\p{M}]*")
_NAME = regex.compile(r"\p{Lu}[\w'’-]*(?: (?:of |\d+ )?\p{Lu}[\w'’-]*)*(?: \d[\w.]*\b)?")
_OPENS_WITH_A_NAME = regex.compile(r"(?:In \d{4},? (?:the )?|\p{Lu}[\w'’-]* )\p{Lu}")
_PERIOD = regex.compile(r"(?:\b(?:Q[1-4]|H[12]|FY) ?)?(?<![\d.,])(?:1[5-9]|20)\d\d(?:[-/]\d+)?\b")
_SECTION_NUMBER = regex.compile(r"^\W*?(?:\d\d?(?:\.\d\d?)*[.)]|\d\d?(?:\.\d\d?)+) (?=\p{Lu})")
_EDGES = regex.compile(r"^[\s\p{So}\ufe0f]+|[\s\p{So}\ufe0f:：.]+$")
_LABEL = regex.compile(r"(?P<label>[^\s:：]+(?: [^\s:：]+){0,4})(?:: |：)")
_LEADS_IN = regex.compile(r"(?i)[:：]$|\b(?:following|as follows|below)\b")
_ANNOUNCES = regex.compile(
    r"(?i)(?:(?:sure|yes|ok\w*|based on [^,]+|according to [^,]+)[,!] )?"
    r"(?:here|below|in (?:summary|short|brief)|to sum|note|consider|keep in mind|remember)\b"
    r"|(?:based on|according to) [^,]+$"
)
_QUALIFIES = regex.compile(
    r"(?i)\b(?:if|when|unless|whether|claims?(?: that)?|allege\w*(?: that)?)$"
    r"|\b(?:myths?|false|untrue|misconceptions?|rumou?rs?|den(?:y|ies|ied))\b"
)
_LACKS_A_SUBJECT = regex.compile(
    rf"\p{{Ll}}+\b|(?=\p{{Lu}}\p{{Ll}}+ (?!{FINITE_VERB}))(?i:{FINITE_VERB}"
    r"|(?:support|include|offer|provide|require|use|run|cost|allow|cover|contain|work|hold)s\b)"
)
_HAS_A_VERB = regex.compile(rf"(?<=[\w%)] ){FINITE_VERB}(?! by \p{{Lu}}) \S")


def is_sentence(text: str, *, surely: bool = False) -> bool:
    """Whether it has a subject and a verb. Unless `surely`, a few words and a full stop will do."""
    own = _unlabelled(text)
    if _LACKS_A_SUBJECT.match(own):
        return False
    looks_whole = FULL_STOP.search(own) and count_words(own) >= _SHORTEST_SENTENCE_WORDS
    return bool(_HAS_A_VERB.search(own) or (looks_whole and not surely))


def leads_in(sentence: str) -> bool:
    """Whether what follows belongs to it: "It runs on these systems:", or a bare "Systems"."""
    is_open = _LEADS_IN.search(sentence) or not (is_sentence(sentence) or sentence.endswith("."))
    return bool(is_open) and count_words(sentence) <= _LONGEST_LEAD_WORDS


def label_of(item: str) -> str | None:
    """The words before its colon."""
    label = _LABEL.match(item)
    return label["label"] if label else None


def is_generic(lead: str) -> bool:
    """Whether it could stand above anything, as "Key points" or "Value" could."""
    return _GENERIC.issuperset(_WORD.findall(lead.lower()))


def repeats(text: str, leads: Sequence[str]) -> bool:
    """Whether it is one of the leads, but for its number and its colon."""
    return _bare(text) in map(_bare, leads)


def is_within(lead: str, text: str) -> bool:
    """Whether the text has its words, in the singular or the plural."""
    words, said = (" ".join(terms(each)) for each in (_bare(lead), text))
    return any(f" {words.removesuffix('s')}{ending} " in f" {said} " for ending in ("", "s"))


def without_subtitle(heading: str) -> str:
    """Less one such as "a visitor's guide", which says only what kind of text this is."""
    title, _, subtitle = heading.partition(": ")
    return title if _KIND_OF_TEXT.fullmatch(subtitle) else heading


def names_in(lead: str) -> list[str]:
    """Capitals tell little in a heading, so one that has a common word there names nothing."""
    lead = _bare(lead)
    words = _WORD.findall(lead)
    if any(word.islower() and len(word) > 3 for word in words) or _HAS_A_VERB.search(lead):
        names = [name[0] for name in _NAME.finditer(lead) if name.start() or " " in name[0]]
        if names or len(words) > 2:
            return [name.removeprefix("The ") for name in names if not is_generic(name)]
    own = [word for word in words if word.lower() not in _GENERIC]
    is_a_topic = any(map(_TOPIC.fullmatch, own)) and not _ENDS_A_NAME.search(lead)
    if not own or not own[0][0].isupper() or is_a_topic:
        return []
    is_an_adjective = len(own) == 1 < len(words) and words[0] == own[0] and words[1].endswith("s")
    name = regex.search(rf"{own[0]}(?:.*{own[-1]})?(?: \d[\w.]*\b)?", lead)
    return [name[0]] if name and not is_an_adjective else []


def about_its_lead(leads: Sequence[str], item: str) -> str | None:
    """The item with the one name above it in the place of its opening pronoun."""
    names = next(filter(None, map(names_in, reversed(leads))), [])
    return about(names[0], item) if len(names) == 1 else None


def item_with_leads(leads: Sequence[str], item: str, alone: str, language: str) -> str:
    """`leads` stand above it, outermost first. `alone` is the item with its subject named."""
    if item.endswith(":") and _LABEL.fullmatch(item + " "):
        return item
    is_led_in = bool(leads) and _is_a_clause(leads[-1]) and count_words(item) <= _FRAGMENT_WORDS
    if not is_sentence(item, surely=is_led_in) and alone == item:
        return _joined(_needed_by_a_fragment(leads, item), item)
    if leads and (_QUALIFIES.search(_bare(leads[-1])) or negates(leads[-1])):
        return _joined([leads[-1]], alone)
    names = next(filter(None, map(names_in, reversed(leads))), [])
    periods = next(filter(None, map(_PERIOD.findall, reversed(leads))), [])
    if unnamed_subject(alone, language):
        return _joined(_needed_by_a_fragment(leads, alone, may_stay_bare=True), alone)
    return _joined(_lacking(alone, names, periods), alone)


def row_with_leads(leads: Sequence[str], label: str, cells: Sequence[str]) -> str:
    """`label` says what the row is about. It and the cells come with their headers."""
    header = label_of(label)
    is_idle = header and (is_generic(header) or is_within(header, _unlabelled(label)))
    fields = [_unlabelled(label) if is_idle else label, *cells]
    is_a_pair = len(fields) == 2 and not any(map(label_of, fields))
    row = (": " if is_a_pair else ", ").join(field.rstrip(".") for field in fields if field)
    return _with_a_stop(_joined(_needed_by_a_fragment(leads, row, may_stay_bare=True), row))


def _needed_by_a_fragment(
    leads: Sequence[str], fragment: str, *, may_stay_bare: bool = False
) -> list[str]:
    """The leads, from the nearest up to one that names something."""
    needed: list[str] = []
    for lead in reversed(leads):
        names = names_in(lead)
        if _ANNOUNCES.match(lead) or is_generic(lead):
            needed += [", ".join(dict.fromkeys([*names, *_PERIOD.findall(lead)]))]
        elif names or _PERIOD.search(lead) or not any(needed):
            needed.append(lead)
        if names or _is_a_clause(lead):
            break
    needed = [each for each in needed if each and not is_within(each, fragment)]
    is_bare = not (needed or may_stay_bare or label_of(fragment))
    return list(leads[-1:]) if is_bare else needed[:_MOST_LEADS][::-1]


def _lacking(sentence: str, names: list[str], periods: list[str]) -> list[str]:
    """A sentence that has a named subject or a year of its own needs no other."""
    has_a_name = _OPENS_WITH_A_NAME.match(_unlabelled(sentence))
    lacking = [n for n in names if not has_a_name and n.split()[0].lower() not in sentence.lower()]
    is_dated = _PERIOD.search(" ".join([sentence, *lacking]))
    return lacking if is_dated else lacking + periods


def _joined(leads: Sequence[str], item: str) -> str:
    if not leads:
        return item
    joint = ", " if label_of(item) and not _is_a_clause(leads[-1]) else ": "
    first, *others = map(_bare, leads)
    # Within a sentence, the verifier would take a word with a capital for a name.
    others = [each.lower() if _TOPIC.fullmatch(each) else each for each in others]
    return _with_a_stop(", ".join([first, *others]) + joint + item)


def _with_a_stop(text: str) -> str:
    return text + "." if regex.search(r"[\p{Cased}\d%)]$", text) else text


def _bare(lead: str) -> str:
    return _EDGES.sub("", _SECTION_NUMBER.sub("", lead))


def _unlabelled(sentence: str) -> str:
    label = _LABEL.match(sentence)
    return sentence[label.end() :] if label else sentence


def _is_a_clause(lead: str) -> bool:
    is_long = count_words(lead) >= 3 and lead.endswith((":", "：", ".")) and not lead.istitle()
    return is_long and not (_ANNOUNCES.match(lead) or is_generic(lead))
