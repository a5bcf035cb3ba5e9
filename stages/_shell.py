"""What every stage does around its work: read its parameters, and run as a command."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any, TypeVar

import typer
from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError
from ruamel.yaml.reader import ReaderError

from claimseek.config.settings import Settings
from claimseek.console import run_app
from claimseek.errors import ClaimseekError
from stages._dvc import withdraw_stale_scores
from stages._fingerprints import add_late_models

S = TypeVar("S", bound=Settings)

PARAMS = Path("params.yaml")


def read_yaml(path: Path) -> dict[str, Any]:
    """A mapping, read as YAML 1.2 like DVC does: `3e-5` is a number, and `no` is Norwegian."""
    try:
        content = YAML(typ="safe", pure=True).load(path.read_bytes())
    except ReaderError:
        raise ClaimseekError(f"{path} is not plain text in UTF-8: save it as that") from None
    except (OSError, YAMLError) as error:
        raise ClaimseekError(f"{path} cannot be read: {' '.join(str(error).split())}") from None
    if not isinstance(content, dict):
        raise ClaimseekError(f"{path} should hold keys with values")
    return content


def params(kind: type[S]) -> S:
    """One checked section of `params.yaml`."""
    values = read_yaml(PARAMS).get(kind.section, {})
    settings = kind.parse(values)
    add_late_models(kind.section, values)
    return settings


def run(main: Callable[..., None]) -> None:
    """Run `main` as a Typer command."""

    @wraps(main)
    def command(**arguments: Any) -> None:
        main(**arguments)
        withdraw_stale_scores()

    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
    app.command()(command)
    run_app(app)
