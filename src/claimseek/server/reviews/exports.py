"""A review as the reports of `check`, with a person's decisions in place of the machine's."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Literal, TypeVar
from urllib.parse import quote as url_quote

from claimseek.claims.drafts import claims_in
from claimseek.records import Page, Problem
from claimseek.report.check_page import check_page
from claimseek.report.claim_review import claim_reviews
from claimseek.report.last_word import LastWord
from claimseek.report.overview import leading_quotes
from claimseek.report.sharing import for_sharing, public_name
from claimseek.report.spreadsheet import csv_lines
from claimseek.results import Quote, Result
from claimseek.server.reviews.desk import Desk
from claimseek.server.reviews.records import Sentence
from claimseek.verdicts.decision import STANCES

Form = Literal["html", "csv", "json"]
Named = TypeVar("Named", Quote, Problem)

_NOT_CHECKED = {
    "verdict": "failed",
    "reason": "It has not been checked yet.",
    "confidence": None,
    "evidence": (),
    "unsupported_parts": (),
    "problems": (),
}


def export(desk: Desk, name: str, form: Form) -> str:
    """CSV is for the desk itself. The others are for other people, as those of `check` are."""
    desk.require_caught_up(name)
    with desk.store.opened(name) as stored:
        review, sentences, draft = stored.review, stored.sentences(), stored.draft()
        quotes = (q for each in sentences for q in (*each.result.evidence, *each.work.quotes))
        pages = {text: stored.page(text) for text in {each.text_sha256 for each in quotes}}
    folders = desk.server_sources.names
    machine = [_by_the_machine(each) for each in sentences]
    attached = [_attached(each, review.outdated) for each in sentences]
    problems = list(review.problems)
    if form != "csv":
        machine = _shared(desk, machine, pages)
        attached = [_publicly_named(own, folders) for own in attached]
        problems = _publicly_named(problems, folders)
    results = _with_problems(list(map(_decided, sentences, machine, attached)), problems)
    last_word = LastWord(
        dates={each.result.id: each.decision.at.date() for each in sentences if each.decision},
        notes={each.result.id: each.work.note for each in sentences if each.work.note},
        quotes={each.id: own for each, own in zip(results, attached, strict=True)},
        machine={each.id: each for each in machine},
        sign_off=review.sign_off,
    )
    if form == "csv":
        return "".join(csv_lines(results, last_word))
    if form == "json":
        return claim_reviews(results, review.title, quotes_files=False, last_word=last_word)
    outline = claims_in(draft)[0]._replace(said={each.result.id: each.said for each in sentences})
    return check_page(
        review.title,
        outline,
        results,
        pages,
        lambda f: url_quote(public_name(f, folders)),
        last_word,
    )


def _by_the_machine(sentence: Sentence) -> Result:
    """A verdict from before a change of the sources is not passed on."""
    if sentence.is_waiting:
        return sentence.result.model_copy(update=_NOT_CHECKED)
    skipped = {} if sentence.result.verdict else {"checked_as": None}
    return sentence.result.model_copy(update=skipped)


def _attached(sentence: Sentence, outdated: Collection[str]) -> list[Quote]:
    return [each for each in sentence.work.quotes if each.text_sha256 not in outdated]


def _shared(desk: Desk, results: list[Result], pages: Mapping[str, Page]) -> list[Result]:
    folders, embedder = desk.server_sources.names, desk.engine.finder.embedder
    return desk.engine.submit(
        lambda: [for_sharing(each, pages, folders, embedder) for each in results]
    ).result()


def _publicly_named(parts: Iterable[Named], folders: Sequence[str]) -> list[Named]:
    return [each.model_copy(update={"source": public_name(each.source, folders)}) for each in parts]


def _with_problems(results: list[Result], shared: Sequence[Problem]) -> list[Result]:
    """As in a check, those that all claims share come with the first."""
    first = next((each for each in results if each.verdict), None)
    return [
        each.model_copy(update={"problems": tuple(dict.fromkeys([*shared, *each.problems]))})
        if each is first
        else each
        for each in results
    ]


def _decided(sentence: Sentence, machine: Result, attached: list[Quote]) -> Result:
    """The quotes behind a verdict that a person has changed are merely related."""
    if (decision := sentence.decision) is None:
        return machine
    is_claim, agrees = decision.verdict != "no_claim", decision.verdict == machine.verdict
    verdict = None if decision.verdict == "no_claim" else decision.verdict
    stance = STANCES.get(verdict or "failed", "neutral")
    own = [each.model_copy(update={"stance": stance}) for each in attached]
    found = [
        each if agrees else each.model_copy(update={"stance": "neutral"})
        for each in leading_quotes(machine)
        if not any((q.text_sha256, q.start) == (each.text_sha256, each.start) for q in own)
    ]
    changes = {
        "checkable": is_claim,
        "checked_as": sentence.result.checked_as,
        "verdict": verdict,
        "label": None,
        "confidence": None,
        "reason": f"A person {'confirmed' if agrees else 'decided'} this.",
        "unsupported_parts": machine.unsupported_parts if agrees else (),
        "evidence": (*own, *found) if is_claim else (),
    }
    return machine.model_copy(update=changes)
