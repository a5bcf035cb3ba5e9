"""What the question changes about a verdict."""

from claimseek.check.inputs import text_page
from claimseek.claims.answers.picks import is_unclear
from claimseek.claims.answers.questions import Question, is_yes_or_no
from claimseek.evidence.cover.needs import stem_set
from claimseek.evidence.relevance import content_stems
from claimseek.records import Claim, Findings, Page
from claimseek.results import Stance, Verdict
from claimseek.verdicts.decision import Decision, Verifier

QUESTION = "question"
"""The source of a quote from the question."""

_OPPOSITES: dict[Verdict, Verdict] = {"supported": "refuted", "refuted": "supported"}
_OTHER_STANCE: dict[Stance, Stance] = {"supports": "refutes", "refutes": "supports"}
_REASONS = {
    "supported": "The quoted text rules out what was asked.",
    "refuted": "The quoted text bears out what was asked.",
    "not_enough_evidence": "Nothing found says yes or no to what was asked.",
}
_NOT_ASKED = Decision("not_enough_evidence", "A bare yes or no needs a question that it answers.")
_REVERSED = Decision(
    "not_enough_evidence",
    "The question asks for the option that does not hold, in words that "
    "could not be made into a statement.",
)


def given_the_question(
    decided: Decision, claim: Claim, found: Findings, verifier: Verifier
) -> Decision:
    """An open claim may hold once the question's own words are granted. They never refute."""
    if is_yes_or_no(claim.text):
        return _NOT_ASKED
    if not (claim.question and found.evidence):
        return decided
    asked = Question(claim.question)
    if is_unclear(claim.text, asked):
        return _REVERSED
    if decided.verdict == "not_enough_evidence":
        decided = _with_its_premises(asked, claim, found, verifier) or decided
    bare = asked.left_bare(claim.text) if decided.verdict == "supported" else None
    # Beside a question's words, a model may overlook a word that it does not know for an answer.
    if bare and stem_set(bare).isdisjoint(stem_set(" ".join(found.texts))):
        quotes = (each.model_copy(update={"stance": "neutral"}) for each in decided.evidence)
        reason = f"Nothing found has “{bare.rstrip('.。')}”."
        return Decision("not_enough_evidence", reason, evidence=tuple(quotes))
    return decided


def _with_its_premises(
    asked: Question, claim: Claim, found: Findings, verifier: Verifier
) -> Decision | None:
    """They are read as part of the best source, as two sources must each name the subject."""
    question, best = asked.text, found.evidence[0]
    own = [piece for piece in found.evidence if piece.page_id == best.page_id]
    lacking = set(content_stems(claim.text)).difference(*(stem_set(p.quote) for p in own))
    unplaced = {"date": None, "fetched": None, "page": None, "location": None, "later_places": ()}
    of_the_question = best.model_copy(
        update={"source": QUESTION, "text_sha256": text_page(question).text_sha256} | unplaced
    )
    granted = [
        of_the_question.model_copy(
            update={"start": at.start, "end": at.end, "quote": at.of(question), "translation": None}
        )
        for at in asked.premises
        if not lacking.isdisjoint(stem_set(at.of(question)))
    ]
    if not granted:
        return None
    (again,) = verifier.decide([(claim, found.model_copy(update={"evidence": (*granted, *own)}))])
    if again.verdict != "supported":
        return None
    return again._replace(reason="The quoted text bears it out, given what the question states.")


def quoted_question(decided: Decision, claim: Claim) -> dict[str, Page]:
    """The question by its hash, if it is quoted, as reports want a page for each quote."""
    quotes = (each for each in decided.evidence if each.source == QUESTION and claim.question)
    return {each.text_sha256: text_page(str(claim.question)) for each in quotes}


def denied(decided: Decision) -> Decision:
    """The verdict on "No", from that on what was asked."""
    verdict = _OPPOSITES.get(decided.verdict, decided.verdict)
    quotes = (
        each.model_copy(update={"stance": _OTHER_STANCE.get(each.stance, each.stance)})
        for each in decided.evidence
    )
    reason = _REASONS.get(verdict, decided.reason)
    return Decision(verdict, reason, decided.confidence, tuple(quotes))
