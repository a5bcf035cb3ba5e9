"""What a reader is given."""

from collections.abc import Callable
from typing import NamedTuple

import regex

from claimseek.documents.parts import Document
from claimseek.documents.settings import ExtractSettings
from claimseek.errors import ClaimseekError
from claimseek.storage.encoding import decode_aloud

UNKNOWN_FORMAT = "it is neither text nor a kind of document that can be read"

_LONE_RETURN = regex.compile(r"\r(?!\n)")


class Source(NamedTuple):
    """A file's bytes, and what is known of it."""

    name: str
    data: bytes
    content_type: str
    settings: ExtractSettings
    read: Callable[["Source"], Document]
    """Reads a file of any format, such as one inside this one."""
    is_draft: bool = False
    """Whether plain text and Markdown are wanted as they were written."""

    def text(self) -> str:
        """The bytes as text."""
        text = decode_aloud(self.data, self.name, self.content_type)
        if "\0" in text and "html" not in self.content_type:
            raise ClaimseekError(UNKNOWN_FORMAT)
        return _LONE_RETURN.sub("\n", text)
