"""Whether an article is about the very thing that a sentence names.

A search also finds articles that only mention the name, or that are about a namesake. The cues in a
lead's wording are English; in other editions, titles and acronyms decide.
"""

from enum import IntEnum

import regex

from claimseek.context.background import Entity
from claimseek.records import Article, Claim
from claimseek.text.lexical import terms

_QUALIFIED = regex.compile(r"(?P<name>.+?)(?: \((?P<qualifier>.+)\)|, (?P<qualifier>.+))?")
_SUBJECT = regex.compile(r"(?s).{0,300}?(?= (?:is|are|was|were) )|.{0,160}")
_WORK = regex.compile(
    r" (?:is|was) an? (?:[\w-]+ ){0,6}?(?:film|novel|song|album|musical|sitcom|series|video game)"
    r"(?= (?:by|that|which|from|based|set|\w+ed|written|starring)\b|[.,])"
)
# "Covid" stands for "COVID-19", but "Apollo" not for "Apollo 11".
_CODE = regex.compile(r"(?<=\p{Lu})-\d+$")
_LEADER = regex.compile(r"(?i)\b(?:president|prime minister|chancellor) of (?:the )?(?-i:\p{Lu})")
# "Delaware, Ohio" is a town, but not in "Delaware, Ohio and Texas".
_ENDS_NO_LIST = r"(?!\w|(?:,|,? and|,? or) \p{Lu})"
_WORD_BEFORE = regex.compile(r"(?r)(\p{Lu}\p{Ll}{3,}) $")
_JOINED_BEFORE, _JOINED_AFTER = (
    regex.compile(r"(?r)(?:\w+-)*$"),
    regex.compile(r"(?:-[\p{Lu}\d]\w*)*"),
)
# A name that several things bear needs a lead that is this close to the sentence, as a cosine.
_CLOSE = 0.4


class Fit(IntEnum):
    """The better of two fits is the greater."""

    NONE = 0
    BY_TOPIC = 1
    BY_SURROUNDINGS = 2
    BY_ALIAS = 3
    BY_TITLE = 4
    IN_FULL = 5


def fit(article: Article, entity: Entity, claim: Claim, closeness: float) -> Fit:
    """`closeness` is the cosine of the article's lead and the claim."""
    title = _QUALIFIED.fullmatch(article.title)
    if not title or _is_of_another_type(article, entity):
        return Fit.NONE
    name, titled = _whole_name(entity, claim), terms(title["name"])
    around = set(terms(f"{claim.text} {claim.context}")) - set(terms(name))
    if terms(name) == titled or terms(name) == terms(_CODE.sub("", title["name"])):
        if not title["qualifier"]:
            return Fit.BY_TITLE
        if regex.match(regex.escape(article.title) + _ENDS_NO_LIST, claim.text, pos=entity.start):
            return Fit.IN_FULL
        if around >= set(terms(title["qualifier"])):
            return Fit.BY_SURROUNDINGS
        is_close = closeness >= _CLOSE and (entity.type != "PER" or len(titled) > 1)
        return Fit.BY_TOPIC if is_close else Fit.NONE
    if entity.type == "PER":
        if len(titled) < 2 or terms(name) != titled[-1:]:
            return Fit.NONE
        if around >= set(titled[:-1]):
            return Fit.BY_SURROUNDINGS
        return Fit.BY_TOPIC if _has_the_office(article, entity, claim) else Fit.NONE
    return Fit.BY_ALIAS if _is_an_alias(name, article) else Fit.NONE


def _whole_name(entity: Entity, claim: Claim) -> str:
    """A tagger cuts "COVID-19" and "Hall-Long" at the hyphen, and the halves name other things."""
    before = _JOINED_BEFORE.search(claim.text, 0, entity.start)
    after = _JOINED_AFTER.match(claim.text, entity.end)
    start = before[0] if before and before[0][:1].isupper() else ""
    return start + entity.text + (after[0] if after else "")


def _is_of_another_type(article: Article, entity: Entity) -> bool:
    """A person, place or organisation is no work of art, and no common noun such as "House"."""
    if entity.type not in ("PER", "LOC", "ORG"):
        return False
    is_common = article.title.lower() in regex.findall(r"\p{L}+", article.extract)
    subject = _subject(article)
    return bool(is_common or _WORK.match(article.extract, len(subject)))


def _has_the_office(article: Article, entity: Entity, claim: Claim) -> bool:
    """That of "Governor Ivey". Of the many who share a bare surname, only a leader goes by it.

    Closeness in meaning does not tell them apart, as every lead about a person is close to a name.
    """
    if office := _WORD_BEFORE.search(claim.text, 0, entity.start):
        return office[1].casefold() in terms(article.extract)
    return bool(_LEADER.search(article.extract))


def _is_an_alias(name: str, article: Article) -> bool:
    """The title's initials, or another name that the lead gives before its verb."""
    letters = name.replace(".", "")
    if len(letters) > 1 and letters == "".join(regex.findall(r"\b\p{Lu}", article.title)):
        return letters in regex.findall(r"\w+", article.extract.replace(".", ""))
    cue = r"(?:\(|; |\b(?:as|or|called|officially|formally|abbreviated)(?: the)? )"
    return bool(regex.search(rf"{cue}{regex.escape(name)}(?=[,;)]| \(| or |$)", _subject(article)))


def _subject(article: Article) -> str:
    found = _SUBJECT.match(article.extract)
    return found[0] if found else ""
