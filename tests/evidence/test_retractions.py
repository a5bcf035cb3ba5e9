import numpy as np
import pytest

from claimseek.corpus.sentence_vectors import embed_pages
from claimseek.evidence.candidates import Excerpt
from claimseek.evidence.retraction_kinds import KINDS, RetractionKinds, without_shouting
from claimseek.evidence.retractions import RetractionFinder
from claimseek.evidence.selection import quote
from claimseek.models.settings import DEFAULT_EMBEDDER
from claimseek.records import Span
from tests.support.doubles import WordEncoder, claim, page

SAID = "The Varno ferry carried 90,000 passengers."
TITLE = "Harbour news"
OTHER = "Gulls are said to smell rain."
FILLER = [f"Walkers on trail {number} pass through quiet woodland." for number in range(90)]
EARLY, LATE = FILLER[:10], FILLER[10:]
CUES = {"denial": "untrue", "notice": "correction retracted false", "heading": "myths"}


def kinds_by_cue(encoder):
    """A network that knows a few words."""
    hidden = encoder.documents(list(CUES.values())).T
    output = 200 * np.eye(len(CUES), len(KINDS), 1)
    bias = np.array([5, 0, 0, 0])
    return RetractionKinds(hidden, np.zeros(len(CUES)), output, bias, 0.5, "words", "")


def added(*lines, quoted=(SAID,), embedder="words"):
    """Only the quoted sentences have vectors, as after a shortlist."""
    encoder = WordEncoder(embedder, dimensions=4096)
    (embedded,) = embed_pages([page("\n".join(lines))], encoder)
    text = embedded.page.text
    embedded.vectors[[span.of(text) not in quoted for span in embedded.sentences]] = 0
    spans = [Span(text.index(each), text.index(each) + len(each)) for each in quoted]
    pieces = [quote(Excerpt(embedded.page, span, 1.0)) for span in spans]
    finder = RetractionFinder(encoder, kinds_by_cue(encoder))
    found = list(finder.unquoted(claim(SAID), encoder.documents([SAID])[0], [embedded], pieces))
    assert all(text[piece.start : piece.end] == piece.quote for piece in found)
    return [piece.quote for piece in found]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ([TITLE, *EARLY, SAID, *LATE], []),
        (["RETRACTED", "A long title.", *EARLY, SAID, *LATE], ["RETRACTED", "A long title."]),
        ([TITLE, *EARLY, SAID, *LATE, "Rating: False"], [TITLE, "Rating: False"]),
        (
            [TITLE, *EARLY, SAID, *LATE, "Correction:", "It was 9,000."],
            [TITLE, "Correction:", "It was 9,000."],
        ),
        (
            [*EARLY, SAID, *LATE[:20], "Correction: it was 9,000.", *LATE[20:]],
            [LATE[19], "Correction: it was 9,000."],
        ),
        ([*EARLY, SAID, "That is untrue.", *LATE], ["That is untrue."]),
        ([*EARLY, "Myths", OTHER, FILLER[-1], SAID, *LATE[:-1]], ["Myths", OTHER]),
    ],
    ids=["ordinary", "banner", "rating", "bare label", "middle", "denial", "heading"],
)
def test_what_takes_a_quote_back_is_added_wherever_it_stands(lines, expected):
    assert added(*lines) == expected


def test_a_denial_of_another_sentence_brings_that_sentence_or_stays_out():
    denial = [OTHER, "That is untrue."]
    assert added(*EARLY, SAID, *denial, *LATE) == denial
    assert added(*EARLY, SAID, *LATE, *denial) == denial
    assert added(*EARLY, SAID, *LATE[:20], *denial, *LATE[20:]) == []


def test_a_plain_negation_counts_only_if_it_is_of_the_claim():
    negation = "The logs show that the Varno ferry never carried so many passengers."
    assert added(*EARLY, SAID, OTHER, negation, *LATE) == [OTHER, negation]
    assert added(*EARLY, SAID, OTHER, "Dogs are never let aboard.", *LATE) == []


def test_the_myths_of_another_section_stay_out():
    assert added(*EARLY, "Myths", OTHER, "Facts", SAID, *LATE) == []


def test_the_rating_of_another_claim_stays_out():
    assert added(*EARLY, SAID, "Rating: True", *LATE[:9], OTHER, "Rating: False", *LATE[9:]) == []


def test_a_label_that_is_quoted_already_gets_its_sentence():
    lines = TITLE, *EARLY, SAID, *LATE, "Correction:", "It was 9,000."
    assert added(*lines, quoted=(SAID, TITLE, "Correction:")) == ["It was 9,000."]


def test_a_page_gives_two_at_most():
    notices = [f"This correction is number {number}." for number in range(4)]
    assert added(TITLE, *EARLY, SAID, *LATE, *notices) == [TITLE, *notices[:2]]


def test_the_weights_are_not_applied_to_another_embedder():
    assert added(*EARLY, SAID, "That is untrue.", *LATE, embedder="other") == []


def test_the_shipped_weights_belong_to_the_default_embedder():
    assert RetractionKinds.load().revision == DEFAULT_EMBEDDER.partition("@")[2]


@pytest.mark.parametrize(
    ("written", "embedded"),
    [
        ("RETRACTED ARTICLE", "Retracted article"),
        ("RETRACTED: Coffee and bones in the USA", "Retracted: Coffee and bones in the USA"),
        ("EDITOR'S NOTE - we erred.", "Editor's note - we erred."),
        ("NASA called the launch off.", "NASA called the launch off."),
    ],
)
def test_shouted_labels_are_embedded_in_lower_case(written, embedded):
    assert without_shouting(written) == embedded
