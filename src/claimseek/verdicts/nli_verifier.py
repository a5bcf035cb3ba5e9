"""The default verifier: it hears each source alone, and then sets them against each other."""

import logging
from collections.abc import Iterable, Sequence

from claimseek.evidence.relevance import speaks_of
from claimseek.models.encoder import Encoder
from claimseek.models.pairs import PairModel
from claimseek.records import Claim, Findings
from claimseek.results import Stance
from claimseek.verdicts.case import Case
from claimseek.verdicts.conflicts import is_about_something_else
from claimseek.verdicts.head import Head
from claimseek.verdicts.inference import hear
from claimseek.verdicts.lines import Line, lines_by_page
from claimseek.verdicts.marks import Probes
from claimseek.verdicts.opinion import Opinion, form_opinions
from claimseek.verdicts.quotes import quotes
from claimseek.verdicts.ruling import NOTHING_FOUND, STANCES, Ruling, conflict

_SOURCES_JOINED = 3
# A source whose best cosine is this near the best source's is heard, however low both are.
_SCORE_MARGIN = 0.15

log = logging.getLogger(__name__)


class NliVerifier:
    """Sources are not counted, so a text that is often copied outvotes nothing."""

    def __init__(self, model: PairModel, encoder: Encoder, head: Head) -> None:
        self._model, self._encoder, self._head = model, encoder, head
        is_fitted = head.nli_model.endswith(model.revision)
        self._probes = Probes.shipped() if is_fitted else None
        if not (is_fitted and head.embedder.endswith(encoder.revision)):
            log.warning(
                "Verdicts are calibrated for %s with %s: with other models, trust them less.",
                head.nli_model,
                head.embedder,
            )

    def rule(self, claims: Sequence[tuple[Claim, Findings]]) -> list[Ruling]:
        """Sources that settle nothing alone may still support a claim together."""
        pages = {
            claim.id: lines_by_page(found.evidence) if self._model.fits(claim.text) else []
            for claim, found in claims
        }
        alone = self._opinions(
            (c, lines) for c, _ in claims for lines in _worth_hearing(c, pages[c.id])
        )
        alone = {name: self._on_the_same_matter(own) for name, own in alone.items()}
        together = self._opinions(
            (claim, [line for lines in pages[claim.id][:_SOURCES_JOINED] for line in lines])
            for claim, _ in claims
            if len(pages[claim.id]) > 1 and _has_open_clauses(alone[claim.id])
        )
        rulings = []
        for claim, found in claims:
            if claim.id in alone:
                joint = [each for each in together.get(claim.id, []) if each.verdict == "supported"]
                rulings.append(_ruling([*alone[claim.id], *joint], pages[claim.id]))
            elif found.evidence:
                reason = f"It is too long to judge in {self._model.max_tokens} tokens: split it."
                rulings.append(Ruling("failed", reason))
            else:
                rulings.append(NOTHING_FOUND)
        return rulings

    def _opinions(self, pairs: Iterable[tuple[Claim, list[Line]]]) -> dict[str, list[Opinion]]:
        cases = [Case(claim, lines, self._encoder) for claim, lines in pairs]
        by_claim: dict[str, list[Opinion]] = {}
        for each in form_opinions(hear(cases, self._model, self._probes), self._head, self._model):
            by_claim.setdefault(each.case.claim.id, []).append(each)
        return by_claim

    def _on_the_same_matter(self, opinions: list[Opinion]) -> list[Opinion]:
        """Less the sources that object only because they speak of something else."""
        is_supported = any(each.verdict == "supported" for each in opinions)
        return [
            each
            for rank, each in enumerate(opinions)
            if each.verdict != "refuted"
            or not (rank or is_supported)
            or not is_about_something_else(each, self._model, self._encoder)
        ]


def _worth_hearing(claim: Claim, pages: list[list[Line]]) -> list[list[Line]]:
    """The best source, and every other that speaks of the claim's subject."""
    scores = [max(line.piece.score for line in lines) for lines in pages]
    return pages[:1] + [
        lines
        for lines, score in zip(pages[1:], scores[1:], strict=True)
        if score >= max(scores) - _SCORE_MARGIN
        or any(speaks_of(claim.text, line.text, score) for line in lines)
    ]


def _has_open_clauses(opinions: Sequence[Opinion]) -> bool:
    is_open = all(each.verdict == "not_enough_evidence" for each in opinions)
    return is_open and len(opinions[0].case.clause_spans) > 1


def _ruling(opinions: Sequence[Opinion], pages: Sequence[Sequence[Line]]) -> Ruling:
    decided = sorted((o for o in opinions if o.verdict in STANCES), key=lambda o: -o.confidence)
    # Of sources that leave it open, the one that comes nearest to a verdict counts.
    speaking = decided or [min(opinions, key=lambda each: each.confidence)]
    deciding: dict[Line, Stance] = {
        each.case.lines[row]: STANCES.get(each.verdict, "neutral")
        for each in speaking
        for row in sorted(each.grounds.rows)
    }
    first, evidence = speaking[0], quotes(pages, deciding)
    if opposed := next((each for each in decided if each.verdict != first.verdict), None):
        sides = {
            o.verdict: Ruling(o.verdict, "", o.confidence, evidence, o.grounds.unsupported_parts)
            for o in (first, opposed)
        }
        return conflict(sides["supported"], sides["refuted"])
    _, reason, parts = first.grounds
    return Ruling(first.verdict, reason, first.confidence, evidence, parts)
