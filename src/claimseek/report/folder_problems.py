"""A folder can have thousands of problems. One claim lists them, and the others count them."""

from collections.abc import Iterable, Sequence

from claimseek.records import Problem, Skipped

_LISTED_ONCE = "the first claim lists them"


def count_unread(problems: Iterable[Problem]) -> int:
    """How many sources could not be read, wholly or in part, and were not just left out."""
    return len({each.source for each in problems if not isinstance(each, Skipped)})


def summary(folder: str, problems: Sequence[Problem]) -> Problem:
    """What stands for a folder's problems."""
    unread = count_unread(problems)
    others = len({each.source for each in problems}) - unread
    counts = f"files not read: {unread:,}, left out: {others:,}"
    return Problem(source=folder, reason=f"{counts}; {_LISTED_ONCE}")


def is_summary(problem: Problem) -> bool:
    """A report that has the list does without it."""
    return problem.reason.endswith(_LISTED_ONCE)
