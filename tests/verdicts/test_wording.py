import pytest

from claimseek.verdicts.wording import as_read, in_a_row

HERDS = [
    "| Farm: Marl | Cows 2030: 5 | Cows 2031 [1]: 6 |",
    "| Farm: Marl | Goats 2031: 7 |",
    "| Farm: Wick | Cows 2030: 8 | Cows 2031 [1]: 9 |",
]


@pytest.mark.parametrize(
    ("claim", "read"),
    [
        ("Marl had 5 cows in 2031.", ["Farm: Marl, Cows 2031: 6", "", ""]),
        (
            "In 2030, Wick had more cows than Marl.",
            ["Farm: Marl, Cows 2030: 5", "", "Farm: Wick, Cows 2030: 8"],
        ),
    ],
)
def test_only_the_cells_that_a_claim_names_are_read(claim, read):
    assert as_read(HERDS, claim) == read


def test_an_empty_box_says_nothing_and_an_exponent_is_no_digit():
    sentences = ["☐ It has a hose.", "☐ Yes ☒ No", "It holds 10⁻⁶ g.", "It is 5 m² [2] wide."]
    assert as_read(sentences, "A.") == ["☐", "☐ ☒ No", "It holds 10^-6 g.", sentences[-1]]
    assert as_read(["It has 10⁶."], "A.") == ["It has 1,000,000."]
    assert as_read(["It has 10⁶."], "It has 10⁶.") == ["It has 10⁶."]


def test_rows_share_what_they_are_about_and_a_heading_ends():
    rows = [
        "| name: Marl › barn | is_heated: true | doors: 2 |",
        "| name: Marl › yard | paved: false |",
        "| name: Wick › yard | paved: true |",
    ]
    assert in_a_row(as_read(["Farms", *rows], "A.")) == (
        "Farms.",
        "name: Marl, barn, is heated: yes; doors: 2.",
        "yard, paved: no.",
        "name: Wick, yard, paved: yes.",
    )


@pytest.mark.parametrize(
    "claim", ["Only Marl had cows in 2030.", "Marl had the fewest cows in 2030."]
)
def test_a_claim_about_all_rows_gets_them_all(claim):
    assert "Farm: Wick, Cows 2030: 8" in as_read(HERDS, claim)


def test_a_range_takes_in_the_columns_and_rows_between_its_ends():
    days = {"Monday": "open", "Tuesday": "closed", "Friday": "open", "Sunday": "closed"}
    claim = "It is open Monday through Friday."
    across = "| hours | " + " | ".join(map(": ".join, days.items())) + " |"
    assert as_read([across], claim) == ["hours, Monday: open; Tuesday: closed; Friday: open"]
    down = [f"| Day: {day} | Shop: {state} |" for day, state in days.items()]
    assert list(map(bool, as_read(down, claim))) == [True, True, True, False]


@pytest.mark.parametrize("words", ["take-out", "takeout"])
def test_a_field_is_known_by_the_words_in_its_name(words):
    row = "| offers | OutdoorSeating: true | HasTakeOut: false | DogsAllowed: true |"
    read = as_read([row], f"It offers outdoor seating and {words}.")
    assert read == ["offers, OutdoorSeating: yes; HasTakeOut: no"]


def test_a_word_within_a_quoted_cell_names_no_column():
    row = "| Marl | address: 5 State St | city: Orvan | state: CA |"
    assert as_read([row], "Marl is at 5 State St, Orvan.") == [
        "Marl, address: 5 State St; city: Orvan; state: CA"
    ]
    assert as_read([row], "Marl's state is CA.") == ["Marl, state: CA"]


@pytest.mark.parametrize(
    "claim", ["It opens except on Sunday.", "It opens on weekdays and Sunday."]
)
def test_a_claim_that_implies_the_other_columns_gets_them(claim):
    row = "| hours | Monday: closed | Sunday: closed |"
    assert as_read([row], claim) == ["hours, Monday: closed; Sunday: closed"]
