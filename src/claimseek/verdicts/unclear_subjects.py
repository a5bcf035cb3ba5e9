"""Verdicts on a claim whose "it" or "he" may mean several things."""

from claimseek.claims.subjects import possible_readings
from claimseek.records import Claim, Findings
from claimseek.verdicts.decision import STANCES, Decision, Verifier


def for_any_subject(
    decided: Decision, claim: Claim, found: Findings, verifier: Verifier
) -> Decision:
    """A model lets a pronoun mean what it likes. Its verdict stands if no meaning reverses it."""
    readings = possible_readings(claim) if decided.verdict in STANCES else []
    for text in readings if len(readings) > 1 else ():
        (named,) = verifier.decide([(claim.model_copy(update={"text": text}), found)])
        if named.verdict in (*STANCES, "conflicting") and named.verdict != decided.verdict:
            reason = f"It depends on who or what is meant: “{text}” would be {named.verdict}."
            neutral = (each.model_copy(update={"stance": "neutral"}) for each in named.evidence)
            return Decision("not_enough_evidence", reason, evidence=tuple(neutral))
    return decided
