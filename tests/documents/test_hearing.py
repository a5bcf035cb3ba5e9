import pytest

from claimseek.verdicts.wording import as_heard

HERDS = [
    "| Farm: Marl | Cows 2030: 5 | Cows 2031 [1]: 6 |",
    "| Farm: Marl | Goats 2031: 7 |",
    "| Farm: Wick | Cows 2030: 8 | Cows 2031 [1]: 9 |",
]


@pytest.mark.parametrize(
    ("claim", "heard"),
    [
        ("Marl had 5 cows in 2031.", ["Farm: Marl, Cows 2031: 6.", "", ""]),
        (
            "In 2030, Wick had more cows than Marl.",
            ["Farm: Marl, Cows 2030: 5.", "", "Farm: Wick, Cows 2030: 8."],
        ),
    ],
)
def test_only_the_cells_that_a_claim_names_are_heard(claim, heard):
    assert as_heard(HERDS, claim) == heard


def test_an_empty_box_says_nothing_and_an_exponent_is_no_digit():
    sentences = ["☐ It has a hose.", "☐ Yes ☒ No", "It holds 10⁻⁶ g.", "It is 5 m² [2] wide."]
    assert as_heard(sentences, "A.") == ["☐", "☐ ☒ No", "It holds 10^-6 g.", sentences[-1]]
    assert as_heard(["It has 10⁶."], "A.") == ["It has 1,000,000."]
    assert as_heard(["It has 10⁶."], "It has 10⁶.") == ["It has 10⁶."]
