"""The error that users are meant to read."""

from collections.abc import Iterator
from contextlib import contextmanager


class ClaimseekError(Exception):
    """Something the user can put right. The message is one line that names the cause."""


class MissingExtraError(ClaimseekError):
    """An optional install is missing, which is no fault of the input at hand."""


@contextmanager
def needing_extra(extra: str) -> Iterator[None]:
    """Around imports from an optional install: say how to get it."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise MissingExtraError(
            f"this needs {error.name}: in claimseek's environment, run "
            f'`pip install "claimseek[{extra}]"`'
        ) from None


def check_version(what: object, stored: int, known: int) -> None:
    """Refuse what a later release has stored."""
    if stored > known:
        raise ClaimseekError(
            f"{what} has format version {stored}, and this release reads up to {known}: "
            "upgrade claimseek"
        )
