import pytest

from claimseek.context.background import Background, Entity, Link
from claimseek.context.settings import SummarySettings
from claimseek.context.summaries import plain_contexts
from claimseek.context.written import write_summaries
from claimseek.errors import ClaimseekError
from claimseek.models.generation import LocalWriter
from claimseek.models.runtime import Runtime
from claimseek.models.settings import RuntimeSettings
from claimseek.records import Article
from tests.support.doubles import claim
from tests.support.endpoint import COMPLETIONS, chat_settings, completion, prompt_of
from tests.support.site import Answer

RIVER = "The Varno is a river. It floods in spring. Otters live in it."
CLUB = "Varno is a football club. It won the cup."


def background(*extracts, kept=True):
    entity = Entity(text="Varno", type="LOC", start=0, end=5)
    articles = (Article(title="Varno", extract=extract) for extract in extracts)
    links = tuple(Link(entity=entity, article=article, kept=kept) for article in articles)
    return Background(claim_id="1", links=links)


def context(kept=True, around="", **settings):
    own = claim("Otters are back.", context=around), background(RIVER, CLUB, RIVER, kept=kept)
    return plain_contexts([own[0]], [own[1]], SummarySettings(**settings))[0].text


def test_an_extractive_summary_has_the_openings_then_what_suits_the_claim():
    assert context(words=14) == "The Varno is a river. Otters live in it. Varno is a football club."
    assert context(words=2) == "The Varno"
    assert context(words=14, kept=False) == ""


def test_the_other_plain_contexts():
    assert context(method="raw", words=2) == f"{RIVER}\n{CLUB}"
    assert context(method="none", around="Before.") == ""
    assert context(method="neighbours", around="Before.") == "Before."
    with pytest.raises(ClaimseekError, match="needs claims that have a `context`"):
        context(method="neighbours")


def by_endpoint(site, backgrounds, **settings):
    claims = [claim(f"Claim {n} costs $5.", id=str(n)) for n in range(len(backgrounds))]
    settings = SummarySettings(method="chat", model="model", words=150, **settings)
    runtime = Runtime(RuntimeSettings(device="cpu"), chat_settings(site, concurrency=1))
    return write_summaries(claims, backgrounds, settings, runtime)


def test_a_claim_without_extracts_gets_an_empty_context_and_no_call(site):
    site.routes[COMPLETIONS] = completion("A river.")
    summaries = by_endpoint(site, [background(), background(RIVER), background(CLUB, kept=False)])
    assert [(each.text, each.failure) for each in summaries] == [
        ("", None),
        ("A river.", None),
        ("", None),
    ]
    (request,) = site.requests
    assert all(part in prompt_of(request) for part in (RIVER, "Claim 1 costs $5.", "150 words"))


def test_failed_and_cut_off_summaries_say_so_and_many_failures_stop_the_stage(site):
    site.routes[COMPLETIONS] = [completion("A riv", finish_reason="length"), Answer({})]
    cut, failed = by_endpoint(site, [background(RIVER)] * 2, max_failure_share=0.5)
    assert (cut.text, cut.is_cut_off) == ("A riv", True)
    assert (failed.text, failed.failure) == ("", "the reply is no chat completion")
    with pytest.raises(ClaimseekError, match="1 of 2 summaries failed.*summary.max_failure_share"):
        by_endpoint(site, [background(RIVER)] * 2)
    assert len(site.requests) == 3, "only the failure was asked for again"


def test_a_summary_holds_no_reasoning_and_reasoning_alone_is_a_failure(site):
    unfinished = completion("<think>The user wants", finish_reason="length")
    site.routes[COMPLETIONS] = [completion("<think>Hm.</think>A river."), unfinished]
    whole, failed = by_endpoint(site, [background(RIVER)] * 2, max_failure_share=0.5)
    assert (whole.text, failed.text) == ("A river.", "")
    assert "chat.reasoning_tokens" in failed.failure


def test_the_prompt_is_a_file_that_can_be_replaced(site, tmp_path):
    site.routes[COMPLETIONS] = completion("A river.")
    (prompt := tmp_path / "mine.txt").write_text("$extracts | $claim")
    by_endpoint(site, [background(CLUB)], prompt=prompt)
    assert prompt_of(site.requests[0]) == f"{CLUB} | Claim 0 costs $5."
    prompt.write_text("$claim")
    with pytest.raises(ClaimseekError, match=r"must have \$claim, \$extracts"):
        by_endpoint(site, [background(CLUB)], prompt=prompt)


def test_a_local_model_writes_the_same_in_any_batch_and_only_once(
    tiny, runtime, monkeypatch, tmp_path
):
    short, long, too_long = "Bees.", "The bridge is old. " * 9, "the " * 3000
    alone = LocalWriter(tiny.causal, runtime).reply([short], 6)
    monkeypatch.setenv("CLAIMSEEK_CACHE", str(tmp_path))
    together = LocalWriter(tiny.causal, runtime).reply([long, short, too_long], 6)
    assert together[1] == alone[0]
    assert alone[0].is_cut_off
    assert "too long" in together[2].reason
    again = LocalWriter(tiny.causal, runtime)
    assert again.reply([long, short], 6) == together[:2]
    assert "_model" not in vars(again)


def test_a_local_reply_ends_at_any_of_the_models_end_tokens(tiny, runtime):
    writer = LocalWriter(tiny.causal, runtime)
    (endless,) = writer.reply(["The bridge is old."], 12)
    writer._model.generation_config.eos_token_id = [writer._tokenizer.ids(endless.text)[-1]]
    (ended,) = writer.reply(["The bridge is old."], 13)
    assert not ended.is_cut_off
    assert endless.text.startswith(ended.text)
