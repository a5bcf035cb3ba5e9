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
    """Knows those pages that are tables with the column `claim`."""

    def __init__(self) -> None:
        self._words: dict[str, str] = {}

    def lists(self, page: Page, *wordings: str) -> bool:
        """Whether the page is such a table, and has a claim in any of its wordings."""
        if page.id not in self._words:
            is_table = table_suffix(Path(page.source)) in TABLE_SUFFIXES
            is_list = is_table and _CLAIM_COLUMN.search(page.text)
            self._words[page.id] = _joined(terms(page.text)) if is_list else ""
        words = self._words[page.id]
        return bool(words) and any(_joined(terms(w)[:_OPENING_WORDS]) in words for w in wordings)


def _joined(words: Iterable[str]) -> str:
    return f" {' '.join(words)} "
