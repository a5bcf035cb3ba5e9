"""False claims, made from true ones with another value from the same page."""

import random
from collections.abc import Iterator

import regex

from claimseek.records import Span
from claimseek.text.language import detect_language
from claimseek.text.lexical import terms
from claimseek.text.sentences import split_sentences
from claimseek.text.values import Value, find_values
from shipped.verdicts.trials import SEED, Marked

_FULL_STOP = regex.compile(r"\p{Sentence_Terminal}\W*$")


def swaps(true: Marked, most: int = 3) -> Iterator[Marked]:
    """In each, one supported number, date or name is replaced, and each time of another kind."""
    claim, (page,) = true.claim, true.claim.passages
    common = {word for word in regex.findall(r"\w+", f"{page} {claim.text}") if word.islower()}
    own = _sure_values(claim.text, claim.language or "und", common)
    language, said = detect_language(page), set(terms(claim.text))
    sentences = (span.of(page) for span in split_sentences(page, language))
    others = {
        (value.kind, value.span.of(sentence))
        for sentence in filter(_FULL_STOP.search, sentences)
        for value in _sure_values(sentence, language, common)
        if value.key not in (each.key for each in own)
        and said.isdisjoint(terms(value.span.of(sentence)))
    }
    sound = [value for value in own if true.label_of(value.span) == "supported"]
    kinds = sorted({value.kind for value in sound} & {kind for kind, _ in others})
    shuffler = random.Random(f"{SEED} {claim.id}")
    shuffler.shuffle(kinds)
    for kind in kinds[:most]:
        start, end = shuffler.choice([value for value in sound if value.kind == kind]).span
        other = shuffler.choice(sorted(text for its_kind, text in others if its_kind == kind))
        text = claim.text[:start] + other + claim.text[end:]
        changes = {"id": f"{claim.id}-swap-{kind}", "text": text, "label": "refuted"}
        yield Marked(claim.model_copy(update=changes), (Span(start, start + len(other)),))


def _sure_values(sentence: str, language: str, common: set[str]) -> list[Value]:
    """A first word, a German noun and a `common` word may have capitals, and be no names."""

    def is_a_name(span: Span) -> bool:
        words = span.of(sentence).lower().split()
        return span.start > 0 and language != "de" and not common.issuperset(words)

    return [v for v in find_values(sentence, language) if v.kind != "name" or is_a_name(v.span)]
