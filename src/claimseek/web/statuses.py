"""What a server means when it does not answer 200."""

from collections.abc import Mapping

from claimseek.errors import ClaimseekError


class UnavailableError(ClaimseekError):
    """The server cannot be reached or is busy, which says nothing of what it would answer."""


def may_pass(status: int) -> bool:
    """Whether asking again may help."""
    return status in (408, 429) or status >= 500


def status_error(status: int, prefix: str = "") -> ClaimseekError:
    """The error for a status that is not 200."""
    kind = UnavailableError if may_pass(status) else ClaimseekError
    return kind(f"{prefix}HTTP {status}" + " (rate limited)" * (status == 429))


def retry_after(headers: Mapping[str, str]) -> float:
    """The seconds that a reply asks to wait."""
    seconds = headers.get("Retry-After", "")
    return float(seconds) if seconds.isdecimal() else 0
