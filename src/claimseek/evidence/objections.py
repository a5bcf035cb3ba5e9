"""What a library's page says of a claim, as far as the index tells before the page is read."""

from typing import NamedTuple

from claimseek.corpus.library import Candidate, Library
from claimseek.evidence.cover.needs import stem_set
from claimseek.evidence.relevance import content_stems
from claimseek.evidence.retraction_kinds import NONE, RetractionKinds
from claimseek.evidence.retractions import places_of_retractions
from claimseek.text.rumours import denies, negates


class Stance(NamedTuple):
    """Pages with the same mostly say the same."""

    shared_stems: frozenset[str] = frozenset()
    is_opposed: bool = False
    other_figures: frozenset[str] = frozenset()
    retractions: tuple[str, ...] = ()

    @property
    def objection(self) -> str | None:
        """The way in which the page may object, if any."""
        if self.retractions:
            return "retraction"
        return "denial" if self.is_opposed else "figure" if self.other_figures else None


def stance_of(sentence: str, claim: str) -> Stance:
    """A sentence's own figures count only if it lacks one of the claim's."""
    stems, claimed = stem_set(sentence), frozenset(content_stems(claim))
    figures = _figures(stems - claimed) if _figures(claimed - stems) else frozenset()
    return Stance(stems & claimed, _is_negative(sentence) != _is_negative(claim), figures)


def retractions_in(
    library: Library, candidate: Candidate, number: int, kinds: RetractionKinds
) -> tuple[str, ...]:
    """The sentences by which a page may take back the one with this number."""
    texts, vectors = library.sentences(candidate, places_of_retractions(number, candidate.size))
    found = zip(texts, kinds.of(vectors), strict=True) if texts else ()
    return tuple(text for text, kind in found if kind != NONE)


def _is_negative(text: str) -> bool:
    return negates(text) or denies(text)


def _figures(stems: frozenset[str]) -> frozenset[str]:
    return frozenset(stem for stem in stems if any(map(str.isdigit, stem)))
