"""Replies as an OpenAI-compatible server gives them."""

import math

from claimseek.models.settings import ChatSettings
from tests.support.site import Answer

COMPLETIONS = "/v1/chat/completions"


def completion(text, *tokens, finish_reason="stop", refusal=None, prompt_tokens=1000):
    """Each of `tokens` has the probabilities of its alternatives, the one that was chosen first."""
    choice = {"message": {"role": "assistant", "content": text, "refusal": refusal}}
    if tokens:
        tops = [[{"token": t, "logprob": math.log(p)} for t, p in each.items()] for each in tokens]
        choice["logprobs"] = {"content": [top[0] | {"top_logprobs": top} for top in tops]}
    usage = {"prompt_tokens": prompt_tokens, "total_tokens": prompt_tokens + 1}
    return Answer({"choices": [choice | {"finish_reason": finish_reason}], "usage": usage})


def prompt_of(request):
    return request.body["messages"][0]["content"]


def chat_settings(site, **changes):
    return ChatSettings(**{"base_url": site.url("/v1"), "retries": 0} | changes)
