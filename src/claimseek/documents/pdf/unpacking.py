"""The limit on what a PDF may unpack to."""

import re
from collections import Counter
from io import BytesIO
from itertools import accumulate
from typing import Any

from pypdf import PdfReader

from claimseek.errors import ClaimseekError

_MAX_CONTENT_MEGABYTES = 200
_DRAWS = re.compile(rb"(/[^\s/\[\]()<>]+)\s+Do\b")


def refuse_excess(data: bytes) -> None:
    """A small file can unpack to drawing commands that would take hours to follow."""
    try:
        known: dict[int, int] = {}
        pages = ((page, page.get_contents()) for page in PdfReader(BytesIO(data)).pages)
        sizes = accumulate(
            _size(each.get_data(), page, known) for page, each in pages if each is not None
        )
        is_excessive = any(size > _MAX_CONTENT_MEGABYTES * 1_000_000 for size in sizes)
    except Exception as error:  # Damaged files make pypdf raise errors of any type.
        raise ClaimseekError(f"the PDF cannot be read ({error})") from error
    if is_excessive:
        raise ClaimseekError(f"larger than {_MAX_CONTENT_MEGABYTES} MB when unpacked")


def _size(commands: bytes, owner: Any, known: dict[int, int]) -> int:
    """With the forms that they draw, each as often as it is drawn."""
    size = len(commands)
    objects = _entry(_entry(owner, "/Resources"), "/XObject")
    if not objects or b"Do" not in commands:
        return size
    for name, count in Counter(_DRAWS.findall(commands)).items():
        form = _entry(objects, name.decode("latin-1"))
        if _entry(form, "/Subtype") == "/Form":
            if id(form) not in known:
                known[id(form)] = 0  # A form may draw itself.
                known[id(form)] = _size(form.get_data(), form, known)
            size += count * known[id(form)]
    return size


def _entry(dictionary: Any, key: str) -> Any:
    return dictionary[key] if isinstance(dictionary, dict) and key in dictionary else None  # noqa: RUF019
