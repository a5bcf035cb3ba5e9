"""Sentences that decline to answer, told from those that deny something about the world."""

from collections.abc import Iterator

import regex

from claimseek.claims.answers.openings import opening_statement
from claimseek.claims.answers.phrases import HEDGE, SOURCE, any_of, capitalised
from claimseek.claims.answers.talk import NAMED, is_about_sources, is_small_talk
from claimseek.claims.grammar import FINITE_VERB, NAME
from claimseek.text.words import count_words

_NOT = any_of(
    r"not? \w+n't cannot nothing none neither unable lacks? insufficient unclear silent",
    "nichts? kein~ ningun~ nada não nenhum~ ne n' aucun~ non nessun~ niets? geen inte ingen nie "
    r"brak не нет ні немає tidak yok~ değil~ \w+m[ıiuü]yor~ \w+m[ae]m[ıi]ş~ \w+m[ae]d[ıi]m "
    r"\w+m[ae]m[ae]kt[ae]d[ıi]r",
    "لا لم ليس नहीं 不 没 未 无法 ない ません 없 않 못",
)
_TELLS = any_of(
    "mention~ sa(?:ys?|id) state[sd]? specif~ provide[sd]? contain~ include[sd]? give[sn]? "
    "indicate[sd]? address~ cover~ explain~ describe[sd]? discuss~ answer~ offer~ list(?:s|ed)? "
    "tell information details? f[oi]u?nd determine~ clear unclear silent define[sd]? relevant",
    "enth[aä]lt~ angaben? angegeben erwähn~ nenn~ genannt steht find~ hervor information~ sag~ "
    "beschreibung~ beantwort~ "
    "menci[oó]n~ indica~ especifica~ contienen? dicen? proporciona~ informa~ aparece~ "
    "encuentro contém contêm consta~ précis~ indiqu~ parlent? contien~ permet~ specifica~ menzion~ "
    "vermeld~ staat bevat~ nämn~ framgår poda~ znalaz~ wspomina~ zawiera~ сказано указан~ упомина~ "
    "содерж~ информаци~ інформаці~ говорится bilgi~ belirt~ bahsed~ (?:di|meny)s?ebutkan",
    "ذكر يوضح توضح معلومات تحتوي يحتوي जानकारी उत्तर उल्लेख बताया 提到 "
    "提及 说明 信息 找到 包含 确定 記載 書かれ 確認 情報 言及 "
    "정보 언급 나와",
)
_I_CANNOT = any_of(
    r"i(?:'m|_am|_was|_do|_did|_could|_can|_have|_will|_wo)?_?(?:\w+ly_)?(?:not|n't|'t|unable|no)\b"
    r"(?:_\w+){0,3}?_(?:know|sure|certain|answer|find|say|tell|help|assist|determine|confirm|verify"
    r"|provide|share|give|see|locate|information|data|details|access|idea|context|aware|knowing) "
    r"i_(?:don|didn|couldn|wasn|haven)'t(?:_\w+){0,3}?_(?:know|answer|find|found|see|information"
    r"|data|details|access|context|tell|say|determine|confirm|verify|locate) "
    r"(?:^|there_(?:is|are|was)_|there's_)(?:no|not_enough|insufficient)_(?:\w+_)?"
    r"(?:information|mention|details|answer|context)(?!.*(?:disclos|releas|announc|reveal)ed\W*$)"
    r"(?=\W*$|[,;:]|_(?:about|on|of|in|to|for|as|that"
    r"|wh\w+|how|here|regarding|concerning|\w+ating|(?:(?:is|was)_(?:\w+ly_)?)?"
    r"(?:available|given|found|made|present|possible|in|\w+ed))\b) "
    r"there_isn't_(?:enough|any)_information(?!_desk) "
    r"^(?:unable|not_able|cannot|can't)_(?:to_)?(?:answer|determine|say|find) "
    r"(?:question|this|answer)_(?:cannot|can't)_be_(?:answered|determined) "
    r"(?:not_possible|impossible)_to_(?:answer|say|tell|determine) "
    r"information_(?:is|was)_(?:not_|un)available i_(?:must|have_to)_decline "
    r"(?:beyond|outside|not_in|not_within)_(?:of_)?my_knowledge "
    r"my_knowledge_(?:is_limited|does_not) "
    r"i_can_only_(?:answer|help) outside_(?:the|my)_scope "
    r"(?:is|are)(?:_not|n't)_(?:\w+ly_)?(?:mentioned|specified|stated)(?=\W*$) "
    r"(?:information|details|context)_(?:is|are|would_be)_(?:needed|required)_to_answer "
    r"^(?:unknown|unanswerable|n/a|no_idea|not_(?:found|mentioned|specified|stated|known|sure))"
    r"(?=\W*$)",
    r"(?:ich_weiß|weiß_ich)(?:_\w+){0,2}_nicht (?:ich_k[ao]nn~|k[ao]nn~_ich).{0,60}(?:nicht|kein)"
    r".{0,60}(?:antwort|sagen|helfen|finden)~ es_gibt_keine_passage "
    r"(?:mir|ich_habe|habe_ich|dazu_(?:gibt|lieg|find)~).{0,30}keine_(?:\w+_)?"
    "(?:information|angabe)~",
    r"no_(?:lo_)?sé no_(?:tengo|dispongo_de)_(?:\w+_)?informaci[oó]n no_encuentro "
    r"no_hay_(?:\w+_)?informaci[oó]n(?=\W*$|_(?:sobre|acerca|al|en|disponible|suficiente|espec)) "
    "no_(?:se_puede|es_posible)_responder (?:impossible|pas_possible)_de_répondre "
    "no_puedo_(?:respond|ayud|contest|encontr)~ não_sei não_(?:tenho|há|encontrei)_informaç~ "
    "não_(?:posso|consigo|tenho_como)_(?:respond|ajud|encontr|confirm)~",
    r"je_ne_(?:le_)?sais_pas je_ne_(?:peux|trouve|dispose)_pas je_n'ai_.{0,30}"
    r"(?:information|trouvé)~ non_(?:lo_)?so non_(?:posso|sono_in_grado_di)_(?:rispond|aiut)~ "
    r"non_ho_(?:\w+_)?informazioni (?:ik_weet|weet_ik)(?:_het)?_niet "
    "(?:ik_kan|kan_ik).{0,40}niet.{0,30}(?:beantwoorden|helpen|vinden) "
    "ik_heb.{0,15}geen_informatie (?:jag_vet|vet_jag)_inte",
    "nie_wiem nie_mam_informacji "
    "nie_mogę_(?:\\w+_){0,2}(?:odpowiedzieć|pomóc) не_знаю у_меня_нет_(?:информ|данн)~ "
    "не_могу_(?:ответить|помочь|найти) bilmiyorum saya_tidak_(?:tahu|dapat|bisa)",
    "لا_(?:أعرف|أعلم|أستطيع|يمكنني) لدي_معلومات मुझे.{0,30}नहीं_(?:पता|मिल~) मुझे_पता_नहीं मदद_नहीं_कर "
    "我(?:不知道|不清楚|无法|没有找到) ^无法回答 (?:分|わ)かりません お答えできません "
    "情報[はが](?:見つかり|あり)ません 모르겠 답변할_수_없",
)
_DECLINES = regex.compile(_I_CANNOT)
# The passages are the whole subject, as "the source code" and "the required documents" are not.
_SUBJECT = (
    r"(?:^|(?<=[,;:—–-] |[(—]|\b(?i:but|and|as|since|because|that|though|although|while|afraid"
    r"|seems|sorry|\w+ly) ))"
    rf"(?!(?i:chunks|documents|docs|texts|articles|snippets) (?!\d|provided|given))"
    rf"{NAMED}(?: {SOURCE})?"
    r"(?: (?:I|you) (?:have|was given|found|can see|\w+[^e]ed|sent)| (?:to|for) me| here|"
    r" (?:regarding|about|on)(?: [\w-]+){1,9}?)*(?: (?:\w+ly|also|only|itself|themselves))?"
)
# English has its order. "Sources say that he did not answer" has all three words too.
_SOURCES_LACK = regex.compile(
    rf"{_SUBJECT} (?:(?:(?:do|does|did|is|are) ?)?{_NOT}"
    rf"(?: (?!be\b|need|have to)\w+){{0,3}}? {_TELLS}"
    rf"|{_TELLS} (?:no|nothing)\b|(?:is|are) (?:silent|irrelevant))"
    rf"|(?:{_NOT}(?: \w+){{0,3}}? {_TELLS}.{{0,60}}?"
    r"|(?i:not|nothing|unclear|n['’]t)(?: \w+ about \w+)?)"
    rf" (?:in|from|by|on)(?: \w+){{0,3}}? {SOURCE}"
    rf"(?= *(?:[,.)]|$|you|provided|given|wh|how|about|regarding|{_TELLS}))"
    rf"|(?i:none|neither) of(?: \w+){{1,2}}? {SOURCE}(?: \w+)? {_TELLS}"
)
_REPORTED = regex.compile(rf"{SOURCE} (?:say|said|claim|report|told)\w* (?!no\b|nothing\b)")
_ALL_THREE = [regex.compile(each) for each in (SOURCE, _NOT, _TELLS)]
_QUOTED = regex.compile(r"[\"“„«「][^\"“”«»「」]*[\"”“»」]")
_BUT = any_of(
    "but however although though while whereas yet aber jedoch doch pero aunque sin_embargo mais "
    "cependant però mas porém maar но однако لكن लेकिन 但是? 不过 しかし が、 지만"
)
# In another language, each is an ordinary word: Polish "nie ma", or English "men".
_OWN_BUT = {"it": "ma", "cs": "ale", "pl": "ale", "da": "men", "no": "men", "sv": "men"}
# After a comma, these go on with what is not known.
_GOES_ON = any_of(
    "n?or wh\\w+ how if including such like for specifically especially between e.g ob w[aeio]\\w* "
    "dass d(?:er|ie|as) oder que? si ni ou o cu[áa]\\w+ quand ли что когда как котор~"
)
_CLAUSE = (
    rf"(?:it|its|the|there|he|she|they|I|es|er|sie)\b[^,]{{0,40}}?(?:{FINITE_VERB}|'s|n't|ist|war)"
    rf"|(?!{_GOES_ON}|.* or )(?:{NAME} {FINITE_VERB}|\w+ (?:is|are|was|were) )"
)
_TURN = regex.compile(
    rf"[,;，、]? ?{_BUT}(?!, {FINITE_VERB}),? ?|[;；] ?|(?: [—–-] |—)(?!or )"
    r"|, (?:and|so|which(?=[^,]*$)) "
    r"|,? (?:because|since|as(?= (?:the|they|it|there)\b)) "
    rf"|(?<=\w {FINITE_VERB} .*) and (?=(?:the|its|there|I|no) )"
    rf"|: (?=\p{{Ll}}|\d|(?:The|It) )|(?:, | \()(?={HEDGE}|{_CLAUSE})"
    rf"|(?:, (?=\p{{Ll}})(?!{_GOES_ON})|，)(?=[^,，]*\d)"
)
_OPENS_ONLY = any_of(
    "if regarding as_(?:for|to) with(?:out)? based_on according_to given after having upon looking "
    "from for despite note answer"
)
_FRAMES = any_of(
    r"to_be_(?:\w+_)?(?:honest|frank|clear) in_th(?:is|at)_case other_than_that "
    "at_(?:the_moment|this_(?:time|point)|present) that_(?:being_)?said"
)
_ONLY_INTRODUCES = regex.compile(
    rf"\(?{_OPENS_ONLY}(?:(?!.*(?:\d|\b{FINITE_VERB}))|\D*(?:question|you mean|you are asking)\D*$)"
    rf"|(?:{_OPENS_ONLY} (?:\w+ )?)?{NAMED}$|{_FRAMES}\W*$"
)
_OF_ITSELF = regex.compile(
    any_of(
        "i me my ich mir mich mein~ yo mi je j' moi io eu ik mij jag я мне меня 我 私 "
        "informa~ информаци~ 信息 情報"
    )
    + f"|{SOURCE}"
)
_CONCEDES = regex.compile(r"(?i:although|though|while|even though|obwohl|aunque) ([^,]+), (.+)")
# These may also stand within what is not known, so they count only after a whole statement.
_AFTER_A_STATEMENT = regex.compile(
    rf"(?<=^(?!(?i:wh|how))\S.* {FINITE_VERB} .+)(?:, | \(| (?:with|if)(?= no )| despite )"
    rf"(?!{FINITE_VERB}|{_GOES_ON}|\w+ly,)| (?:and|und|y|et|e|en|и) (?={NAMED} )"
)
_GRAMMAR = any_of(
    "the an? th(?:is|at|ese|ose) all any many some its? your? our to at in on of by about "
    "and not just only please sorry thanks apologies regards as so unless perhaps"
)
_WORD = rf"(?!{_GRAMMAR}|{_GOES_ON}|{_OPENS_ONLY})\p{{L}}+"
# In the present tense, either the subject or the verb ends in s: "Vinegar cures", "Dogs enter".
_IN_THE_PRESENT = (
    rf"(?P<stated>(?i:the |an? )?(?:{_WORD} )?"
    rf"(?:{_WORD}(?<=[^su]s) {_WORD}|{_WORD} {_WORD}(?<=[^siu]s)) [^,]+)"
)
# After the comma, "and" would show that the opening words were the first of a list.
_SPLICES = (
    regex.compile(
        rf"{_IN_THE_PRESENT}, (?P<refusal>(?!{FINITE_VERB}|{_GOES_ON})"
        rf"(?:(?! (?:and|n?or) .* (?:is|are|were) )[^,])*?{_NOT}.*)"
    ),
    regex.compile(rf"(?P<refusal>[^,]+(?:{SOURCE}|know|say)), {_IN_THE_PRESENT}"),
)
_POINTS_BACK = any_of(
    "dazu darüber leider sobre esto isso isto sujet cela dans merito questo этом 相关 没有"
)
_NO_TOPIC = [_DECLINES, *_ALL_THREE, regex.compile(_POINTS_BACK)]
_AND_OR = any_of("und oder noch y o ni et ou e né nem en of i ani lub и или ни 、 和 或")
_ENDS_A_LIST = regex.compile(rf".+{_AND_OR}.*{_NOT}")
_LEFT_WITHOUT_A_SUBJECT = regex.compile(rf"(?:(?:they|it) )?(?:do|does)? ?{_NOT} {_TELLS}")
_LACKS_A_THING = regex.compile(
    r"(?i:no, )?(?i:the|these|your) documents do ?(?:not|n['’]t) (?:include|contain|cover|list) "
    r"(?!(?:\w+ ){0,2}(?:information|answer|mention)|details|wh\w+|how|anything|th(?:is|at)\b)"
)
_PAPERS = regex.compile(
    r"(?i)\b(?:which|what|required|necessary|supporting|(?:bring|submit|attach)(?: \w+){0,2})"
    r" documents\b|\bdocuments (?:are|is) (?:needed|required)"
)
_FEWEST_WORDS, _LONGEST_CHARACTERS = 4, 600


