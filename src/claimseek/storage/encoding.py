"""From bytes to text, whatever program saved them."""

import codecs
import logging

from charset_normalizer import from_bytes

from claimseek.errors import ClaimseekError

# UTF-32's little-endian mark starts with UTF-16's, so it has to come first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# As in browsers: files that name the first encoding often use all of the second.
_SUPERSETS = {
    "ascii": "cp1252",
    "iso8859-1": "cp1252",
    "iso8859-9": "cp1254",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "shift_jis": "cp932",
    "euc_kr": "cp949",
}
_COMMON_CODE_PAGES = [
    *(f"cp{number}" for number in (1252, 1250, 1251, 1253, 1254, 1255, 1256, 1257, 874)),
    *("gb18030", "cp932", "cp949", "cp950", "utf_16_le", "utf_16_be"),
]
_VALID_SEQUENCES_PER_BROKEN_ONE = 10

log = logging.getLogger(__name__)


def decode_aloud(data: bytes, name: str, declared: str | None = None) -> str:
    """The text, with a warning if its encoding was guessed or some of it is broken."""
    text, guess = decode(data, declared)
    if guess:
        log.warning("%s is not UTF-8, and is read as %s.", name, guess)
    if broken := text.count("\ufffd") - data.count("\ufffd".encode()):
        log.warning("%s has %d broken characters, which are read as \ufffd.", name, broken)
    return text


def decode(data: bytes, declared: str | None = None) -> tuple[str, str | None]:
    """The text, and the encoding's name if it had to be guessed.

    A byte order mark wins, then UTF-8, which is seldom valid by chance, then the declaration.
    """
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return data.decode(encoding, errors="replace"), None
    if b"\0" not in data[:200] and (text := _as_utf8(data)) is not None:
        return text, None
    if declared and (text := _as_declared(data, declared)) is not None:
        return text, None
    matches = from_bytes(data, cp_isolation=_COMMON_CODE_PAGES)
    best = matches.best()
    if best is None:
        raise ClaimseekError("it is not text in any known encoding")
    # A few accents fit many code pages equally well, and the Western one is the likeliest.
    tied = (m for m in matches if m.chaos <= best.chaos and "cp1252" in m.could_be_from_charset)
    western = next(tied, None)
    return (str(western), "cp1252") if western else (str(best), best.encoding)


def _as_utf8(data: bytes) -> str | None:
    text = data.decode(errors="replace")
    broken = text.count("\ufffd") - data.count("\ufffd".encode())
    valid = len(text) - len(text.encode("ascii", errors="ignore")) - broken
    return text if valid >= broken * _VALID_SEQUENCES_PER_BROKEN_ONE else None


def _as_declared(data: bytes, declared: str) -> str | None:
    try:
        name = codecs.lookup(declared).name
        return data.decode(_SUPERSETS.get(name, name))
    except (LookupError, UnicodeError):
        return None
