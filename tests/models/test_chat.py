import json
import logging
from pathlib import Path

import pytest

from claimseek.classifiers.card import Card
from claimseek.classifiers.examples import Example, predict
from claimseek.classifiers.folders import classifier_from
from claimseek.classifiers.judge import judge
from claimseek.classifiers.settings import JudgeSettings
from claimseek.datasets.readers.xfact import LABELS
from claimseek.errors import ClaimseekError
from claimseek.models.chat import ChatClient, whole_text
from claimseek.models.endpoint import Endpoint
from claimseek.models.replies import Reply
from claimseek.models.runtime import Runtime
from claimseek.models.settings import ChatSettings, RuntimeSettings
from claimseek.storage.cache import Cache
from tests.support.doubles import claim
from tests.support.endpoint import COMPLETIONS, chat_settings, completion, prompt_of
from tests.support.site import Answer


def ask(site, *prompts, **changes):
    client = ChatClient("model", chat_settings(site, **changes))
    return client.ask(prompts, whole_text, reply_tokens=10)


def shout(request):
    return completion(prompt_of(request).upper())._replace(delay=0.2 * (prompt_of(request) == "a"))


def test_replies_stay_with_their_prompts_and_each_is_paid_for_once(site):
    site.routes = {COMPLETIONS: shout}
    assert ask(site, "a", "b", "a") == ["A", "B", "A"]
    assert ask(site, "b", "c") == ["B", "C"]
    assert sorted(map(prompt_of, site.requests)) == ["a", "b", "c"]
    ask(site, "b", temperature=0.5)
    assert len(site.requests) == 4
    ask(site, "b", snapshot=2)
    assert len(site.requests) == 5


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        (Answer({}), "no chat completion"),
        (Answer("<html>Gateway</html>"), "no chat completion"),
        (Answer("{broken", headers={"Content-Type": "application/json"}), "not valid JSON"),
        (Answer({}, 500), "HTTP 500"),
        (completion(None), "empty"),
        (completion(None, refusal="No."), "refused"),
        (completion("<think>Let me see", finish_reason="length"), "cut off"),
        (completion("<think>Nothing to say.</think>"), "empty"),
        (completion(["no", "text"]), "no chat completion"),
        (completion("Half a", finish_reason="length"), "cut off"),
        (completion("Fine.", prompt_tokens=2), "read only 2 tokens"),
    ],
)
def test_a_bad_reply_is_a_failure_and_is_not_cached(site, answer, reason):
    site.routes = {COMPLETIONS: [answer, completion("Fine.")]}
    assert reason in ask(site, "A prompt of some length.")[0].reason
    assert ask(site, "A prompt of some length.") == ["Fine."]


def test_retries_are_bounded(site):
    site.routes = {COMPLETIONS: Answer({}, 429, {"Retry-After": "0.01"})}
    assert "HTTP 429" in ask(site, "a", retries=2)[0].reason
    assert len(site.requests) == 3


@pytest.mark.parametrize(("status", "code"), [(429, "insufficient_quota"), (402, "no_credit")])
def test_an_empty_account_stops_the_run(site, status, code):
    site.routes = {COMPLETIONS: Answer({"error": {"code": code}}, status)}
    with pytest.raises(ClaimseekError, match=code):
        ask(site, "a", "b", "c", concurrency=1)
    assert len(site.requests) == 1


def test_a_rejection_of_every_request_stops_the_run(site):
    site.routes = {COMPLETIONS: Answer({"error": {"message": "No max_tokens here"}}, 400)}
    with pytest.raises(ClaimseekError, match="HTTP 400.*No max_tokens here"):
        ask(site, *"abcdefgh", concurrency=1)
    assert len(site.requests) == 2


def test_a_rejection_of_one_prompt_costs_that_prompt(site):
    rejection = Answer({"error": {"message": "Too long"}}, 400)
    site.routes = {COMPLETIONS: lambda r: rejection if len(prompt_of(r)) > 50 else shout(r)}
    first, second, short = ask(site, "long " * 20, "long " * 30, "b", concurrency=1)
    assert ("Too long" in first.reason, first, short) == (True, second, "B")


