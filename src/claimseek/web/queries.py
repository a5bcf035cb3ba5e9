"""A text as a query, in which a search engine finds no orders."""

import re

# Quotes, wildcards, `site:` and `intitle:`, negation, and SearXNG's engines and time limits.
_OPERATORS = re.compile(r'["“”*~?:\\]|(?<!\S)[-!<]+|&&|\|\|')
_CONNECTIVES = re.compile(r"\b(AND|OR|NOT)\b")


def plain_query(text: str) -> str:
    """Its words, without what would be read as an operator."""
    words = " ".join(_OPERATORS.sub(" ", text).split())
    return _CONNECTIVES.sub(lambda word: word[0].lower(), words)
