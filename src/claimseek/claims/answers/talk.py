"""What an answer says of itself and of its passages, and not of the world.

These are word lists. What they only suspect is left to the detector, and what they miss is a claim.
"""

import regex

from claimseek.claims.answers.phrases import SOURCE, any_of, capitalised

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
    "sa(?:ys?|id) (?:state|indicate|note|describe)[sd]? "
    "(?:mention|show|suggest|explain|confirm|report)(?:s|ed)? specif(?:y|ies)",
    "(?:be)?sag(?:t|en) erwähn(?:t|en) zeig(?:t|en) dicen? indican? mencionam?n? afirma[nm]? diz "
    "indiquen?t? précisen?t? afferma(?:no)? vermeld(?:t|en) говорит сказано",
)
_THAT = any_of("that dass que qu' che dat что")
_SAYS_THAT = (
    rf"(?: also| only| \w+ly)? (?:{_SAYS}(?:,? {_THAT} ?|: )|(?:says?|states?) (?=it |the ))"
)
_SO = any_of(
    "in_(?:summary|short|brief|conclusion) to_(?:sum_up|summari[sz]e) overall sure certainly "
    "of_course absolutely well okay therefore however additionally furthermore moreover "
    "unfortunately sorry en_resumen en_résumé em_resumo in_sintesi kurz_gesagt"
)
_HERE_IS = any_of(
    "here(?:'s|_is|_are|_it_is|_you_go) below_(?:is|are) "
    "hier_(?:ist|sind|is|zijn) aquí_(?:tienes|está~) "
    "voici ecco aqui_est~ вот oto 以下"
)
_LEAD_INS = [
    regex.compile(pattern)
    for pattern in (
        rf"^{_SO}[,:!] ",
        r"^(?i:(?:to(?: the best of)?|as of|based on|from) my (?:own |general |last )?knowledge"
        r"(?: cut-?off| update)?|as far as i know|as an ai(?: language model)?),? (?!base\b)",
        r"^(?i:step|schritt|paso|étape|passo|stap|шаг) \d\d? ?[:.–-] ",
        rf"^{NAMED}(?<=\d) ?: ",
        rf"^{_HERE_IS}(?: \p{{L}}+){{0,3}} ?: ",
        rf"^(?:{_ACCORDING_TO}|From|In) {NAMED}[,:] (?:it is \w+ed that |we know that )?",
        rf"^{_ACCORDING_TO} {NAMED}(?P<inverted>) (?=\p{{Ll}})(?!of\b|{_AND})",
        rf"^{NAMED}{_SAYS_THAT}",
        rf"(?<=[,;] (?:while|whereas|and|but) ){NAMED}{_SAYS_THAT}",
        rf"^(?i:it is (?:\w+ly )?{_SAYS} in) {NAMED} that ",
        rf"(?:,| (?=(?i:according|laut|según|selon))) ?{_ACCORDING_TO} {NAMED}(?=\.?$)",
        rf"^(?:根据|依据|据)\w{{0,6}}?(?P<source>{SOURCE} ?\d*)\w{{0,4}}[，,] ?",
        rf"^\w{{0,6}}?(?P<source>{SOURCE} ?\d*)(?:によると|によれば|에 따르면)[、,]? ?",
        rf"^(?:وفقًا|وفقا|بحسب|حسب) \w*?(?P<source>{SOURCE}\w*(?: \d+)?)(?: \w+)?، ",
        rf"^(?:दिए गए )?(?P<source>{SOURCE}(?: \d+)?) के अनुसार,? ",
    )
]
# These languages put the verb second, so its place needs filling.
_FILLERS = {"de": "Es ", "nl": "Er ", "sv": "Det "}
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
    r"i(?:'m|_am)_(?:\w+_)?(?:sorry|afraid) i_apologi[sz]e (?:i'd_be_|i'm_)?(?:happy|glad)_to_help "
    r"thanks?(?:_you)?(?:_for_(?:asking|your_\w+))? (?:i_)?hope_(?:this|that|it)_helps "
    "good_luck enjoy you're_welcome no_problem",
    "hallo gerne? natürlich danke gute_frage (?:es_)?tut_mir_leid leider hola claro gracias "
    "buena_pregunta lo_siento bonjour bien_sûr merci bonne_question (?:je_suis_)?désolée? ciao "
    "certo grazie mi_dispiace olá obrigad[oa] desculpe привет здравствуйте конечно извините "
    "你好 您好 好的 抱歉 对不起 こんにちは 申し訳ありません",
)
_ONLY_COURTESY = regex.compile(rf"\W*(?:{_COURTESY}\W*)+")
_OFFER = regex.compile(
    r"(?i)\W*(?:(?:please )?let me know|feel free to (?:ask|let)|is there anything else"
    r"|would you like me|if you (?:have|need) (?:any )?(?:other|more|further) (?:questions|help))\b"
)
_SAYS_MORE = regex.compile(r", (?:which|who|whose|where|as|since|because) (?!requested|you )")
_ABOUT_SOURCES = regex.compile(
    rf"(?:{NAMED}|(?i:they|it|sie))(?: (?:only|mainly|instead|just|do|does))* "
    + any_of(
        "discuss~ describes? focus~ mentions? talks? deals?_with (?:is|are)_about "
        "(?<=only_)covers? "
        r"(?:contain|provide)s?_(?:\w+_)?information behandel~ beschreib~ "
        r"erwähn~ habla~ trata~ parle~ traite~"
    )
    + rf"(?!.*(?:\d|{_THAT}|(?<!such|well) as (?:the|an?|its) | als ))"
)
_LIST_OF_SOURCES = regex.compile(
    rf"\W*(?:{SOURCE}(?: \d+)?|(?i:references?|citations?)) ?[:：](?:[\W\d]|{SOURCE}|{_AND})*"
    rf"|\W*(?i:note: )?(?i:th(?:is|ese|e)) (?:\w+ ){{1,2}}(?:is|are) (?:based on|from) {NAMED}\W*"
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
    rf"{_SENDS_OFF.pattern}|{_OF_THE_ANSWERER}|[?？؟]\W*$|^(?:Viel|Bitte) "
    r"|(?<!\p{Lu}\w+ )\bI\b(?!(?: would|['’]d)? (?:recommend|suggest|advise))"
)


