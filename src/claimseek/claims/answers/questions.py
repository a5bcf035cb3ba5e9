"""A short answer and its question, as one statement that can be checked."""

from typing import NamedTuple

import regex

from claimseek.claims.answers import english
from claimseek.claims.answers.choices import BLANK, choices_in
from claimseek.claims.answers.phrases import ANSWER_IS, HEDGE, any_of, as_a_sentence, capitalised
from claimseek.claims.grammar import FINITE_VERB
from claimseek.records import Span
from claimseek.text.language import detect_language
from claimseek.text.lexical import terms
from claimseek.text.rumours import negates
from claimseek.text.sentences import split_sentences
from claimseek.text.words import count_words

_MOST_WORDS, _WORDS_AN_ITEM = 6, 3
_YES = any_of(
    "yes yeah yep correct true indeed sure certainly absolutely definitely of_course",
    "natürlich claro bien_sûr конечно ja jawohl sí si oui sim sì tak да так evet ya igen ano kyllä",
    "نعم हाँ हां जी_हाँ 是的 是 对 有 可以 はい 네 예",
)
_NO = any_of(
    "no nope nah never incorrect false not_at_all not_really i_don't_think_so "
    "(?:certainly|absolutely|definitely|of_course|unfortunately|i'm_afraid)_not",
    "leider_nicht nein non não nee nej nei nie нет ні hayır tidak nem ei",
    "لا नहीं जी_नहीं 不是 不对 没有 不可以 不 否 いいえ 아니요 아니오",
)
_WHO = r"(?i:,? (?:it|he|she|they|there|you|we|that))"
_DOES = any_of("is are was were do does did has have had can could will would may must should")
_DOES_NOT = rf"(?: (?:{_DOES} not|cannot|\w+n['’]t)|['’](?:s|re) not)"
_POLAR = regex.compile(
    rf"\W*(?:{_YES}(?:{_WHO} {_DOES})?|(?P<no>{_NO})(?:{_WHO}{_DOES_NOT})?)"
    r"(?:\W*$|(?=[,，、،;:!]| [—–-] ))"
)
_NOT_SO = {
    "en": "It is not true that ",
    "de": "Es stimmt nicht: ",
    "es": "No es cierto: ",
    "fr": "Ce n'est pas vrai : ",
    "it": "Non è vero: ",
    "nl": "Het klopt niet: ",
    "pt": "Não é verdade: ",
    "ru": "Неверно: ",
    "zh": "并非如此：",
}
_OR = regex.compile(any_of("or oder ou oppure или 还是 それとも"))
_PARTICLE = regex.compile(
    r"(?i)^(?:est-ce qu(?:e |['’])|czy |apakah |هل |क्या )|(?:-t)?-(?:ils?|elles?|on)\b| ли\b"
    r"| m[ıiuü]$|[吗嗎呢か]$"
)
_POLITE = regex.compile(
    r"(?i)^(?:(?:please|hi|hello|hey|and|but|so|also|ok(?:ay)?),? )*"
    r"(?:(?:(?:can|could|would) you (?:please )?(?:tell me|say)"
    r"|do you know|tell me|i (?:want|would like) to know),? (?=wh(?!ether)|how\b))?"
)
_WRAPPED = regex.compile(
    rf"^(?:{ANSWER_IS}|(?:It|That)(?:['’]s| is| was)(?: \w+ly)?(?= [\p{{Lu}}\d])) ?|です(?=。?$)"
    rf"|^{HEDGE},? "
)
# These would read as a name, or be lost on the model, in the place of what is asked for.
_NEGATIVE = regex.compile(r"(?i)(?:not?|none|neither)\b(?!\.)")
_ASKS_TWICE = regex.compile(r" and (?:wh(?:o|at|ich|en|ere|y)|how)\b")
_ASKS_FOR_A_WAY = regex.compile(r"(?i)how (?:to|(?:do|can|should) (?:I|you|we|one)) ")
_DOUBTS = regex.compile(
    any_of(
        "true false right(?=\\W*$) correct accurate wrong really verify confirm fact-check whether "
        "(?:that|this|it)_(?:so|right|the_case) heard rumou?r~ told_me i_read says claims "
        "of_the_following (?:options|choices)(?=:) "
        r"said_(?:that|the|it) wonder~ what_if suppos~ (?:did|does|is|was)_(?:it|s?he)(?=\?)",
        "stimmt wahr richtig ob cierto verdad vrai exact vero verdade klopt prawda правда верно "
        "真的 对吗 本当",
    )
    + rf"|{HEDGE}|\s\(?(?:[Bb2]|ii|II)[.)] |\n *[-*•] .*\n+ *[-*•] "
)
_OF_THE_OPTIONS = regex.compile(r" (?:one )?of (?:the following|these|the options)(?: options)?\b")
_BECAUSE = regex.compile(any_of("because weil porque parce perché omdat потому ponieważ 因为"))
_HAS_A_CLAUSE = regex.compile(
    rf"(?<=[\w\"”)] )(?<!\b(?i:an?|the) )(?:{FINITE_VERB}(?<=\p{{Ll}})(?<!\p{{Lu}}\w*)"
    r"|(?:cost|open|close|take|include|offer|require|run|last|cover|work|weigh|live|lead)s \w"
    r"|(?<=s )(?:take|include|require|last|cover) \w)"
    r"|^(?i:it|he|she|they|you|we|there|i|er|sie|es|ils?|elles?|hij|zij|он[аои]?) \p{Ll}"
    r"|^\w+['’](?:s|re) (?:an?|not) |^(?i:it|s?he|there|they|you|we)['’]\w+ |^[它他她]"
    r"|^D(?:er|ie|as) .*\p{Lu}\w+ (?!mit|seit|nicht|samt)\p{Ll}+(?:t|te|ten) "
)
_HAS_AN_AUXILIARY = regex.compile(
    r"(?<=\S )(?:is|are|was|were|has|ist|sind|war(?:en)?|wurden?|wird|werden|hat(?:te)?|kostet"
    r"|beträgt|heißt|liegt|gibt|es|son|fue|está|tiene|cuesta|est|sont|était|coûte|è|sono|foi|é"
    r"|heeft|werd|jest|был[аои]?) "
)
_OPENS_A_PHRASE = regex.compile(rf"\d|{any_of('in on at by for from to about around between')}")
_COMMON_OPENING = regex.compile(
    r"^(?:The|In|On|At|By|From)(?= )|^"
    + any_of(
        "an? for to about around because every since until its their his her before after during "
        "between over under near only approximately",
        "one two three four five six seven eight nine ten eleven twelve",
    )
    + r"(?= \P{Lu}|$)"
)
_FUNCTION_WORDS = regex.compile(
    any_of(
        "the and for was are has did how who des de[mnr] die das und ein von wie wer ist l[aeo]s "
        "del que une? por con het een van"
    )
)

