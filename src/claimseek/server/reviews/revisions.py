"""Finding a draft's sentences again after an edit, so that verdicts and decisions follow them."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import count

from claimseek.claims.drafts import claims_in
from claimseek.claims.subjects import standalone_claim, unnamed_subject
from claimseek.records import Page
from claimseek.results import Result
from claimseek.server.reviews.records import Sentence
from claimseek.text.lexical import terms

# The share of their words that two wordings of one sentence have in common, at the least.
_LEAST_LIKENESS = 0.5
_AS_WRITTEN = ("id", "claim", "start", "end", "citations")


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
    meanings = [each.meaning for each in old if not each.is_removed], [each.meaning for each in new]
    blocks = SequenceMatcher(None, *meanings).get_matching_blocks()
    origins = {block.b + n: block.a + n for block in blocks for n in range(block.size)}
    moved: dict[str, deque[int]] = defaultdict(deque)
    for at in sorted(set(range(len(old))) - set(origins.values())):
        moved[old[at].meaning].append(at)
    for at, sentence in enumerate(new):
        if at not in origins and moved[sentence.meaning]:
            origins[at] = moved[sentence.meaning].popleft()
    return origins


def _rewordings(
    old: Sequence[Sentence], new: Sequence[Sentence], taken: dict[int, int]
) -> dict[int, int]:
    """The likest pairs first. Only a person's work is worth following into another wording."""
    left = set(range(len(old))) - set(taken.values())
    before = {at: set(terms(old[at].said)) for at in left if old[at].history}
    after = {at: set(terms(each.said)) for at, each in enumerate(new) if at not in taken}
    pairs = [
        (likeness, new_at, old_at)
        for old_at, one in before.items()
        for new_at, other in after.items()
        if (likeness := 2 * len(one & other) / (len(one) + len(other) or 1)) >= _LEAST_LIKENESS
    ]
    origins: dict[int, int] = {}
    for _, new_at, old_at in sorted(pairs, reverse=True):
        if new_at not in origins and old_at not in origins.values():
            origins[new_at] = old_at
    return origins


def _carried(old: Sentence, new: Sentence) -> Sentence:
    carried = new.but(key=old.key, history=old.history)
    if old.meaning != new.meaning or old.is_removed:
        return carried
    place = {name: getattr(new.result, name) for name in _AS_WRITTEN}
    result = old.result.model_copy(update=place)
    return carried.but(result=result, is_waiting=old.is_waiting, version=old.version)
