"""How every command and stage behaves at the console."""

import logging

import typer

from claimseek.errors import ClaimseekError


def run_app(app: typer.Typer) -> None:
    """Log to standard error, and end on bad input with one line and the status 2."""
    log = logging.getLogger("claimseek")
    log.handlers = [logging.StreamHandler()]
    log.setLevel(logging.INFO)
    log.propagate = False
    try:
        app()
    except ClaimseekError as error:
        typer.echo(f"error: {error}", err=True)
        raise SystemExit(2) from None
