"""Writing what HTML shows by its looks into its text: raised, struck out, ticked or filled in."""

from collections.abc import Iterator

import regex
from lxml.etree import _Element as Element
from lxml.etree import iterwalk

from claimseek.documents.equations import equation, local_name
from claimseek.documents.raised import lowered, raised

_BLOCKS = (
    "address article aside blockquote body caption center dd details div dl dt fieldset figcaption "
    "figure footer form h1 h2 h3 h4 h5 h6 header hr legend li main nav ol p pre section summary "
    "table td th tr ul"
)
BLOCKS = frozenset(_BLOCKS.split())

_SMALL_AND_MOVED = r"(?s:\A(?=.*font-size\s*:\s*0?\.).*)(?<![\w-])top\s*:\s*"
_TAGS_BY_STYLE = {
    "del": regex.compile(r"text-decoration[\w-]*\s*:[^;]*line-through"),
    "sup": regex.compile(rf"vertical-align\s*:\s*super|{_SMALL_AND_MOVED}-"),
    "sub": regex.compile(rf"vertical-align\s*:\s*sub|{_SMALL_AND_MOVED}0?\.\d+em"),
}
_CLASS_RULE = regex.compile(r"(?<=^|[{}])\s*(?:\w*\.([\w-]+)\s*,?\s*)++\{([^{}]*)\}")
_UNSHOWN_INPUTS = {"hidden", "password", "search", "submit", "reset", "button", "image", "file"}
_FIELDS = ("input", "select", "textarea")
_FAR_ENOUGH_BACK = 30


def write_out_looks(root: Element, style_sheets: str = "") -> None:
    """Change the tree so that its plain text says what a person sees."""
    _tag_by_style(root, style_sheets + "".join(each.text or "" for each in root.iter("style")))
    for element in list(root.iter("del", "s", "strike")):
        replace(element, "")
    for element in [each for each in root.iter() if local_name(each) == "math"]:
        replace(element, f" {equation(element)} " if element.get("display") else equation(element))
    for form in list(root.iter("form")):
        _unlock(form)
    for field in list(root.iter(*_FIELDS)):
        if next(field.iterancestors("form"), None) is None and (value := _value(field)):
            _unlabel(field)
            replace(field, f" {value} ")
    for element, text in list(_scripts(root)):
        replace(element, text)


def replace(element: Element, text: str) -> None:
    """Put a text in an element's place. Its attributes stay, by which extractors know clutter."""
    element.tag, element.text = "span", text
    del element[:]


def text_of(element: Element) -> str:
    """All the text in it."""
    return "".join(map(str, element.itertext()))


def _tag_by_style(root: Element, css: str) -> None:
    rules = {name: rule[2] for rule in _CLASS_RULE.finditer(css) for name in rule.captures(1)}
    for tag, pattern in _TAGS_BY_STYLE.items():
        classes = {name for name, rule in rules.items() if pattern.search(rule)}
        for each in root.iter(*(["span", "a", "font"] + ["p", "li", "td", "tr"] * (tag == "del"))):
            if pattern.search(each.get("style", "")) or classes & {*each.get("class", "").split()}:
                if each.tag in ("td", "tr"):  # A cell has to keep its place.
                    for cell in each.iter("td", "th"):
                        cell.text, cell[:] = "", []
                else:
                    each.tag = tag


def _scripts(root: Element) -> Iterator[tuple[Element, str]]:
    """Each `<sup>` and `<sub>`, with what it becomes after the text before it."""
    before, done = "", set[Element]()
    walk = iterwalk(root, events=("start", "end"))
    for event, element in walk:
        text = (element.text if event == "start" else element.tail) or ""
        if event == "start" and element.tag in ("sup", "sub"):
            walk.skip_subtree()
            text = "" if element in done else _script(element, before, done)
            yield element, text
        before = ("" if element.tag in BLOCKS else before) + text
        before = before[-_FAR_ENOUGH_BACK:]


def _script(element: Element, before: str, done: set[Element]) -> str:
    """Editors split one exponent over several elements, and write ½ with two."""
    text, following = text_of(element), element.getnext()
    if following is not None and following.tag == "sub" and element.tail in ("/", "\u2044"):
        following.tag = "span"
        return f" {text}"
    while not element.tail and following is not None and following.tag == element.tag:
        done.add(element := following)
        text, following = text + text_of(element), element.getnext()
    return raised(before, text) if element.tag == "sup" else lowered(text)


def _unlock(form: Element) -> None:
    """A form that is mostly filled in is content. Any other is there to be filled in."""
    fields = [each for each in form.iter(*_FIELDS) if each.get("type") not in _UNSHOWN_INPUTS]
    boxes = [each for each in fields if _is_box(each)]
    filled = [bool(_value(each)) for each in fields if not _is_box(each)]
    filled += [any(box.get("checked") is not None for box in boxes)] if boxes else []
    is_unsendable = form.find(".//button") is None and form.find(".//*[@type='submit']") is None
    if 2 * sum(filled) > len(filled) and (len(fields) > 1 or is_unsendable):
        for each in form.iter("form", "fieldset", "legend", "label"):
            each.tag = "span" if each.tag == "label" else "div"


def _unlabel(field: Element) -> None:
    """Extractors drop labels, which a value needs."""
    for label in (field.getparent(), field.getprevious(), field.getnext()):
        if label is not None and label.tag == "label":
            label.tag = "span"


def _is_box(field: Element) -> bool:
    return field.get("type") in ("checkbox", "radio")


def _value(field: Element) -> str:
    if field.tag == "select":
        return ", ".join(map(text_of, field.iterfind(".//option[@selected]")))
    if _is_box(field):
        is_a_switch = field.get("hidden") is not None or "toggle" in field.get("class", "")
        return "" if is_a_switch else "☐" if field.get("checked") is None else "☒"
    return "" if field.get("type") in _UNSHOWN_INPUTS else field.get("value") or text_of(field)
