"""Prompt files: text with the fields `$claim`, `$text`, `$labels` and `$language`."""

from pathlib import Path
from string import Template

from claimseek.errors import ClaimseekError
from claimseek.records import Claim, LabelSet
from claimseek.text.language import language_name

_FIELDS = {"claim", "text", "labels", "language"}


def read_prompt(path: Path) -> str:
    """A prompt file's checked text."""
    try:
        prompt = path.read_text(encoding="utf-8-sig").strip()
    except (OSError, UnicodeError) as error:
        raise ClaimseekError(f"the prompt {path} cannot be read: {error}") from None
    template = Template(prompt)
    fields = set(template.get_identifiers())
    if not (template.is_valid() and "claim" in fields <= _FIELDS and len(_halves(prompt)) == 2):
        raise ClaimseekError(
            f"the prompt {path} must have $claim, and $text once; it may have $labels and "
            "$language, and spells any other dollar sign $$"
        )
    return prompt


def around_text(prompt: str, claim: Claim, labels: LabelSet) -> tuple[str, str]:
    """What stands before and after `$text`. The values are never read as a template."""
    values = {
        "claim": claim.text,
        "labels": "\n".join(f"{name}: {meaning}" for name, meaning in labels.definitions.items()),
        "language": language_name(claim.language or "und"),
    }
    before, after = (Template(half).substitute(values) for half in _halves(prompt))
    return before, after


def _halves(prompt: str) -> list[str]:
    halves, start = [], 0
    for field in Template.pattern.finditer(prompt):
        if "text" in (field["named"], field["braced"]):
            halves.append(prompt[start : field.start()])
            start = field.end()
    return [*halves, prompt[start:]]
