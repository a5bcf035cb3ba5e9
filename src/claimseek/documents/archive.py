"""The zip archive of XML parts that office documents and books are."""

import posixpath
from io import BytesIO
from typing import IO
from urllib.parse import unquote
from zipfile import ZipFile

from lxml import etree
from lxml.etree import _Element as Element

from claimseek.errors import ClaimseekError
from claimseek.storage.packed import limit_office_file


class Archive:
    """One that holds too much is refused before anything is unpacked."""

    def __init__(self, data: bytes) -> None:
        limit_office_file(data)
        self._zip = ZipFile(BytesIO(data))
        self.names = {name for name in self._zip.namelist() if "/media/" not in name}

    def open(self, name: str) -> IO[bytes]:
        """A part's bytes."""
        if name not in self.names:
            raise ClaimseekError(f"its part {name} is missing")
        return self._zip.open(name)

    def xml(self, name: str) -> Element:
        """A part's tree. That of a missing part is empty."""
        if name not in self.names:
            return etree.Element("missing")
        parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
        return etree.parse(self.open(name), parser).getroot()

    def related(self, name: str) -> dict[str, str]:
        """The parts that a part of an Office file refers to, by id."""
        folder, file = posixpath.split(name)
        relations = self.xml(f"{folder}/_rels/{file}.rels")
        return {each.get("Id", ""): resolved(name, each.get("Target", "")) for each in relations}

    def title(self) -> str | None:
        """What an Office or OpenDocument file calls itself."""
        titles = (
            self.xml(name).findtext(".//{*}title") for name in ("docProps/core.xml", "meta.xml")
        )
        return next(filter(None, titles), None)


def resolved(part: str, link: str) -> str:
    """The name of the part that a link in `part` leads to."""
    path = posixpath.join(posixpath.dirname(part), unquote(link.partition("#")[0]))
    return posixpath.normpath(path).lstrip("/")


def attribute(element: Element | None, name: str, default: str = "") -> str:
    """An attribute that has a namespace, whichever that is."""
    for key, value in () if element is None else element.items():
        if str(key).endswith(f"}}{name}"):
            return str(value)
    return default
