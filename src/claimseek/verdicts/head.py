"""A logistic regression from a case's signals to the chance of each verdict."""

from collections.abc import Mapping

from scipy.special import softmax

from claimseek.config.settings import WEIGHTS
from claimseek.records import Record
from claimseek.results import Verdict
from claimseek.storage.jsonl import read_record
from claimseek.verdicts.marks import Chances

HEAD_FILE = WEIGHTS / "verdicts/head.json"

SUSPECT = 0.4
"""A value that is this likely to be wrong rules out `supported`."""

_TOO_DOUBTFUL = 0.85
_LEAST_TO_REFUTE = 0.5
# Evidence that lacks the first name of the claim is often about something else.
_LEAST_TO_REFUTE_A_STRANGER = 0.7


class Head(Record):
    """`make shipped` writes the one that ships."""

    nli_model: str
    embedder: str
    weights: dict[str, Chances]
    """By signal, and one more for `bias`."""

    @classmethod
    def shipped(cls) -> "Head":
        """The one in the package."""
        return read_record(HEAD_FILE, cls)

    def chances(self, signals: Mapping[str, float]) -> Chances:
        """Apply the weights."""
        values = {"bias": 1.0, **signals}
        terms = ([values[name] * weight for weight in row] for name, row in self.weights.items())
        return Chances(*softmax(list(map(sum, zip(*terms, strict=True)))).tolist())

    def verdict(self, signals: Mapping[str, float]) -> tuple[Verdict, float]:
        """With its chance. A claim stays open unless one side is likely enough and unopposed."""
        chances = self.chances(signals)
        least = _LEAST_TO_REFUTE_A_STRANGER if signals["subject_missing"] else _LEAST_TO_REFUTE
        if chances.refuted >= least:
            return "refuted", chances.refuted
        is_opposed = (
            signals["hearsay"]
            or signals["value_wrong"] >= SUSPECT
            or max(signals["value_doubted"], signals["worst_words_doubted"]) >= _TOO_DOUBTFUL
        )
        if chances.supported == max(chances) and not is_opposed:
            return "supported", chances.supported
        return "not_enough_evidence", chances.not_enough_evidence
