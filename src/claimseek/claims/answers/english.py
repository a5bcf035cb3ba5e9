"""An English question in the order of a statement, so that "When did it open?" gives "It opened".

Without a parser, a verb may be misplaced. The statement still has all the words of the question.
"""

import regex

from claimseek.claims.answers.phrases import any_of

_IRREGULAR = (
    "become:became begin:began break:broke bring:brought build:built buy:bought choose:chose "
    "come:came cost:cost cut:cut do:did draw:drew drink:drank eat:ate fall:fell fight:fought "
    "find:found fly:flew get:got give:gave go:went grow:grew have:had hit:hit hold:held keep:kept "
    "know:knew lead:led leave:left lose:lost make:made mean:meant meet:met pay:paid put:put "
    "quit:quit read:read rise:rose run:ran say:said see:saw sell:sold send:sent set:set "
    "shut:shut sing:sang sink:sank speak:spoke spend:spent stand:stood take:took teach:taught "
    "tell:told think:thought win:won write:wrote occur:occurred stop:stopped ship:shipped "
    "drop:dropped"
)
_PAST = dict(pair.split(":") for pair in _IRREGULAR.split())
_REGULAR = (
    "accept acquire add affect allow appear apply arrive be belong cancel carry cause change "
    "charge close contain cover create depart die direct discover earn employ end exist expire "
    "finish happen hire include invent join last launch live marry "
    "move need offer open operate own "
    "play produce provide publish reach receive refer release reopen require retire return serve "
    "sign start stay support use visit weigh work"
)
_VERBS = {*_PAST, *_REGULAR.split()}
_PARTICIPLE = regex.compile(
    r"\p{Ll}{2,}[^e\W]ed|used|been|born|built|made|held|known|sold|found|written|taken|given|paid"
    r"|won|shown|seen|done|spoken|chosen|sent|kept|led|set|run|grown|lost|worn|drawn|begun"
)
_ADJECTIVE = regex.compile(
    r"open|free|available|possible|safe|valid|eligible|due|able|part|famous|still|also|currently|not"
)
_PREPOSITIONS = (
    "in on at by for from to with of about since until during after before under over between near"
)
_PREPOSITION = regex.compile(any_of(_PREPOSITIONS, "around approximately because through via"))
_DETERMINER = regex.compile(any_of("an? the this these those my your our its his her their any"))
_PRONOUN = regex.compile(any_of("i you we it he she they there"))
_DO, _BE = ("do", "does", "did"), ("is", "are", "was", "were", "am")
_ADVERBS = ("when", "where", "why")
_HAVE = ("has", "have", "had")
_AUXILIARY = any_of(*_DO, *_BE, *_HAVE, "can could will would should shall may might must")
_ASKS = regex.compile(
    rf"(?i)(?:(?P<preposition>{any_of(_PREPOSITIONS)}) )?"
    r"(?P<word>whom?|whose|what|which|when|where|why|how(?: many| much)?) (?P<rest>.+)"
)
_INVERTED = regex.compile(rf"(?P<noun>(?:\S+ ){{0,5}}?)(?P<auxiliary>{_AUXILIARY}) (?P<clause>.+)")
_ASKS_IN_ORDER = regex.compile(
    r"(?i)(?:(?:.*\b(?:tell me|know|say|check|confirm|wondering),? (?:if|whether)|true or false[:,]"
    r"|is it (?:true|correct) that) (?P<said>.+?)(?: or not)?"
    r"|(?P<said>.+), (?:right|correct|yes|no|true or false|\w+n['’]t (?:it|he|she|they|there|I)))"
)
REQUEST = regex.compile(
    r"(?i)(?:(?:can|could|would|will) you (?:please |briefly )?(?:tell|explain|describe|list"
    r"|summari[sz]e|(?:give|show) (?:me|an?)|help|provide (?:me|an?|more)|name|say)|do you know)\b"
)
"""A pattern for the start of a question that wants more than the yes that it asks for."""
_NEGATED = regex.compile(
    rf"(?:(?!{_AUXILIARY})\S+ ){{0,5}}?(?P<verb>\w+n't|cannot|never|no longer)\b"
    rf"(?P<subject> (?:{_PRONOUN.pattern}|{_DETERMINER.pattern}|\p{{Lu}}))?"
)
_MEASURE = regex.compile(any_of("percent(?:age)? share proportion fraction"))
_TIME = regex.compile(r"(?i)(?:year|month|day|date|time|century|decade)s?")
_SHORTENED = {"can't": "can", "won't": "will", "cannot": "can"}
_AS_ANSWERED = {"I": "you", "my": "your", "me": "you", "am": "are"}


