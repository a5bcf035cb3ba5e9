"""A part of the cache's key for answers that our own code works out."""

from functools import cache
from importlib.metadata import version
from pathlib import Path

from claimseek.storage.cache import digest

_PACKAGE = Path(__file__).parent.parent


@cache
def code_fingerprint(*dependencies: str) -> str:
    """Changes with any edit or upgrade of claimseek, and with the dependencies' versions."""
    ours = [path.read_text("utf-8") for path in sorted(_PACKAGE.rglob("*.py"))]
    return digest(ours, *map(version, ("claimseek", *dependencies)))
