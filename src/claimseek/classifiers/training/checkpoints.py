"""Choosing the checkpoint from which transformers' Trainer resumes."""

import json
import logging
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from safetensors import SafetensorError, safe_open

log = logging.getLogger(__name__)


def last_whole_checkpoint(folder: Path) -> str | None:
    """The latest undamaged checkpoint. One that was cut short lacks its state, which comes last."""
    finished = (state.parent for state in folder.glob("checkpoint-*/trainer_state.json"))
    by_step = {int(each.name.removeprefix("checkpoint-")): each for each in finished}
    for step, checkpoint in sorted(by_step.items(), reverse=True):
        if _is_usable(checkpoint):
            log.info("Resuming after step %d.", step)
            return str(checkpoint)
        log.warning("%s is damaged, and its steps are repeated.", checkpoint)
    return None


def _is_usable(checkpoint: Path) -> bool:
    """The weights of the best step so far are needed too, as they may be the ones to keep."""
    if not all(map(_is_whole, checkpoint.iterdir())):
        return False
    best = json.loads((checkpoint / "trainer_state.json").read_bytes()).get("best_global_step")
    return not best or _is_whole(checkpoint.with_name(f"checkpoint-{best}") / "model.safetensors")


def _is_whole(file: Path) -> bool:
    try:
        if file.suffix == ".json":
            json.loads(file.read_bytes())
        elif file.suffix == ".safetensors":
            safe_open(file, "pt")
        elif file.suffix in (".pt", ".pth"):
            with ZipFile(file) as archive:
                return archive.testzip() is None
    except (FileNotFoundError, ValueError, SafetensorError, BadZipFile):
        return False
    return True