def beside_a_refusal(sentence: str, language: str) -> str | None:
    """What the sentence states beside declining, which may be nothing. None if it does not."""
    if len(sentence) > _LONGEST_CHARACTERS or not _declines(sentence, language):
        return None
    if language in _OWN_BUT:
        sentence = regex.sub(rf"(?i)[,;]? {_OWN_BUT[language]},? ", "; ", sentence)
    conceded = _CONCEDES.fullmatch(sentence)
    clauses = conceded.groups() if conceded else _TURN.split(sentence)
    stated = [
        clause if "(" in clause else regex.sub(r"\)(?=\W*$)", "", clause)
        for clause in (_without_declining(each, language) for each in clauses)
        if regex.search(r"\w", clause)
        and not (_declines(clause, language) or is_small_talk(clause))
        and not _is_about_sources(clause, is_first=clauses[0].startswith(clause))
        and not (_LEFT_WITHOUT_A_SUBJECT.match(clause) or _ONLY_INTRODUCES.match(clause))
    ]
    text = ", ".join(stated)
    return capitalised(text + "." * text[-1:].isalnum())


def speaks_of_papers(text: str) -> bool:
    """Whether its topic is documents that people hand in, and not the ones to answer from."""
    return bool(_PAPERS.search(text))


def lacks_a_paper(sentence: str) -> bool:
    """As "The documents do not include a passport" does. On other topics, that is a refusal."""
    return bool(_LACKS_A_THING.match(sentence))


