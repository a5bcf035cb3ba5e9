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
from claimseek.models.runtime import Runtime
from claimseek.models.settings import ChatSettings, RuntimeSettings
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


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        (Answer({}), "no chat completion"),
        (Answer("<html>Gateway</html>"), "no chat completion"),
        (Answer("{broken", headers={"Content-Type": "application/json"}), "not valid JSON"),
        (Answer({}, 500), "HTTP 500"),
        (completion(None), "empty"),
        (completion(None, refusal="No."), "refused"),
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


def test_an_empty_account_stops_the_run(site):
    site.routes = {COMPLETIONS: Answer({"error": {"code": "insufficient_quota"}}, 429)}
    with pytest.raises(ClaimseekError, match="insufficient_quota"):
        ask(site, "a", "b", "c", concurrency=1)
    assert len(site.requests) == 1


def test_the_key_comes_from_the_environment_and_is_never_shown(site, monkeypatch):
    monkeypatch.setenv("MY_KEY", "sk-secret")
    site.routes = {COMPLETIONS: Answer({"error": {"message": "Wrong key sk-secret"}}, 401)}
    with pytest.raises(ClaimseekError, match="check the key in MY_KEY") as raised:
        ask(site, "a", key_variable="MY_KEY")
    assert "secret" not in str(raised.value)
    assert site.requests[0].headers["Authorization"] == "Bearer sk-secret"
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
        COMPLETIONS: completion("Mostly-False.", {"Most": 0.5, "false": 0.3, "The": 0.2})
    }
    (found,) = verdicts(site, Example(claim(), ()))
    assert found.label == "mostly false"
    assert {k: p for k, p in found.probabilities.items() if p} == {
        "mostly false": 0.625,
        "false": 0.375,
    }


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