# A word that asks, and the preposition that a bare year or place needs in its stead.
_ADVERBS = {
    **dict.fromkeys(["wo", "wanneer", "waar"], "in"),
    **dict.fromkeys(["cuándo", "dónde", "quand"], "en"),
    **{"où": "à", "dove": "a", "onde": "em", "kiedy": "w", "когда": "в", "коли": "у", "متى": "في"},
}
_COUNTS = any_of(
    "wie_?viele? cuánt[oa]s? combien(?:_de|_d')? quant[oaie]s? hoeveel hur_många ile сколько "
    "скільки berapa kaç كم कितन[ाेी] 多少 几 몇"
)
_PICKS = any_of(
    "welche[mnrs]? qué(?=_(?:año|día|ciudad|país)) quel(?:le)?s?(?!_(?:est|sont|était)) welke? "
    "vilke[nt] któr~ jaki~ как(?:ой|ая|ое|ие|ом|ую) 哪[一个些]?(?=[年天家位座])"
)
_ASKS = any_of(
    "we[rnm] was wann wo(?:her|hin)? warum wie wat wanneer waar(?:om)? hoe vem vad när",
    "quién(?:es)? (?:por_)?qué cuál(?:es)? cuándo dónde cómo quem onde qual(?:e|is)? o_que quando "
    "qui qu'est-ce_qu[ei'] quel(?:le)?s? quand où pourquoi comment chi (?:che_)?cosa dove perché",
    "kto co kiedy gdzie dlaczego кто что когда где почему как хто коли",
    "hvem hva[d]? hvor(?:når)? når kdo kdy kde kuka mikä milloin missä cine când unde mikor hol",
)
_ASKS_ANYWHERE = any_of(
    "kim ne_zaman nerede siapa kapan di_mana कौन कब कहाँ कहां متى أين ^من ^ما(?:ذا)?",
    "什么时候 何时 哪里 哪儿 什么 谁 いつ どこ 誰 だれ いくら いくつ "
    "何 언제 어디 누구 누가 얼마 무엇",
)
_OPENING = r"^(?:\p{L}{1,6} )??"
_GAP = regex.compile(
    rf"(?P<counts>{_COUNTS})(?P<noun> ?\w+)?|{_OPENING}\K(?P<picks>{_PICKS})(?P<noun> \w+)?"
    rf"|{_OPENING}\K{_ASKS}|{_ASKS_ANYWHERE}|哪一?(?=年)"
)
_HAS_A_GAP = regex.compile(any_of("whom? whose what which when where why how"))
_ASKS_IN_ENGLISH = regex.compile(
    rf"(?:\w+ )?{_HAS_A_GAP.pattern}|(?i:{_DOES} (?:it|the|there|this|that|you))\b"
)


