"""Sentences that pass on a rumour, and sentences that deny one."""

from functools import lru_cache

import regex

from claimseek.text.words import UNSPACED

DENIAL_REACH = 3
"""How many sentences after a rumour its denial is looked for."""


def _any_of(*languages: str) -> regex.Pattern[str]:
    """Each entry is the start of a word, and `_` stands for white space."""
    starts = "|".join(" ".join(languages).split()).replace("_", r"\s+")
    return regex.compile(rf"(?:\b|(?=[{UNSPACED}\p{{Arabic}}]))(?:{starts})", regex.IGNORECASE)


_RUMOUR = _any_of(
    r"rumou?r alleg(?:ed|at|es|ing) purport supposedly speculat unconfirmed unverified went_viral "
    r"viral_(?:post|video|message|claim) circulat(?:ed|es|ing)_(?:on|widely|that|among) myth\b "
    r"claim(?:s|ed|ing)_(?:that|the|an?|it|he|she|they)\b shared_widely widely_shared hoax "
    r"word_(?:went|spread|has)|talk_(?:of|that|on)\b been_said on_social_media "
    r"(?:video|post|message)_(?:also_)?says confirm_or_deny (?:believe|think|suspect)_that "
    r"wonders?_whether (?:is|are)_(?:\w+_)?said_to",
    "gerücht angeblich behaupt kursier unbestätigt spekul munkel hörensagen",
    r"bulo\b supuestamente circul(?:an?|ó|ou)\b sin_confirmar boato supostamente "
    r"se_dice_que diz-se_que fala-se_(?:\w+_)?(?:que|de)\b",
    r"rumeur prétend circule\b voc[ei]_(?:secondo|che) presunt gerucht "
    r"on_raconte si_(?:racconta|dice)_(?:\w+_)?che",
    "слух якобы соцсет чатах w_internecie чутк нібито plotk pogłosk rzekomo nieoficjaln mówi_się",
    "شائع إشاع اشاع يزعم تزعم مزاعم يشاع متداول अफ़?वाह दावा वायरल कथित चर्चा_है",
    "传言 谣言 传闻 网传 据传 有消息称 声称 噂 うわさ デマ",
)
_DENIAL = _any_of(
    r"false\b untrue incorrect den(?:y|ie[sd]|ial) debunk baseless unfounded fabricated fake\b "
    r"wrong\b nonsense (?:not|n['’]t)_(?:true|so\b|the_case|correct) no_(?:such|truth|basis|plan) "
    r"(?:is|was)_a_(?:hoax|myth|lie)\b",
    "falsch unwahr dementier stimmt_nicht trifft_nicht erfunden haltlos widersprach",
    r"fals[oa]s?\b desm[ie]+nt niega neg[óo]u?\b no_es_(?:cierto|verdad) não_é_verdade "
    r"es_un_bulo é_(?:um_)?boato",
    "faux fausse dément smenti non_è_vero onjuist ontken",
    "опроверг ложн неправд фейк не_соответству спрост nieprawd zaprzecz (?:z)?dementowa fałsz",
    "نفى نفت تنفي ينفي غير_صحيح كاذب زائف لا_صحة لا_أساس ग़?लत झूठ खंडन फ़?र्ज़?ी निराधार",
    "不实 不属实 [属是]谣言 辟谣 否认 虚假 并无此事 否定 誤り 事実無根 事実では",
)
_THIS_PAGE = _any_of(
    r"this_(?:article|paper|study|report|story)\b diese[rs]?_(?:artikel|studie|bericht|beitrag)",
    "est[ea]_(?:art[ií]c?[ug]l?o|estudi?o) cet(?:te)?_(?:article|étude)",
    "quest[oa]_(?:articolo|studio) dit_artikel эта_статья",
)
_WITHDRAWN = _any_of(
    "retracted withdrawn zurückgezogen widerrufen retirad retra[ct]+ad retiré rétracté ritirat",
    "ingetrokken отозван",
)
_NEGATION = regex.compile(
    r"(?i)n['’]t\b|[不未没]|ない|ません|\b(?:not?|never|nicht|nie|kein\w*|nunca|não|non|pas|jamais|"
    r"niet|geen|не|ни|لا|لم|لن|ليس|नहीं)\b"
)


def negates(sentence: str) -> bool:
    """Whether it has a word such as "not" or "never"."""
    return bool(_NEGATION.search(sentence))


@lru_cache(maxsize=2**14)
def passes_on_rumour(sentence: str) -> bool:
    """Whether it has a word such as "rumour" or "allegedly"."""
    return bool(_RUMOUR.search(sentence))


def withdraws(sentence: str) -> bool:
    """Whether it says that this very article is retracted, and not just rated or corrected."""
    return bool(_THIS_PAGE.search(sentence) and _WITHDRAWN.search(sentence))


def denies(sentence: str) -> bool:
    """Whether it has a word such as "false" or "denied"."""
    return bool(_DENIAL.search(sentence))
