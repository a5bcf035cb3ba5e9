import pytest

from claimseek.text.quantities.finding import find_quantities
from claimseek.text.quantities.relation import relation
from claimseek.text.values import find_values


@pytest.mark.parametrize(
    ("language", "written", "value", "unit", "hedge"),
    [
        ("en", "3.125", 3.125, "", ""),
        ("de", "3.125", 3125, "", ""),
        ("fr", "12 480,5 km", 12480.5, "kilometer", ""),
        ("en", "−14 °C", -14, "degC", ""),
        ("en", "-$5 million", -5e6, "$", ""),
        ("en", "two million", 2e6, "", ""),
        ("en", "two million five hundred thousand", 2.5e6, "", ""),
        ("en", "two and a half years", 2.5, "year", ""),
        ("en", "twenty-two", 22, "", ""),
        ("en", "over half a million dollars", 5e5, "$", "at least"),
        ("en", "no more than US$4.2bn", 4.2e9, "$", "at most"),
        ("en", "12,50,000 rupees", 1.25e6, "₹", ""),
        ("en", "3 lakh", 3e5, "", ""),
        ("en", "2.5 × 10⁶", 2.5e6, "", ""),
        ("en", "65 or older", 65, "", "at least"),
        ("en", "nearly three quarters", 75, "%", "nearly"),
        ("en", "2 percentage points", 2, "points", ""),
        ("de", "rund eine Billion Euro", 1e12, "€", "about"),
        ("de", "bis zu zweihundert Meter", 200, "meter", "up to"),
        ("es", "dos billones de euros", 2e12, "€", ""),
        ("es", "más de 3 mil millones", 3e9, "", "at least"),
        ("fr", "vingt-trois", 23, "", ""),
        ("zh", "约1亿2000万", 1.2e8, "", "about"),
        ("ar", "٣٥٪", 35, "%", ""),
    ],
)
def test_a_quantity_is_read_whole(language, written, value, unit, hedge):
    text = f"xyz: {written}."
    (found,) = find_quantities(text, language)
    assert (found.span.of(text), found.unit, found.hedge) == (written, unit, hedge)
    assert found.value == pytest.approx(value)


@pytest.mark.parametrize(
    ("claimed", "found", "expected"),
    [
        ("71.5%", "71.46%", "agrees"),
        ("71.6%", "71.46%", "differs"),
        ("$7 million", "$7.2 million", "agrees"),
        ("$7 million", "$7 billion", "differs"),
        ("1,200", "1,234", "agrees"),
        ("40", "43", "differs"),
        ("3", "3.5", "differs"),
        ("about 40", "43", "agrees"),
        ("about 100", "140", "differs"),
        ("nearly 700", "688", "agrees"),
        ("nearly 700", "712", "differs"),
        ("more than 700", "712", "agrees"),
        ("more than 700", "688", "differs"),
        ("less than 700", "more than 700", "differs"),
        ("at least 700", "up to 700", "overstates"),
        ("700", "up to 700", "overstates"),
        ("688", "about 700", "overstates"),
        ("15", "10-20", "overstates"),
        ("between 10 and 20 kg", "14 kg", "agrees"),
        ("3 to 5 million", "3 million", "agrees"),
        ("a quarter", "25%", "agrees"),
        ("40%", "0.4", "agrees"),
        ("8 km", "5 miles", "agrees"),
        ("5 km", "5 miles", "differs"),
        ("two decades", "20 years", "agrees"),
        ("two decades", "12 years", "differs"),
        ("20 °C", "68 °F", "agrees"),
        ("two years", "24 months", "agrees"),
        ("5 km", "5 kg", "incomparable"),
        ("$5", "€5", "differs"),
        ("$6", "€5", "incomparable"),
        ("5%", "5 percentage points", "differs"),
        ("5:30 PM", "17:30", "agrees"),
        ("5:30 AM", "17:30", "differs"),
        ("7 pm", "7:00-15:00", "differs"),
        ("March 2011", "2011-03-09", "agrees"),
        ("9 March", "3/9/2011", "agrees"),
        ("9 March", "March 2011", "overstates"),
        ("9 March", "March 19th", "differs"),
        ("2010", "2011", "differs"),
    ],
)
def test_relation(claimed, found, expected):
    mine, theirs = find_quantities(claimed, "en")[0], find_quantities(found, "en")
    assert relation(mine, next(each for each in theirs if each.kind == mine.kind)) == expected


def test_a_decimal_mark_is_open_unless_the_language_is_sure():
    (claimed,) = find_quantities("3125", "en")
    assert relation(claimed, *find_quantities("3.125", "en")) == "differs"
    assert relation(claimed, *find_quantities("3.125", "en", is_sure=False)) == "agrees"


@pytest.mark.parametrize("text", ["", "9" * 5000, "1 " + "trillion " * 40, "0/0", "1 x 10^99"])
@pytest.mark.parametrize("language", ["en", "und", "no such"])
def test_odd_input_agrees_with_itself(text, language):
    assert all(relation(each, each) == "agrees" for each in find_quantities(text, language))


def test_values_have_their_numbers_from_quantities():
    found = find_values("Two million paid 3.125, one of them on the B52", "en")
    assert [value.key for value in found if value.kind == "number"] == ["2000000", "3.125"]


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("COVID-19 may spread.", []),
        ("After COVID-19 March was calm.", [300]),
        ("Open 1 MAY-15 JUNE", [501, 615]),
        ("Children under 12 may attend.", []),
        ("About 20 march through the town.", []),
        ("It opens on 12 may.", [512]),
        ("It opens on 12 may at noon.", [512]),
        ("The 12 May meeting was long.", [512]),
    ],
)
def test_a_verb_is_no_month(text, days):
    found = [each for each in find_quantities(text, "en") if each.kind == "day"]
    assert [each.readings[0].value for each in found] == days
