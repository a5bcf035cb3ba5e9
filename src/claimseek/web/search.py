"""Finding pages for a claim that names none. Only here does a claim's text leave the machine."""

from collections.abc import Callable

import regex

from claimseek.config.overrides import Overrides
from claimseek.records import Claim, Failure
from claimseek.web.searxng import Searxng
from claimseek.web.settings import CrawlSettings, SearxngSettings, WikipediaSettings
from claimseek.web.wikipedia import Wikipedia

Search = Callable[[Claim], list[str] | Failure]

# Of six words or more, Wikipedia asks for half to match, so a false detail still finds the article.
_KEYWORDS = 8
_PAGES = 5
# At most 32 characters, so that all fit into a query. "3.5" and "1,200" are one word each.
_WORD = regex.compile(r"\w(?:\w|(?<=\d)[.,](?=\d)){0,31}")
_YEAR = regex.compile(r"(?:1\d|20)\d\ds?")


def make_search(engine: str, settings: Overrides) -> Search:
    """A function from a claim to the URLs of its pages."""
    crawl = settings[CrawlSettings]
    count = crawl.urls_per_claim or _PAGES
    if engine == "searxng":
        searxng = Searxng(settings[SearxngSettings], crawl.max_age_hours)
        return lambda claim: searxng.search(claim.text, count)
    wikipedia = Wikipedia(settings[WikipediaSettings], crawl.max_age_hours)

    def articles(claim: Claim) -> list[str] | Failure:
        found = wikipedia.search(keywords(claim.text), count, claim.language or "und")
        return found if isinstance(found, Failure) else [each.url for each in found if each.url]

    return articles


def keywords(text: str) -> str:
    """Years, names, figures and the longest other words. A whole claim would find nothing."""
    words = list(dict.fromkeys(_WORD.findall(text)))

    def weight(word: str) -> tuple[bool, bool, bool, int]:
        is_name = word[0].isupper() and (word != words[0] or len(word) > 3)
        return bool(_YEAR.fullmatch(word)), is_name, word[0].isdigit(), len(word)

    chosen = set(sorted(words, key=weight, reverse=True)[:_KEYWORDS])
    return " ".join(word for word in words if word in chosen)
