"""A generated answer against its own passages: its claims, its citations, and one decision."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from claimseek.check.inputs import Claims, Sources, text_page
from claimseek.check.questions import QUESTION
from claimseek.claims.answers.marks import Marks, names_of
from claimseek.claims.answers.refusals import may_decline
from claimseek.claims.answers.sentences import claims_in_answer
from claimseek.claims.drafts import Written
from claimseek.errors import ClaimseekError
from claimseek.records import AnswerRow, Passage
from claimseek.results import Answer, CheckedCitation, Result
from claimseek.verdicts.passing import Judged, Passing, doubt_of, shipped_passing

Check = Callable[[Claims, Sources], list[Judged]]


def claims_of_answer(text: str, question: str | None, passages: Sequence[Passage] = ()) -> Claims:
    """Every sentence, as part of an answer."""
    draft, found = claims_in_answer(text_page(text), question, passages)
    return Claims([claim for claim, _ in found], {c.id: w for c, w in found}, Path(), draft)


def checked_answer(
    row: AnswerRow, check: Check, passing: Passing | None = None
) -> tuple[Answer, float]:
    """The answer, and the doubt behind its risk. `check` gives its claims their verdicts."""
    try:
        given = claims_of_answer(row.answer, row.question, row.passages)
    except ClaimseekError as error:
        return Answer(id=row.id, passed=False, error=str(error)), 0
    declines = any(written.declines for written in given.written.values())
    judged = _against(row.passages, given, check)
    if not any(result.verdict for result, _ in judged):
        said = [each for each in given.claims if given.written[each.id].checkable is not False]
        declines = declines or (bool(said) and may_decline(said[0].text))
        if not declines:
            # It must not pass just because the detector saw no claim in it.
            given = given._replace(written=_as_claims(given))
            judged = _against(row.passages, given, check)
    marks = Marks(row.passages, (c.mark for result, _ in judged for c in result.citations))
    citations = [c for r, _ in judged for c in _citations(r, marks, row.passages, given, check)]
    verdicts = [result.verdict for result, _ in judged if result.verdict]
    passing, doubt = passing or shipped_passing(), doubt_of(judged)
    risk = round(passing.risk(doubt), 3) if verdicts else 0
    failure = next((result.reason for result, _ in judged if result.verdict == "failed"), None)
    answer = Answer(
        id=row.id,
        passed=doubt < passing.limit and not failure,
        score=verdicts.count("supported") / len(verdicts) if verdicts else None,
        refusal=declines and not verdicts,
        claims=tuple(result for result, _ in judged),
        citations=tuple(citations),
        risk=None if failure else risk,
        error=failure and f"a claim could not be checked. {failure}",
    )
    return answer, doubt


def _against(passages: Sequence[Passage], given: Claims, check: Check) -> list[Judged]:
    """The quotes name the passages by their ids."""
    filled = {at: passage for at, passage in enumerate(passages) if passage.text.strip()}
    all_names = names_of(passages)
    names = {f"passage:{number}": all_names[at] for number, at in enumerate(filled)}

    def renamed(result: Result) -> Result:
        evidence, problems = (
            tuple(
                each.model_copy(update={"source": names.get(each.source, each.source)})
                for each in own
            )
            for own in (result.evidence, result.problems)
        )
        return result.model_copy(update={"evidence": evidence, "problems": problems})

    sources = Sources(passages=[passage.text for passage in filled.values()])
    return [Judged(renamed(result), leaning) for result, leaning in check(given, sources)]


def _as_claims(given: Claims) -> dict[str, Written]:
    return {
        name: written._replace(checkable=written.checkable is not False)
        for name, written in given.written.items()
    }


def _citations(
    result: Result, marks: Marks, passages: Sequence[Passage], given: Claims, check: Check
) -> Iterator[CheckedCitation]:
    """A cited passage is read alone, as it may have been passed over, or quoted beside another."""
    named = list(zip(names_of(passages), passages, strict=True))
    cited = list(dict.fromkeys(name for c in result.citations for name in marks.cited(c.mark)))
    deciding = [
        q.source for q in result.evidence if q.stance == "supports" and q.source != QUESTION
    ]
    supports = dict.fromkeys(deciding, True)
    claim = given._replace(claims=[each for each in given.claims if each.id == result.id])
    for name in cited if result.verdict else ():
        own = [passage for its_name, passage in named if its_name == name]
        is_settled = name in deciding and set(deciding) <= set(cited)
        if not is_settled and 0 < len(own) < len(passages):
            ((alone, _),) = _against(own, claim, check)
            supports[name] = alone.verdict == "supported"
    supported_by = tuple(filter(supports.get, supports))
    for name in cited:
        if result.verdict or name not in dict(named):
            yield CheckedCitation(
                claim=result.id,
                cites=name,
                holds=name in supported_by,
                exists=name in dict(named),
                supported_by=supported_by,
            )