def test_a_table_of_figures_that_the_server_has_cut_is_a_failure(site):
    site.routes = {COMPLETIONS: completion("Fine.", prompt_tokens=2050)}
    cut, whole = ask(site, "12,345 | 6.7\n" * 400, "12,345 | 6.7\n" * 250)
    assert ("read only 2050 tokens" in cut.reason, whole) == (True, "Fine.")


def test_a_model_is_known_without_the_tag_latest(site):
    site.routes = {"/v1/models": Answer({"data": [{"id": "llama:latest"}, {"id": "qwen:7b"}]})}
    ChatClient("llama", chat_settings(site)).check_access()
    with pytest.raises(ClaimseekError, match="has no model qwen"):
        ChatClient("qwen", chat_settings(site)).check_access()


@pytest.fixture
def credentials(monkeypatch):
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", f"secret-{name}")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Gateway: secret-header")
    monkeypatch.delenv("OPENAI_BASE_URL", raising=False)


@pytest.mark.parametrize("key_variable", [None, "MY_KEY", "NO_SUCH_KEY"])
def test_openais_credentials_go_to_no_other_endpoint(site, credentials, monkeypatch, key_variable):
    monkeypatch.setenv("MY_KEY", "mine")
    monkeypatch.setenv("OPENAI_BASE_URL", site.url("/my-account"))
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Gateway: secret\nauthorization: secret")
    site.routes = {COMPLETIONS: shout}
    assert ask(site, "b", key_variable=key_variable) == ["B"]
    (request,) = site.requests
    assert "secret" not in str(request.headers)
    assert ("mine" in request.headers["Authorization"]) == (key_variable == "MY_KEY")


def test_the_environments_endpoint_gets_the_credentials_and_its_own_cache(
    site, credentials, monkeypatch, caplog
):
    caplog.set_level(logging.INFO, "claimseek")
    for path in ("/one", "/two"):
        monkeypatch.setenv("OPENAI_BASE_URL", site.url(path))
        site.routes[f"{path}/chat/completions"] = completion(path)
        assert ask(site, "b", base_url=None) == [path]
        assert f"Text is sent to model at {site.url(path)}, with the key in OPENAI" in caplog.text
    assert site.requests[0].headers["Authorization"] == "Bearer secret-API_KEY"
    assert site.requests[0].headers["X-Gateway"] == "secret-header"


@pytest.mark.parametrize(
    ("url", "variable"),
    [
        (None, "OPENAI_API_KEY"),
        ("https://eu.api.openai.com/v1", "OPENAI_API_KEY"),
        ("http://api.openai.com/v1", None),
        ("https://api.openai.com.invalid/v1", None),
        ("https://api.openai.com@chat.invalid/v1", None),
    ],
)
def test_openai_is_known_by_its_host(credentials, url, variable):
    assert Endpoint("model", ChatSettings(base_url=url)).key_variable == variable


def test_an_address_is_checked_and_shown_without_its_password():
    with pytest.raises(ClaimseekError, match="endpoint htp://chat.invalid is no http"):
        Endpoint("model", ChatSettings(base_url="htp://me:secret@chat.invalid"))


def test_the_key_comes_from_the_environment_and_is_never_shown(site, monkeypatch):
    monkeypatch.setenv("MY_KEY", "sk-secret")
    site.routes = {COMPLETIONS: Answer({"error": {"message": "Wrong key sk-secret"}}, 401)}
    with pytest.raises(ClaimseekError, match="check the key in MY_KEY") as raised:
        ask(site, "a", key_variable="MY_KEY")
    assert "secret" not in str(raised.value)
    assert site.requests[0].headers["Authorization"] == "Bearer sk-secret"
    monkeypatch.delenv("OPENAI_BASE_URL", raising=False)
    with pytest.raises(ClaimseekError, match="needs a key in NO_SUCH_KEY"):
        ChatClient("model", ChatSettings(key_variable="NO_SUCH_KEY"))


