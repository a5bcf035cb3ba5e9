import datetime
from email.message import EmailMessage

import pytest

from tests.support.reading import read, texts


def mail(body, subtype="plain"):
    message = EmailMessage()
    message["Subject"], message["From"] = "Chairs", "Renée <r@example.org>"
    message["Date"] = "Tue, 11 Mar 2031 09:30:00 +0000"
    message.set_content(body, subtype, cte="quoted-printable")
    return message


@pytest.mark.parametrize(
    ("body", "subtype"),
    [
        ("It is 450 at €12.\n> Hello. We ordered 300.", "plain"),
        ("It is 450 at €12.\n\n-----Original Message-----\nHello. We ordered 300.", "plain"),
        ("<p>It is 450 at €12.<blockquote type=cite>Hello. We ordered 300.</blockquote>", "html"),
        ("<p>It is 450 at €12.<p><b>From:</b> Tom<br>Sent: Monday<p>We ordered 300.", "html"),
    ],
)
def test_earlier_mail_is_marked_in_each_sentence(body, subtype):
    page = read("a.eml", bytes(mail(body, subtype)))
    assert (page.title, page.date) == ("Chairs", datetime.date(2031, 3, 11))
    assert texts(page, "paragraph")[1:] == ["It is 450 at €12."]
    assert page.text.endswith("\nQuoted earlier mail: We ordered 300.")
    assert page.blocks[-1].kind == "quoted"


def test_attachments_are_read_under_their_names_or_listed():
    message = mail("See these.")
    message.add_attachment("Item,Count\nChair,450\n", "csv", filename="order.csv")
    message.add_attachment(b"%PDF-1.7 broken", "application", "pdf", filename="note.pdf")
    message.add_attachment(mail("Gate 5."))
    page = read("a.eml", bytes(message))
    (row,) = (block for block in page.blocks if block.kind == "row")
    assert row.span.of(page.text) == "| order.csv › Item: Chair | Count: 450 |"
    assert row.location == "order.csv, row 2"
    assert page.text.endswith("Gate 5.")
    assert page.unread[0].startswith("the attachment note.pdf: the PDF cannot be read")
