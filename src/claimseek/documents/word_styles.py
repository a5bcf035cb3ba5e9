"""How Word's runs and paragraphs look, by their styles and their own settings."""

from lxml.etree import _Element as Element

from claimseek.documents.archive import attribute
from claimseek.documents.equations import local_name
from claimseek.documents.parts import Text
from claimseek.documents.runs import Look

Settings = dict[str, str]

_OFF = ("0", "false", "off")
_BODY_LEVEL = 9
_LOOKS: dict[str | None, Look] = {"superscript": "raised", "subscript": "lowered"}


class Styles:
    """A document's styles, each with what it inherits."""

    def __init__(self, root: Element) -> None:
        self._elements = {attribute(each, "styleId"): each for each in root}
        self._resolved: dict[str, Settings] = {"": {}}

    def of_paragraph(self, paragraph: Element) -> Settings:
        """The settings of its style, and its own but for those of its end mark."""
        own = _settings(paragraph, "pPr")
        return self._style(own.get("pStyle", "")) | own

    def of_run(self, run: Element, paragraph: Settings) -> Settings:
        """The settings of its paragraph, its style and itself."""
        own = _settings(run, "rPr")
        return paragraph | self._style(own.get("rStyle", "")) | own if own else paragraph

    def _style(self, name: str) -> Settings:
        if name not in self._resolved:
            self._resolved[name] = {}  # In case it inherits from itself.
            if (style := self._elements.get(name)) is not None:
                inherited = self._style(attribute(style.find("{*}basedOn"), "val"))
                own = _settings(style, "pPr") | _settings(style, "rPr")
                title = (
                    attribute(style.find("{*}name"), "val").lower().replace("title", "heading 1")
                )
                if title[:-1] == "heading " and title[-1].isdecimal():
                    own["outlineLvl"] = str(int(title[-1]) - 1)
                self._resolved[name] = inherited | own
        return self._resolved[name]


def is_on(settings: Settings, name: str) -> bool:
    """Whether a switch is set."""
    return settings.get(name, "0") not in _OFF


def look(run: Settings) -> Look:
    """Hidden text counts as struck out."""
    if is_on(run, "strike") or is_on(run, "dstrike") or is_on(run, "vanish"):
        return "struck"
    return _LOOKS.get(run.get("vertAlign"), "plain")


def styled(text: str, paragraph: Settings) -> Text:
    """The text as a heading, an item or a paragraph."""
    if (level := int(paragraph.get("outlineLvl", _BODY_LEVEL))) < _BODY_LEVEL:
        return Text("heading", text, level + 1)
    if is_on(paragraph, "numId"):
        return Text("item", text, int(paragraph.get("ilvl", 0)) + 1)
    return Text("paragraph", text)


def _settings(element: Element, group: str) -> Settings:
    found = next(element.iterchildren(f"{{*}}{group}"), ())
    flat = (e for each in found for e in (each if local_name(each) == "numPr" else [each]))
    return {local_name(each): attribute(each, "val", "1") for each in flat}
