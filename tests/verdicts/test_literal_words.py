import pytest

from claimseek.records import Claim, Evidence, Span
from claimseek.verdicts.lines import Line
from claimseek.verdicts.literal.identifiers import identifier_objections
from claimseek.verdicts.literal.quotations import quotation_objections


def objections(check, claim, source, languages=("en", "en")):
    piece = Evidence(
        page_id="a", source="a", text_sha256="", date=None, start=0, end=1, quote=source, score=1
    )
    lines = [Line(piece, Span(0, 1), languages[1], text) for text in source.split("\n")]
    return check(Claim(id="1", text=claim, language=languages[0]), lines)


@pytest.mark.parametrize(
    ("claim", "source"),
    [
        ('"We don’t need a new by-pass," she said.', "WE DO NOT need a new bypass!"),
        ('"The roof … will hold," she said.', "The roof, old as it is, will hold."),
        ('"[The roof] will hold for years," she said.', "It will hold for years."),
        ('She said "[t]he roof will hold".', "The roof will hold."),
        ('"The roof," she said, "will hold for years."', "The roof will hold for years."),
        ('"The roof will hold," she said.', '"The roof," Ada Rey told us, "will hold."'),
        ('"The roof will hold," she said.', "The roof, she said, will hold."),
        ('"It is old. It will hold," she said.', "It is old.\nIt will, uh, hold."),
        (
            '"The colour of 5% is two shades off," she said.',
            "The color of 5 percent is 2 shades off.",
        ),
        ("The owners' club and the players' union met in the '90s.", "They met."),
        ('It has a 12" pipe and a wide 14" valve.', "It has pipes."),
        ('The "temporary" roof is still there.', "The roof is still there."),
        ('She wrote "The Year of the Otter".', "She wrote a book."),
        ('Her song "rain on the roof" sold well.', "Her song sold well."),
    ],
)
def test_a_faithful_quotation_or_none_raises_nothing(claim, source):
    assert objections(quotation_objections, claim, source) == []


@pytest.mark.parametrize("marks", ['""', "“”", "„“", "«»", "»«", "‘’", "''", "「」"])
def test_an_altered_quotation_is_shown_beside_the_sources_words(marks):
    claim = f"She said {marks[0]}we won't ever sell it{marks[1]}."
    (found,) = objections(quotation_objections, claim, "Hello.\nShe said we won't soon sell it.")
    assert (found.part.of(claim), found.row, found.found) == ("we won't ever sell it", 1, None)
    assert "“we won't soon sell it”" in found.reason


@pytest.mark.parametrize(
    ("language", "claim", "source"),
    [
        ("en", '"The roof will hold," she said.', "The roof will not hold."),
        ("en", '"The roof is safe," she said.', "The roof is unsafe."),
        ("en", '"The roof is safe," she said.', 'She said "the roof is" far from "safe".'),
        ("en", '"Nobody ever warned us," she said.', "The roof fell."),
        ("en", 'She called it "a disaster".', "She called it a setback."),
        ("zh", "她说：“大桥非常安全。”", "她说大桥基本安全。"),
    ],
)
def test_words_that_are_not_the_sources_raise_an_objection(language, claim, source):
    assert len(objections(quotation_objections, claim, source, (language, language))) == 1


def test_a_translated_quotation_raises_nothing():
    english, german = '"The roof will hold," she said.', "Das Dach wird noch lange halten."
    assert objections(quotation_objections, english, german, ("en", "de")) == []
    assert objections(quotation_objections, f'She said "{german}"', english) == []


@pytest.mark.parametrize(
    ("claimed", "same", "other"),
    [
        ("help@orvex.test", "Help@Orvex.test", "help@orvex.example"),
        ("https://www.orvex.test/help/", "orvex.test/help", "orvex.test/Help"),
        ("orvex.com", "https://orvex.com/about", "orvex.org"),
        ("+44 20 7946 0123", "020 7946 0123", "+44 20 7946 0132"),
        ("(202) 555-0142", "+1 202.555.0142", "202-555-0124"),
        ("2.4.1", "v2.4.1", "2.4.11"),
        ("v3", "version 3.0", "v4"),
        ("SW1A 2BB", "sw1a2bb", "SW1A 2BD"),
        ("10.1234/abc.5", "https://doi.org/10.1234/ABC.5", "10.1234/abc.6"),
        ("978-0-306-40615-7", "ISBN 0306406152", "978-0-306-40616-4"),
        ("CVE-2021-1234", "cve-2021-1234", "CVE-2021-12345"),
        ("XR-200", "XR 200", "XR-200B"),
        ("XR-200", "XR200s", "XS-200"),
    ],
)
def test_an_identifier_matches_up_to_its_spelling(claimed, same, other):
    claim = f"Use {claimed}."
    assert objections(identifier_objections, claim, f"Use {same}.") == []
    (found,) = objections(identifier_objections, claim, f"Hello.\nUse {other}.")
    assert (found.part.of(claim), found.row, found.found) == (claimed, 1, other)


@pytest.mark.parametrize(
    ("claim", "source", "found"),
    [
        ("It is at 12a Mill Road.", "It is at 12b Mill Road.", "12b"),
        ("It is at 12 Mill Road.", "It is at 12b Mill Road.", "12b"),
        ("Es liegt in der Mühlstraße 4a.", "Es liegt in der Mühlstraße 4.", "4"),
        ("Call 555-0142.", "Call 555-0143.", "555-0143"),
        ("Order 48213 has left.", "Order 48231 has left.", "48231"),
        (
            "For refunds, mail a@b.test.",
            "For jobs, mail c@b.test.\nRefunds: mail d@b.test.",
            "d@b.test",
        ),
        ("It needs version 3.", "It needs version 3.1.", None),
        ("The XR-200 is red.", "It is red.", None),
    ],
)
def test_what_stands_in_its_place_is_found(claim, source, found):
    assert [each.found for each in objections(identifier_objections, claim, source)] == [found]


@pytest.mark.parametrize(
    "claim",
    [
        "On 12.03.2020 it cost 1.250.000 euros, or USD900.",
        "In Q3 of FY2021 and in 1998-2004, CO2 fell by 100-2000 tonnes.",
        "COVID-19 closed it from 08.00-17.00 on 01-02-2021.",
    ],
)
def test_quantities_dates_and_everyday_abbreviations_are_left_alone(claim):
    assert objections(identifier_objections, claim, "Version 1.2.3 of the XR-200 is out.") == []
