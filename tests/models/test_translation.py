import pytest
import torch
import transformers as tf

from claimseek.errors import ClaimseekError
from claimseek.evidence.candidates import Excerpt
from claimseek.evidence.selection import quote
from claimseek.models.runtime import Runtime
from claimseek.models.settings import RuntimeSettings, TranslateSettings
from claimseek.models.translation import Translation
from claimseek.models.translators import Sentence, Seq2SeqTranslator, make_translator
from claimseek.records import Page, Span
from tests.support.doubles import claim, page
from tests.support.endpoint import COMPLETIONS, chat_settings, completion, prompt_of

ENGLISH = {
    "Noticias": "News",
    "Llueve.": "<think>That is Spanish.</think>\nIt is raining today.",
    "El puente es viejo.": "The bridge is old.",
}
SPANISH_PAGE = page("Noticias\nLlueve.  El puente es viejo. Intraducible.", language="es")


@pytest.fixture
def translator(site):
    site.routes = {COMPLETIONS: lambda r: completion(ENGLISH.get(prompt_of(r).rpartition("\n")[2]))}
    runtime = Runtime(RuntimeSettings(), chat_settings(site))
    return make_translator(TranslateSettings(method="chat", model="model"), runtime)


def test_quotes_lead_back_to_the_original_sentences(translator):
    (translated,) = Translation(translator).pages([SPANISH_PAGE])
    translated = Page.model_validate_json(translated.model_dump_json())
    assert translated.text == "News\nIt is raining today. The bridge is old. Intraducible. "
    piece = quote(Excerpt(translated, Span(11, 36), 1.0))
    assert (piece.translation, piece.quote) == (
        "raining today. The bridge",
        "Llueve.  El puente es viejo.",
    )
    assert SPANISH_PAGE.text[piece.start : piece.end] == piece.quote
    assert piece.text_sha256 == SPANISH_PAGE.text_sha256


def test_english_is_left_alone_and_each_sentence_is_sent_once(translator, site):
    claims = [claim("Llueve.", language="es"), claim("It snows.")]
    pages, translation = (
        [page("Llueve.", language="es"), page("It hails.")],
        Translation(translator),
    )
    assert [(c.text, c.language) for c in translation.claims(claims)] == [
        ("It is raining today.", "en"),
        ("It snows.", "en"),
    ]
    assert list(translation.pages(pages))[1] == page("It hails.")
    (request,) = site.requests
    assert "Spanish" in prompt_of(request)


def test_failures_are_counted_and_too_many_stop_the_stage(translator, caplog):
    translation = Translation(translator)
    list(translation.pages([SPANISH_PAGE]))
    translation.limit_failures(0.25)
    assert "1 of 4 translations failed" in caplog.text
    with pytest.raises(ClaimseekError, match="more than translate.max_failure_share = 0.2"):
        translation.limit_failures(0.2)


@pytest.fixture
def parrot(tiny, tmp_path):
    """A tiny T5, taught to say `the bridge` for one input and never to stop for another."""
    tokenizer = tiny.chat_tokenizer
    tf.set_seed(0)
    sizes = {
        "d_model": 32,
        "d_kv": 8,
        "d_ff": 32,
        "num_layers": 1,
        "num_heads": 2,
        "dropout_rate": 0.0,
    }
    ids = {"pad_token_id": 0, "decoder_start_token_id": 0, "eos_token_id": 2}
    model = tf.T5ForConditionalGeneration(tf.T5Config(vocab_size=len(tokenizer), **sizes, **ids))
    optimizer = torch.optim.Adam(model.parameters(), 1e-2)
    for source, target in [
        ("Spanish: puente", "the bridge<|end|>"),
        ("Spanish: 123", " no" * 30),
    ] * 60:
        labels = tokenizer(target, return_tensors="pt").input_ids
        model(tokenizer(source, return_tensors="pt").input_ids, labels=labels).loss.backward()
        optimizer.step(), optimizer.zero_grad()
    model.save_pretrained(tmp_path), tokenizer.save_pretrained(tmp_path)
    return str(tmp_path)


def test_a_local_model_translates_through_the_cache_and_a_runaway_is_a_failure(parrot, runtime):
    sentences = [Sentence("puente", "es"), Sentence("123", "es")]
    bridge, runaway = Seq2SeqTranslator(parrot, "$language: ", runtime).translate(sentences)
    assert (bridge, runaway.reason) == ("the bridge", "it gave no whole text")
    again = Seq2SeqTranslator(parrot, "$language: ", runtime)
    assert again.translate(sentences[:1]) == ["the bridge"]
    assert "_model" not in vars(again)
