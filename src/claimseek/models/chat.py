"""The one client for OpenAI-compatible endpoints: concurrent, cached, validated and capped."""

import logging
import math
import re
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from itertools import accumulate
from typing import Any, TypeVar

import openai

from claimseek.errors import ClaimseekError
from claimseek.models.endpoint import Endpoint
from claimseek.models.replies import Reply
from claimseek.models.settings import ChatSettings
from claimseek.progress import progress
from claimseek.records import Failure
from claimseek.storage.cache import Cache, as_json

Answer = TypeVar("Answer")

BYTES_PER_TOKEN = 3
"""A cautious guess, as the endpoint's tokenizer is not at hand."""
_CHARACTERS_PER_TOKEN_AT_MOST = 8
_TOKEN_OF_A_FIGURE = re.compile(r"\d{1,3}|[^\w\s](?=\d)")
_ALTERNATIVES = 20
_HARMLESS_PROMPT = "Say yes."
# Local servers read these as the end of a turn even inside a message, unless a space breaks them.
_CONTROL_TOKEN = re.compile(
    r"<(?=[|｜]|/?s>|[be]os>|(?:start|end)_of_turn>|turn\|>|/?think>)|\[(?=/?(?:INST|SYSTEM_PROMPT)\])"
)

CUT_OFF = Failure(reason="the reply was cut off; chat.reasoning_tokens allows a longer one")
_EMPTY = Failure(reason="the reply is empty")

log = logging.getLogger(__name__)


def whole_text(reply: Reply) -> str | Failure:
    """The reply's text, or a failure if it was cut off."""
    return CUT_OFF if reply.is_cut_off else reply.text


def estimate_tokens(text: str) -> int:
    """About how many tokens an endpoint makes of a text."""
    return math.ceil(len(text.encode()) / BYTES_PER_TOKEN)


