import pytest

from claimseek.evidence.candidates import Candidates
from claimseek.evidence.selection import best_sentences, select, whole_pages
from claimseek.evidence.settings import SelectSettings
from claimseek.records import Chunk, Hit, Span
from claimseek.text.words import count_words
from tests.support.doubles import WordEncoder, claim, embedded

FILLER = "Bees make honey in the hills. Copper conducts heat quite well. Otters eat fish at dusk. "


def quotes(text, page_text, spans=None, language="en", encoder=None, window=None, **settings):
    page = embedded(page_text, language=language)
    chunks = [
        Chunk(page_id="page", span=span, ended_by="end") for span in spans or [(0, len(page_text))]
    ]
    candidates = Candidates(claim_id="1", hits=[Hit(chunk=chunk, score=0.5) for chunk in chunks])
    settings = SelectSettings(**{"method": "cover"} | settings)
    (found,) = select(
        [claim(text)], [candidates], {"page": page}, encoder or WordEncoder(), settings, window
    )
    assert all(page_text[piece.start : piece.end] == piece.quote for piece in found.evidence)
    return [piece.quote for piece in found.evidence]


def test_top_k_keeps_chunks_whole_and_a_budget_spends_nothing_on_their_overlap():
    text, spans = "One two. Three four. Five six seven.", [Span(0, 20), Span(9, 36), Span(0, 8)]
    whole = quotes("Any.", text, spans, method="top_k", top_k=2)
    assert whole == ["One two. Three four.", "Three four. Five six seven."]
    assert quotes("Any.", text, spans, method="top_k", words=6) == [
        "One two. Three four.",
        "Five six",
    ]


def test_whole_pages_come_in_order_without_the_guarded_and_within_the_budget():
    texts = {"fact check": "It is false.", "b": "Bees hum.", "a": "Otters eat fish."}
    pages = {name: embedded(text, name) for name, text in texts.items()}
    found = [Candidates(claim_id="1", hits=(), dropped={"fact check": "fact_check"})]
    for words, expected in (
        (None, ["Bees hum.", "Otters eat fish."]),
        (3, ["Bees hum.", "Otters"]),
    ):
        (findings,) = whole_pages([claim(sources=(*texts, "lost"))], found, pages, words)
        assert findings.texts == expected


def test_cover_takes_what_is_still_missing_instead_of_a_repetition():
    said_again = "Mayor Ilse Brandvik opened the Varno bridge.\n"
    text = (
        (FILLER + "\n" + said_again) * 3
        + FILLER
        + "\nThe cost came to 48 million crowns.\n"
        + FILLER
    )
    found = quotes(
        "Mayor Ilse Brandvik opened the Varno bridge, which cost 48 million crowns.", text, words=14
    )
    assert sorted(found) == [said_again.strip(), "The cost came to 48 million crowns."]


@pytest.mark.parametrize(
    "before", ["The Orvan ferry races\n", "The Orvan ferry races are popular. "]
)
def test_a_sentence_that_refers_back_is_found_through_and_quoted_with_the_one_before(before):
    decoy = "Chess evenings\nThey have been held since 2016.\n"
    text = (
        FILLER
        + "\n"
        + decoy
        + FILLER
        + "\n"
        + before
        + "They have been held since 2016.\n"
        + FILLER
    )
    found = quotes("The Orvan ferry races have been held since 2016.", text, words=12)
    assert found[0] == before + "They have been held since 2016."


def test_a_chain_of_pronouns_leads_back_to_the_subject():
    text = FILLER + "\nThe Orvan races\nThey draw many visitors. They have been held since 2016."
    found = quotes("The Orvan races have been held since 2016.", text, words=9)
    assert sorted(found) == ["The Orvan races", "They have been held since 2016."]


def test_numbers_match_with_or_without_a_thousands_mark():
    text = "Rooms number 900 here. Seats number 1500 here."
    assert quotes("It has 1,500 places.", text, words=4) == ["Seats number 1500 here."]


def test_cover_in_a_script_without_spaces():
    text = "镇上有两所学校。今年雨水很多。青川桥建于1987年。市场周末开放。河长九十公里。"
    assert quotes("青川桥是1987年建成的。", text, language="zh", words=7) == ["青川桥建于1987年。"]


def test_cover_across_languages_goes_by_meaning():
    class Bilingual(WordEncoder):
        def queries(self, texts):
            return self.documents(
                [text.replace("Nutrias comen peces", "Otters eat fish") for text in texts]
            )

    assert quotes("Nutrias comen peces", FILLER, encoder=Bilingual(), words=5) == [
        "Otters eat fish at dusk."
    ]


def test_numbers_match_in_any_script():
    text = "बाज़ार १२५० में खुला। स्कूल १८०० में खुला। पुल १९८७ में खुला।"
    assert quotes("It dates from 1987.", text, language="hi", words=4) == ["पुल १९८७ में खुला।"]


def test_cover_chooses_from_the_retrieved_chunks_only():
    assert quotes("Otters eat fish.", FILLER, [Span(0, 29)]) == ["Bees make honey in the hills."]


@pytest.mark.parametrize("words", [1, 4, 11, 500])
@pytest.mark.parametrize("text", ["Otters eat fish.", "?"])
def test_cover_keeps_to_the_budget_and_never_comes_back_empty(text, words):
    assert 0 < sum(map(count_words, quotes(text, FILLER, words=words))) <= words


def at_most(words):
    return lambda claim, texts: count_words(" ".join([claim.text, *texts])) <= words


@pytest.mark.parametrize("method", ["top_k", "cover"])
def test_a_small_window_gets_the_deciding_sentence_whole_and_not_the_chunks_start(method):
    found = quotes("Otters eat fish.", FILLER, method=method, window=at_most(10))
    assert found == ["Otters eat fish at dusk."]


def test_top_chunks_that_fit_the_window_stay_as_they_are():
    spans = [Span(30, 86), Span(0, 29)]
    found = quotes("Bees hum.", FILLER, spans, method="top_k", window=at_most(99))
    assert found == [span.of(FILLER) for span in spans]


def test_a_window_is_filled_from_the_top_chunks_alone_and_never_left_empty():
    spans = [Span(0, 61), Span(62, 86)]
    (only,) = quotes("Otters eat fish.", FILLER, spans, method="top_k", top_k=1, window=at_most(1))
    assert only in ("Bees make honey in the hills.", "Copper conducts heat quite well.")


def test_the_best_sentences_need_no_chunks_and_heed_the_guard():
    texts = {"fact check": "Otters eat fish, it is true.", "a": FILLER}
    pages = {name: embedded(text, name) for name, text in texts.items()}
    found = [Candidates(claim_id="1", hits=(), dropped={"fact check": "fact_check"})]
    claims = [claim("Otters eat fish.", sources=tuple(texts))]
    (findings,) = best_sentences(claims, found, pages, WordEncoder(), at_most(10))
    assert findings.texts == ["Otters eat fish at dusk."]
