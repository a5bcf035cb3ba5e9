"""From a stretch of an answer's text to its sentences, and which of them are claims."""

from collections.abc import Iterator, Sequence
from itertools import starmap

import regex

from claimseek.claims.answers.marks import with_sure_marks
from claimseek.claims.answers.phrases import ANSWER_IS, any_of, capitalised
from claimseek.claims.answers.picks import only_picked
from claimseek.claims.answers.questions import (
    Question,
    Statement,
    is_only_an_answer,
    is_yes_or_no,
    polar_opening,
)
from claimseek.claims.answers.refusals import (
    beside_a_refusal,
    lacks_a_paper,
    may_decline,
    speaks_of_papers,
)
from claimseek.claims.answers.talk import (
    is_a_source,
    is_about_sources,
    is_courtesy,
    is_small_talk,
    may_be_talk,
    opens_the_sources,
    sends_off,
    without_lead_in,
    without_numbers,
)
from claimseek.claims.drafts import Written, claims_in, row_claim
from claimseek.claims.lead_ins import is_generic, is_sentence, label_of
from claimseek.claims.outline import descendants
from claimseek.records import Claim, Page, Passage, Span
from claimseek.results import Citation
from claimseek.text.sentences import FULL_STOP
from claimseek.text.spans import stripped
from claimseek.text.words import count_words

Sentence = tuple[Claim, Written]

# Markdown would take the answer "42." for the number of a list's item.
_OPENING_FIGURE = regex.compile(r"\A\s*(?!1\.)\d+\K\.(?=[ \t]*(?:\n|$)| (?:The|It|There|This) )")
_ITEM = regex.compile(r"(?r)(?:^|\n)[ \t]*(?:[-*+•]|\d+[.)])[ \t]+[*_]*")
_FENCE = regex.compile(r"(?m)^[ \t]*```\w*[ \t]*$")
_NUMBER = regex.compile(r"\d\d?[.)]")
_STEP = regex.compile(
    r"^(?:(?i:first|then|next|finally|to [^,]{1,60}|if [^,]{1,80}),? )?"
    + any_of(
        "add apply avoid bake boil bring choose click connect cook delete disable download enable "
        "enter go_to hold insert install keep let_(?!me|us) mix navigate open_(?:the|your) place "
        "pour preheat press put remove replace reset restart run select send set stir store submit "
        "take tap turn type unplug use wait wash make_sure never always "
        "(?:do_not|don't)(?!_hesitate) you_(?:must|should|need|have_to|can|cannot|can't|may)"
    )
    + r" \S|^\p{Lu}\p{Ll}+n Sie "
)


def sentences_in(
    page: Page, asked: Question | None, passages: Sequence[Passage], *, is_answered: bool
) -> list[Sentence]:
    """`is_answered` tells that an option was picked, and has been taken out of the text."""
    sentences, code = _sentences(page, passages, may_be_empty=is_answered)
    # Within a line, the numbers of a list are split off as sentences.
    sentences[1:-1] = [each for each in sentences[1:-1] if not _NUMBER.fullmatch(each[0].text)]
    on_papers = any(speaks_of_papers(each.text) for each in (asked, *passages) if each)
    sentences = list(_without_the_sources([_without_talk(*each, on_papers) for each in sentences]))
    if all(says_nothing(each) or each[0].text.endswith(":") for each in sentences):
        sentences, code = [*sentences, *code], []
    if asked and asked.asks and not is_answered and sentences and _is_a_courteous_answer(sentences):
        sentences[0] = sentences[0][0], sentences[0][1]._replace(checkable=True)
    is_alone = len(sentences) + is_answered == 1
    if not is_alone:
        sentences = [_set_aside(each) if _is_filler(each[0], asked) else each for each in sentences]
    found = list(_as_answers(sentences, page.text, asked, is_alone=is_alone, on_papers=on_papers))
    following = [*(claim.text for claim, _ in found[1:]), ""]
    return [*map(_as_a_lead, found, following), *map(_set_aside, code)]


def _set_aside(sentence: Sentence) -> Sentence:
    return sentence[0], sentence[1]._replace(checkable=False)


