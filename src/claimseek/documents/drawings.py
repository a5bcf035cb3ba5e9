"""The text, tables, charts and diagrams that Office files draw."""

from collections.abc import Iterator

from lxml.etree import _Element as Element

from claimseek.documents.equations import equation, local_name
from claimseek.documents.number_formats import shown_number
from claimseek.documents.parts import Table, Text
from claimseek.documents.runs import Look, Run, joined
from claimseek.documents.tables.spans import Cell, spread

_BULLETS = ("buChar", "buAutoNum")


def drawn_paragraphs(body: Element) -> Iterator[Text]:
    """Those in a shape or a cell. An indented one is an item, as are a slide's main points."""
    placeholder = body.find("*/*/{*}ph")
    is_the_body = placeholder is not None and placeholder.get("type") in (None, "body", "obj")
    inherits_bullets = is_the_body and len(body.findall("*/{*}p")) > 1
    for paragraph in body.iter("{*}p"):
        if text := joined(map(_run, paragraph)):
            settings = paragraph.find("{*}pPr")
            level = 0 if settings is None else int(settings.get("lvl", 0))
            has_bullet = any(local_name(e) in _BULLETS for e in paragraph.iterfind("{*}pPr/*"))
            has_bullet |= inherits_bullets and paragraph.find("{*}pPr/{*}buNone") is None
            yield Text("item" if level or has_bullet else "paragraph", text, level + 1)


def drawn_table(table: Element) -> Table:
    """A table on a slide."""
    rows = (
        [
            Cell(_text(cell), int(cell.get("gridSpan", 1)), int(cell.get("rowSpan", 1)))
            for cell in row.iterchildren("{*}tc")
            if not {cell.get("hMerge"), cell.get("vMerge")} & {"1", "true"}
        ]
        for row in table.iterchildren("{*}tr")
    )
    has_header = table.find("{*}tblPr[@firstRow='1']") is not None
    return Table(spread(rows), header_rows=1 if has_header else None)


def embedded_parts(part: Element) -> list[Text | Table]:
    """A chart as the table of its figures, or the texts of a diagram."""
    if local_name(part) != "chartSpace":
        return list(drawn_paragraphs(part))
    rows: dict[str, dict[int, str]] = {}
    names = [""]
    for series in part.iter("{*}ser"):
        names.append(series.findtext("{*}tx//{*}v") or "")
        labels = _points(series, "cat") or _points(series, "xVal")
        for at, value in (_points(series, "val") or _points(series, "yVal")).items():
            rows.setdefault(at, {0: labels.get(at, "")})[len(names) - 1] = value
    grid = [names, *([row.get(at, "") for at in range(len(names))] for row in rows.values())]
    caption = ", ".join(filter(None, map(_text, part.iter("{*}title"))))
    return [Table(grid, header_rows=1, caption=caption)]


def _points(series: Element, axis: str) -> dict[str, str]:
    code = series.findtext(f"{{*}}{axis}//{{*}}formatCode")
    points: dict[str, str] = {}
    for point in series.iterfind(f"{{*}}{axis}//{{*}}pt"):
        at, value = point.get("idx", ""), point.findtext("{*}v") or ""
        is_number = code and value and not value.startswith("#")
        points.setdefault(at, shown_number(float(value), str(code)) if is_number else value)
    return points


def _text(body: Element) -> str:
    return "\n".join(paragraph.text for paragraph in drawn_paragraphs(body))


def _run(element: Element) -> Run:
    name = local_name(element)
    if name in ("br", "m"):
        return Run("\n" if name == "br" else equation(element[0]))
    style = element.find("{*}rPr")
    looks = dict([] if style is None else style.items())
    baseline = float(str(looks.get("baseline", 0)).rstrip("%"))
    look: Look = "raised" if baseline > 0 else "lowered" if baseline < 0 else "plain"
    is_struck = looks.get("strike", "noStrike") != "noStrike"
    return Run(element.findtext("{*}t") or "", "struck" if is_struck else look)
