"""Prompts are files that a user can replace."""

from collections.abc import Sequence
from pathlib import Path
from string import Template

from claimseek.errors import ClaimseekError


def read_prompt_file(path: Path, required: Sequence[str], optional: Sequence[str]) -> str:
    """The file's text, as a template that has the `required` fields and no unknown one."""
    try:
        prompt = path.read_text(encoding="utf-8-sig").strip()
    except (OSError, UnicodeError) as error:
        raise ClaimseekError(f"the prompt {path} cannot be read: {error}") from None
    template = Template(prompt)
    fields = set(template.get_identifiers())
    if not (template.is_valid() and set(required) <= fields <= {*required, *optional}):
        must, may = (", ".join(f"${name}" for name in names) for names in (required, optional))
        raise ClaimseekError(
            f"the prompt {path} must have {must}; it may have {may}, "
            "and spells any other dollar sign $$"
        )
    return prompt
