"""Sentences that cannot be understood without the one before."""

import regex

_OPENERS = {
    "ar": "هو هي هم وهو وهي وهم هذا هذه وهذا وهذه ذلك",
    "de": "er sie es ihr ihre sein seine dies diese dieser dieses dort",
    "en": "he she it they his her its their this these those both",
    "es": "él ella ellos ellas su sus este esta estos estas esto eso allí",
    "fr": "il elle ils elles son sa ses leur leurs ce cet cette ces cela",
    "hi": "यह वह ये वे इसे इस इसका इसकी इसके इसमें उसने उसका उसकी उसके उन्होंने उनका उनकी उनके",
    "id": "ia dia mereka",
    "it": "egli lui lei essi esso essa questo questa questi queste",
    "nl": "hij zij ze hun dit deze",
    "pl": "on ona ono oni jego jej ich",
    "pt": "ele ela eles elas seu sua este esta esse essa isso",
    "ru": "он она оно они его её их это этот эта эти",
    "uk": "він вона воно вони його її їх це цей ця ці",
}
_UNSPACED_OPENERS = {"zh": tuple("他她它该此其这那"), "ja": ("彼", "それ", "その", "これ", "この")}
_FIRST_WORD = regex.compile(r"\w+")


def refers_back(sentence: str, language: str) -> bool:
    """Whether the sentence opens with a pronoun or a demonstrative."""
    first = _FIRST_WORD.search(sentence)
    if first is None:
        return False
    if language in _UNSPACED_OPENERS:
        return first[0].startswith(_UNSPACED_OPENERS[language])
    return first[0].casefold() in _OPENERS.get(language, "").split()
