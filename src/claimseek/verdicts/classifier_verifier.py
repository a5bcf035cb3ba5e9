"""Verdicts from a classifier that the pipeline trained, or from a prompted model."""

from collections.abc import Sequence

from claimseek.classifiers.examples import Classifier, Example, Scores, sound_scores
from claimseek.errors import ClaimseekError
from claimseek.records import Claim, Failure, Findings
from claimseek.results import Verdict
from claimseek.verdicts.decision import NOTHING_FOUND, STANCES, Decision
from claimseek.verdicts.quotes import as_quote

# Some datasets have no better class for a contradiction, but lacking support is not being refuted.
_MERELY_UNSUPPORTED = ("not_supported", "unsupported")


class ClassifierVerifier:
    """Reads all quotes as one text, so it finds no conflict, and its confidence is uncalibrated."""

    def __init__(self, classifier: Classifier) -> None:
        self._classifier = classifier
        relations = classifier.labels.relations
        if "entailment" not in relations:
            raise ClaimseekError(
                f"none of the classes {', '.join(classifier.labels.names)} is known to mean "
                "`supported`: give a verifier, trained with verification.nli_classes set"
            )
        self._meanings: dict[str, Verdict] = {relations["entailment"]: "supported"}
        refuting = relations.get("contradiction")
        if refuting and refuting not in (*_MERELY_UNSUPPORTED, relations.get("neutral")):
            self._meanings[refuting] = "refuted"

    def decide(self, claims: Sequence[tuple[Claim, Findings]]) -> list[Decision]:
        """A claim without evidence is not put to the classifier: no verdict without a quote."""
        examples = [Example(claim, tuple(found.texts)) for claim, found in claims if found.evidence]
        outcomes = iter(sound_scores(self._classifier, examples))
        return [
            self._decision(next(outcomes), found) if found.evidence else NOTHING_FOUND
            for _, found in claims
        ]

    def _decision(self, outcome: Scores | Failure, found: Findings) -> Decision:
        if isinstance(outcome, Failure):
            return Decision("failed", f"The verifier gave no answer: {outcome.reason}.")
        confidence, name = max(
            zip(outcome.probabilities, self._classifier.labels.names, strict=True)
        )
        verdict = self._meanings.get(name, "not_enough_evidence")
        stance = STANCES.get(verdict, "neutral")
        reason = f"The verifier read the quotes together, and answered “{name}”."
        if outcome.trimmed_tokens:
            reason += f" Their last {outcome.trimmed_tokens} tokens did not fit into it."
        evidence = tuple(as_quote(piece, stance) for piece in found.evidence)
        # An endpoint without probabilities gives its label all of it, which says nothing.
        known = confidence if confidence < 1 else None
        return Decision(verdict, reason, known, evidence, label=None if name == verdict else name)
