"""Parameters given on the command line, as `seek.percentile=90`."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from claimseek.config.settings import Settings
from claimseek.errors import ClaimseekError

S = TypeVar("S", bound=Settings)


def parse_overrides(assignments: Iterable[str]) -> dict[str, Any]:
    """Values by parameter name, each read as YAML."""
    overrides = {}
    for assignment in assignments:
        name, equals, value = assignment.partition("=")
        try:
            overrides[name] = YAML(typ="safe", pure=True).load(value)
        except YAMLError:
            equals = ""
        if not equals:
            raise ClaimseekError(f"{assignment!r} should be name=value, as in seek.percentile=90")
    return overrides


class Overrides:
    """The settings of some sections: their defaults, but for the parameters given."""

    def __init__(self, values: Mapping[str, Any], sections: Iterable[type[Settings]]) -> None:
        kinds = {kind.section: kind for kind in sections}
        given: dict[str, dict[str, Any]] = {section: {} for section in kinds}
        for name, value in values.items():
            section, _, key = name.partition(".")
            if section not in kinds or not key:
                known = ", ".join(f"{each}.*" for each in kinds)
                raise ClaimseekError(f"{name} is no parameter of this command, which has {known}")
            given[section][key] = value
        self._settings = {kind: kind.parse(given[section]) for section, kind in kinds.items()}

    def get(self, kind: type[S]) -> S | None:
        """A section, if it is among these."""
        return self[kind] if kind in self._settings else None

    def __getitem__(self, kind: type[S]) -> S:
        settings = self._settings[kind]
        assert isinstance(settings, kind)
        return settings
