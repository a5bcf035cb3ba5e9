"""Whether the words before a comma can stand as a statement, in languages other than English.

Their verbs cannot be told by form. But the words that open a dependent phrase are few.
"""

import regex

from claimseek.claims.answers.phrases import any_of

_DEPENDENT = {
    "de": "als auf aufgrund anhand aus basierend beim? bezüglich bis da dass falls für "
    "hinsichtlich in_bezug inwie~ laut mit nach ob obwohl ohne soweit über um wenn zu[mr]? "
    "w(?:as|ie|o~|ann|e[mnr]|arum|elch~)",
    "es": "a_partir acerca al basándo~ c[oó]mo con cu[áa]~ dado del? después dónde hasta para por "
    "en_(?:cuanto|relaci[oó]n|base|lo|es[et]e?) qué respecto según si sin sobre tras",
    "fr": r"à_(?:propos|partir|ce) après au_(?:sujet|vu) avec comme concernant d'après dans_ce "
    r"en_(?:ce|\w+ant) jusqu' malgré pour quant sans selon si sur",
    "it": "allo circa come con da dopo fino in_(?:base|merito) per quant~ riguardo se secondo "
    "senza su sul~",
    "nl": "als dat hoe~ met na of om op over volgens waar~ wanneer wat welk~ wie zonder",
    "pl": "co czy dlaczego gdzie ile jako? jeśli jeżeli kiedy kto na o odnośnie według z "
    "w_(?:sprawie|kwestii)",
    "pt": "a_partir acerca após até com como dado de em_relação no_que para por quanto se segundo "
    "sem sobre",
    "ru": "где если исходя к как~ когда кто на_основ~ насч[её]т об? относительно по почему про "
    "сколько согласно судя что",
    "zh": "关于 至于 对于 针对 根据 基于 如果 就 在 从 由于 作为 截至",
}
# Thanks and apologies, the two who talk, the question, and the signs of an indirect one.
_OF_THE_EXCHANGE = {
    "de": "(?:an)?fragen? antwort dank~ entschuldig~ leid ihr~ mein~",
    "es": "consulta preguntas? respuesta gracias disculp~ lament~ siento sentimos usted mis",
    "fr": "demande questions? réponse merci désolé~ vous votre m(?:a|on|es)",
    "it": "domanda richiesta risposta grazie dispiace mi[ao]",
    "nl": "vraag antwoord bedankt dank~ spijt uw? mijn",
    "pl": "pytanie odpowiedź dzięk~ przeprasz~ przykro",
    "pt": "pergunta resposta obrigad~ desculp~ lament~ sinto você minha meu",
    "ru": "вопрос~ ответ спасибо извин~ жаль вы ваш~ мо[йяи]~ ли",
    "zh": "问题 谢 抱歉 对不起 遗憾 您 你 是否 能否 能不能",
}


def opening_statement(sentence: str, language: str) -> tuple[str, str] | None:
    """What stands before the first comma, if that can be one, and what stands up to the next."""
    if language not in _DEPENDENT:
        return None
    found = regex.fullmatch(
        rf"(?!{any_of(_DEPENDENT[language])}|[^,，]*{any_of(_OF_THE_EXCHANGE[language])})"
        r"(?P<stated>\w[^,，]++)(?:, |，)(?P<following>[^,，]++).*",
        sentence,
    )
    return (found["stated"], found["following"]) if found else None
