"""What lies on top of a page: filled-in fields, typed remarks, and marks that strike text out."""

import ctypes
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium
from pypdfium2 import PdfPage

from claimseek.documents.pdf.drawing import Rectangle

TICKED, UNTICKED = "☒", "☐"

_UNSEEN = pdfium.FPDF_ANNOT_FLAG_HIDDEN | pdfium.FPDF_ANNOT_FLAG_NOVIEW


class Annotations(NamedTuple):
    """In the page's coordinates."""

    entries: list[tuple[Rectangle, str]]
    struck: list[Rectangle]


def read_annotations(page: PdfPage) -> Annotations:
    """Those that are shown."""
    found = Annotations([], [])
    for index in range(pdfium.FPDFPage_GetAnnotCount(page)):
        annotation = pdfium.FPDFPage_GetAnnot(page, index)
        is_shown = not pdfium.FPDFAnnot_GetFlags(annotation) & _UNSEEN
        match is_shown and pdfium.FPDFAnnot_GetSubtype(annotation):
            case pdfium.FPDF_ANNOT_STRIKEOUT:
                found.struck.extend(list(_quadrilaterals(annotation)) or [_bounds(annotation)])
            case pdfium.FPDF_ANNOT_FREETEXT:
                found.entries.append((_bounds(annotation), _entry(annotation, b"Contents")))
            case pdfium.FPDF_ANNOT_WIDGET:
                found.entries.append((_bounds(annotation), _value(page.formenv, annotation)))
        pdfium.FPDFPage_CloseAnnot(annotation)
    return found


def _value(form: Any, widget: Any) -> str:
    match pdfium.FPDFAnnot_GetFormFieldType(form, widget):
        case pdfium.FPDF_FORMFIELD_CHECKBOX | pdfium.FPDF_FORMFIELD_RADIOBUTTON:
            return TICKED if pdfium.FPDFAnnot_IsChecked(form, widget) else UNTICKED
        case pdfium.FPDF_FORMFIELD_COMBOBOX | pdfium.FPDF_FORMFIELD_LISTBOX:
            chosen = ", ".join(
                _string(pdfium.FPDFAnnot_GetOptionLabel, form, widget, option)
                for option in range(pdfium.FPDFAnnot_GetOptionCount(form, widget))
                if pdfium.FPDFAnnot_IsOptionSelected(form, widget, option)
            )
            return chosen or _string(pdfium.FPDFAnnot_GetFormFieldValue, form, widget)
        case pdfium.FPDF_FORMFIELD_TEXTFIELD:
            flags = pdfium.FPDFAnnot_GetFormFieldFlags(form, widget)
            is_masked = flags & pdfium.FPDF_FORMFLAG_TEXT_PASSWORD
            return "" if is_masked else _string(pdfium.FPDFAnnot_GetFormFieldValue, form, widget)
        case -1:  # Copying pages into another file leaves their fields without a form.
            state = _entry(widget, b"AS")
            return (UNTICKED if state == "Off" else TICKED) if state else _entry(widget, b"V")
    return ""


def _entry(annotation: Any, key: bytes) -> str:
    return _string(pdfium.FPDFAnnot_GetStringValue, annotation, key)


def _string(get: Callable[..., int], *arguments: Any) -> str:
    buffer = ctypes.create_string_buffer(get(*arguments, None, 0))
    get(*arguments, ctypes.cast(buffer, ctypes.POINTER(pdfium.FPDF_WCHAR)), len(buffer))
    return " ".join(buffer.raw[:-2].decode("utf-16-le", "replace").split())


def _bounds(annotation: Any) -> Rectangle:
    bounds = pdfium.FS_RECTF()
    pdfium.FPDFAnnot_GetRect(annotation, bounds)
    return bounds.left, bounds.bottom, bounds.right, bounds.top


def _quadrilaterals(annotation: Any) -> Iterator[Rectangle]:
    corners = pdfium.FS_QUADPOINTSF()
    for index in range(pdfium.FPDFAnnot_CountAttachmentPoints(annotation)):
        pdfium.FPDFAnnot_GetAttachmentPoints(annotation, index, corners)
        xs = corners.x1, corners.x2, corners.x3, corners.x4
        ys = corners.y1, corners.y2, corners.y3, corners.y4
        yield min(xs), min(ys), max(xs), max(ys)