def _is_filler(claim: Claim, asked: Question | None) -> bool:
    """An ornament, a "Yes" to a request, or the question once more."""
    only_agrees = asked and asked.is_a_request and is_yes_or_no(claim.text)
    echoes = asked and claim.text.lower() == f"question: {asked.text.strip().lower()}"
    return bool(only_agrees or echoes) or not any(map(str.isalnum, claim.text))


def _as_answers(
    sentences: Sequence[Sentence],
    text: str,
    asked: Question | None,
    *,
    is_alone: bool,
    on_papers: bool,
) -> Iterator[Sentence]:
    """Short answers become statements, and what surely states something becomes a claim.

    The opening lasts through labels, and through a list of short answers.
    """
    declines = any(written.declines for _, written in sentences)
    is_opening = True
    for claim, written in sentences:
        if written.checkable is False:
            yield claim, written
            continue
        is_an_item = bool(written.place and _ITEM.match(text, 0, written.place.start))
        is_a_label = not is_alone and _is_a_label(claim.text)
        is_no_answer = is_a_label or (declines and sends_off(claim.text))
        may_be_short = (is_opening or is_only_an_answer(claim.text)) and not is_no_answer
        short = list(_answering(claim, written, asked, on_papers)) if asked and may_be_short else []
        answers = asked and is_opening and not (declines or is_a_label) and _asserts(claim)
        is_opening = is_opening and (is_a_label or (bool(short) and is_an_item))
        is_a_claim = is_an_item or answers or _is_surely_a_claim(claim, written, asked)
        if is_a_claim and not claim.text.endswith(":"):
            written = written._replace(checkable=True)
        yield from short or [(claim, written)]


def _is_surely_a_claim(claim: Claim, written: Written, asked: Question | None) -> bool:
    cites = any(not each.url for each in written.citations)
    names_an_option = asked and asked.choices and asked.choices.are_named_in(claim.text)
    return bool(cites or names_an_option) or _states_something(claim.text)


def _as_a_lead(sentence: Sentence, following: str) -> Sentence:
    """One that ends in a colon is checked with its items, or else for the figure that it has."""
    claim, written = sentence
    if written.checkable is not None or not claim.text.endswith(":"):
        return sentence
    if following.startswith(claim.text):
        return _set_aside(sentence)
    has_a_figure = regex.search(r"\d\d", claim.text) and is_sentence(claim.text, surely=True)
    return claim, written._replace(checkable=True if has_a_figure else None)


def _without_the_sources(sentences: list[Sentence]) -> Iterator[Sentence]:
    """Their names under "Sources:", and what they are said to deal with beside a refusal."""
    declines = any(written.declines for _, written in sentences)
    is_listing = has_declined = False
    for claim, written in sentences:
        is_listed = is_listing and is_a_source(claim.text)
        is_about = declines and is_about_sources(claim.text, after_a_refusal=has_declined)
        is_listing = is_listed or opens_the_sources(claim.text)
        has_declined = written.declines or is_about
        yield claim, written._replace(checkable=False) if is_listed or is_about else written


def _sentences(
    page: Page, passages: Sequence[Passage], *, may_be_empty: bool
) -> tuple[list[Sentence], list[Sentence]]:
    """Those of its prose, and its blocks of code."""
    text, originals = with_sure_marks(_OPENING_FIGURE.sub("!", page.text), passages)
    draft, found = claims_in(page.model_copy(update={"text": text, "typed": text}), figures=True)
    code = [node.pieces[0].span for node in descendants(draft.nodes) if node.tag == "pre"]
    if not (found or code or may_be_empty) and any(map(str.isalnum, text)):
        code = [Span(0, len(text))]

    def whole(span: Span) -> Sentence:
        said = _FENCE.sub("", span.of(text)).strip()
        claim, written = row_claim(Claim(id="1", text=said, language=page.language))
        return as_written(claim, written._replace(place=stripped(text, span), checkable=True))

    def as_written(claim: Claim, written: Written) -> Sentence:
        marks = (
            each.model_copy(update={"mark": originals.get(each.mark, each.mark)})
            for each in written.citations
        )
        own = written.place.of(page.text) if written.place else written.text
        return claim, written._replace(text=own, citations=tuple(marks))

    return list(starmap(as_written, found)), [each for each in map(whole, code) if each[0].text]