class ChatClient:
    """Asks one model. What would fail every call, such as a wrong key, is an error at once."""

    def __init__(self, model: str, settings: ChatSettings) -> None:
        self._model = model
        self._settings = settings
        self._endpoint = Endpoint(model, settings)
        self.tokens_used = 0

    def check_access(self) -> None:
        """Make sure, at no cost, that the endpoint answers and has the model."""
        name = self._endpoint.name
        try:
            models = {model.id for model in self._endpoint.client.models.list()}
        except (openai.OpenAIError, ValueError, AttributeError, TypeError) as error:
            raise ClaimseekError(f"{name} lists no models ({self._reason(error)})") from None
        if not models & {self._model, f"{self._model}:latest"}:  # Ollama lists a model's tag.
            raise ClaimseekError(f"{name} has no model {self._model}")

    def ask(
        self,
        prompts: Sequence[str],
        parse: Callable[[Reply], Answer | Failure],
        *,
        reply_tokens: int,
        logprobs: bool = False,
    ) -> list[Answer | Failure]:
        """An answer or a failure for each prompt. Only a reply that `parse` accepts is cached."""
        settings = self._settings
        options: dict[str, Any] = {settings.limit_field: reply_tokens + settings.reasoning_tokens}
        if settings.temperature is not None:
            options["temperature"] = settings.temperature
        if logprobs and settings.logprobs:
            options |= {"logprobs": True, "top_logprobs": _ALTERNATIVES}
        cache = Cache(
            "chat", url=self._endpoint.url, model=self._model, snapshot=settings.snapshot, **options
        )
        asked: list[str] = []

        def read(reply: Reply | Failure) -> Answer | Failure:
            if isinstance(reply, Failure):
                return reply
            return parse(reply) if reply.text else CUT_OFF if reply.is_cut_off else _EMPTY

        def compute(unasked: list[str]) -> Iterator[dict[str, Reply | Failure]]:
            asked.extend(unasked)
            replies = self._replies(unasked, options)
            for prompt, reply in progress(replies, "Asking", "calls", len(unasked)):
                yield {prompt: answer if isinstance(answer := read(reply), Failure) else reply}

        replies = cache.get_or_compute(prompts, compute, as_json(Reply))
        counts = len(asked), self.tokens_used, len(set(prompts)) - len(asked)
        log.info("%s: %d calls, %d tokens, %d cached.", self._model, *counts)
        return list(map(read, replies))

    def _replies(
        self, prompts: list[str], options: dict[str, Any]
    ) -> Iterator[tuple[str, Reply | Failure]]:
        """Calls under way are finished and given out before any error, as they are paid for."""
        waiting = prompts[::-1]
        running: dict[Future[tuple[Reply | Failure, int]], str] = {}
        stop: ClaimseekError | None = None
        cap = self._settings.token_cap
        with ThreadPoolExecutor(self._settings.concurrency) as pool:
            while running or (waiting and not stop):
                if waiting and not stop and cap and self.tokens_used >= cap:
                    stop = ClaimseekError(
                        f"chat.token_cap = {cap} is reached with {len(waiting)} calls to go; "
                        "the replies so far are cached, so another run continues from here"
                    )
                while waiting and not stop and len(running) < self._settings.concurrency:
                    prompt = waiting.pop()
                    running[pool.submit(self._call, prompt, options)] = prompt
                for done in wait(running, return_when=FIRST_COMPLETED).done:
                    prompt = running.pop(done)
                    try:
                        reply, tokens = done.result()
                    except ClaimseekError as error:
                        stop = error
                        continue
                    self.tokens_used += tokens
                    yield prompt, reply
        if stop:
            raise stop

    def _call(self, prompt: str, options: dict[str, Any]) -> tuple[Reply | Failure, int]:
        content = _CONTROL_TOKEN.sub(r"\g<0> ", prompt)
        try:
            completion = self._endpoint.client.chat.completions.create(
                model=self._model, messages=[{"role": "user", "content": content}], **options
            )
        except (openai.OpenAIError, ValueError) as error:
            is_rejected = getattr(error, "status_code", None) in (400, 422)
            if _fails_every_call(error) or (is_rejected and prompt == _HARMLESS_PROMPT):
                raise ClaimseekError(
                    f"{self._model} at {self._endpoint.name}: {self._reason(error)}"
                ) from None
            # Whether the prompt is at fault, each server says in its own words: so try another.
            tokens = self._call(_HARMLESS_PROMPT, options)[1] if is_rejected else 0
            return Failure(reason=self._reason(error)), tokens
        usage = getattr(completion, "usage", None)
        tokens = getattr(usage, "total_tokens", None) or estimate_tokens(prompt)
        read = getattr(usage, "prompt_tokens", None)
        if read and read < _fewest_tokens(prompt):
            reason = f"the server read only {read} tokens of the prompt; raise its context length"
            return Failure(reason=reason), tokens
        return _validated(completion), tokens

    def _reason(self, error: Exception) -> str:
        if isinstance(error, openai.APIStatusError):
            # The body of a refusal may repeat the key.
            if error.status_code in (401, 403):
                variable = self._endpoint.key_variable or "a variable that chat.key_variable names"
                return f"HTTP {error.status_code}: check the key in {variable}"
            return f"HTTP {error.status_code}: {' '.join(str(error.body or '').split())[:200]}"
        if isinstance(error, openai.APITimeoutError):
            return f"no reply within {self._settings.timeout_seconds:g} s"
        if isinstance(error, openai.APIConnectionError):
            return "no connection; is the server running, and chat.base_url right?"
        return "the reply is not valid JSON"


def _fewest_tokens(text: str) -> float:
    return len(text) / _CHARACTERS_PER_TOKEN_AT_MOST + len(_TOKEN_OF_A_FIGURE.findall(text))


def _fails_every_call(error: Exception) -> bool:
    if isinstance(error, openai.APIStatusError):
        return error.status_code in (401, 402, 403, 404, 405) or error.code == "insufficient_quota"
    return type(error) is openai.APIConnectionError


def _validated(completion: Any) -> Reply | Failure:
    """The reply in a completion. The client passes on any body of a 200, be it HTML or `{}`."""
    try:
        choice = completion.choices[0]
        if choice.message.refusal or choice.finish_reason == "content_filter":
            return Failure(reason="the model refused")
        reply = Reply(
            text=choice.message.content or "", is_cut_off=choice.finish_reason == "length"
        )
        tokens = choice.logprobs and choice.logprobs.content
        return reply.model_copy(
            update={"first_tokens": _alternatives(reply.from_label, tokens or [])}
        )
    except (AttributeError, LookupError, TypeError, ValueError):
        return Failure(reason="the reply is no chat completion")


def _alternatives(ending: str, tokens: list[Any]) -> dict[str, float]:
    """The candidates' probabilities at the token where `ending` starts, past any reasoning."""
    pieces = [bytes(token.bytes or token.token.encode()) for token in tokens]
    start = b"".join(pieces).rfind(ending.encode())
    for token, end in zip(tokens, accumulate(map(len, pieces)), strict=True):
        if 0 <= start < end:
            return {each.token: math.exp(each.logprob) for each in token.top_logprobs or ()}
    return {}
