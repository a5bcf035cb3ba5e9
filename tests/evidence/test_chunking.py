import math
from itertools import pairwise
from typing import get_args

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from claimseek.corpus.sentence_vectors import embed_pages
from claimseek.evidence.chunkers import seek, semantic
from claimseek.evidence.chunking import chunk_page
from claimseek.evidence.settings import Chunker, SeekSettings
from claimseek.records import Span
from claimseek.text.spans import uncovered
from tests.support.doubles import WordEncoder, embedded, page

X, Y, Z = np.eye(3, dtype=np.float32)
CHUNKERS = get_args(Chunker)
TWO_TOPICS = "Bees make honey. " * 5 + "Copper conducts heat. " * 5


def cuts(chunker, vectors, **settings):
    return chunker.find_cuts(["A sentence."] * len(vectors), vectors, SeekSettings(**settings))


def chunks_of(text, tokenizer, **settings):
    return chunk_page(embedded(text), tokenizer, SeekSettings(**settings))


def texts_of(text, tokenizer, **settings):
    return [chunk.span.of(text) for chunk in chunks_of(text, tokenizer, **settings)]


def assert_sound(text, tokenizer, **settings):
    spans = [chunk.span for chunk in chunks_of(text, tokenizer, **settings)]
    assert uncovered(text, Span(0, len(text)), spans) == []
    assert all(a.start < b.start and a.end < b.end for a, b in pairwise(spans))
    assert all(tokenizer.count(span.of(text)) <= settings["max_tokens"] for span in spans)


def test_scores_equal_those_worked_out_by_hand():
    # With X X X Y Y Y, the windows at the five boundaries are X | 2X+Y, 2X | X+2Y, 3X | 3Y, and
    # the first two mirrored.
    a, b = 1 - 2 / math.sqrt(5), 1 - 1 / math.sqrt(5)
    shifts = seek.measure_shifts(np.array([X, X, X, Y, Y, Y]), window=3, smoothing=3, percentile=95)
    edge, near, peak = (a + b) / 2, (a + b + 1) / 3, (2 * b + 1) / 3
    assert shifts.raw == pytest.approx([a, b, 1, b, a], abs=1e-5)
    assert shifts.smoothed == pytest.approx([edge, near, peak, near, edge], abs=1e-5)
    assert shifts.threshold == pytest.approx(near + 0.8 * (peak - near), abs=1e-5)


def test_a_run_of_high_scores_is_one_cut_at_the_shift():
    vectors = np.array([X] * 7 + [Y] * 9 + [Z] * 6)
    assert cuts(seek, vectors, percentile=70) == [7, 16]


@pytest.mark.parametrize("chunker", [seek, semantic])
def test_equal_scores_cut_nowhere(chunker):
    same = np.tile(np.float32([0.6, 0.8, 0.0]), (30, 1))
    assert cuts(chunker, same) == []


def test_seek_passes_over_a_stray_sentence_where_semantic_chunking_cuts():
    vectors = np.array([X] * 6 + [Z] + [X] * 6 + [Y] * 8)
    assert cuts(seek, vectors) == [13]
    assert cuts(semantic, vectors) == [6, 7, 13]


def test_a_chunker_may_cut_by_the_sentences_text(tokenizer, monkeypatch):
    def before_headings(sentences, vectors, settings):
        assert len(sentences) == len(vectors)
        return [number for number, sentence in enumerate(sentences) if sentence.isupper()]

    monkeypatch.setattr(seek, "find_cuts", before_headings)
    text = "BEES\nThey hum. They sting.\nOTTERS\nThey swim."
    assert texts_of(text, tokenizer, overlap=0) == [
        "BEES\nThey hum. They sting.",
        "OTTERS\nThey swim.",
    ]


def test_chunks_overlap_and_say_why_they_end(tokenizer):
    first, second = chunks_of(TWO_TOPICS, tokenizer)
    assert first.span.of(TWO_TOPICS) == ("Bees make honey. " * 5).strip()
    assert second.span.of(TWO_TOPICS).startswith("Bees make honey. Copper")
    assert (first.ended_by, second.ended_by) == ("threshold", "end")
    packed = chunks_of(TWO_TOPICS, tokenizer, chunker="packing", max_tokens=40)
    assert {chunk.ended_by for chunk in packed[:-1]} == {"budget"}


@pytest.mark.parametrize("chunker", CHUNKERS)
def test_short_and_empty_documents(tokenizer, chunker):
    found = [texts_of(text, tokenizer, chunker=chunker) for text in ("Otters eat fish.", "", "   ")]
    assert found == [["Otters eat fish."], [], []]


@pytest.mark.parametrize("percentile", [0, 50, 100])
@pytest.mark.parametrize("window", [1, 3, 10])
def test_every_sentence_is_in_a_chunk(tokenizer, percentile, window):
    text = "Bees make honey. Hives hold wax. Copper conducts heat."
    assert (
        " ".join(texts_of(text, tokenizer, percentile=percentile, window=window, overlap=0)) == text
    )


@pytest.mark.parametrize("text", ["grain " * 3000, "山" * 3000], ids=["spaces", "no spaces"])
def test_the_budget_holds_without_punctuation(tokenizer, text):
    assert_sound(text, tokenizer, max_tokens=128)


def test_repeated_sentences_keep_their_own_offsets(tokenizer):
    text = "Tickets cost €5. Snow fell all night. Tickets cost €5."
    chunks = chunks_of(text, tokenizer, max_tokens=16)
    assert [tuple(chunk.span) for chunk in chunks] == [(0, 16), (17, 37), (38, 54)]


@given(
    st.lists(st.text(max_size=40) | st.sampled_from(["Bees. ", "\n", "山。"]), max_size=20).map(
        "".join
    ),
    st.sampled_from(CHUNKERS),
    st.integers(16, 60),
    st.integers(0, 3),
)
def test_chunks_cover_any_text_within_the_budget(tokenizer, text, chunker, max_tokens, overlap):
    assert_sound(text, tokenizer, chunker=chunker, max_tokens=max_tokens, overlap=overlap)


def test_empty_documents_may_share_a_batch_with_others(tokenizer):
    pages = [page(text, str(n)) for n, text in enumerate(["Otters eat fish.", "", "   "])]
    chunked = [
        chunk_page(each, tokenizer, SeekSettings()) for each in embed_pages(pages, WordEncoder())
    ]
    assert list(map(len, chunked)) == [1, 0, 0]
