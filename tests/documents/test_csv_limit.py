"""The limit of Python's csv module holds for the whole process."""

import csv

from claimseek.documents.pages import extract_page
from claimseek.documents.settings import ExtractSettings
from claimseek.records import RawPage


def test_a_long_cell_is_read_and_the_hosts_limit_stays():
    before = csv.field_size_limit(50)
    try:
        raw = RawPage(source="a.csv", body=b"id,note\n1," + b"Bees hum. " * 9 + b"Otters swim.\n")
        assert "Otters swim." in extract_page(raw, ExtractSettings()).text
        assert csv.field_size_limit() == 50
    finally:
        csv.field_size_limit(before)
