"""How much evidence a verifier can read, which is known before it is trained."""

from collections.abc import Callable, Sequence

from claimseek.classifiers.card import Card
from claimseek.classifiers.causal_prompts import CausalPrompts
from claimseek.classifiers.examples import Example
from claimseek.classifiers.prompt import task_prompt
from claimseek.classifiers.settings import VerifierSettings
from claimseek.models.fast_tokenizer import FastTokenizer
from claimseek.models.hub import locate
from claimseek.models.tokenizer import Tokenizer
from claimseek.records import Claim, Failure, LabelSet


def verifiers_window(
    settings: VerifierSettings, labels: LabelSet
) -> Callable[[Claim, Sequence[str]], bool] | None:
    """A test of whether a claim and its texts go untrimmed, if the evidence is to fit."""
    if not settings.fit_evidence or not settings.kind.endswith("_lora"):
        return None
    base = locate(settings.model, weights=False)
    fast = FastTokenizer(base)

    def fits_as_pair(claim: Claim, texts: Sequence[str]) -> bool:
        tokens = len(fast.ids(claim.text)) + len(fast.ids(Example(claim, tuple(texts)).text))
        return tokens + fast.special_tokens(pair=True) <= min(settings.max_tokens, fast.window)

    if settings.kind != "causal_lora":
        return fits_as_pair
    card = Card(
        kind=settings.kind,
        model=settings.model,
        labels=labels,
        prompt=task_prompt(settings, [], labels),
        max_tokens=settings.max_tokens,
    )
    prompts = CausalPrompts(card, Tokenizer(base), fast.window)

    def fits_into_prompt(claim: Claim, texts: Sequence[str]) -> bool:
        prompt = prompts.build(Example(claim, tuple(texts)))
        return not isinstance(prompt, Failure) and not prompt.trimmed_tokens

    return fits_into_prompt