def without_lead_in(sentence: str, language: str) -> tuple[str, list[str]]:
    """Less "According to the passages," and the like, with the numbered passages that it names."""
    named: list[str] = []
    for pattern in _LEAD_INS:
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


def is_small_talk(sentence: str) -> bool:
    """Whether it only greets, announces, offers help or lists its sources."""
    is_whole = is_courtesy(sentence) or _LIST_OF_SOURCES.fullmatch(sentence)
    announces = _ANNOUNCES.match(sentence) or _POINTS_TO_A_LIST.fullmatch(sentence)
    offers = _OFFER.match(sentence) and not regex.search(r"\d", sentence)
    return bool(is_whole or ((announces or offers) and not _SAYS_MORE.search(sentence)))


def may_be_talk(sentence: str) -> bool:
    """Whether it asks, wishes, refers the reader on, or speaks of the one who answers."""
    return bool(_MAY_BE_TALK.search(sentence)) or is_about_sources(sentence)


def sends_off(sentence: str) -> bool:
    """Whether it wishes the reader well or refers them on, as often follows a refusal."""
    return bool(_SENDS_OFF.search(sentence))


def is_courtesy(sentence: str) -> bool:
    """Whether it is a phrase such as "Of course", which alone may be an answer."""
    return bool(_ONLY_COURTESY.fullmatch(sentence))


def is_about_sources(sentence: str) -> bool:
    """Whether it only says what the passages deal with, as a refusal often goes on to."""
    return bool(_ABOUT_SOURCES.match(sentence))
