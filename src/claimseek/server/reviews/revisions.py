"""Finding a draft's sentences again after an edit, so that verdicts and decisions follow them."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from itertools import count

from claimseek.claims.drafts import claims_in
from claimseek.claims.subjects import standalone_claim, unnamed_subject
from claimseek.records import Page
from claimseek.results import Result
from claimseek.server.reviews.records import Sentence
from claimseek.text.lexical import terms

# The share of their words that two wordings of one sentence have in common, at the least.
_LEAST_LIKENESS = 0.5
# How many sentences before and after have to be the same. Those before tell what it is about.
_NEIGHBOURS = ((5, 1), (5, 0), (4, 0), (3, 0), (2, 0), (1, 0), (0, 1), (0, 0))
_AS_WRITTEN = ("id", "claim", "start", "end", "citations")
_OF_THE_CHECK = {"is_waiting", "version", "result_version"}


def sentences_of(page: Page) -> list[Sentence]:
    """A draft's sentences, with no verdicts yet."""
    draft, found = claims_in(page)
    sentences = []
    for key, (claim, written) in enumerate(found, 1):
        alone, (start, end) = standalone_claim(claim).text, written.place or (None, None)
        # An "it" that no rule could name may mean something else after another sentence.
        is_unclear = unnamed_subject(alone, page.language)
        before = claim.context.splitlines()[-1:] if is_unclear else []
        result = Result(
            id=claim.id,
            claim=written.text,
            checked_as=alone,
            start=start,
            end=end,
            language=page.language,
            checkable=None,
            citations=written.citations,
        )
        sentences.append(
            Sentence(
                key=key,
                said=draft.said[claim.id],
                text=claim.text,
                context=claim.context,
                meaning="\n".join([*before, alone]),
                result=result,
            )
        )
    return sentences


def revised(old: Sequence[Sentence], new: Sequence[Sentence]) -> Iterator[Sentence]:
    """The new sentences with what was known of them, and the removed ones with a history."""
    old = sorted(old, key=lambda each: each.is_removed)
    origins = _same_meanings(old, new)
    origins |= _rewordings(old, new, origins)
    keys = count(max((each.key for each in old), default=0) + 1)
    for at, sentence in enumerate(new):
        yield (
            _carried(old[origins[at]], sentence) if at in origins else sentence.but(key=next(keys))
        )
    for at in set(range(len(old))) - set(origins.values()):
        if old[at].history:
            yield old[at].but(is_removed=True)


def _same_meanings(old: Sequence[Sentence], new: Sequence[Sentence]) -> dict[int, int]:
    """Old positions by new ones. Of a repeated sentence, the one with the same neighbours wins."""
    origins: dict[int, int] = {}
    for before, after in _NEIGHBOURS:
        free: dict[tuple[str, ...], deque[int]] = defaultdict(deque)
        for at in sorted(set(range(len(old))) - set(origins.values())):
            free[_with_neighbours(old, at, before, after)].append(at)
        for at in range(len(new)):
            if at not in origins and (same := free[_with_neighbours(new, at, before, after)]):
                origins[at] = same.popleft()
    return origins


def _with_neighbours(
    sentences: Sequence[Sentence], at: int, before: int, after: int
) -> tuple[str, ...]:
    later = (each.text for each in sentences[at + 1 : at + 1 + after])
    return sentences[at].meaning, *_earlier(sentences[at], before), *later


def _earlier(sentence: Sentence, most: int) -> list[str]:
    return sentence.context.splitlines()[::-1][:most]


def _rewordings(
    old: Sequence[Sentence], new: Sequence[Sentence], taken: dict[int, int]
) -> dict[int, int]:
    """The likest pairs first.

    Only a person's work is worth following, but the other sentences claim their own new wordings.
    """
    before = {at: set(terms(old[at].said)) for at in set(range(len(old))) - set(taken.values())}
    worked = [words for at, words in before.items() if old[at].history]
    after = {at: set(terms(each.said)) for at, each in enumerate(new) if at not in taken}
    pairs = [
        (-likeness, _earlier(old[old_at], 1) != _earlier(new[new_at], 1), old_at, new_at)
        for new_at, other in after.items()
        if any(_likeness(one, other) >= _LEAST_LIKENESS for one in worked)
        for old_at, one in before.items()
        if (likeness := _likeness(one, other)) >= _LEAST_LIKENESS
    ]
    origins: dict[int, int] = {}
    for *_, old_at, new_at in sorted(pairs):
        if new_at not in origins and old_at in before:
            del before[old_at]
            origins[new_at] = old_at
    return origins


def _likeness(one: set[str], other: set[str]) -> float:
    return 2 * len(one & other) / (len(one) + len(other) or 1)


def _carried(old: Sentence, new: Sentence) -> Sentence:
    carried = new.but(key=old.key, history=old.history)
    if old.meaning != new.meaning or old.is_removed:
        return carried
    place = {name: getattr(new.result, name) for name in _AS_WRITTEN}
    result = old.result.model_copy(update=place)
    return carried.but(result=result, **old.model_dump(include=_OF_THE_CHECK))
