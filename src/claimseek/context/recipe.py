"""How a detector's context was made in training. It is kept in the detector's folder."""

import shutil
from pathlib import Path
from typing import Any, NamedTuple, Self

from claimseek.config.overrides import Overrides
from claimseek.context.settings import EntitySettings, LookupSettings, SummarySettings
from claimseek.errors import ClaimseekError
from claimseek.records import Record
from claimseek.storage.jsonl import read_manifest, write_json
from claimseek.web.settings import WikipediaSettings

STEPS = (EntitySettings, LookupSettings, SummarySettings)

_FILE, _PROMPT = "context.json", "summary.txt"
_MAY_BE_PATHS = ("entities.model", "lookup.leads", "lookup.embedder", "summary.model")


class _Stored(Record):
    version: int = 1
    entities: dict[str, Any]
    lookup: dict[str, Any]
    summary: dict[str, Any]
    edition: str | None


class Recipe(NamedTuple):
    """The settings of each step."""

    entities: EntitySettings
    lookup: LookupSettings
    summary: SummarySettings
    wikipedia: WikipediaSettings

    def write(self, folder: Path) -> None:
        """It names no server and no contact, as a folder may be handed on."""
        steps = {
            step.section: step.model_dump(mode="json", exclude={"prompt"})
            for step in (self.entities, self.lookup, self.summary)
        }
        write_json(
            folder / _FILE, _Stored.model_validate(steps | {"edition": self.wikipedia.language})
        )
        if self.summary.is_generated:
            shutil.copyfile(self.summary.prompt, folder / _PROMPT)

    @classmethod
    def read(cls, folder: Path, changes: dict[str, Any]) -> Self | None:
        """The folder's, with the user's changes. An older folder has only the changes, if any."""
        is_stored = (folder / _FILE).exists()
        if not (is_stored or changes_a_step(changes)):
            return None
        trained = _trained(folder) if is_stored else {}
        if "lookup.leads" in changes:
            trained["lookup.source"] = "leads"
        settings = Overrides(trained | changes, (*STEPS, WikipediaSettings))
        recipe = cls(
            settings[EntitySettings],
            settings[LookupSettings],
            settings[SummarySettings],
            settings[WikipediaSettings],
        )
        recipe._require_consent(folder, changes)
        recipe._require_leads(folder)
        return recipe

    @property
    def needs_articles(self) -> bool:
        """Whether entities are found and looked up."""
        return self.summary.method not in ("none", "neighbours")

    def _require_consent(self, folder: Path, changes: dict[str, Any]) -> None:
        """A folder alone sends nothing anywhere."""
        is_live = self.needs_articles and self.lookup.source == "wikipedia"
        if is_live and "lookup.source" not in changes:
            raise ClaimseekError(
                f"{folder} was trained with context from Wikipedia: set lookup.source=wikipedia to "
                "send it the names in your text, or lookup.leads=FILE to stay on this machine"
            )
        if self.summary.method == "chat" and "summary.method" not in changes:
            raise ClaimseekError(
                f"{folder} was trained with summaries by {self.summary.model}: set "
                "summary.method=chat and summary.model to send your sentences to a chat endpoint, "
                "or summary.method=extractive to stay on this machine"
            )

    def _require_leads(self, folder: Path) -> None:
        is_read = self.needs_articles and self.lookup.source == "leads"
        if is_read and not self.lookup.leads.is_file():
            raise ClaimseekError(
                f"{folder} takes its context from {self.lookup.leads}, which is not there: "
                "set lookup.leads=FILE"
            )


def changes_in(parameters: Overrides) -> dict[str, Any]:
    """Those of a command's parameters that the user set, and that bear on context."""
    return {
        f"{kind.section}.{key}": value
        for kind in (*STEPS, WikipediaSettings)
        for key, value in parameters[kind].model_dump(exclude_unset=True).items()
    }


def changes_a_step(changes: dict[str, Any]) -> bool:
    """Whether any of the parameters is one of these steps' alone."""
    return any(name.startswith(f"{step.section}.") for name in changes for step in STEPS)


def _trained(folder: Path) -> dict[str, Any]:
    """Its paths are relative to the project, which is looked for above the folder."""
    stored = read_manifest(folder / _FILE, _Stored)
    parameters = {"wikipedia.language": stored.edition} | {
        f"{step.section}.{key}": value
        for step in STEPS
        for key, value in getattr(stored, step.section).items()
    }
    for name in filter(parameters.get, _MAY_BE_PATHS):
        places = (above / str(parameters[name]) for above in folder.resolve().parents)
        parameters[name] = str(next(filter(Path.exists, places), parameters[name]))
    return parameters | (
        {"summary.prompt": folder / _PROMPT} if (folder / _PROMPT).exists() else {}
    )
