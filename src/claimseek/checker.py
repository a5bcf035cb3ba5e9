"""The Python interface."""

import os
from collections.abc import Iterable, Mapping
from typing import Any, Literal

from claimseek.checking import Checking
from claimseek.errors import ClaimseekError
from claimseek.gathering import Gatherer
from claimseek.inputs import Sources, claims_in, expand_sources, require_unicode, text_page
from claimseek.parameters import CHECKING, CHUNKING, settings_for
from claimseek.results import Result, TextChunk

Location = str | os.PathLike[str]


class Checker:
    """Checks texts against sources, and keeps its models loaded between calls.

    `detector` and `verifier` are folders that the pipeline trained, or `"chat:MODEL"`.
    `settings` has parameters by name, as in `{"select.words": 100}`.
    """

    def __init__(
        self,
        *,
        detector: Location | None = None,
        verifier: Location | None = None,
        settings: Mapping[str, Any] | None = None,
    ) -> None:
        self._checking = Checking(
            settings_for(CHECKING, settings or {}),
            os.fspath(detector) if detector else None,
            os.fspath(verifier) if verifier else None,
        )

    def check(
        self,
        text: str,
        *,
        sources: Location | Iterable[Location] = (),
        passages: str | Iterable[str] = (),
        search: Literal["wikipedia", "searxng"] | None = None,
        detect: bool = True,
    ) -> list[Result]:
        """A result for each sentence of `text`. Without `detect`, every sentence is a claim.

        `sources` are files, folders and URLs. `passages` are texts, which quotes name as
        `passage:0`, `passage:1` and so on. Only `search` and a `chat:` model send text anywhere.
        """
        texts = [passages] if isinstance(passages, str) else list(passages)
        if wrong := [type(each).__name__ for each in (text, *texts) if not isinstance(each, str)]:
            raise ClaimseekError(f"the text and each passage must be a str, not {wrong[0]}")
        for number, passage in enumerate(texts):
            require_unicode(passage, f"passage {number}")
        if search not in (None, "wikipedia", "searxng"):
            raise ClaimseekError(f"search = {search!r} should be 'wikipedia' or 'searxng'")
        places = [sources] if isinstance(sources, str | os.PathLike) else sources
        given = Sources(expand_sources([os.fspath(place) for place in places]), texts, search)
        if not any(given):
            raise ClaimseekError("there is nothing to search: give sources, passages or search")
        checked = self._checking.check(claims_in(text_page(text)), given, detect=detect)
        return [result for result, _ in checked]


def chunk(text: str, *, settings: Mapping[str, Any] | None = None) -> list[TextChunk]:
    """Cut a text where its topic shifts. Neighbours overlap by `seek.overlap` sentences."""
    ((_, chunks),) = Gatherer(settings_for(CHUNKING, settings or {})).chunk([text_page(text)])
    return [TextChunk(start=c.span.start, end=c.span.end, text=c.span.of(text)) for c in chunks]
