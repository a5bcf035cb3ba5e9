"""Find the checkable claims in a text, gather evidence for them and give verdicts.

The names in `__all__` are public, and all else is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from claimseek.check.checker import Checker, chunk
    from claimseek.errors import ClaimseekError
    from claimseek.records import Problem
    from claimseek.results import Answer, CheckedCitation, Citation, Quote, Result, TextChunk

__all__ = [
    "Answer",
    "CheckedCitation",
    "Checker",
    "Citation",
    "ClaimseekError",
    "Problem",
    "Quote",
    "Result",
    "TextChunk",
    "chunk",
]

_HOMES = {
    "Answer": "results",
    "CheckedCitation": "results",
    "Checker": "check.checker",
    "Citation": "results",
    "ClaimseekError": "errors",
    "Problem": "records",
    "Quote": "results",
    "Result": "results",
    "TextChunk": "results",
    "chunk": "check.checker",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Import on first use, or every stage and `--help` would wait for torch."""
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
