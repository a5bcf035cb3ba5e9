"""Word lists in many languages, as patterns, and the words for what an answer was given to read."""

import regex

from claimseek.text.words import UNSPACED

# These scripts join words, or their particles and endings.
_JOINED = regex.compile(rf"[{UNSPACED}\p{{Arabic}}\p{{Hangul}}]")


def any_of(*languages: str) -> str:
    """A pattern for whole words. In an entry, `_` stands for a space and `~` for any ending."""
    entries = " ".join(languages).replace("~", r"\w*").replace("'", "['’]").split()
    joined = [entry for entry in entries if _JOINED.search(entry)]
    apart = [entry for entry in entries if entry not in joined]
    words = [rf"\b(?:{'|'.join(apart)})(?:\b|(?<=['’]))"] if apart else []
    return f"(?i:{'|'.join([*words, *joined]).replace('_', ' ')})"


def capitalised(text: str) -> str:
    """As a sentence starts. A name such as "iPhone" stays as it is."""
    return text[0].upper() + text[1:] if regex.match(r"\p{Ll}+\b", text) else text


def as_a_sentence(words: str) -> str:
    """With a capital and a full stop."""
    if words.endswith(("。", "!")) or regex.search(r"\w\.$", words):
        return capitalised(words)
    return capitalised(words) + ("。" if regex.search(r"[\p{Han}\p{Hiragana}]$", words) else ".")


HEDGE = any_of(
    "probably maybe perhaps possibly presumably (?:most_)?likely i_(?:think|believe|guess) "
    "vermutlich wahrscheinlich vielleicht probablemente quizás? probablement peut-être forse "
    "probabilmente provavelmente talvez waarschijnlijk вероятно возможно"
)
ANSWER_IS = (
    r"(?i:(?:so,? )?(?:the |my )?(?:\w+ )?answer"
    r"""(?: to (?:the|this|your) question(?:,? ["“][^"”]*["”],?)?)?(?: is\b:?|:)|a:"""
    r"|(?:die )?antwort(?: lautet:?| ist|:)"
    r"|(?:la )?respuesta(?: es\b|:)|(?:la )?réponse(?: est| ?:)|ответ:|答案[是：:])"
)
SOURCE = any_of(
    "passages? contexts? documents? docs? documentation texts? sources? excerpts? snippets? "
    r"articles?(?!_\d) chunks? knowledge_base search_results? "
    "(?:provided|given|available|structured)_data "
    "(?:provided|given|available|retrieved|above)_(?:information|materials?|content) "
    "(?:information|data|materials?)_(?:you_)?(?:provided|given|available|above) "
    "\\w+_you_(?:upload|shar)ed",
    "passagen? kontext~ dokument~ unterlagen text(?:en?|es|stellen?) quellen? abschnitt~ auszüge~",
    "(?:bereitgestellten|vorliegenden|gegebenen)_informationen предоставленн~_информаци~",
    "pasajes? contextos? documentos? textos? fuentes? fragmentos? informaci[oó]n_proporcionada "
    "passage[mn]s? fontes? trechos? informações_fornecidas",
    "contextes? textes? extraits? informations_fournies",
    "passagg[io]+ contest[oi] document[oi] test[oi] font[ei] bran[oi]",
    "documenten teksten? tekst~ bron(?:nen)? källorna underlaget",
    "kontek[sś]~ źród~ fragmen[tc]~ dokumenc~ документ~ текст~ контекст~ источник~ джерел~ отрыв~",
    "belge~ metin~ metn~ bağlam~ kaynak~ dokumen konteks teks sumber",
    "مستند وثائق وثيقة النص سياق مصادر مقاطع दस्तावेज~ स्रोत~ संदर्भ पाठ",
    "文档 文件 资料 材料 上下文 段落 文本 文中 资讯 資料 文書 文脈 文章 "
    "本文 ドキュメント 문서 자료 문맥 본문",
)
