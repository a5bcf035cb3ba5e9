"""The commands, joined."""

import typer

from claimseek.cli.answers import answers
from claimseek.cli.cache import cache
from claimseek.cli.checking import check, detect, evidence
from claimseek.cli.documents import chunk, read
from claimseek.cli.index import index
from claimseek.cli.labels import score, tune
from claimseek.cli.serve import serve
from claimseek.console import run_app

app = typer.Typer(
    help="Check a text's claims against whole pages in any language, with quotes.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
)
for command in (check, answers, detect, evidence, chunk, read, index, score, tune, serve, cache):
    app.command()(command)


def main() -> None:
    """Run the command."""
    run_app(app)
