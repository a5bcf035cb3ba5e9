"""What the commands have in common."""

from pathlib import Path
from typing import Annotated, Any

import typer

from claimseek.config.overrides import parse_overrides
from claimseek.errors import ClaimseekError
from claimseek.storage.cache import using_cache

_FORMATS = "A document (text, HTML, PDF, docx and others), a URL, or - for stdin"

Document = Annotated[str, typer.Argument(metavar="INPUT", help=f"{_FORMATS}.")]
DocumentOrTable = Annotated[
    str, typer.Argument(metavar="INPUT", help=f"{_FORMATS}; or a claims file.")
]
NoCache = Annotated[
    bool, typer.Option("--no-cache", help="Read nothing from the cache, and leave nothing there.")
]
Refresh = Annotated[bool, typer.Option("--refresh", help="Fetch pages and searches anew.")]
Ocr = Annotated[bool, typer.Option("--ocr", help="Read scanned pages, with Tesseract.")]
Exclude = Annotated[
    list[str] | None,
    typer.Option(metavar="PATTERN", help="Leave files of a folder out, as .gitignore would."),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON Lines.")]
Assignments = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="NAME=VALUE", help="Set a parameter: seek.percentile=90."),
]


def changed_parameters(
    context: typer.Context, assignments: list[str] | None, refresh: bool, no_cache: bool, ocr: bool
) -> dict[str, Any]:
    """The parameters that the options set. The cache stays off until the command ends."""
    context.with_resource(using_cache(not no_cache))
    changes = parse_overrides(assignments or []) | ({"extract.ocr": True} if ocr else {})
    return changes | ({"crawl.max_age_hours": 0} if refresh else {})


def require_output(option: str, output: Path | None, source: str) -> None:
    """Refuse a file that an option names, if writing it would fail or destroy something."""
    if output:
        from claimseek.report.own_outputs import require_writable

        if output.resolve() == Path(source).resolve():
            raise ClaimseekError(f"{option} {output} would overwrite the input")
        require_writable(option, output)