def test_the_token_cap_stops_a_run_that_the_next_one_continues(site):
    site.routes = {COMPLETIONS: shout}
    with pytest.raises(ClaimseekError, match="token_cap = 1500 is reached with 1 calls to go"):
        ask(site, "b", "c", "d", token_cap=1500, concurrency=1)
    assert ask(site, "b", "c", "d", token_cap=1500) == ["B", "C", "D"]
    assert len(site.requests) == 3


def test_the_limit_field_and_the_temperature_suit_the_server(site):
    site.routes = {COMPLETIONS: shout}
    ask(site, "b")
    ask(site, "b", limit_field="max_completion_tokens", reasoning_tokens=90, temperature=None)
    plain, reasoning = (request.body for request in site.requests)
    assert (plain["max_tokens"], plain["temperature"]) == (10, 0)
    assert reasoning.keys() == {"model", "messages", "max_completion_tokens"}
    assert reasoning["max_completion_tokens"] == 100


def verdicts(site, *examples, max_tokens=500):
    card = Card(
        kind="chat", model="model", labels=LABELS, prompt="$claim: $text!", max_tokens=max_tokens
    )
    runtime = Runtime(RuntimeSettings(), chat_settings(site))
    return predict(classifier_from(card, Path(), runtime), examples)


def test_labels_are_scored_by_the_first_token_where_the_server_gives_it(site):
    site.routes = {
        COMPLETIONS: completion(
            "Mostly-False.", {"Most": 0.5, "false": 0.3, "The": 0.2}, {"ly-False.": 1}
        )
    }
    (found,) = verdicts(site, Example(claim(), ()))
    assert found.label == "mostly false"
    assert {k: p for k, p in found.probabilities.items() if p} == {
        "mostly false": 0.625,
        "false": 0.375,
    }


@pytest.mark.parametrize(
    ("text", "before"),
    [
        ("Label: false", ["Label", ":"]),
        ("** false", ["**"]),
        ("**Label:** false", ["**", "Label", ":**"]),
        ("<think>Not false, true?</think> false", ["<think>", "Not false, true?", "</think>"]),
        ("false", ["<think>", "false", " or true?", "</think>"]),
    ],
)
def test_labels_are_scored_at_the_token_that_starts_the_label(site, text, before):
    leading = [{token: 0.9, "true": 0.09, " false": 0.01} for token in before]
    label = {" false": 0.75, " true": 0.25}
    site.routes = {COMPLETIONS: completion(text, *leading, label, {"<|end|>": 1})}
    (found,) = verdicts(site, Example(claim(), ()))
    assert (found.label, found.probabilities["false"]) == ("false", 0.75)


@pytest.mark.parametrize(
    "token", [{"false": 0.2, "true": 0.8}, {"false": 0.4, "true": 0.3, "True": 0.3}]
)
def test_the_scores_keep_to_the_replys_label_and_to_its_doubt(site, token):
    site.routes = {COMPLETIONS: completion("false", token)}
    (found,) = verdicts(site, Example(claim(), ()))
    assert found.label == "false"
    assert 0.5 < found.probabilities["false"] < 0.51


def store_reply(site, prompt, reply, **options):
    conditions = {"url": site.url("/v1"), "model": "model", "snapshot": "first", "temperature": 0}
    Cache("chat", **conditions, **options).put({prompt: json.dumps(reply).encode()})


