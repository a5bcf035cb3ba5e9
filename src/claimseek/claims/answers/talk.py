"""What an answer says of itself and of its passages, and not of the world.

These are word lists. What they only suspect is left to the detector, and what they miss is a claim.
"""

import regex

from claimseek.claims.answers.phrases import SOURCE, any_of, capitalised
from claimseek.claims.grammar import FINITE_VERB

_BEFORE = any_of(
    "the these those this both all your our provided given above following retrieved available "
    "supplied attached first second third last one two three four five another other some several "
    "information_(?:provided_)?(?:in|from) de[mnrs] die "
    "das diese~ vorliegenden? bereitgestellten? gegebenen? genannten? el l[aeo]s? l' [oa]s? il i "
    "gli het de verstrekte gegeven предоставленн~ привед[её]нн~ данн~ podan~ dostarczon~"
)
_AFTER = any_of(
    "(?:you_|that_you_)?(?:provided|gave(?:_me)?) given above below retrieved in_json_format "
    "proporcionad~ fornecid~ fourni~ fornit~"
)
_AND = any_of("and und y et e en и")
_ONE_NAMED = (
    rf"(?:{_BEFORE} ?)*(?P<source>{SOURCE}(?:[ #-]*\d{{1,3}}\b(?:(?:,|,? {_AND}) \d{{1,3}}\b)*)?)"
    rf"(?: {_AFTER})*"
)
NAMED = rf"{_ONE_NAMED}(?: {_AND} {_ONE_NAMED})*"
"""A pattern for a whole phrase such as "the passages that you gave me"."""
_ACCORDING_TO = any_of(
    r"according_to based_(?:\w+ly_)?(?:up)?on (?:as_)?per as_\w+_(?:in|by)",
    "laut gemäß basierend_auf auf_(?:grundlage|basis) anhand según de_acuerdo_con "
    "con_base_en selon d'après secondo in_base_al? segundo de_acordo_com com_base_n[oa]s? volgens "
    "op_basis_van enligt według zgodnie_z na_podstawie согласно судя_по на_основании menurut "
    "berdasarkan",
)
_SAYS = any_of(
    "sa(?:ys?|id) (?:state|indicate|note|describe|agree)[sd]? "
    "(?:mention|show|suggest|explain|confirm|report|add)(?:s|ed)? specif(?:y|ies)",
    "(?:be)?sag(?:t|en) erwähn(?:t|en) zeig(?:t|en) dicen? indican? mencionam?n? afirma[nm]? diz "
    "indiquen?t? précisen?t? afferma(?:no)? vermeld(?:t|en) говорит сказано",
)
_THAT = any_of("that dass que qu' che dat что")
_SAYS_THAT = (
    r"(?: also| only| both| all| \w+ly)? "
    rf"(?:{_SAYS}(?:,? {_THAT} ?|: )|(?:says?|states?) (?=it |the ))"
)
_SO = any_of(
    "in_(?:summary|short|brief|conclusion) to_(?:sum_up|summari[sz]e) overall sure certainly "
    "of_course absolutely well okay therefore however additionally furthermore moreover "
    "unfortunately sorry en_resumen en_résumé em_resumo in_sintesi kurz_gesagt "
    "briefly in_other_words to_answer_(?:your|the)_question "
    "thus hence note (?:explanation|reason(?:ing)?|conclusion|summary)(?=:)"
)
_IT_FOLLOWS = any_of(
    "it_(?:appears|seems|is_clear) (?:it_can_be|we_can)_(?:infer|conclud|deduc|see|sa[iy])~ "
    "we_know (?:it_is|it's)_(?:also_)?(?:important_to_note|worth_noting) it_should_be_noted "
    "(?:please_)?note keep_in_mind (?:they|it)_(?:only_|do_|does_)?mentions?"
)
_HERE_IS = any_of(
    "here(?:'s|_is|_are|_it_is|_you_go) below_(?:is|are) "
    "hier_(?:ist|sind|is|zijn) aquí_(?:tienes|está~) "
    "voici ecco aqui_est~ вот oto 以下"
)
_IN_BRACKETS = rf"{_ACCORDING_TO} |(?i:from|in|see|source:|ref:|{_SAYS} in) |(?=[^()]*\d)"
# Without a comma, "based on the documents" may tell how a thing is done.
_WITHOUT_A_COMMA = (
    r"(?i:according|laut|según|selon"
    r"|(?<!\b(?:is|are) )(?:based on|as \w+ in) (?:\w+ ){0,3}passage)"
)
_LEAD_INS = [
    regex.compile(pattern)
    for pattern in (
        rf"^{_SO}[,:!] ",
        rf"^{_IT_FOLLOWS} that ",
        r"^I (?:think|believe) (?:that )?(?!(?:so|not|you|that)\b)",
        r"^(?i:(?:according to|based on|from) (?:the information|what I (?:found|can see))), ",
        r"^(?i:(?:to(?: the best of)?|as of|based on|from) my (?:own |general |last )?knowledge"
        r"(?: cut-?off| update)?|as far as i know|as an ai(?: language model)?),? (?!base\b)",
        r"^(?i:step|schritt|paso|étape|passo|stap|шаг) \d\d? ?[:.–-] ",
        rf"^{NAMED}(?<=\d) ?: ",
        rf"^{_HERE_IS}(?: \p{{L}}+){{0,3}} ?: ",
        # A short item has been joined to what leads in to its list.
        rf"^{_HERE_IS}(?: the| some| a few| several)?(?: \d\d?)? (?=[^:]+: )",
        r", (?:you can )?follow (?:these|the following)(?: \w+)? (?:steps|instructions)(?=: )",
        rf"^Here(?:['’]s| is) why (?=.+ {FINITE_VERB})",
        rf"^(?:{_ACCORDING_TO}|From|In) {NAMED}[,:] (?:it is \w+ed that )?",
        rf"^{_ACCORDING_TO} {NAMED}(?P<inverted>) (?=\p{{Ll}})(?!of\b|{_AND})",
        rf"^{NAMED}{_SAYS_THAT}",
        rf"(?<=[,;] (?:while|whereas|and|but) ){NAMED}{_SAYS_THAT}",
        rf"^(?i:it is (?:\w+ly )?{_SAYS} in) {NAMED} that ",
        rf"(?:, ?| (?={_WITHOUT_A_COMMA})){_ACCORDING_TO} {NAMED}"
        rf"(?:,(?= {FINITE_VERB})|(?=[,:]|\.?$)|(?<=(?i:laut) \w+ \d+)(?= ))",
        rf" ?[(（](?:{_IN_BRACKETS})(?!(?i:text|chunk|context)s? \d){NAMED}[)）]",
        rf"^(?:根据|依据|据)\w{{0,6}}?(?P<source>{SOURCE} ?\d*)\w{{0,4}}[，,] ?",
        rf"^\w{{0,6}}?(?P<source>{SOURCE} ?\d*)(?:によると|によれば|에 따르면)[、,]? ?",
        rf"^(?:وفقًا|وفقا|بحسب|حسب) \w*?(?P<source>{SOURCE}\w*(?: \d+)?)(?: \w+)?، ",
        rf"^(?:दिए गए )?(?P<source>{SOURCE}(?: \d+)?) के अनुसार,? ",
    )
]
# What is left of these would be looked for in the passages, as any figure is.
_NUMBERED = r"(?P<source>(?i:passage|document|source|excerpt)s? \d\d?(?:(?:,|,? and) \d\d?)*\b)"
_STILL_NAMED = regex.compile(
    rf"(?<=^|[,;] |\b(?:and|but|while) ){_NUMBERED}(?= \p{{Ll}})"
    rf"|(?<=\b(?i:in|from|by) ){_NUMBERED}(?! of\b|[.,]\d)"
)
# These languages put the verb second, so its place needs filling.
_FILLERS = {"de": "Es ", "nl": "Er ", "sv": "Det "}
_MOST_IN_A_ROW = 2
_OPENS_A_CLAUSE = regex.compile(any_of("the an? its? there he she they you el l[aeo]s? l' il"))

