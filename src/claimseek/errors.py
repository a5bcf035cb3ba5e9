"""The error that users are meant to read."""


class ClaimseekError(Exception):
    """Something the user can put right. The message is one line that names the cause."""
