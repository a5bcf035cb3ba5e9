"""Presets: short files of overrides, which may list several values to make a grid."""

import json
import re
from copy import deepcopy
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

from hydra.core.override_parser.types import Quote, QuotedString
from pydantic import ValidationError

from claimseek.errors import ClaimseekError
from claimseek.records import Record
from claimseek.settings import unknown_parameter
from claimseek.storage.jsonl import first_fault
from stages._shell import PARAMS, read_yaml
from stages.check_params import check

_FOLDER = Path("presets")

Overrides = dict[str, Any]


class Run(NamedTuple):
    """One experiment of a preset. `choices` has the name of its value on each axis of the grid."""

    name: str
    choices: dict[str, str]
    overrides: Overrides

    @property
    def row(self) -> str:
        """The setting, which the runs share that differ in their seed alone."""
        return " / ".join(name for axis, name in self.choices.items() if not axis.endswith("seed"))

    def params(self) -> dict[str, Any]:
        """`params.yaml` with the overrides, checked."""
        values = deepcopy(read_yaml(PARAMS))
        for name, value in self.overrides.items():
            *path, key = name.split(".")
            section: Any = values
            for part in path:
                section = section.get(part) if isinstance(section, dict) else None
            if not isinstance(section, dict) or key not in section:
                known = [f"{top}.{leaf}" for top in values for leaf in values[top] or ()]
                raise ClaimseekError(f"{self.name}: {unknown_parameter(name, known)}")
            section[key] = value
        check(values)
        return values


class Preset(Record):
    """An axis of `grid` is a parameter with its values, or any name with named overrides."""

    targets: list[str]
    set: Overrides = {}
    grid: dict[str, list[Any] | dict[str, Overrides]] = {}
    paper: dict[str, dict[str, float]] = {}
    """The published F1 by row and split."""

    def runs(self, name: str, extra: Overrides | None = None) -> list[Run]:
        """An experiment for each point of the grid."""
        extra = extra or {}
        axes = [self._choices(axis, extra) for axis in self.grid]
        parameters = {key: value for key, value in extra.items() if key not in self.grid}
        runs = []
        for point in product(*axes):
            overrides = dict(self.set)
            for axis, choice in zip(axes, point, strict=True):
                overrides |= axis[choice]
            choices = dict(zip(self.grid, point, strict=True))
            runs.append(Run("-".join([name, *point]), choices, overrides | parameters))
        return runs

    def _choices(self, axis: str, extra: Overrides) -> dict[str, Overrides]:
        """An axis's overrides by name. A run's name must stay true to what it runs."""
        values = self.grid[axis]
        if isinstance(values, list):
            return {_label(v): {axis: v} for v in ([extra[axis]] if axis in extra else values)}
        if axis in extra:
            if not isinstance(extra[axis], str) or extra[axis] not in values:
                raise ClaimseekError(f"{axis} = {extra[axis]!r}: choose from {', '.join(values)}")
            return {extra[axis]: values[extra[axis]]}
        if clash := set(extra).intersection(key for each in values.values() for key in each):
            raise ClaimseekError(f"{min(clash)} is set by the preset's axis `{axis}`: edit that")
        return values


def read_preset(name: str) -> Preset:
    """The preset `presets/<name>.yaml`."""
    path = _FOLDER / f"{name}.yaml"
    if not path.is_file():
        known = ", ".join(sorted(path.stem for path in _FOLDER.glob("*.yaml")))
        raise ClaimseekError(f"there is no preset {name!r}; PRESET is one of {known}")
    try:
        return Preset.model_validate(read_yaml(path))
    except ValidationError as error:
        raise ClaimseekError(f"{path}: {first_fault(error)}") from None


def override_argument(name: str, value: Any) -> str:
    """An argument for `dvc exp run -S`."""
    return f"{name}={_in_dvc_grammar(value)}"


def _in_dvc_grammar(value: Any) -> str:
    """Like JSON, but keys are bare, and a text has no escapes except before a quotation mark."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {_in_dvc_grammar(v)}" for key, v in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_in_dvc_grammar, value)) + "]"
    return (
        QuotedString(value, Quote.double).with_quotes()
        if isinstance(value, str)
        else json.dumps(value)
    )


def _label(value: Any) -> str:
    """A value as part of an experiment's name."""
    return re.sub(r"[^\w.-]+", "_", str(value).rpartition("/")[2])