def _is_about_sources(clause: str, *, is_first: bool) -> bool:
    """After "which" or "but", a clause may lack its subject."""
    return any(
        is_about_sources(each, after_a_refusal=not is_first) for each in (clause, f"they {clause}")
    )


def _without_declining(clause: str, language: str) -> str:
    """The statement that a refusal is tacked on to, or else all of it."""
    for turn in _AFTER_A_STATEMENT.finditer(clause):
        head, tail = clause[: turn.start()], clause[turn.end() :]
        if _OF_ITSELF.search(head):
            break
        if count_words(head) > 2 and _declines(tail, language):
            return head.rstrip(",")
    for stated, refusal in _splices(clause, language):
        is_of_the_world = count_words(stated) > 2 and not _OF_ITSELF.search(stated)
        if is_of_the_world and _declines(refusal, language):
            return stated
    return clause


def _splices(clause: str, language: str) -> Iterator[tuple[str, str]]:
    """What may be a statement, and what may be a refusal that only a comma joins to it."""
    if language == "en":
        for spliced in filter(None, (each.fullmatch(clause) for each in _SPLICES)):
            yield spliced["stated"], spliced["refusal"]
    elif (parts := opening_statement(clause, language)) and _stands_alone(parts[1]):
        yield parts


def _stands_alone(refusal: str) -> bool:
    """Without a topic of its own, it declines what came before: "That it cures, is not said"."""
    known = [found.span() for words in _NO_TOPIC for found in words.finditer(refusal)]
    words = regex.finditer(r"[^\W\p{Han}]{4,}|\p{Han}{2}", refusal, overlapped=True)
    has_a_topic = any(
        all(w.end() <= start or end <= w.start() for start, end in known) for w in words
    )
    return has_a_topic and not _ENDS_A_LIST.match(refusal)


def may_decline(sentence: str) -> bool:
    """For a sentence that no list knows and in which the detector sees no claim.

    It must speak of the answerer or the passages, as "Dogs are not allowed" does not.
    """
    is_of_a_thing = regex.match(r"(?i)(?:it|he|she|they|you)\b", sentence)
    is_long_enough = count_words(sentence) >= _FEWEST_WORDS
    denies = regex.search(_NOT, sentence) and _OF_ITSELF.search(sentence)
    return is_long_enough and not is_of_a_thing and bool(denies)


def _declines(text: str, language: str) -> bool:
    text = _QUOTED.sub("…", text)
    if _DECLINES.search(text):
        return True
    if language == "en":
        return bool(_SOURCES_LACK.search(text)) and not _REPORTED.search(text)
    clauses = regex.split("[,，]", text)
    return any(all(words.search(clause) for words in _ALL_THREE) for clause in clauses)
