"""ContextClaim's summary: a language model condenses a claim's extracts."""

from collections.abc import Sequence
from string import Template

from claimseek.context.background import Background, Summary
from claimseek.context.settings import SummarySettings
from claimseek.models.chat import ChatClient
from claimseek.models.generation import LocalWriter
from claimseek.models.prompt_files import read_prompt_file
from claimseek.models.replies import Reply
from claimseek.models.runtime import Runtime
from claimseek.records import Claim, Failure
from claimseek.storage.problems import limit_failures

_TOKENS_PER_WORD = 3


def summary_prompt(settings: SummarySettings) -> Template:
    """The checked prompt file."""
    return Template(read_prompt_file(settings.prompt, ["claim", "extracts"], ["words"]))


def write_summaries(
    claims: Sequence[Claim],
    backgrounds: Sequence[Background],
    settings: SummarySettings,
    runtime: Runtime,
) -> list[Summary]:
    """A claim without extracts gets an empty context, and costs no call."""
    template = summary_prompt(settings)
    prompts = {
        claim.id: template.substitute(claim=claim.text, extracts=own.extracts, words=settings.words)
        for claim, own in zip(claims, backgrounds, strict=True)
        if own.articles
    }
    replies = dict(zip(prompts, _replies(list(prompts.values()), settings, runtime), strict=True))
    reasons = [reply.reason for reply in replies.values() if isinstance(reply, Failure)]
    limit_failures(reasons, len(replies), "summaries", settings.section, settings.max_failure_share)
    return [_summary(claim, replies.get(claim.id, Reply(text=""))) for claim in claims]


def _replies(
    prompts: list[str], settings: SummarySettings, runtime: Runtime
) -> list[Reply | Failure]:
    if not prompts:
        return []
    model, tokens = str(settings.model), settings.words * _TOKENS_PER_WORD
    if settings.method == "chat":
        return ChatClient(model, runtime.chat).ask(prompts, lambda r: r, reply_tokens=tokens)
    return LocalWriter(model, runtime).reply(prompts, tokens)


def _summary(claim: Claim, reply: Reply | Failure) -> Summary:
    if isinstance(reply, Failure):
        return Summary(claim_id=claim.id, text="", failure=reply.reason)
    return Summary(claim_id=claim.id, text=reply.text, is_cut_off=reply.is_cut_off)
