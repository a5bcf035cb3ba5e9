"""The meaning of codes that stand for a font's own symbols."""

import sys
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from claimseek.documents.pdf.shapes import Floats

UNKNOWN = "\ufffd"

_PRIVATE = range(0xF020, 0xF100)
_TEX = dict(zip(b"\x00\x02\x0b\x0c\x0e\x0f\x1b\x1c\x1d\x1e\x1f", "−×ﬀﬁﬃﬄﬀﬁﬂﬃﬄ", strict=True))
_SYMBOL = {
    **{code: chr(code) for code in b"!#%&()+,./0123456789:;<=>?[]"},
    **dict(zip(b"abcdefghiklmnopqrstuwxyzDSW", "αβχδεφγηικλμνοπθρστυωξψζΔΣΩ", strict=True)),
    **dict(zip(b"-\xa3\xb0\xb1\xb3\xb4\xb7\xb8\xb9\xbb\xae", "−≤°±≥×•÷≠≈→", strict=True)),
}
_WINGDINGS = dict(zip(b"opqr\xa8\xfb\xfc\xfd\xfex", "☐☐☐☐☐✗✓☒☒☒", strict=True))
_WINGDINGS_2 = dict(zip(b"\xa3*OPQRST", "☐☐✗✓☒☒☒☒", strict=True))


def decoded(codes: NDArray[np.uint32], font_at: Callable[[int], str]) -> NDArray[np.uint32]:
    """With Unicode's characters for control codes and for those of Symbol and Wingdings."""
    is_private = (codes >= _PRIVATE.start) & (codes < _PRIVATE.stop)
    for index in np.flatnonzero((codes < ord(" ")) | is_private | (codes > sys.maxunicode)):
        codes[index] = ord(_character(int(codes[index]), font_at(int(index)).lower()))
    return codes


def with_ligatures(codes: NDArray[np.uint32], widths: Floats, fonts: Floats) -> NDArray[np.uint32]:
    """Ghostscript labels "fi" and "fl" with their last letter. They are twice as wide as it is."""
    is_even = abs(widths - np.roll(widths, -1)) < 1e-3
    # Letters that pdfium has made of one glyph share its width.
    is_shared_out = (is_even & np.roll(is_even, -1)) | (np.roll(is_even, 1) & np.roll(is_even, 2))
    is_shared_out |= np.roll(is_even & (codes == ord("f")), 1)
    for letter, ligature in ("iﬁ", "lﬂ"):
        is_letter = (codes == ord(letter)) & (fonts != 0) & ~is_shared_out
        for font in set(fonts[is_letter & (widths > 0.45)].tolist()):
            own = is_letter & (fonts == font)
            codes[own & (widths > 1.8 * np.median(widths[own]))] = ord(ligature)
    return codes


def _character(code: int, font: str) -> str:
    if code not in _PRIVATE:  # TeX's bitmap fonts have no names, and no map to Unicode.
        return UNKNOWN if font else _TEX.get(code, UNKNOWN)
    if "wingdings" in font:
        return (_WINGDINGS_2 if "2" in font else _WINGDINGS).get(code & 0xFF, "•")
    if "symbol" in font:
        return _SYMBOL.get(code & 0xFF, chr(code))
    return chr(code)
