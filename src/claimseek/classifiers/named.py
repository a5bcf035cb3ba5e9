"""The classifier that a user names: a folder that the pipeline trained, or `chat:MODEL`."""

from pathlib import Path

from claimseek.classifiers.card import Card
from claimseek.classifiers.prompt import read_prompt
from claimseek.classifiers.settings import PROMPTS
from claimseek.errors import ClaimseekError
from claimseek.records import LabelSet

_CHAT = "chat:"
_CHAT_TOKENS = 3500


def named_card(name: str, labels: LabelSet, prompt: str) -> Card:
    """A chat model is asked for one of `labels`, with the prompt file of that name."""
    if not name.startswith(_CHAT):
        if not Path(name).is_dir():
            raise ClaimseekError(f"{name} is neither a trained classifier's folder nor chat:MODEL")
        return Card.read(Path(name))
    if not (model := name.removeprefix(_CHAT)):
        raise ClaimseekError("chat: needs a model's name, as in chat:gpt-4o")
    text = read_prompt(PROMPTS / prompt)
    return Card(kind="chat", model=model, labels=labels, prompt=text, max_tokens=_CHAT_TOKENS)