class Statement(NamedTuple):
    """What a short answer comes to."""

    text: str
    denial: str | None = None
    """If the answer says that `text` is false, that in words."""
    declines: bool = False


class Question:
    """What a user asked. Its last question is the one that a short answer answers."""

    def __init__(self, text: str) -> None:
        self.text, self.choices = text, choices_in(text)
        self._stem = text = self.choices.stem if self.choices else text
        self.language = detect_language(" ".join(text.split()))
        self._sentences = split_sentences(text, self.language) or [Span(0, len(text))]
        self._asking = [
            s for s in self._sentences if s.of(text).rstrip().endswith(("?", "？", "؟"))
        ]
        self._place = (self._asking or self._before_the_options or self._sentences)[-1]
        self.asks = bool(self._asking)
        whole = " ".join(self._place.of(text).split())
        self.words = _POLITE.sub("", whole).strip("¿?？؟;.。 ")
        """What it asks, without its mark, its courtesies and its options."""
        if self.choices:
            self.words = _OF_THE_OPTIONS.sub("", self.words).rstrip(":：").replace(" NOT ", " not ")
        if _ASKS_IN_ENGLISH.match(self.words):
            self.language = "en"

    @property
    def _before_the_options(self) -> list[Span]:
        """After them comes only how to answer."""
        end = self.choices.start if self.choices else 0
        return [each for each in self._sentences if each.start < end]

    @property
    def is_polar(self) -> bool:
        """Whether yes or no would answer it."""
        if self.language == "en":
            return english.affirmed(self.words) is not None
        return not _GAP.search(self.words)

    @property
    def is_a_request(self) -> bool:
        """Whether a yes only agrees to answer, as after "Can you list them?"."""
        return not self.is_polar and bool(english.REQUEST.match(self._place.of(self._stem)))

    @property
    def premises(self) -> list[Span]:
        """The sentences that state or presuppose something.

        One that offers a choice does not, and none does where the asker doubts or lists options.
        """
        if self.choices or _DOUBTS.search(self.text):
            return []
        is_an_echo = self.asks and self.language == "en" and not _HAS_A_GAP.search(self.words)
        is_open = self.is_polar or self._offers_a_choice or is_an_echo
        return [
            each
            for each in self._sentences
            if (not is_open if each == self._place else self._states(each))
        ]

    def _states(self, sentence: Span) -> bool:
        lacks_its_mark = english.affirmed(sentence.of(self.text).strip(" .")) is not None
        return sentence not in self._asking and not (self.language == "en" and lacks_its_mark)

    @property
    def as_context(self) -> str:
        """A sentence in which "it" or "he" finds what the question is about."""
        if BLANK.search(self.words):
            return ""
        if self.language == "en":
            said = english.affirmed(self.words) or english.answered(self.words, "something")
            return as_a_sentence(said) if said else ""
        return self._place.of(self._stem)

    def answered(self, answer: str) -> Statement | None:
        """None if the answer is a sentence, which stands for itself."""
        words = _WRAPPED.sub("", answer).rstrip(" .。!！").lstrip()
        if words.endswith("?") and (count_words(words) > 2 or _HAS_A_GAP.search(words)):
            return None
        words = words.removesuffix("?")
        if polar := _POLAR.fullmatch(words):
            return self._affirmed(words, is_denied=bool(polar["no"]))
        if not (words and self._is_short(words)):
            return None
        if _ASKS_FOR_A_WAY.match(self.words) and not _OPENS_A_PHRASE.match(words):
            return None
        return self.with_the_answer(words)

    def joined(self, words: str) -> Statement:
        """The question and an answer that no rule can put into it."""
        return Statement(as_a_sentence(f"{self.words}: {words}".removeprefix(": ")))

    def denied(self, text: str) -> Statement:
        """That a statement is false."""
        not_so = _NOT_SO.get(self.language, _NOT_SO["en"])
        return Statement(text, not_so + _as_within_a_sentence(text))

    def with_the_answer(self, words: str) -> Statement:
        """The question with these words in the place of what it asks for."""
        is_a_stray_label = self.choices and len(words) == 1 and words.isalpha()
        if is_a_stray_label:
            return self.joined(words)
        if chosen := self._chosen(words):
            return Statement(as_a_sentence(chosen))
        if BLANK.search(self.words):
            said = english.affirmed(self.words) if self.language == "en" else None
            return Statement(as_a_sentence(BLANK.sub(lambda _: words, said or self.words, 1)))
        if self.language == "en":
            fits = not (_NEGATIVE.match(words) or _ASKS_TWICE.search(self.words))
            said = english.answered(self.words, _as_within_a_sentence(words)) if fits else None
        else:
            said = _GAP.sub(lambda gap: _filled(gap, words), _PARTICLE.sub("", self.words), 1)
        is_said = said and not self.is_polar and not self._offers_a_choice
        return Statement(as_a_sentence(said)) if said and is_said else self.joined(words)

    def left_bare(self, statement: str) -> str | None:
        """The short answer in a statement, if no rule could do more than put it after a colon."""
        start = f"{capitalised(self.words)}: "
        return statement.removeprefix(start) if statement.startswith(start) else None

    @property
    def _offers_a_choice(self) -> bool:
        is_or = " o " in self.words and self.language in ("es", "it")
        return is_or or bool(_OR.search(self.words))

    def _chosen(self, words: str) -> str | None:
        """Of "Is it A or B?", what is left with the answer in the place of both."""
        own, other = regex.escape(words), r"\S+" + r" \S+" * words.count(" ")
        choice = rf"(?i)\b(?:({own}),? {_OR.pattern} {other}|{other},? {_OR.pattern} ({own}))$"
        left, count = regex.subn(choice, lambda both: both[1] or both[2], self.words)
        if not (count and self.is_polar):
            return None
        return english.affirmed(left) if self.language == "en" else _PARTICLE.sub("", left)

    def _affirmed(self, words: str, *, is_denied: bool) -> Statement:
        """A denial is judged by its opposite, so "No" to "Is it 15 euros?" needs no 15."""
        is_english = self.language == "en"
        said = english.affirmed(self.words) if is_english else _PARTICLE.sub("", self.words)
        # Languages differ on what yes and no mean after a negation.
        is_unclear = negates(str(said)) and (is_denied or not is_english)
        if is_unclear or not self.is_polar:
            return Statement(words)
        text = as_a_sentence(str(said))
        if not is_denied:
            return Statement(text)
        if self.language not in _NOT_SO:
            return Statement(text, f"{self._place.of(self._stem)} {words}")
        return Statement(text, _NOT_SO[self.language] + (f"{said}." if is_english else text))

    def _is_short(self, words: str) -> bool:
        """A sentence has a verb, or takes up the question's words."""
        if _BECAUSE.match(words):
            return True
        repeated = {term for term in terms(self.words) if _is_telling(term)} & set(terms(words))
        is_a_title = all(word[0].isupper() for word in words.split() if len(word) > 3)
        if is_a_title and count_words(words) > 3 and words.lower() != words.upper():
            return not _HAS_AN_AUXILIARY.search(words)
        if len(repeated) > 1 or _HAS_A_CLAUSE.search(words) or _HAS_AN_AUXILIARY.search(words):
            return False
        parts = list(map(count_words, regex.split(r"[,、;] | and ", words)))
        is_a_phrase = self.language == "en" and len(parts) < 3 and _OPENS_A_PHRASE.match(words)
        return sum(parts) <= _MOST_WORDS * (1 + bool(is_a_phrase)) or max(parts) <= _WORDS_AN_ITEM


