"""From bytes to text, whatever program saved them."""

import logging
import re
from contextlib import suppress

import chardet
from w3lib import encoding as whatwg

_UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
_CODE_PAGES = [
    *(f"cp{number}" for number in (1252, 1250, 1251, 1253, 1254, 1255, 1256, 1257, 874)),
    *("ascii", "gb18030", "cp932", "cp949", "big5"),
]
# An accent or two fit many code pages about equally well, and the Western one is the likeliest.
_HEAD_START: dict[str | None, float] = {"cp1252": 0.05}
_VALID_CHARACTERS_PER_BROKEN_ONE = 4
# UTF-16 and ISO 2022 may be valid UTF-8 too, but then they are full of these.
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x1f]")

log = logging.getLogger(__name__)


def decode_aloud(data: bytes, name: str, content_type: str = "") -> str:
    """The text, with a warning if its encoding was guessed or some of it is broken."""
    text, guess = decode(data, content_type)
    if guess:
        log.warning("%s is not UTF-8, and is read as %s.", name, guess)
    if (broken := text.count("\ufffd") - data.count("\ufffd".encode())) > 0:
        log.warning("%s has %d broken characters, which are read as \ufffd.", name, broken)
    return text


def decode(data: bytes, content_type: str = "") -> tuple[str, str | None]:
    """The text, and the encoding's name if it had to be guessed.

    Unicode, which is seldom valid by chance, wins over what the header or the markup declares.
    """
    if not _CONTROL.search(data):
        with suppress(UnicodeDecodeError):
            return data.decode("utf-8-sig"), None
    ranking = chardet.detect_all(
        data,
        include_encodings=_UNICODE + _CODE_PAGES,
        max_bytes=len(data) + 1,
        ignore_threshold=True,
        compat_names=False,
    )
    best = max(ranking, key=lambda each: each["confidence"] + _HEAD_START.get(each["encoding"], 0))
    # chardet names none for a text that starts like a picture, as "BMW" does.
    found = best["encoding"] or whatwg.html_encoding(content_type, data)
    if found in _UNICODE:
        return data.decode(found, "replace").removeprefix("\ufeff"), None
    if _is_damaged_utf8(data):
        return data.decode("utf-8-sig", "replace"), None
    if (
        whatwg.read_bom(data)[0]
        or whatwg.http_content_type_encoding(content_type)
        or whatwg.html_body_declared_encoding(data)
    ):
        return whatwg.html_to_unicode(content_type, data)[1], None
    return whatwg.to_unicode(data, found), None if found == "ascii" else found


def _is_damaged_utf8(data: bytes) -> bool:
    """One bad byte rules UTF-8 out for chardet, and a code page would garble every other sign."""
    text = data.decode(errors="replace")
    broken = text.count("\ufffd") - data.count("\ufffd".encode())
    valid = len(text) - len(text.encode("ascii", "ignore")) - broken
    return valid >= broken * _VALID_CHARACTERS_PER_BROKEN_ONE > 0