def _without_talk(claim: Claim, written: Written, on_papers: bool) -> Sentence:
    language = claim.language or "und"
    text, named = without_lead_in(claim.text, language)
    denies = on_papers and lacks_a_paper(text)
    rest = None if denies else beside_a_refusal(text, language)
    is_talk = rest == "" or is_small_talk(text)
    if rest:
        text, more = without_lead_in(rest, language)
        named += more
    if language == "en" and not is_talk:
        text, more = without_numbers(text)
        named += more
    return claim.model_copy(update={"text": text}), written._replace(
        citations=(*(Citation(mark=each) for each in named), *written.citations),
        checkable=False if is_talk else denies or None,
        declines=rest is not None,
    )


def _answering(
    claim: Claim, written: Written, asked: Question, on_papers: bool
) -> Iterator[Sentence]:
    """A short answer as a statement. "No, it opened in 1987" says two things."""
    if statements := only_picked(claim.text, asked):
        yield from (restated(each, claim, written, asked) for each in statements)
        return
    said = regex.sub(rf"^{ANSWER_IS} ", "", claim.text)
    end = polar_opening(said) if asked.is_polar else 0
    word, rest = said[:end], regex.sub(r"^[\s,，、،;:!.。—–-]+", "", said[end:])
    opening = regex.search(
        rf"(?i)(?<!\p{{Latin}}){regex.escape(word)}(?!\p{{Latin}})[*_]*(?P<gap>[\s,，、،;:!—–*-]*)",
        written.text,
    )
    if not (word and rest and opening and written.place):
        unlabelled = claim.model_copy(update={"text": said}), written._replace(checkable=True)
        is_labelled = claim.text.endswith(f": {said}") and not said.endswith(":")
        yield from filter(None, [stated(claim, written, asked) or (is_labelled and unlabelled)])
        return
    start, cut = written.place.start, opening.start("gap")
    first = Written(written.text[:cut], Span(start, start + cut))
    yield from filter(None, [stated(claim.model_copy(update={"text": word}), first, asked)])
    place = Span(start + opening.end(), written.place.end)
    claim, written = _without_talk(
        claim.model_copy(update={"text": capitalised(rest)}),
        written._replace(text=written.text[opening.end() :], place=place),
        on_papers,
    )
    yield claim, written._replace(checkable=written.checkable is not False)


def stated(claim: Claim, written: Written, asked: Question) -> Sentence | None:
    """A short answer with its question's words. None for a sentence, which stands for itself."""
    statement = None if _STEP.match(claim.text) else asked.answered(claim.text)
    return statement and restated(statement, claim, written, asked)


def restated(statement: Statement, claim: Claim, written: Written, asked: Question) -> Sentence:
    """What is written, to be checked as the statement."""
    return (
        claim.model_copy(update={"text": statement.text, "language": asked.language}),
        written._replace(
            checkable=not statement.declines,
            declines=written.declines or statement.declines,
            denial=statement.denial,
        ),
    )


def says_nothing(sentence: Sentence) -> bool:
    """Whether it is known to be neither a claim nor a refusal."""
    return sentence[1].checkable is False and not sentence[1].declines


def _is_a_courteous_answer(sentences: Sequence[Sentence]) -> bool:
    """Whether it says yes by "Of course!", which it does if only talk follows."""
    first, *others = sentences
    is_talk = all(map(says_nothing, others))
    return is_courtesy(first[0].text) and is_talk and (not others or is_yes_or_no(first[0].text))


def _asserts(claim: Claim) -> bool:
    return not (claim.text.endswith(("?", "？", "؟")) or may_decline(claim.text))


def _is_a_label(sentence: str) -> bool:
    is_a_heading = is_generic(sentence) and not regex.search(r"\d|^\P{Latin}", sentence)
    only_introduces = is_a_heading or is_about_sources(sentence, after_a_refusal=False)
    return sentence.endswith((":", "：")) or only_introduces


def _states_something(sentence: str) -> bool:
    """The detector is made for drafts, and would skip a step, advice or a plain remark."""
    if _STEP.match(sentence) or regex.search(r"\d", sentence):
        return True
    is_whole = (
        FULL_STOP.search(sentence) or label_of(sentence) or is_sentence(sentence, surely=True)
    )
    is_a_statement = is_whole and count_words(sentence) > 1
    return bool(is_a_statement) and not (may_be_talk(sentence) or may_decline(sentence))
