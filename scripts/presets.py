"""Presets: short files of overrides, which may list several values to make a grid."""

import json
import re
from copy import deepcopy
from itertools import chain, product
from pathlib import Path
from typing import Any, NamedTuple

from hydra.core.override_parser.types import Quote, QuotedString
from pydantic import ValidationError

from claimseek.config.settings import unknown_parameter
from claimseek.errors import ClaimseekError
from claimseek.evaluation.outcomes import short_hash
from claimseek.records import Record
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
        return " / ".join(name for axis, name in self.choices.items() if not _is_seed(axis))

    def params(self) -> dict[str, Any]:
        """`params.yaml` with the overrides, checked."""
        check(values := self.unchecked_params())
        return values

    def unchecked_params(self) -> dict[str, Any]:
        """`params.yaml` with the overrides, of which only the names are checked."""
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
        return values


class Preset(Record):
    """An axis of `grid` is a parameter with its values, or any name with named overrides."""

    extends: str | None = None
    """A preset whose targets, overrides and axes hold unless this one names them again."""
    targets: list[str]
    set: Overrides = {}
    grid: dict[str, list[Any] | dict[str, Overrides]] = {}
    paper: dict[str, dict[str, float | dict[str, float]]] = {}
    """The published F1, or figures by their names, by row and split."""

    def name_for(self, preset: str, extra: Overrides) -> str:
        """How its runs' names start. A part of the grid gives the preset's own runs."""
        changes = {key: value for key, value in extra.items() if key not in self.grid}
        return f"{preset}-{short_hash(repr(sorted(changes.items())))[:6]}" if changes else preset

    def axis_overrides(self, run: Run) -> Overrides:
        """What the grid sets for one of its runs."""
        keys = (
            [axis] if isinstance(values, list) else values[run.choices[axis]]
            for axis, values in self.grid.items()
        )
        return {key: run.overrides[key] for key in chain.from_iterable(keys)}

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
            # A seed ends the name, where `make compare SEEDS=…` looks for it.
            in_order = sorted(zip(self.grid, point, strict=True), key=lambda p: _is_seed(p[0]))
            choices = dict(in_order)
            runs.append(Run("-".join([name, *choices.values()]), choices, overrides | parameters))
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


def read_preset(name: str, extended_by: tuple[str, ...] = ()) -> Preset:
    """The preset `presets/<name>.yaml`."""
    if name in extended_by:
        raise ClaimseekError(f"the preset {name} extends itself")
    path = _FOLDER / f"{name}.yaml"
    if not path.is_file():
        known = ", ".join(sorted(path.stem for path in _FOLDER.glob("*.yaml")))
        raise ClaimseekError(f"there is no preset {name!r}; PRESET is one of {known}")
    own = read_yaml(path)
    base = read_preset(str(own["extends"]), (*extended_by, name)) if own.get("extends") else None
    try:
        preset = Preset.model_validate({"targets": base.targets} | own if base else own)
    except ValidationError as error:
        raise ClaimseekError(f"{path}: {first_fault(error)}") from None
    if base is None:
        return preset
    return preset.model_copy(update={"set": base.set | preset.set, "grid": base.grid | preset.grid})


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


def _is_seed(axis: str) -> bool:
    return axis.endswith("seed")


def _label(value: Any) -> str:
    """A value as part of an experiment's name."""
    return re.sub(r"[^\w.-]+", "_", str(value).rpartition("/")[2])
