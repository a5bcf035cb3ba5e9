import pytest

from claimseek.claims.subjects import standing_alone, unnamed_subject
from claimseek.text.clauses import split_clauses
from claimseek.text.values import find_values


@pytest.mark.parametrize(
    ("language", "before", "sentence", "named"),
    [
        (
            "en",
            "The Varno bridge is long.",
            "It opened in 1998.",
            "The Varno bridge opened in 1998.",
        ),
        (
            "en",
            "Lake Orvan lies north. It is cold.",
            "Its depth is 40 m.",
            "Lake Orvan's depth is 40 m.",
        ),
        ("en", "Ada Rey won. The jury cheered.", "In 2020 she left.", "In 2020 Ada Rey left."),
        ("en", "We crossed the Varno bridge.", "The bridge is old.", "The Varno bridge is old."),
        (
            "en",
            "Based on this, the Orvan Tower is tall.",
            "It is iron.",
            "The Orvan Tower is iron.",
        ),
        (
            "en",
            "Orvan Tower is tall.\nSize",
            "Top: It is flat.",
            "Top: Orvan Tower is flat.",
        ),
        ("en", "Apple was founded by Steve Jobs.", "He died.", "Steve Jobs died."),
        ("en", "Ada Rey designed the Orvan Tower.", "It is iron.", "The Orvan Tower is iron."),
        ("en", "Paris is large. The mayor spoke.", "She left.", "The mayor left."),
        ("en", "The owners' club met.", "It paid.", "The owners' club paid."),
        ("en", "Rey and Sol founded a firm.", "They retired.", "Rey and Sol retired."),
        ("de", "Die Varnobrücke ist lang.", "Sie öffnete 1998.", "Die Varnobrücke öffnete 1998."),
        ("zh", "青川桥位于城北。", "它建于1987年。", "青川桥建于1987年。"),
    ],
)
def test_a_sentence_is_made_to_stand_alone(language, before, sentence, named):
    assert standing_alone(sentence, before, language) == named
    assert unnamed_subject(named, language) is None


@pytest.mark.parametrize(
    "sentence", ["It is clear that rents rose.", "IT costs rose.", "2**10 is a[0].", "Italy won."]
)
def test_what_refers_to_nothing_is_left_alone(sentence):
    assert standing_alone(sentence, "The Varno bridge is long.", "en") == sentence


@pytest.mark.parametrize("before", ["Thank you!", "Engineers say the design is odd.", "History"])
def test_a_pronoun_without_a_subject_before_it_stays_and_is_named(before):
    assert standing_alone("It opened in 1998.", before, "en") == "It opened in 1998."
    assert unnamed_subject("It opened in 1998.", "en") == "It"


@pytest.mark.parametrize(
    ("language", "sentence"),
    [
        ("en", "In March 1998 twelve ships brought 1,500.5 tons to Port Varno."),
        ("de", "im März 1998 kamen zwölf mit 1.500,50 nach Port Varno."),
        ("ar", "في مارس ١٩٩٨ جلبت ١٢ سفينة 1500.5 طن إلى Port Varno"),
    ],
)
def test_values_are_the_same_however_they_are_spelt(language, sentence):
    assert [(value.kind, value.key) for value in find_values(sentence, language)] == [
        *(("month", "3"), ("year", "1998"), ("number", "12")),
        *(("number", "1500.5"), ("name", "port varno")),
    ]


def test_a_scale_is_part_of_its_number():
    found = find_values("it is 2 million, 2,000,000, 200万, 2bn, 0.125 or twenty-five", "en")
    assert [value.key for value in found] == [*["2000000"] * 3, "2000000000", "0.125", "25"]


def test_clauses_are_no_scraps():
    text = "In 1998, the bridge opened to cars and buses, but its tolls never paid for it."
    assert [span.of(text) for span in split_clauses(text)] == [
        "In 1998, the bridge opened to cars and buses",
        "its tolls never paid for it.",
    ]
