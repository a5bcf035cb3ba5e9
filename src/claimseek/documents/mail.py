"""A mail, with its attachments."""

from collections.abc import Iterator
from email import message_from_bytes, policy
from email.message import EmailMessage, MIMEPart
from itertools import groupby
from typing import Any

import regex

from claimseek.documents.parts import Document, Table, Text
from claimseek.documents.plain import parts_with_tables
from claimseek.documents.source import Source
from claimseek.documents.tree import parse_html, tree_parts
from claimseek.documents.wrapping import unwrapped
from claimseek.errors import ClaimseekError, MissingExtraError
from claimseek.storage.encoding import decode_aloud
from claimseek.text.sentences import split_sentences

_QUOTED = "Quoted earlier mail"
_QUOTE_MARKS = regex.compile(r"(?m)^(?:> ?)+")
# Some programs put the earlier mail below its headers, and mark it no further.
_EARLIER_MAIL = regex.compile(
    r"(?m)^(?:-{2,} ?(?i:original message|forwarded message|ursprüngliche nachricht)"
    r"|(?:From|Von|De|Da|Van) ?: .*\n+(?:Sent|Date|Gesendet|Envoyé|Enviado|Inviato|Verzonden)\b)"
)
_SIGNATURES = ("application/pkcs7-signature", "application/pgp-signature")


def read_mail(source: Source) -> Document:
    """The subject, who wrote to whom and when, the body, and each attachment under its name."""
    mail: EmailMessage = message_from_bytes(source.data, policy=policy.default)
    headers = [f"{name}: {mail[name]}" for name in ("From", "To", "Cc", "Date") if mail[name]]
    parts: list[Text | Table] = [
        Text("heading", str(mail["Subject"] or "")),
        Text("paragraph", "\n".join(headers)),
    ]
    unread = []
    for piece in _pieces(mail):
        name = piece.get_filename() or f"an attached {piece.get_content_subtype()} file"
        if _is_body(piece):
            parts += _body(piece, source.name)
            continue
        try:
            attached = _attachment(piece, name, source)
        except MissingExtraError:
            raise
        except ClaimseekError as error:
            unread.append(f"the attachment {name}: {error}")
        else:
            parts += [Text("heading", name), *(_within(name, each) for each in attached.parts)]
            unread += [f"the attachment {name}: {reason}" for reason in attached.unread]
    sent = mail["Date"] and mail["Date"].datetime
    return Document(parts, mail["Subject"] and str(mail["Subject"]), sent and sent.date(), unread)


def _pieces(part: MIMEPart) -> Iterator[MIMEPart]:
    """Of alternatives the HTML, which has tables and raised text, and no logos or signatures."""
    if part.get_content_type() == "multipart/alternative":
        choices = list(part.iter_parts())
        rich = [each for each in choices if each.get_body(("html",)) is not None]
        yield from (piece for each in (rich or choices)[:1] for piece in _pieces(each))
    elif part.get_content_maintype() == "multipart" and part.is_multipart():
        yield from (piece for each in part.iter_parts() for piece in _pieces(each))
    elif part.get_content_type() not in _SIGNATURES:
        is_logo = part.get_content_maintype() == "image" and part["Content-ID"]
        yield from [] if is_logo and not part.is_attachment() else [part]


def _is_body(part: MIMEPart) -> bool:
    is_text = part.get_content_type() in ("text/plain", "text/html")
    return is_text and not (part.is_attachment() or part.get_filename())


def _bytes(part: MIMEPart) -> bytes:
    content: Any = part.get_payload(0) if part.is_multipart() else part.get_payload(decode=True)
    return bytes(content)


def _attachment(part: MIMEPart, name: str, mail: Source) -> Document:
    content_type = str(part.get("Content-Type", ""))
    return mail.read(
        mail._replace(name=name, data=_bytes(part), content_type=content_type, is_draft=False)
    )


def _within(name: str, part: Text | Table) -> Text | Table:
    """An attachment's part, which is found by the attachment's name."""
    if isinstance(part, Table):
        places = [f"{name}, {place}" for place in part.locations]
        return part._replace(locations=places or [name] * len(part.rows))
    location = f"{name}, {part.location}" if part.location else name
    level = part.level + (part.kind == "heading")
    return part._replace(level=level, location=location, end=None)


def _body(part: MIMEPart, name: str) -> Iterator[Text | Table]:
    text = decode_aloud(_bytes(part), name, str(part.get("Content-Type", ""))).replace("\r\n", "\n")
    if part.get_content_subtype() == "html":
        root = parse_html(text)
        for quote in root.xpath("//*[contains(@class, 'gmail_quote')]//blockquote"):
            quote.set("type", "cite")
        found = tree_parts(root)
    else:
        if part.get_param("format") == "flowed":
            text = regex.sub(
                r"(?<!^--) \n>* ?",
                "" if part.get_param("delsp") == "yes" else " ",
                text,
                flags=regex.M,
            )
        found = list(_plain_parts(text))
    is_earlier = False
    for each in found:
        is_earlier |= isinstance(each, Text) and bool(_EARLIER_MAIL.match(each.text))
        is_quoted = is_earlier or (isinstance(each, Text) and each.kind == "quoted")
        yield _quoted(each) if is_quoted else each


def _plain_parts(text: str) -> Iterator[Text | Table]:
    earlier = _EARLIER_MAIL.search(text)
    own, rest = (text[: earlier.start()], text[earlier.start() :]) if earlier else (text, "")
    for is_quoted, lines in groupby(own.split("\n"), lambda line: line.startswith(">")):
        said = _QUOTE_MARKS.sub("", "\n".join(lines)).strip()
        tables = None if is_quoted else parts_with_tables(said, unwrapped(said))
        if tables:
            yield from (p._replace(end=None) if isinstance(p, Text) else p for p in tables)
        else:
            yield Text("quoted" if is_quoted else "paragraph", unwrapped(said))
    yield Text("quoted", unwrapped(rest))


def _quoted(part: Text | Table) -> Text | Table:
    """Each sentence says that it is quoted, as it may be quoted alone."""
    if isinstance(part, Table):
        return part._replace(
            caption=f"{_QUOTED}: {part.caption}", locations=[_QUOTED] * len(part.rows)
        )
    sentences = (" ".join(each.of(part.text).split()) for each in split_sentences(part.text, "en"))
    return Text("quoted", "\n".join(f"{_QUOTED}: {each}" for each in sentences), location=_QUOTED)
