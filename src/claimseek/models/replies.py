"""What a language model answers, be it local or behind an endpoint."""

from claimseek.records import Record


class Reply(Record):
    """A reply, and how likely its first token's alternatives were, if the server said."""

    text: str
    is_cut_off: bool = False
    first_tokens: dict[str, float] = {}
