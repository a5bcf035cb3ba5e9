"""Claims files among the sources. That one lists a claim does not make the claim true."""

import re
from collections.abc import Iterable
from pathlib import Path

from claimseek.records import Page
from claimseek.storage.tables import TABLE_SUFFIXES, table_suffix
from claimseek.text.lexical import terms

# The header of a lone column or of two, or the field of a row.
_CLAIM_COLUMN = re.compile(r"^claim$|: claim \|$|[|›] claim: ", re.IGNORECASE | re.MULTILINE)
# A long cell is read in pieces, so a claim is known by how it starts.
_OPENING_WORDS = 12


class ClaimLists:
    """Those pages that are tables with the column `claim`."""

    def __init__(self, pages: Iterable[Page]) -> None:
        self._words = {
            page.id: _joined(terms(page.text))
            for page in pages
            if table_suffix(Path(page.source)) in TABLE_SUFFIXES and _CLAIM_COLUMN.search(page.text)
        }

    def listing(self, *wordings: str) -> list[str]:
        """The ids of the tables that have a claim, in any of its wordings."""
        openings = [terms(each)[:_OPENING_WORDS] for each in wordings]
        return [
            page
            for page, words in self._words.items()
            if any(_joined(opening) in words for opening in openings)
        ]


def _joined(words: Iterable[str]) -> str:
    return f" {' '.join(words)} "