@pytest.mark.parametrize(
    ("text", "first_tokens", "probability"),
    [
        ("false", {"false": 0.6, "true": 0.2}, 0.75),
        ("Label: false", {"Label": 0.9, "true": 0.09, "false": 0.01}, 1),
        ("**false**", {"**": 0.9, "true": 0.09, "false": 0.01}, 1),
        ("false", {"<think>": 0.9, "true": 0.09, "false": 0.01}, 1),
    ],
)
def test_a_stored_reply_with_its_very_first_token_is_read_rightly(
    site, text, first_tokens, probability
):
    reply = {"text": text, "is_cut_off": False, "first_tokens": first_tokens}
    store_reply(site, "It is.: !", reply, max_tokens=32, logprobs=True, top_logprobs=20)
    (found,) = verdicts(site, Example(claim("It is."), ()))
    assert (found.label, found.probabilities["false"], site.requests) == ("false", probability, [])


@pytest.mark.parametrize(
    "text",
    [
        "<think>\nHm.\n</think>\n\nIt is old.",
        "Hm, the template opened this.\n</think>\nIt is old.",
        "<think>I end with </think> soon.</think><think>Again.</think>It is old.",
        "It is old.\n<think>Or is",
        "<Thinking>Hm.</Thinking> It is old.",
        "<seed:think>Hm.</seed:think>It is old.",
        "[THINK]Hm.[/THINK]It is old.",
        "◁think▷Hm.◁/think▷It is old.",
        "<|channel>thought\nHm.<channel|>It is old.",
        "<|channel|>analysis<|message|>Hm.<|end|><|channel|>final<|message|>It is old.",
        "analysisHm.assistantfinalIt is old.",
    ],
)
def test_reasoning_is_no_part_of_a_reply_be_it_new_or_stored(site, text):
    site.routes = {COMPLETIONS: completion(text)}
    store_reply(site, "stored", {"text": text}, max_tokens=10)
    assert ask(site, "new", "stored") == ["It is old."] * 2
    assert len(site.requests) == 1


def test_a_reply_may_speak_of_tags():
    text = "Put it between <reasoning> and </reasoning>, I think."
    assert Reply(text=text).text == text


def test_an_explanation_after_the_label_does_no_harm(site):
    site.routes = {COMPLETIONS: completion("**False**: the page says", finish_reason="length")}
    assert verdicts(site, Example(claim(), ()))[0].label == "false"


def test_a_reply_that_is_no_label_fails_its_claim_alone(site):
    site.routes = {COMPLETIONS: lambda request: completion(prompt_of(request).partition(":")[0])}
    maybe, true = verdicts(site, Example(claim("maybe?"), ()), Example(claim("TRUE"), ()))
    assert (maybe.failure, true.label) == ("the reply 'maybe?' is no label", "true")


def test_only_the_evidence_is_trimmed(site):
    site.routes = {COMPLETIONS: completion("true")}
    (found,) = verdicts(site, Example(claim("Claim"), ("山" * 100,)), max_tokens=32)
    assert prompt_of(site.requests[0]) == "Claim: " + "山" * 29 + "!"
    assert found.trimmed_tokens == 71


def test_the_judge_runs_at_an_endpoint_or_locally(site, tiny):
    site.routes = {COMPLETIONS: completion("Partial")}
    runtime = Runtime(RuntimeSettings(), chat_settings(site))
    examples = [Example(claim("The bridge is old."), ("It has stood for a while.",))]
    assert judge(examples, JudgeSettings(model="model"), runtime)[0].label == "partial"
    assert "It has stood for a while." in prompt_of(site.requests[0])
    (local,) = judge(examples, JudgeSettings(kind="causal", model=tiny.causal), runtime)
    assert list(local.probabilities) == ["complete", "partial", "irrelevant"]


def test_a_filtered_or_late_reply_is_a_failure(site):
    late = completion("Late.")._replace(delay=2)
    site.routes = {COMPLETIONS: [completion("Half", finish_reason="content_filter"), late]}
    client = ChatClient("model", chat_settings(site, concurrency=1, timeout_seconds=1))
    answers = client.ask(["one", "two"], whole_text, reply_tokens=5)
    assert [each.reason for each in answers] == ["the model refused", "no reply within 1 s"]