_ANNOUNCES = regex.compile(
    _HERE_IS
    + r".{0,120}[:：]$|(?i:here(?:['’]s| is)) an? (?:\w+ ){0,2}(?:summary|overview|answer)\b[^:]*$"
)
_POINTS_TO_A_LIST = regex.compile(
    r"(?i)\D*\b(?:(?:these|following)(?: \w+)? (?:steps|instructions|tips|points|ways)|as follows"
    r"|do (?:this|the following))\b\D*:"
)
_COURTESY = any_of(
    "hello hi hey sure certainly of_course absolutely ok(?:ay)? sorry unfortunately there "
    r"(?:that's_an?_|what_an?_)?(?:great|good|excellent|interesting)_question "
    r"i(?:'m|_am)_(?:\w+_)?(?:sorry|afraid) i_apologi[sz]e "
    r"thanks?(?:_you)?(?:_for_(?:asking|your_\w+))? (?:i_)?hope_(?:this|that|it)_helps "
    "good_luck enjoy you're_welcome no_problem it_depends "
    "(?:i_can|(?:i'd_be_|i'm_)?(?:happy|glad)_to)_help(?:_you)?(?:_with_th(?:at|is))?",
    "hallo gerne? natürlich danke gute_frage (?:es_)?tut_mir_leid leider hola claro gracias "
    "buena_pregunta lo_siento bonjour bien_sûr merci bonne_question (?:je_suis_)?désolée? ciao "
    "certo grazie mi_dispiace olá obrigad[oa] desculpe привет здравствуйте конечно извините "
    "你好 您好 好的 抱歉 对不起 こんにちは 申し訳ありません",
)
_ONLY_COURTESY = regex.compile(rf"\W*(?:{_COURTESY}\W*)+")
_OFFER = regex.compile(
    r"(?i)\W*(?:(?:please )?let me know|feel free to (?:ask(?! the| your)|let)"
    r"|is there anything else|would you like me"
    r"|if you (?:have|need) (?:any )?(?:other|more|further) (?:questions|help))\b"
)
_SAYS_MORE = regex.compile(r", (?:which|who|whose|where|as|since|because) (?!requested|you )")
_ABOUT_SOURCES = regex.compile(
    rf"(?:{NAMED}|(?P<pronoun>(?i:they|it|sie)))(?: (?:only|mainly|instead|just|do|does))* "
    + any_of(
        "discuss~ describes? focus~ mentions? talks? deals?_with (?:is|are)_about "
        "(?<=only_)covers? "
        r"(?:contain|provide)s?_(?:\w+_)?information behandel~ beschreib~ "
        r"erwähn~ habla~ trata~ parle~ traite~"
    )
    + rf"(?!.*(?:(?<!{SOURCE} )\d|{_THAT}| wh(?:ich|o) |(?<!such|well)(?! as well) al?s ))"
)
_ONLY_POINTERS = regex.compile(
    rf"(?:[\w./-]{{1,80}}\.\p{{L}}{{2,4}}\b|[\W\d]|{SOURCE}|{_AND}|\bp\.)*+"
)
_SOURCES = any_of("sources? references? citations? quellen? fuentes?")
_ABOVE_SOURCES = regex.compile(rf"{_SOURCES} ?[:：]?")
_LIST_OF_SOURCES = regex.compile(
    rf"\W*(?:{SOURCE}(?: \d+)? ?[:：](?:[\W\d]|{SOURCE}|{_AND})*+"
    rf"|{_SOURCES} ?[:：]{_ONLY_POINTERS.pattern}"
    rf"|(?i:th(?:is|ese|e)) (?:\w+ ){{1,2}}(?:is|are) (?:based on|from) {NAMED}\W*"
    r"|(?:This|That|These)(?: information| answer| steps| details)? (?:is|are|can be)"
    r"(?: \w+ly| also)? (?:found|mentioned|stated|described|supported|confirmed|provided)"
    rf" (?:in|by) {NAMED}\W*)"
)
_WISHES = any_of(
    "(?:we_)?hope hopefully enjoy happy have_an? good_luck thanks? glad feel_free let's "
    "let_us_know (?:do_not|don't)_hesitate buen[oa]? bonne? buon[oa]? boa veel"
)
_REFERS_ON = any_of(
    "(?:contact|consult|ask|refer|rephras|clarify)(?:e|ing)? reach(?:ing)?_out provid~_more "
    r"check(?:ing)?_(?:with|(?:\w+_){1,2}(?:website|documentation)) wenden"
)
_OF_THE_ANSWERER = any_of(
    "me my ich mir espero dudes? je hésitez spero ik nadzieję надеюсь обращайтесь",
    "آمل أتمنى आशा 希望 请 幸い ください 바랍니다",
)
# No list tells these from statements, such as "Ask at the desk" or "I run the shop".
_SENDS_OFF = regex.compile(
    rf"^(?i:(?:if|for) [^,]+, )?(?i:please |bitte )?(?:{_WISHES}|{_REFERS_ON})(?! \p{{Lu}}\w+\W*$)"
    rf"|(?i:(?:recommend|suggest|advise)(?: you| that you)?|(?:want|need|best) to) {_REFERS_ON}"
)
_MAY_BE_TALK = regex.compile(
    rf"{_SENDS_OFF.pattern}|{_OF_THE_ANSWERER}|[?？؟]\W*$|^(?:Viel|Bitte|By following these) "
    r"|(?<!\p{Lu}\w+ )\bI\b(?!(?: would|['’]d)? (?:recommend|suggest|advise))"
)


