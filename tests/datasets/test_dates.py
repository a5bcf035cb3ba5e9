import datetime

import pytest

from claimseek.datasets.dates import column_order, parse_date
from claimseek.errors import ClaimseekError


def read(*texts):
    return [parse_date(text, column_order(texts)) for text in texts]


@pytest.mark.parametrize(
    "column",
    [
        ("2021-03-25", "2020-11-04T08:00:00Z"),
        ("25/03/2021", "04/11/2020"),
        ("25/03/2021", "04/11/2020 às 10:30"),
        ("03.25.2021", "11.04.2020"),
        ("3/25/21", "11/4/20"),
        ("25.03.2021", "4.11.2020"),
        ("25-Mar-21", "November 4th, 2020"),
        ("44280", "44139.5"),
        ("25 de marzo de 2021", "4. November 2020"),
        ("2021年3月25日", "20201104"),
    ],
)
def test_a_column_of_dates_in_any_spelling(column):
    assert read(*column) == [datetime.date(2021, 3, 25), datetime.date(2020, 11, 4)]


@pytest.mark.parametrize(
    "column",
    [
        ("04/11/2020",),
        ("25/03/2021", "03/25/2021", "04/11/2020"),
        ("21-03-25",),
        ("04/11/2020 г.",),
        ("March 2021",),
    ],
)
def test_a_date_that_its_column_does_not_settle_is_not_guessed(column):
    with pytest.raises(ClaimseekError, match="could mean several days; write it as YYYY-MM-DD"):
        read(*column)


def test_a_short_year_is_not_far_in_the_future():
    assert parse_date("25/03/75").year == 1975


@pytest.mark.parametrize("text", ["yesterday", "31/31/2020", "marzo de 2021"])
def test_what_names_no_day_is_no_date(text):
    with pytest.raises(ClaimseekError, match="is not a date"):
        parse_date(text)
