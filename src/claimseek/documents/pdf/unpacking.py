"""Unpacking the pages' drawing commands, to learn what pdfium does not tell: size and damage."""

import re
import zlib
from collections import Counter
from io import BytesIO
from typing import Any

from pypdf import PdfReader
from pypdf.generic import NullObject, StreamObject

from claimseek.errors import ClaimseekError

_MAX_CONTENT_MEGABYTES = 200
_DRAWS = re.compile(rb"(/[^\s/\[\]()<>]+)\s+Do\b")
_MOST_BYTES_FOR_NOTHING = 32


def damaged_pages(data: bytes) -> set[int]:
    """The pages that do not unpack whole. Refuses a file whose commands would take hours."""
    damaged, size, sizes = set(), 0, dict[int, int]()
    try:
        for number, page in enumerate(PdfReader(BytesIO(data)).pages, 1):
            for stream in _contents(page):
                size += _size(stream, page, sizes) if isinstance(stream, StreamObject) else 0
                if size > _MAX_CONTENT_MEGABYTES * 1_000_000:
                    raise ClaimseekError(f"larger than {_MAX_CONTENT_MEGABYTES} MB when unpacked")
                if not _is_whole(stream):
                    damaged.add(number)
    except ClaimseekError:
        raise
    except Exception as error:  # Damaged files make pypdf raise errors of any type.
        raise ClaimseekError(f"the PDF cannot be read ({error})") from error
    return damaged


def _contents(page: Any) -> list[Any]:
    if "/Contents" not in page or isinstance(page.raw_get("/Contents"), NullObject):
        return []
    contents = page["/Contents"]
    return [each.get_object() for each in contents] if isinstance(contents, list) else [contents]


def _size(stream: StreamObject, owner: Any, sizes: dict[int, int]) -> int:
    """With the forms that it draws, each as often as it is drawn."""
    commands, objects = stream.get_data(), _entry(_entry(owner, "/Resources"), "/XObject")
    size = len(commands)
    for name, count in Counter(_DRAWS.findall(commands) if objects else ()).items():
        form = _entry(objects, name.decode("latin-1"))
        if _entry(form, "/Subtype") == "/Form":
            if id(form) not in sizes:
                sizes[id(form)] = 0  # A form may draw itself.
                sizes[id(form)] = _size(form, form if "/Resources" in form else owner, sizes)
            size += count * sizes[id(form)]
    return size


def _is_whole(stream: object) -> bool:
    """Both pdfium and pypdf take as much as they can get from a broken stream, in silence."""
    if not isinstance(stream, StreamObject):
        return False
    packed = StreamObject.get_data(stream)
    if _entry(stream, "/Filter") not in ("/FlateDecode", ["/FlateDecode"]):
        return bool(stream.get_data()) or len(packed) < _MOST_BYTES_FOR_NOTHING
    try:
        zlib.decompressobj().decompress(packed, len(stream.get_data()) + 1)
    except zlib.error:
        return False
    return True


def _entry(dictionary: Any, key: str) -> Any:
    """With any reference followed."""
    return dictionary[key] if isinstance(dictionary, dict) and key in dictionary else None
