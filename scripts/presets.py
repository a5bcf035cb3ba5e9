"""Presets: short files of overrides, which may list several values to make a grid."""

import json
import re
from copy import deepcopy
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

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
        axes = [
            values if isinstance(values, dict) else {_label(v): {axis: v} for v in values}
            for axis, values in self.grid.items()
        ]
        runs = []
        for point in product(*axes):
            overrides = dict(self.set)
            for axis, choice in zip(axes, point, strict=True):
                overrides |= axis[choice]
            choices = dict(zip(self.grid, point, strict=True))
            runs.append(Run("-".join([name, *point]), choices, overrides | (extra or {})))
        return runs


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
    """An argument for `dvc exp run -S`, whose grammar is JSON's but for the keys of mappings."""
    if isinstance(value, dict):
        entries = (f"{key}: {json.dumps(each, ensure_ascii=False)}" for key, each in value.items())
        return f"{name}={{{', '.join(entries)}}}"
    return f"{name}={json.dumps(value, ensure_ascii=False)}"


def _label(value: Any) -> str:
    """A value as part of an experiment's name."""
    return re.sub(r"[^\w.-]+", "_", str(value).rpartition("/")[2])
