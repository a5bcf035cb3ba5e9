"""What a run was made from, as its `dvc.lock` records it."""

from collections.abc import Collection
from typing import Any, NamedTuple

from dvc.utils.flatten import flatten
from dvc.utils.serialize import parse_yaml

from scripts.results import read_file

_MODELS = "artifacts/fingerprints/models/"
_PAGES = ("artifacts/verification/pages.jsonl", "artifacts/fingerprints/pages")
_CHOOSE_PAGES = ("verification.", "crawl.", "extract.")
_MOST_NAMED = 4


class Provenance(NamedTuple):
    """A run's parameters, and the hashes of its code, data, local models and crawled pages."""

    params: dict[str, Any]
    files: dict[str, str]

    @classmethod
    def read(cls, revision: str, targets: Collection[str]) -> "Provenance":
        """Read the provenance of the `targets`, and of the stages that lead to them."""
        stages = parse_yaml(read_file("dvc.lock", revision), "dvc.lock")["stages"]
        maker_of = {out["path"]: name for name in stages for out in stages[name].get("outs", ())}
        params: dict[str, Any] = {}
        files, reached = {}, list(stages.keys() & targets)
        for name in reached:
            params |= flatten(stages[name].get("params", {}).get("params.yaml", {}))
            for dep in stages[name]["deps"]:
                path, maker = dep["path"], maker_of.get(dep["path"])
                if maker is None or path in _PAGES:
                    files[path] = dep["md5"]
                # These two stages read parameters that decide nothing.
                if maker not in (None, "check_params", "fingerprint_pages", *reached):
                    reached.append(maker)
        return cls(params, files)

    def differences(self, other: "Provenance", but_for: Collection[str] = ()) -> str:
        """List what differs, apart from the parameters `but_for` and the files they choose."""
        chosen = {_MODELS + name for name in but_for}
        chosen.update(*(_PAGES for name in but_for if name.startswith(_CHOOSE_PAGES)))
        found = [
            f"{name} ({self.params.get(name)!r} and {other.params.get(name)!r})"
            for name in sorted(self.params | other.params)
            if self.params.get(name) != other.params.get(name)
            and not any(f"{name}.".startswith(f"{free}.") for free in but_for)
        ] + [
            path
            for path in sorted(self.files.keys() & other.files)
            if self.files[path] != other.files[path] and path not in chosen
        ]
        rest = len(found[_MOST_NAMED:])
        return ", ".join(found[:_MOST_NAMED]) + (f" and {rest} more" if rest else "")
