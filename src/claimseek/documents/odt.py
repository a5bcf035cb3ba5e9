"""An OpenDocument text, made into an HTML tree."""

from lxml import etree
from lxml.etree import _Element as Element

from claimseek.documents.archive import Archive, attribute, resolved
from claimseek.documents.equations import equation, local_name
from claimseek.documents.inline import replace, text_of, write_out_looks
from claimseek.documents.parts import Document
from claimseek.documents.source import Source
from claimseek.documents.tree import tree_parts
from claimseek.errors import ClaimseekError

_TAGS = {
    "p": "p",
    "list-item": "li",
    "line-break": "br",
    "table": "table",
    "table-header-rows": "thead",
    "table-row": "tr",
    "table-cell": "td",
    "text-box": "div",
}
_UNSHOWN = ("tracked-changes", "annotation", "covered-table-cell", "forms", "title", "desc")
_WIDEST_REPEAT = 64


def read_odt(source: Source) -> Document:
    """Tracked changes count as accepted. The notes follow the body."""
    archive = Archive(source.data)
    if b"encryption-data" in etree.tostring(archive.xml("META-INF/manifest.xml")):
        raise ClaimseekError("it needs a password")
    content = archive.xml("content.xml")
    body = content.find("{*}body/{*}text")
    if body is None:
        raise ClaimseekError("it is no OpenDocument text: save it as xlsx, pptx or PDF")
    styles = _styles(content, archive.xml("styles.xml"))
    _fill_in(body, archive)
    for element in list(body.iter()):
        _as_html(element, styles)
    write_out_looks(body)
    _move_notes(body)
    return Document(tree_parts(body), archive.title())


def _styles(*roots: Element) -> dict[str, dict[str, str]]:
    """Each style's settings for text, with those that it inherits."""
    styles = {attribute(s, "name"): s for root in roots for s in root.iterfind("*/{*}style")}
    resolved: dict[str, dict[str, str]] = {}
    for name in styles:
        line = [name]
        while (parent := attribute(styles[line[-1]], "parent-style-name")) in styles.keys() - line:
            line.append(parent)
        found = (e for each in reversed(line) for e in styles[each].iterfind("{*}text-properties"))
        resolved[name] = {str(k).rpartition("}")[2]: str(v) for e in found for k, v in e.items()}
    return resolved


def _fill_in(body: Element, archive: Archive) -> None:
    """Formulas are files of their own, and a form's values stand apart from their places."""
    controls = {attribute(each, "id"): each for each in body.iterfind(".//{*}form/*")}
    for element in list(body.iter("{*}control")):
        if (control := controls.get(attribute(element, "control"))) is not None:
            state = attribute(control, "current-state") or attribute(control, "current-selected")
            box = "☒" if state in ("checked", "true") else "☐"
            is_box = local_name(control) in ("checkbox", "radio")
            value = (
                f"{box} {attribute(control, 'label')}"
                if is_box
                else attribute(control, "current-value")
            )
            replace(element, f" {value} ")
    links = {attribute(each, "href"): each for each in body.iter("{*}object")}
    for link, element in links.items():
        formula = archive.xml(resolved("", f"{link}/content.xml")) if link else element
        if local_name(formula) == "math":
            replace(element, equation(formula))


def _as_html(element: Element, styles: dict[str, dict[str, str]]) -> None:
    name = local_name(element)
    style = styles.get(attribute(element, "style-name"), {})
    if (name in _UNSHOWN and (name != "title" or "svg" in element.tag)) or style.get(
        "display"
    ) == "none":
        element.tag = "template"
    elif name in ("s", "tab"):
        replace(element, " ")
    elif name == "h":
        element.tag = f"h{min(int(attribute(element, 'outline-level', '1')), 6)}"
    elif name in _TAGS:
        element.tag = _TAGS[name]
    if name == "table-cell":
        element.set("colspan", attribute(element, "number-columns-spanned"))
        element.set("rowspan", attribute(element, "number-rows-spanned"))
        if (repeats := attribute(element, "number-columns-repeated")).isdecimal():
            element.set("colspan", str(min(int(repeats), _WIDEST_REPEAT)))
    if element.tag != "template" and (tag := _look(style)):
        inner = etree.Element(tag)
        inner.text, element.text = element.text, None
        inner.extend(list(element))
        element.append(inner)


def _look(style: dict[str, str]) -> str | None:
    position = (style.get("text-position") or "0").split()[0].rstrip("%")
    if style.get("text-line-through-style", "none") != "none":
        return "del"
    if position != "0":
        return "sub" if position == "sub" or position.startswith("-") else "sup"
    return "b" if style.get("font-weight") == "bold" else None


def _move_notes(body: Element) -> None:
    for note in list(body.iter("{*}note")):
        mark = f"[{text_of(note[0])}]"
        aside = etree.SubElement(body, "aside", role="footnote")
        aside.extend(list(note)[1:])
        if (first := next(aside.iter("p"), None)) is not None:
            first.text = f"{mark} {first.text or ''}"
        replace(note, f" {mark}")