def without_lead_in(sentence: str, language: str) -> tuple[str, list[str]]:
    """Less "According to the passages," and the like, with the numbered passages that it names."""
    named: list[str] = []
    for pattern in _LEAD_INS * _MOST_IN_A_ROW:
        found = pattern.search(sentence)
        if not found or not (rest := sentence[: found.start()] + sentence[found.end() :]):
            continue
        groups = found.capturesdict()
        if groups.get("inverted") and language in _FILLERS:
            rest = _FILLERS[language] + rest
        elif groups.get("inverted") and found[0][-2].isdigit() and not _OPENS_A_CLAUSE.match(rest):
            continue  # "According to the text 500 people came" names no passage 500.
        named += [each for each in groups.get("source", ()) if regex.search(r"\d", each)]
        sentence = capitalised(rest)
    return sentence, named


def without_numbers(sentence: str) -> tuple[str, list[str]]:
    """An English sentence with "the text" for each numbered passage, and those passages."""
    named = [each["source"] for each in _STILL_NAMED.finditer(sentence)]
    return capitalised(_STILL_NAMED.sub("the text", sentence)) if named else sentence, named


def opens_the_sources(sentence: str) -> bool:
    """Whether it is the label above a list of them."""
    return bool(_ABOVE_SOURCES.fullmatch(sentence))


