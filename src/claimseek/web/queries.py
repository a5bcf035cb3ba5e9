"""A text as a query, in which a search engine finds no orders."""

import re

# Quotes, wildcards, `site:` and `intitle:`.
_OPERATORS = re.compile(r'["“”*~?:\\]|&&|\|\|')
# Negation, and SearXNG's engines and time limits.
_PREFIXES = re.compile(r"(?<!\S)[-!<]+")
_CONNECTIVES = re.compile(r"\b(AND|OR|NOT)\b")


def plain_query(text: str) -> str:
    """Its words, without what would be read as an operator."""
    words = " ".join(_PREFIXES.sub("", _OPERATORS.sub(" ", text)).split())
    return _CONNECTIVES.sub(lambda word: word[0].lower(), words)
