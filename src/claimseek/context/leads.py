"""An offline stand-in for Wikipedia's search, over a file of article leads."""

import re
from pathlib import Path

import numpy as np

from claimseek.errors import ClaimseekError
from claimseek.records import Article
from claimseek.storage.tables import read_table
from claimseek.text.lexical import Bm25, terms

_ACRONYM = re.compile(r"\((?:[^()]*[;,] )?([A-Z]{2,8})[);,]")
_OPENING_CHARACTERS = 160
_NAME_WEIGHT = 2


class LeadsFile:
    """A table with the columns `title`, `extract` and, optionally, `url`."""

    def __init__(self, path: Path) -> None:
        self._articles = [
            Article(title=str(row["title"]), extract=str(row["extract"]), url=row.text("url"))
            for row in read_table(path, "extract")
        ]
        if not self._articles:
            raise ClaimseekError(f"{path} holds no leads")
        self._names = Bm25([_names(article) for article in self._articles])
        self._extracts = Bm25([article.extract for article in self._articles])
        self._by_title = {tuple(terms(a.title)): row for row, a in enumerate(self._articles)}

    def search(self, name: str, count: int, language: str) -> list[Article]:
        """The best articles that have every word of `name`. One titled so comes first.

        The file is one edition, which serves every `language`.
        """
        words = terms(name)
        if not words:
            return []
        scores = np.array(
            [_NAME_WEIGHT * self._names.scores([w]) + self._extracts.scores([w]) for w in words]
        )
        total = scores.sum(axis=0) * scores.all(axis=0)
        if (titled := self._by_title.get(tuple(words))) is not None:
            total[titled] = np.inf
        matches = np.flatnonzero(total)
        best = matches[np.argsort(-total[matches], kind="stable")[:count]]
        return [self._articles[row] for row in best]


def _names(article: Article) -> str:
    """The title and any acronym that the lead opens with, in place of Wikipedia's redirects."""
    return " ".join([article.title, *_ACRONYM.findall(article.extract[:_OPENING_CHARACTERS])])
