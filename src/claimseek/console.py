"""How every command and stage behaves at the console."""

import logging
import re
import sys

import typer

from claimseek.errors import ClaimseekError
from claimseek.process import tune_process

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def harmless(text: str) -> str:
    """The text without the characters by which a page could command a terminal."""
    return _CONTROL.sub("\ufffd", text.replace("\r", ""))


def emit(text: str, *, newline: bool = True) -> None:
    """Print UTF-8: exactly to a file or a pipe, and harmlessly to a terminal."""
    typer.echo((harmless(text) if sys.stdout.isatty() else text).encode(), nl=newline)


class _HarmlessFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return harmless(super().format(record))


def run_app(app: typer.Typer) -> None:
    """Log to standard error, and end on bad input with one line and the status 2."""
    tune_process()
    log = logging.getLogger("claimseek")
    log.handlers = [logging.StreamHandler()]
    log.handlers[0].setFormatter(_HarmlessFormatter())
    log.setLevel(logging.INFO)
    log.propagate = False
    # Its warnings name no file, and what is damaged is listed among the problems.
    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    try:
        app()
    except (ClaimseekError, OSError) as error:
        typer.echo(harmless(f"error: {error}"), err=True)
        raise SystemExit(2) from None
