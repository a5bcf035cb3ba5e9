"""Terms in which a number has one spelling."""

import unicodedata

import regex

from claimseek.text.lexical import terms

THOUSANDS_MARK = regex.compile(r"(?<=\d)[.,\u00a0\u202f](?=\d{3}(?!\d))")


def terms_with_plain_numbers(text: str) -> list[str]:
    """Numbers lose their thousands marks, and have one set of digits for all scripts."""
    return [
        "".join(str(unicodedata.decimal(digit)) for digit in term) if term.isdecimal() else term
        for term in terms(THOUSANDS_MARK.sub("", text))
    ]
