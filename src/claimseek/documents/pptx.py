"""The slides of a PowerPoint deck, each as a page."""

from collections.abc import Iterator

from lxml.etree import _Element as Element
from lxml.etree import strip_elements

from claimseek.documents.archive import Archive, attribute
from claimseek.documents.drawings import drawn_paragraphs, drawn_table, embedded_parts
from claimseek.documents.equations import local_name
from claimseek.documents.parts import Document, Table, Text
from claimseek.documents.source import Source

_DECK = "ppt/presentation.xml"
_TITLES = ("title", "ctrTitle")
_LONGEST_TITLE = 120
_RUNNING = ("sldNum", "dt", "ftr", "hdr", "sldImg")


def read_pptx(source: Source) -> Document:
    """A slide's title comes first and the speaker's notes last. Hidden slides are left out."""
    archive = Archive(source.data)
    slides = archive.related(_DECK)
    names = (slides[attribute(each, "id")] for each in archive.xml(_DECK).iterfind("*/{*}sldId"))
    parts: list[Text | Table] = []
    unread = []
    for page, name in enumerate(dict.fromkeys(names), 1):
        slide = archive.xml(name)
        if slide.get("show") in ("0", "false"):
            continue
        own = list(_slide_parts(slide, archive, archive.related(name)))
        if name not in archive.names:
            unread.append(f"slide {page} is missing from the file")
        elif not own and slide.find(".//{*}pic") is not None:
            unread.append(f"slide {page} is a picture")
        if own and not (isinstance(own[0], Text) and own[0].kind == "heading"):
            parts.append(Text("heading", ""))
        parts += [
            p._replace(page=page) if isinstance(p, Text) else p._replace(pages=[page] * len(p.rows))
            for p in own
        ]
    return Document(parts, archive.title(), unread=unread)


def _slide_parts(
    slide: Element, archive: Archive, related: dict[str, str]
) -> Iterator[Text | Table]:
    shapes = list(_shapes(slide))
    if (title := _title(shapes)) is not None:
        shapes.remove(title)
        yield Text("heading", "\n".join(each.text for each in drawn_paragraphs(title)))
    for shape in shapes:
        if local_name(shape) == "sp":
            yield from drawn_paragraphs(shape)
        yield from map(drawn_table, shape.iter("{*}tbl"))
        for link in shape.iter("{*}chart", "{*}relIds"):
            name = related.pop(attribute(link, "dm") or attribute(link, "id"), "")
            yield from embedded_parts(archive.xml(name))
    for name in {name for name in related.values() if "notesSlide" in name}:
        for shape in _shapes(archive.xml(name)):
            yield from (Text("note", each.text) for each in drawn_paragraphs(shape))


def _shapes(slide: Element) -> Iterator[Element]:
    strip_elements(slide, "{*}Fallback")
    for shape in slide.iter("{*}sp", "{*}graphicFrame"):
        if _role(shape) not in _RUNNING and shape.find("*/{*}cNvPr[@hidden='1']") is None:
            yield shape


def _title(shapes: list[Element]) -> Element | None:
    """The shape that is meant for it, or else a short text above all others."""
    texts = [each for each in shapes if local_name(each) == "sp" and any(drawn_paragraphs(each))]
    if titles := [each for each in texts if _role(each) in _TITLES]:
        return titles[0]
    tops = {each: int(at.get("y", 0)) for each in texts for at in each.iterfind("*/*/{*}off")}
    top = (
        min(tops, key=tops.__getitem__) if len(shapes) > 1 and 0 < len(tops) == len(texts) else None
    )
    is_short = (
        top is not None and sum(len(each.text) for each in drawn_paragraphs(top)) < _LONGEST_TITLE
    )
    return top if is_short else None


def _role(shape: Element) -> str | None:
    return next((each.get("type") for each in shape.iterfind("*/*/{*}ph")), None)
