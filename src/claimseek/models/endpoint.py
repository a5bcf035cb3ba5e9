"""Where chat requests go, and which of the user's credentials go with them."""

import logging
import os
import re
from typing import Any

import openai

from claimseek.errors import ClaimseekError
from claimseek.models.settings import ChatSettings

_OPENAI = "https://api.openai.com/v1"
_ADDRESS = re.compile(r"https?://(?:[^/]*@)?(?:[\w.-]+|\[[\w:]+\])(?::\d+)?(?:/\S*)?")
_AT_OPENAI = re.compile(r"https://(?:\w+\.)?api\.openai\.com/")

log = logging.getLogger(__name__)


class Endpoint:
    """A client for one address. `OPENAI_*` credentials go only to OpenAI or `OPENAI_BASE_URL`."""

    def __init__(self, model: str, settings: ChatSettings) -> None:
        from_environment = os.environ.get("OPENAI_BASE_URL", "")
        self.url = settings.base_url or from_environment or _OPENAI
        self.name = re.sub(r"//[^/]*@", "//", self.url)  # An address may hold a password.
        if not _ADDRESS.fullmatch(self.url):
            raise ClaimseekError(f"the chat endpoint {self.name} is no http or https address")
        is_own = _AT_OPENAI.match(self.url) or self.url.rstrip("/") == from_environment.rstrip("/")
        self.key_variable = settings.key_variable or ("OPENAI_API_KEY" if is_own else None)
        key = os.environ.get(self.key_variable or "")
        if not key and _AT_OPENAI.match(self.url):
            raise ClaimseekError(
                f"{model} needs a key in {self.key_variable}, or another chat.base_url"
            )
        with_key = f", with the key in {self.key_variable}" if key else ""
        log.info("Text is sent to %s at %s%s.", model, self.name, with_key)
        key = key or "none"  # Without any, the client would take OpenAI's.
        withheld: dict[str, Any] = dict.fromkeys(_environments_headers(), openai.omit)
        self.client = openai.OpenAI(
            base_url=self.url,
            api_key=key,
            default_headers=None if is_own else withheld | {"Authorization": f"Bearer {key}"},
            timeout=settings.timeout_seconds,
            max_retries=settings.retries,
        )


def _environments_headers() -> list[str]:
    """The headers that OpenAI's client would send to any address, from the environment."""
    custom = os.environ.get("OPENAI_CUSTOM_HEADERS", "").splitlines()
    return ["OpenAI-Organization", "OpenAI-Project", *(c.partition(":")[0].strip() for c in custom)]
