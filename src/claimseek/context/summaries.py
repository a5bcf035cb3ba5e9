"""The kinds of context that need no model, and so cannot invent anything."""

from collections.abc import Sequence

from claimseek.context.background import Background, Summary
from claimseek.context.settings import SummarySettings
from claimseek.errors import ClaimseekError
from claimseek.records import Claim
from claimseek.text.language import detect_language
from claimseek.text.lexical import Bm25, terms
from claimseek.text.sentences import split_sentences
from claimseek.text.words import count_words, first_words


def plain_contexts(
    claims: Sequence[Claim], backgrounds: Sequence[Background], settings: SummarySettings
) -> list[Summary]:
    """Each claim's neighbours, its raw extracts, a choice of their sentences, or nothing."""
    if settings.method == "neighbours" and not any(claim.context for claim in claims):
        raise ClaimseekError("summary.method = 'neighbours' needs claims that have a `context`")
    pairs = zip(claims, backgrounds, strict=True)
    return [plain_context(claim, own, settings) for claim, own in pairs]


def plain_context(claim: Claim, background: Background, settings: SummarySettings) -> Summary:
    """That of one claim, which may well have no neighbours."""
    if settings.method == "extractive":
        return Summary(claim_id=claim.id, text=chosen_sentences(claim, background, settings.words))
    texts = {"none": "", "raw": background.extracts, "neighbours": claim.context}
    return Summary(claim_id=claim.id, text=texts[settings.method])


def chosen_sentences(claim: Claim, background: Background, words: int) -> str:
    """Take each article's opening, which says what the entity is, then what suits the claim."""
    sentences: list[str] = []
    openings = set()
    for article in background.articles:
        openings.add(len(sentences))
        spans = split_sentences(article.extract, detect_language(article.extract))
        sentences += [span.of(article.extract) for span in spans]
    scores = Bm25(sentences).scores(terms(claim.text))
    chosen: dict[int, str] = {}
    room = words
    for at in sorted(range(len(sentences)), key=lambda at: (at not in openings, -scores[at])):
        if count_words(sentences[at]) <= room or not chosen:
            chosen[at] = first_words(sentences[at], room)
            room -= count_words(chosen[at])
    return " ".join(chosen[at] for at in sorted(chosen))