def affirmed(question: str) -> str | None:
    """What "yes" says to a question without its mark. None if it asks for something else."""
    if in_order := _ASKS_IN_ORDER.fullmatch(question):
        return _as_answered(in_order["said"])
    found = _INVERTED.fullmatch(_spelt_out(question))
    if not found or found["noun"] or REQUEST.match(question):
        return None
    return " ".join(_in_order(found["auxiliary"].lower(), found["clause"].split())[0])


def _as_answered(words: str) -> str:
    """With "you" for the "I" of the one who asks. "World War I" has no pronoun."""
    own = (
        r"(?<!\p{Lu}\w+ \p{Lu}\w+ |(?<=\w )\p{Lu}\w+ )\bI\b|\b(?:my|me|[Aa]m(?= I\b)|(?<=\bI )am)\b"
    )
    return regex.sub(own, lambda word: _AS_ANSWERED.get(word[0], "are"), words)


def answered(question: str, answer: str) -> str | None:
    """The question with the answer in the place of what it asks for."""
    asks = _ASKS.fullmatch(_spelt_out(question))
    if not asks:
        return None
    word, preposition, rest = asks["word"].lower(), asks["preposition"], asks["rest"]
    if word == "whose" or _MEASURE.match(rest):
        return None
    if negated := _NEGATED.match(rest):
        is_the_subject = word in ("who", "what", "which") and not (
            preposition or negated["subject"]
        )
        return f"{answer} {rest[negated.start('verb') :]}" if is_the_subject else None
    found = _INVERTED.fullmatch(rest)
    noun, is_adverb = found["noun"].split() if found else [], word in _ADVERBS
    if not found or (word.startswith("who") and noun) or _has_a_verb(noun):
        if is_adverb:  # As in "Tell me when it opened".
            return f"{rest} {_phrase(word, [], answer, preposition, is_stranded=False)}"
        return None if preposition else _as_the_subject(word, rest.split(), answer)
    if word in ("what", "which") and _sets_a_condition(noun):
        return None
    return _uninverted(word, preposition, found, answer)


def _uninverted(word: str, preposition: str | None, found: regex.Match[str], answer: str) -> str:
    """The statement for a question that has its auxiliary before its subject, or has no subject."""
    noun, is_adverb = found["noun"].split(), word in _ADVERBS
    auxiliary, clause = found["auxiliary"].lower(), found["clause"].split()
    said = _phrase(word, noun, answer, preposition, is_stranded=_is_stranded(clause))
    owns = auxiliary in _HAVE and not any(map(_PARTICIPLE.fullmatch, clause))
    opens_a_predicate = _is_a_predicate(clause[0]) or clause[0] in _VERBS or owns
    if opens_a_predicate and not (is_adverb or preposition):
        return " ".join([said, auxiliary, *clause])
    is_an_object = not (is_adverb or preposition or _is_stranded(clause) or _is_a_time(noun))
    if auxiliary in _BE and clause[0] == "there":
        return " ".join(["there", auxiliary, said, *clause[1:]])
    if auxiliary in _BE and not _is_stranded(clause):
        is_passive = _PARTICIPLE.fullmatch(clause[-1]) or _ADJECTIVE.fullmatch(clause[-1])
        if not (is_passive or (not is_an_object and any(map(_PARTICIPLE.fullmatch, clause[2:])))):
            said = f"{said} {noun[0]}" if word == "how" and noun and _is_a_size(noun) else said
            return " ".join([*clause, auxiliary, said])
    words, after_the_verb = _in_order(auxiliary, clause)
    is_followed = is_an_object and word != "how" and words[after_the_verb:][:1] != ["to"]
    at = after_the_verb if is_followed and auxiliary not in _BE else len(words)
    return " ".join([*words[:at], said, *words[at:]])


def _spelt_out(question: str) -> str:
    """Less its contractions. "Isn't it open?" is answered as "Is it open?" is."""
    first, _, rest = question.replace("’", "'").partition(" ")
    first = _SHORTENED.get(first.lower(), first).removesuffix("n't").replace("'s", " is")
    return _as_answered(f"{first} {rest}".strip())


def _as_the_subject(word: str, rest: list[str], answer: str) -> str | None:
    if word in ("how many", "how much"):
        return " ".join([answer, *rest[bool(_has_words(answer, rest[:1])) :]])
    if word == "who" or (word == "what" and _has_a_verb(rest[:1], or_present=True)):
        return " ".join([answer, *rest])
    at = next((at for at in range(1, len(rest)) if _has_a_verb([rest[at]], or_present=True)), None)
    if not at or word not in ("what", "which") or _sets_a_condition(rest[:at]):
        return None
    return " ".join([answer, *rest[at:]])


def _sets_a_condition(noun: list[str]) -> bool:
    """An answer may take the place of "which firm", but not of "which firm outside Norway"."""
    return len(noun) > 2 and noun[0] not in ("kind", "type", "sort")


