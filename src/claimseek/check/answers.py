"""A generated answer against its own passages: its claims, its citations, and one decision."""

from collections.abc import Callable

from claimseek.check.inputs import Claims, Sources, text_page
from claimseek.records import AnswerRow
from claimseek.results import Answer, Result

Check = Callable[[Claims, Sources], list[Result]]


def claims_of_text(text: str, question: str | None) -> Claims:
    """Every sentence, as part of an answer to the question."""
    given = Claims.of_draft(text_page(text))
    return given._replace(
        claims=[c.model_copy(update={"question": question}) for c in given.claims]
    )


def checked_answer(row: AnswerRow, check: Check) -> Answer:
    """`check` gives the claims their verdicts."""
    sources = Sources(passages=[passage.text for passage in row.passages])
    results = check(claims_of_text(row.answer, row.question), sources)
    verdicts = [each.verdict for each in results if each.verdict]
    score = verdicts.count("supported") / len(verdicts) if verdicts else None
    risk = 1 - (1 if score is None else score)
    return Answer(id=row.id, passed=not risk, score=score, claims=tuple(results), risk=risk)
