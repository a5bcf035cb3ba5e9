"""The functions of pdfium that are called for each glyph or text, at half their usual cost.

They take plain addresses, which ctypes need not check or convert.
"""

import ctypes
from collections.abc import Callable
from ctypes import c_double, c_int, c_ssize_t, c_uint, c_void_p
from typing import Any

import pypdfium2.raw as pdfium


def _direct(function: Any, result: Any, *arguments: Any) -> Callable[..., Any]:
    prototype: Any = ctypes.PYFUNCTYPE(result, *arguments)
    direct: Callable[..., Any] = ctypes.cast(function, prototype)
    return direct


code = _direct(pdfium.FPDFText_GetUnicode, c_uint, c_void_p, c_int)
text_object = _direct(pdfium.FPDFText_GetTextObject, c_ssize_t, c_void_p, c_int)
loose_box = _direct(pdfium.FPDFText_GetLooseCharBox, c_int, c_void_p, c_int, c_void_p)
tight_box = _direct(pdfium.FPDFText_GetCharBox, c_int, c_void_p, c_int, *[c_void_p] * 4)
matrix = _direct(pdfium.FPDFText_GetMatrix, c_int, c_void_p, c_int, c_void_p)
font_size = _direct(pdfium.FPDFText_GetFontSize, c_double, c_void_p, c_int)
font = _direct(pdfium.FPDFTextObj_GetFont, c_ssize_t, c_void_p)
render_mode = _direct(pdfium.FPDFTextObj_GetTextRenderMode, c_int, c_void_p)
fill_colour = _direct(pdfium.FPDFPageObj_GetFillColor, c_int, *[c_void_p] * 5)
