"""Finding pages for a claim that names none. Only here does a claim's text leave the machine."""

from collections.abc import Callable

import regex

from claimseek.inputs import Engine
from claimseek.overrides import Overrides
from claimseek.records import Claim, Failure
from claimseek.web.searxng import Searxng
from claimseek.web.settings import CrawlSettings, SearxngSettings, WikipediaSettings
from claimseek.web.wikipedia import Wikipedia

Search = Callable[[Claim], list[str] | Failure]

# Of six words or more, Wikipedia asks for half to match, so a false detail still finds the article.
_KEYWORDS = 8
_LONGEST_KEYWORD = 32
_WORD = regex.compile(rf"\w{{1,{_LONGEST_KEYWORD}}}")


def make_search(engine: Engine, settings: Overrides) -> Search:
    """A function from a claim to the URLs of its pages."""
    count = settings[CrawlSettings].urls_per_claim
    if engine == "searxng":
        searxng = Searxng(settings[SearxngSettings])
        return lambda claim: searxng.search(claim.text, count)
    wikipedia = Wikipedia(settings[WikipediaSettings])

    def articles(claim: Claim) -> list[str] | Failure:
        found = wikipedia.search(keywords(claim.text), count, claim.language or "und")
        return found if isinstance(found, Failure) else [each.url for each in found if each.url]

    return articles


def keywords(text: str) -> str:
    """The names and the longest other words, in their order. A whole claim would find nothing."""
    words = list(dict.fromkeys(_WORD.findall(text)))

    def weight(word: str) -> tuple[bool, int]:
        return word[0].isupper() and (word != words[0] or len(word) > 3), len(word)

    chosen = set(sorted(words, key=weight, reverse=True)[:_KEYWORDS])
    return " ".join(word for word in words if word in chosen)
