"""What a classifier's folder says about itself, so that it can be used without its parameters."""

from pathlib import Path

from claimseek.classifiers.settings import Kind, LoraSettings
from claimseek.errors import ClaimseekError
from claimseek.models.hub import Checkpoint, locate
from claimseek.records import LabelSet, Record
from claimseek.storage.jsonl import read_manifest, write_json

_FILE = "classifier.json"


class Card(Record):
    """All that inference needs besides the trained weights."""

    version: int = 1
    kind: Kind
    model: str
    revision: str | None = None
    """The base model's revision, if weights were trained on it."""
    folder: str | None = None
    """Where a local base model was. If it has moved, `model` is tried as a path."""
    labels: LabelSet
    prompt: str
    max_tokens: int
    wording_share: float = 0
    quantize: bool = False
    reads_texts: bool = False
    """Whether it was trained with context or evidence."""
    threshold: float = 0.5
    """What a detector's probability must reach in `claimseek check`."""
    lora: LoraSettings = LoraSettings()

    @property
    def kinds(self) -> list[Kind]:
        """The classifiers that the folder holds, the main one first."""
        return [self.kind, "wording"] if self.wording_share else [self.kind]

    @classmethod
    def read(cls, folder: Path) -> "Card":
        """The card of a classifier's folder."""
        return read_manifest(folder / _FILE, cls)

    def write(self, folder: Path) -> None:
        """Write the card, which marks the folder as complete."""
        write_json(folder / _FILE, self)

    def pinned(self) -> "Card":
        """A copy that records the base model's revision, and its folder if it is local."""
        base = locate(self.model)
        if base.on_hub:
            place = {"model": f"{base.name}@{base.revision}"}
        else:
            place = {"folder": str(base.folder.resolve())}
        return self.model_copy(update=place | {"revision": base.revision})

    def base(self) -> Checkpoint:
        """The base model, which must be the very one that the weights were trained on."""
        names = [self.model]
        if self.folder:
            names = [name for name in (self.folder, self.model) if Path(name).expanduser().is_dir()]
        for checkpoint in map(locate, names):
            if self.revision in (None, checkpoint.revision):
                return checkpoint
        raise ClaimseekError(
            f"the classifier was trained on other files than {self.model} now holds: put them "
            f"back, give their place as `model` in {_FILE}, or train it again with "
            "`dvc repro --force` and its training stage"
        )
