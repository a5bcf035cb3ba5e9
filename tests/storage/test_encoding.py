import pytest

from claimseek.errors import ClaimseekError
from claimseek.storage.encoding import decode, decode_aloud
from claimseek.storage.tables import read_table


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32"])
@pytest.mark.parametrize("content_type", ["", "text/plain; charset=iso-8859-1"])
def test_unicode_is_read_whatever_is_declared(encoding, content_type):
    text = "The café in Łódź opened."
    assert decode(text.encode(encoding), content_type) == (text, None)


@pytest.mark.parametrize(
    "claim", ["It costs £5.", "Take 50 µg a day.", "Señor Muñoz won.", "Tromsø is north."]
)
def test_an_accent_or_two_are_western(claim):
    text = f"id;claim\r\n1;{claim}\r\n"
    assert decode(text.encode("cp1252")) == (text, "cp1252")


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize(
    "start", ["BMW has", "ID3 has", "It has " + "a long way, " * 30_000], ids=len
)
def test_a_text_may_start_like_a_picture_or_with_much_ascii(start, encoding):
    text = f"{start} a café in München."
    assert decode(text.encode(encoding))[0] == text


@pytest.mark.parametrize(
    ("text", "encoding", "content_type"),
    [
        ("Die Brücke", "utf-8", "text/html; charset=UTF-8"),
        ("Die Brücke", "utf-8-sig", ""),
        ("<meta charset=euc-jp>橋は古い。", "euc_jp", "text/html"),
        ("橋は古い。", "iso2022_jp", "text/html; charset=iso-2022-jp"),
        ("Η γέφυρα", "iso8859-7", "text/plain; charset=iso-8859-7"),
    ],
)
def test_a_bad_byte_costs_a_declared_text_one_character(text, encoding, content_type, caplog):
    assert decode_aloud(text.encode(encoding), "a", content_type) == text
    assert not caplog.text
    assert decode_aloud(text.encode(encoding) + b"\xff .", "a", content_type) == f"{text}\ufffd ."
    assert caplog.messages == ["a has 1 broken characters, which are read as \ufffd."]


def test_a_workbook_that_is_named_csv_is_refused(tmp_path):
    (path := tmp_path / "a.csv").write_bytes(b"PK\3\4\x14\0\0\0" + bytes(range(256)))
    with pytest.raises(ClaimseekError, match="it is not text"):
        read_table(path, "claim")


@pytest.mark.parametrize("content_type", ["", "text/plain; charset=iso-8859-1"])
@pytest.mark.parametrize("text", ["Выручка выросла.", "营收增长了。", "“Müller” lost €5 at −3 °C."])
def test_a_bad_byte_costs_undeclared_utf8_one_character(text, content_type, caplog):
    assert decode_aloud(text.encode() + b"\xff .", "a", content_type) == f"{text}\ufffd ."
    assert caplog.messages == ["a has 1 broken characters, which are read as \ufffd."]
