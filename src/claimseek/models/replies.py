"""What a language model answers, be it local or behind an endpoint."""

import re
from typing import Annotated

from pydantic import AfterValidator

from claimseek.records import Record

_TAG = r"(?:\w+:)?(?:think(?:ing)?|thought|reasoning)"
_OPENS = rf"<{_TAG}>|\[THINK\]|◁think▷|<\|channel>thought|<\|channel\|>analysis"
# The last is what remains of gpt-oss's marks once special tokens are left out.
_CLOSES = rf"</{_TAG}>|\[/THINK\]|◁/think▷|<channel\|>|final<\|message\|>|assistantfinal"
# A chat template may have opened the reasoning, and the limit may have cut it off.
_REASONING = re.compile(
    rf"^ *(?:{_OPENS})(?:.*(?:{_CLOSES})|.*)|\A(?:(?!{_OPENS}).)*(?:{_CLOSES})",
    re.DOTALL | re.MULTILINE | re.IGNORECASE,
)
_BEFORE_LABEL = re.compile(r"^[\W_]*(?:(?:label|answer|verdict)[\W_]*:[\W_]*)?", re.IGNORECASE)


class Reply(Record):
    """A reply without its reasoning, so its text may be empty."""

    text: Annotated[str, AfterValidator(lambda text: _REASONING.sub("", text).strip())]
    is_cut_off: bool = False
    first_tokens: dict[str, float] = {}
    """How likely the alternatives to the first token of `from_label` were, if the server said."""

    @property
    def from_label(self) -> str:
        """The text without what models put before a label, such as `**` or `Label:`."""
        return _BEFORE_LABEL.sub("", self.text)
