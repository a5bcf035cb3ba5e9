"""An EPUB book."""

import regex

from claimseek.documents.archive import Archive, resolved
from claimseek.documents.parts import Document, Table, Text
from claimseek.documents.source import Source
from claimseek.documents.tree import parse_html, tree_parts
from claimseek.storage.encoding import decode

# XHTML may close any element at once, which an HTML parser takes as left open.
_SELF_CLOSED = regex.compile(r"<(?!br\b)([\w:]+)([^<>]*)/>")


def read_epub(source: Source) -> Document:
    """The chapters, in the order of reading."""
    archive = Archive(source.data)
    name = archive.xml("META-INF/container.xml").findall(".//{*}rootfile")[0].get("full-path", "")
    package = archive.xml(name)
    files = {e.get("id"): resolved(name, e.get("href", "")) for e in package.iter("{*}item")}
    references = archive.xml("META-INF/encryption.xml").iter("{*}CipherReference")
    locked = {resolved("", each.get("URI", "")) for each in references}

    def text(file: str) -> str:
        return decode(archive.open(file).read())[0]

    styles = "".join(text(file) for file in sorted(archive.names - locked) if file.endswith(".css"))
    parts: list[Text | Table] = []
    unread = []
    for file in dict.fromkeys(files[each.get("idref")] for each in package.iter("{*}itemref")):
        if file in locked or file not in archive.names:
            unread.append(f"its chapter {file} is {'encrypted' if file in locked else 'missing'}")
        else:
            parts += tree_parts(parse_html(_SELF_CLOSED.sub(r"<\1\2></\1>", text(file)), styles))
    return Document(parts, package.findtext(".//{*}title"), unread=unread)