def polar_opening(sentence: str) -> int:
    """How long the "Yes" or "No, it isn't" is that the sentence opens with, or else 0."""
    found = _POLAR.match(sentence)
    return found.end() if found else 0


def is_yes_or_no(sentence: str) -> bool:
    """Whether it says no more than that."""
    return bool(_POLAR.fullmatch(sentence))


def is_only_an_answer(sentence: str) -> bool:
    """Whether it can be nothing else, wherever it stands: "Answer: Orvan", "No", or a figure."""
    is_a_figure = not regex.search(r"\p{L}", sentence)
    return is_a_figure or is_yes_or_no(sentence) or bool(regex.match(ANSWER_IS, sentence))


def _filled(gap: regex.Match[str], words: str) -> str:
    noun = gap["noun"] or ""
    if gap["counts"]:
        return words + noun * (noun.strip().lower() not in words.lower())
    if gap["picks"]:
        return f"{noun.strip()} {words}".strip()
    if gap.string.startswith("年", gap.end()):
        return words.removesuffix("年")
    is_bare = " " not in words and not gap.start()
    preposition = _ADVERBS.get(gap[0].lower()) if is_bare else None
    return f"{preposition} {words}" if preposition else words


def _as_within_a_sentence(words: str) -> str:
    return _COMMON_OPENING.sub(lambda word: word[0].lower(), words)


def _is_telling(term: str) -> bool:
    is_long_enough = len(term) > 2 or not regex.match(r"\p{Cased}|\d", term)
    return is_long_enough and not _FUNCTION_WORDS.fullmatch(term)
