"""The tokens around one user message, which is all that every chat template accepts."""

from claimseek.models.tokenizer import Tokenizer

_PLACEHOLDER = "CLAIMSEEK-MESSAGE"
# Llama's template would put today's date into the prompt, and so into the results.
_FIXED_DATE = "26 Jul 2024"


def chat_frame(tokenizer: Tokenizer, cue: str) -> tuple[list[int], list[int]]:
    """The tokens before and after the message. A model without a template gets the `cue`."""
    backend = tokenizer.backend
    if not backend.chat_template:
        start = [] if backend.bos_token_id is None else [backend.bos_token_id]
        return start, tokenizer.ids(f"\n\n{cue}\n")
    chat = backend.apply_chat_template(
        [{"role": "user", "content": _PLACEHOLDER}],
        add_generation_prompt=True,
        tokenize=False,
        date_string=_FIXED_DATE,
        enable_thinking=False,
    )
    opening, closing = (
        backend(part, add_special_tokens=False, split_special_tokens=False)["input_ids"]
        for part in chat.split(_PLACEHOLDER)
    )
    return opening, closing