def is_a_source(item: str) -> bool:
    """Whether it only names files or passages."""
    return bool(regex.search(r"\p{L}", item) and _ONLY_POINTERS.fullmatch(item))


def is_small_talk(sentence: str) -> bool:
    """Whether it only greets, announces, offers help or lists its sources."""
    is_whole = is_courtesy(sentence) or _LIST_OF_SOURCES.fullmatch(sentence)
    announces = _ANNOUNCES.match(sentence) or _POINTS_TO_A_LIST.fullmatch(sentence)
    offers = _OFFER.match(sentence) and not regex.search(r"\d", sentence)
    return bool(is_whole or ((announces or offers) and not _SAYS_MORE.search(sentence)))


def may_be_talk(sentence: str) -> bool:
    """Whether it asks, wishes, refers the reader on, or speaks of the one who answers."""
    return bool(_MAY_BE_TALK.search(sentence)) or is_about_sources(sentence, after_a_refusal=False)


def sends_off(sentence: str) -> bool:
    """Whether it wishes the reader well or refers them on, as often follows a refusal."""
    return bool(_SENDS_OFF.search(sentence))


def is_courtesy(sentence: str) -> bool:
    """Whether it is a phrase such as "Of course", which alone may be an answer."""
    return bool(_ONLY_COURTESY.fullmatch(sentence))


def is_about_sources(sentence: str, *, after_a_refusal: bool) -> bool:
    """Whether it only says what the passages deal with. After a refusal, "they" are those."""
    found = _ABOUT_SOURCES.match(sentence)
    return bool(found and (after_a_refusal or not found["pronoun"]))
