"""Turning a text into a search query without operators."""

import re

# Quotes, wildcards, `site:` and `intitle:`.
_OPERATORS = re.compile(r'["“”*~?:\\]|&&|\|\|')
# Negation, and SearXNG's engines and time limits.
_PREFIXES = re.compile(r"(?<!\S)[-!<]+")
_CONNECTIVES = re.compile(r"\b(AND|OR|NOT)\b")


def plain_query(text: str) -> str:
    """The text's words, without anything that a search engine reads as an operator."""
    words = " ".join(_PREFIXES.sub("", _OPERATORS.sub(" ", text)).split())
    return _CONNECTIVES.sub(lambda word: word[0].lower(), words)
