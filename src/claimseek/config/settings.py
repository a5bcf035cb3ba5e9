"""The base of every part's settings: typed, frozen, and strict about unknown keys."""

from collections.abc import Iterable, Mapping
from datetime import date
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, ClassVar, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from claimseek.errors import ClaimseekError

WEIGHTS = Path(__file__).parents[1] / "weights"
"""The folder of the weights that `shipped/` builds."""

Share = Annotated[float, Field(ge=0, le=1)]
Location = Annotated[Path, Field(strict=False)]
ModelName = Annotated[str, Field(min_length=1)]
Seed = Annotated[int, Field(ge=0, lt=2**32)]
# YAML reads `2` as a number and `2026-03-01` as a date, and both are fair names.
Snapshot = Annotated[
    str, BeforeValidator(lambda name: str(name) if isinstance(name, int | float | date) else name)
]


class Settings(BaseModel):
    """One section of `params.yaml`."""

    model_config = ConfigDict(frozen=True, extra="forbid", strict=True, allow_inf_nan=False)

    section: ClassVar[str]

    @classmethod
    def parse(cls, values: object) -> Self:
        """Check a section's values, naming each bad one as `params.yaml` does."""
        try:
            return cls.model_validate(values)
        except ValidationError as error:
            raise ClaimseekError("; ".join(map(cls._explain, error.errors()))) from None

    @classmethod
    def _explain(cls, fault: Mapping[str, Any]) -> str:
        name = ".".join([cls.section, *map(str, fault["loc"])])
        reason = fault["msg"].removeprefix("Value error, ").removeprefix("Input ")
        if fault["type"] == "extra_forbidden":
            return unknown_parameter(name, cls._names(cls.section))
        if fault["type"] == "missing":
            return f"{name} is missing"
        if fault["type"] == "model_type":
            return f"{name} should be a section of keys and values"
        if not fault["loc"]:
            return f"{name}: {reason}"
        return f"{name} = {fault['input']!r}: {reason}"

    @classmethod
    def _names(cls, prefix: str) -> Iterable[str]:
        for key, field in cls.model_fields.items():
            yield f"{prefix}.{key}"
            if isinstance(field.default, Settings):
                yield from field.default._names(f"{prefix}.{key}")


def unknown_parameter(name: str, known: Iterable[str]) -> str:
    """Say that there is no such parameter, and which one may have been meant."""
    close = get_close_matches(name, list(known), n=1, cutoff=0.8)
    return f"{name} is not a parameter" + (f" (did you mean {close[0]}?)" if close else "")
