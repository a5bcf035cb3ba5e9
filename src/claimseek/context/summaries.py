"""Condensing a claim's articles by choosing sentences, which cannot invent anything."""

from claimseek.context.background import Background, Summary
from claimseek.context.settings import SummarySettings
from claimseek.records import Claim
from claimseek.text.language import detect_language
from claimseek.text.lexical import Bm25, terms
from claimseek.text.sentences import split_sentences
from claimseek.text.words import count_words, first_words


def summarize(claim: Claim, background: Background, settings: SummarySettings) -> Summary:
    """Take each article's opening, which says what the entity is, then what suits the claim."""
    sentences: list[str] = []
    openings = set()
    for article in background.articles:
        openings.add(len(sentences))
        spans = split_sentences(article.extract, detect_language(article.extract))
        sentences += [span.of(article.extract) for span in spans]
    scores = Bm25(sentences).scores(terms(claim.text))
    chosen: dict[int, str] = {}
    room = settings.words
    for at in sorted(range(len(sentences)), key=lambda at: (at not in openings, -scores[at])):
        if count_words(sentences[at]) <= room or not chosen:
            chosen[at] = first_words(sentences[at], room)
            room -= count_words(chosen[at])
    return Summary(claim_id=claim.id, text=" ".join(chosen[at] for at in sorted(chosen)))
