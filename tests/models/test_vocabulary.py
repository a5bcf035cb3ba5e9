import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors

from claimseek.models.vocabulary import Vocabulary, write_vocabulary

# Equal scores make ties, and the pieces that never occur make reading in parts worth while.
LETTERS = ["▁", "a", "b", "c", "山", "ab", "bc", "▁a", "▁abc", "cab", "山山", "[", "]"]
PIECES = [
    *(("[CLS]", -50.0), ("[UNK]", -50.0), ("[SEP]", -50.0)),
    *((piece, -1.0 - len(piece)) for piece in LETTERS),
    *((f"~{number}", -9.0) for number in range(3000)),
]
TEXTS = st.lists(st.sampled_from([*"abcａ山é \n\0", "[SEP]", "[UNK]"]), max_size=20).map("".join)


def unigram(pieces=PIECES, byte_fallback=False, words=()):
    tokenizer = Tokenizer(models.Unigram(pieces, 1, byte_fallback))
    tokenizer.normalizer, tokenizer.pre_tokenizer = normalizers.NFKC(), pre_tokenizers.Metaspace()
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 2), ("[CLS]", 0))
    tokenizer.add_special_tokens(["[CLS]", "[UNK]", "[SEP]"])
    tokenizer.add_tokens(list(words))
    return tokenizer


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    write_vocabulary(unigram(), folder := tmp_path_factory.mktemp("vocabulary"))
    return folder


def tokens(splitter, *texts):
    encoding = splitter.backend.encode(*texts)
    return splitter.ids(encoding), encoding.offsets, encoding.type_ids


@given(earlier=TEXTS, claim=TEXTS, text=TEXTS)
@example(earlier="", claim="abc éé山山山", text="[SEP] cabc")
def test_a_part_of_the_vocabulary_gives_the_tokens_of_the_whole(folder, earlier, claim, text):
    vocabulary = Vocabulary(folder)
    vocabulary.splitter(earlier)
    part = vocabulary.splitter(claim, text)
    assert part.backend.get_vocab_size() < 20
    assert tokens(part, claim, text) == tokens(vocabulary.whole, claim, text)


def test_much_text_is_worth_the_whole_vocabulary(folder):
    vocabulary = Vocabulary(folder)
    splitters = [vocabulary.splitter(f"abc{number}") for number in range(300)]
    assert splitters[0] is not vocabulary.whole
    assert splitters[-1] is vocabulary.whole


@pytest.mark.parametrize(
    ("options", "text"),
    [
        ({"words": ["ba"]}, "cba"),
        ({"pieces": [*PIECES, ("<0x7A>", -3.0)], "byte_fallback": True}, "az"),
        ({"pieces": [*PIECES, ("ab", -0.1)]}, "abab"),
        ({"pieces": [*PIECES, ("z\0", -0.1)]}, "az\0"),
    ],
)
def test_a_vocabulary_with_rules_of_its_own_keeps_them(tmp_path, options, text):
    write_vocabulary(tokenizer := unigram(**options), tmp_path)
    ids, *_ = tokens(Vocabulary(tmp_path).splitter(text), text)
    assert list(ids) == tokenizer.encode(text).ids
