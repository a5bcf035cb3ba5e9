"""Choosing the checkpoint from which transformers' trainer goes on."""

import json
import logging
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from safetensors import SafetensorError, safe_open

log = logging.getLogger(__name__)


def last_whole_checkpoint(folder: Path) -> str | None:
    """The trainer writes its state last, so a checkpoint that was cut short has none."""
    finished = (state.parent for state in folder.glob("checkpoint-*/trainer_state.json"))
    by_step = {int(each.name.removeprefix("checkpoint-")): each for each in finished}
    for step, checkpoint in sorted(by_step.items(), reverse=True):
        if all(map(_is_whole, checkpoint.iterdir())):
            log.info("Resuming after step %d.", step)
            return str(checkpoint)
        log.warning("%s is damaged, and its steps are repeated.", checkpoint)
    return None


def _is_whole(file: Path) -> bool:
    try:
        if file.suffix == ".json":
            json.loads(file.read_bytes())
        elif file.suffix == ".safetensors":
            safe_open(file, "pt")
        elif file.suffix in (".pt", ".pth"):
            with ZipFile(file) as archive:
                return archive.testzip() is None
    except (ValueError, SafetensorError, BadZipFile):
        return False
    return True