def _phrase(
    word: str, noun: list[str], answer: str, preposition: str | None, *, is_stranded: bool
) -> str:
    """The answer with the words that it leaves to the question."""
    if word in ("how many", "how much") and not _has_words(answer, noun):
        answer = " ".join([answer, *noun])
    if _PREPOSITION.match(answer) or regex.match(r"(?i)(?:every|last|next|daily)\b", answer):
        return answer
    if preposition:
        return f"{preposition.lower()} {answer}"
    if is_stranded:
        return answer
    if word == "when" or _is_a_time(noun):
        if regex.search(r"(?i)\d:\d\d|\d ?[ap]\.?m\b|noon|night", answer):
            return f"at {answer}"
        is_a_day = regex.search(r"days?\b|\b\d\d?(?:st|nd|rd|th)?\b(?! cent)", answer)
        return answer if answer.endswith(" ago") else f"{'on' if is_a_day else 'in'} {answer}"
    return {"where": "in ", "why": "because of "}.get(word, "") + answer


def _in_order(auxiliary: str, clause: list[str]) -> tuple[list[str], int]:
    """The words with the subject first, and where the verb ends."""
    at = _after_the_subject(auxiliary, clause)
    subject, rest = clause[:at], clause[at:]
    if subject[-1] == "not":
        return [*subject[:-1], auxiliary, "not", *rest], at + 2
    if auxiliary in _DO and rest and rest[0] in _VERBS:
        return [*subject, _inflected(rest[0], auxiliary), *rest[1:]], at + 1
    return [*subject, auxiliary, *rest], at + 2


def _after_the_subject(auxiliary: str, clause: list[str]) -> int:
    if _PRONOUN.fullmatch(clause[0]):
        return 1
    places = [at for at in range(1, len(clause)) if not _DETERMINER.fullmatch(clause[at - 1])]
    if auxiliary in (*_BE, *_HAVE):
        verbs = [at for at in places if _is_a_predicate(clause[at]) and clause[at] != "of"]
        verbs += [
            at
            for at in places
            if clause[at] in ("more", "less") or clause[at + 1 : at + 2] == ["than"]
        ]
        verbs += [
            at for at in places if _DETERMINER.fullmatch(clause[at]) and clause[at - 1] != "of"
        ]
        return min(verbs, default=max(len(clause) - 1, 1))
    # In "the return ticket cost", the last of several that may be verbs is one.
    verbs = [at for at in places if clause[at] in _VERBS]
    lowercase = [at for at in places if clause[at].islower() and clause[at - 1][0].isupper()]
    ends = [
        at - 1
        for at in places[1:]
        if "of" not in clause[at - 1 : at + 1]
        and (_PREPOSITION.fullmatch(clause[at]) or _DETERMINER.fullmatch(clause[at]))
    ]
    is_named = not _DETERMINER.fullmatch(clause[0])
    return next(iter(verbs or (is_named and lowercase) or ends), max(len(clause) - 1, 1))


def _inflected(verb: str, auxiliary: str) -> str:
    if auxiliary == "do":
        return verb
    stem = regex.sub(r"(?<=[^aeiou])y$", "ie", verb)
    if auxiliary == "did":
        return _PAST.get(verb) or stem.removesuffix("e") + "ed"
    return "has" if verb == "have" else stem + ("es" if verb.endswith(("o", "ch", "sh")) else "s")


def _is_a_predicate(word: str) -> bool:
    is_lowercase = word.islower()
    return is_lowercase and any(p.fullmatch(word) for p in (_PARTICIPLE, _ADJECTIVE, _PREPOSITION))


def _has_a_verb(words: list[str], *, or_present: bool = False) -> bool:
    return any(
        word in _PAST.values()
        or regex.fullmatch(r"\p{Ll}{2,}[^e\W]ed", word)
        or (or_present and word.endswith("s") and word.removesuffix("s") in _VERBS)
        for word in words
    )


def _has_words(answer: str, noun: list[str]) -> bool:
    """Whether a count brings its own noun."""
    last = answer.split()[-1].lower()
    is_a_number = regex.fullmatch(r"[\d.,]+|\w*(?:illion|thousand|hundred|dozen)", last)
    return bool(noun) and (last in noun or not (is_a_number or len(answer.split()) <= 2))


def _is_stranded(clause: list[str]) -> bool:
    return clause[-1] in (*_PREPOSITIONS.split(), "as")


def _is_a_time(noun: list[str]) -> bool:
    return len(noun) == 1 and bool(_TIME.fullmatch(noun[0]))


def _is_a_size(noun: list[str]) -> bool:
    return noun[0] in ("long", "tall", "high", "wide", "deep", "old", "thick")
