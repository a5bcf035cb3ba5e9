"""What speaks for and against a claim, as numbers."""

from collections.abc import Sequence
from heapq import nlargest
from math import log
from statistics import fmean

from claimseek.evidence.cover.needs import stems
from claimseek.records import Span
from claimseek.text.values import Value
from claimseek.text.words import count_words, word_spans
from claimseek.verdicts.case import Case
from claimseek.verdicts.inference import Answers, Hearing
from claimseek.verdicts.marks import Marks
from claimseek.verdicts.rivals import best_rival
from claimseek.verdicts.rumours import denying_row, rests_on_hearsay

_SUREST = 0.995
_USUAL_WORDS = 20
_WORST_WORDS = 3
_SHORTEST_TELLING_STEM = 4


def signals(hearing: Hearing) -> dict[str, float]:
    """Each is about 1 at most, either way."""
    case, answers, marks = hearing
    hearsay, is_denied = rests_on_hearsay(case, answers), denying_row(case, answers) is not None
    return {
        **_inferences(case, answers),
        **_values(case, marks),
        **_words(case.claim.text, marks),
        **_coverage(case),
        "hearsay": float(hearsay),
        "denial": float(is_denied),
        "denied_hearsay": float(hearsay and is_denied),
    }


def _odds(probability: float) -> float:
    """NLI models are too sure of themselves: 0.995 is much more than 0.95."""
    kept = min(max(probability, 1 - _SUREST), _SUREST)
    return log(kept / (1 - kept)) / log(_SUREST / (1 - _SUREST))


def _inferences(case: Case, answers: Answers) -> dict[str, float]:
    singles = [answers[question] for question in case.singles]
    # The NLI model was trained on short statements, and its answers mean less for long ones.
    length = min(count_words(case.claim.text) / _USUAL_WORDS, 2) - 1
    whole, sequel = answers[case.whole], answers[case.sequel]
    return {
        "length": length,
        "whole_agrees": _odds(whole.supported),
        "whole_contradicts": _odds(whole.refuted),
        "length_by_whole_agrees": length * _odds(whole.supported),
        "length_by_whole_contradicts": length * _odds(whole.refuted),
        "sequel_agrees": _odds(sequel.supported),
        "sequel_contradicts": _odds(sequel.refuted),
        "best_line_agrees": _odds(max(each.supported for each in singles)),
        "worst_line_contradicts": _odds(max(each.refuted for each in singles)),
    }


def _values(case: Case, marks: Marks) -> dict[str, float]:
    fared = {value: marks.of("value", value.span) for value in case.values}
    wrong = max((each.refuted for each in fared.values()), default=0)
    doubted = max((1 - each.supported for each in fared.values()), default=0)
    rival = best_rival(case, max(fared, key=lambda v: fared[v].refuted)) if fared else None
    return {
        "has_values": float(bool(fared)),
        "value_wrong": wrong,
        "value_wrong_odds": _odds(wrong),
        "value_doubted": doubted,
        "value_doubted_odds": _odds(doubted),
        "value_unstated": max((each.not_enough_evidence for each in fared.values()), default=0),
        "rival_fit": max(rival.fit, 0) if rival else 0,
    }


def _words(claim: str, marks: Marks) -> dict[str, float]:
    everything = Span(0, len(claim))
    fared = [marks.of("word", span) for span in word_spans(claim) or [everything]]
    doubts, whole = [1 - each.supported for each in fared], marks.of("claim", everything)
    return {
        "word_wrong": max(each.refuted for each in fared),
        "words_unstated": fmean(nlargest(_WORST_WORDS, (w.not_enough_evidence for w in fared))),
        "worst_words_doubted": fmean(nlargest(_WORST_WORDS, doubts)),
        "words_doubted": fmean(doubts),
        "claim_supported": _odds(whole.supported),
        "claim_refuted": _odds(whole.refuted),
        "claim_open": _odds(whole.not_enough_evidence),
    }


def _coverage(case: Case) -> dict[str, float]:
    everywhere, near = range(len(case.lines)), set().union(*case.clause_rows)
    closest = case.lines[case.closest[0]]
    same_language = closest.language == case.claim.language
    # A name is spelt otherwise in another script, and any other word in another language.
    names = [v for v in case.values if v.kind == "name" and case.spells_names_alike]
    numbers = [v for v in case.values if v.kind != "name"]
    words = [
        s for s in set(stems(case.claim.text)) if len(s) >= _SHORTEST_TELLING_STEM or s > "\u2e80"
    ]
    present = set().union(*case.line_stems)

    def missing(values: Sequence[Value], rows: Sequence[int] | set[int]) -> float:
        return min(sum(not case.has(value, rows) for value in values), 2) / 2

    def share_absent(found: set[str]) -> float:
        return fmean(word not in found for word in words) if words and same_language else 0

    return {
        "similarity": float(case.similarity[0].max()),
        "weakest_clause_similarity": float(case.similarity[1:].max(axis=1).min()),
        "clauses": log(len(case.clause_spans)),
        "other_language": float(not same_language),
        "subject_missing": 2 * missing(names[:1], everywhere) * same_language,
        "names_missing": missing(names, everywhere) * same_language,
        "foreign_names_missing": missing(names, everywhere) * (not same_language),
        "names_elsewhere": missing(names, near) - missing(names, everywhere),
        "numbers_missing": missing(numbers, everywhere),
        "numbers_elsewhere": missing(numbers, near) - missing(numbers, everywhere),
        "has_numbers": float(bool(numbers)),
        "words_missing": share_absent(present),
        "words_not_in_closest": share_absent(case.line_stems[case.closest[0]]),
    }
