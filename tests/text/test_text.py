import pytest
from hypothesis import given
from hypothesis import strategies as st

from claimseek.errors import ClaimseekError
from claimseek.records import Span
from claimseek.text.language import detect_language, language_code, language_name
from claimseek.text.lexical import Bm25, terms
from claimseek.text.sentences import MAX_SENTENCE_CHARACTERS, split_sentences
from claimseek.text.spans import uncovered
from claimseek.text.words import count_words, first_words


def sentences(text, language="en"):
    return [span.of(text) for span in split_sentences(text, language)]


@pytest.mark.parametrize(
    ("language", "expected", "joiner"),
    [
        ("zh", ["河长九十公里。", "桥建于1987年。", "镇上有两所学校。"], ""),
        ("hi", ["नदी लंबी है।", "पुल नया है।"], " "),
        ("hi", ["डॉ. मेहरा ने पुल खोला।", "पुल नया है।"], " "),
        ("de", ["Das Werk öffnete am 3. Mai 1961.", "Es schloss im 21. Jahrhundert."], " "),
        ("en", ["Lake Orvan is 40 metres deep"], ""),
        ("en", ["Dr. Vale came 🎉.", "She left."], " "),
        ("en", ["A heading", "Its first sentence.", "- an item"], "\n"),
        ("en", ["The line was\nwrapped by hand.", "Then it ended."], "\r\n"),
    ],
)
def test_sentences(language, expected, joiner):
    assert sentences(joiner.join(expected), language) == expected


@pytest.mark.parametrize(
    "expected",
    [
        ['The pipe is 6" wide.', "It is old.", 'The valve is 4" wide.'],
        ["The pipe is 6” wide.", "It is old.", "The valve is 4” wide."],
        ["It opened in '74.", "It burnt down.", "The owners' club paid."],
        ["It opened in ’74.", "The owners’ club paid.", "It shut in the ‘90s."],
        ["He is 6' 2\" tall.", "She is 5' 4\" tall.", "They play rock 'n' roll."],
        ['The pipe is 6" wide.', 'She said "It is old. It leaks" and left.', "It burst."],
        ["The owners' club met.", "She said 'It is old. It broke' and left.", "It burst."],
        ['She said "it is old.', "It burst.", 'He said "no" and left.'],
        ['She said "It leaks."', "It burst."],
        ['She said "it dates from 1998."', 'He called it "Route 66".', "It burst."],
    ],
)
def test_apostrophes_and_inch_marks_join_no_sentences_and_a_quotation_stays_whole(expected):
    assert sentences(" ".join(expected)) == expected


@pytest.mark.parametrize("text", ["grain " * 3000, "山" * 3000, "น้ำ" * 1000])
def test_text_without_punctuation_is_capped_and_kept(text):
    found = sentences(text)
    assert max(map(len, found)) <= MAX_SENTENCE_CHARACTERS
    assert "".join(found).replace(" ", "") == text.replace(" ", "")


def test_a_cap_cuts_neither_a_word_nor_a_mark_from_its_letter():
    assert {word for part in sentences("grain " * 3000) for word in part.split()} == {"grain"}
    assert all(part.startswith("น") for part in sentences("ก" + "น้ำ" * 1000)[1:])


@given(st.text() | st.text("ab. \n\r。!3"), st.sampled_from(["en", "de", "hi", "zh", "xx"]))
def test_sentences_cover_any_text_in_order(text, language):
    found = sentences(text, language)
    assert all(part and part == part.strip() for part in found)
    assert "".join("".join(found).split()) == "".join(text.split())


def test_two_characters_are_a_word_in_scripts_without_spaces():
    assert count_words("The bridge opened in 1998.") == 5
    assert count_words("河长九十公里") == 3
    assert first_words("河长九十公里", 2) == "河长九十"
    assert first_words(" one  two three", 2) == " one  two"
    assert first_words("one", 0) == ""


def test_terms_ignore_case_and_accents_and_keep_indic_words_whole():
    assert terms("Café ÖL, नदी") == ["cafe", "ol", "नदी"]
    assert terms("青川桥1987") == ["青川", "川桥", "1987"]


def test_bm25_prefers_rare_terms_and_copes_with_no_terms():
    scores = Bm25(["the otter", "the bee", "the the"]).scores(["the", "otter"])
    assert scores.argmax() == 0
    assert Bm25(["", "?"]).scores(["otter"]).tolist() == [0, 0]


def test_uncovered_leaves_out_covers_and_white_space():
    text = "one two three four"
    parts = uncovered(text, Span(0, 18), [Span(8, 13), Span(0, 3), Span(9, 10)])
    assert [part.of(text) for part in parts] == ["two", "four"]


def test_languages():
    assert detect_language("El puente se abrió en 1998 y sigue en uso.") == "es"
    assert [language_code(x) for x in ("Ukrainian", "ES", "pt_BR", "no")] == [
        "uk",
        "es",
        "pt",
        "no",
    ]
    assert language_name("hi") == "Hindi"
    with pytest.raises(ClaimseekError, match="'Elvish' is not a language"):
        language_code("Elvish")
