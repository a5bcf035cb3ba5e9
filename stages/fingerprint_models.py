"""The stage `fingerprint_models`."""

from pathlib import Path

from claimseek.storage.jsonl import write_json
from stages._fingerprints import MODELS, file_hashes, model_slots, set_trigger
from stages._shell import PARAMS, read_yaml, run


def main(fingerprints: Path = MODELS, trigger: Path = Path("stages/triggers/models.yaml")) -> None:
    """Write a file for each model slot, with the hashes of its model if that is a local folder."""
    slots = dict(slot for section in read_yaml(PARAMS).items() for slot in model_slots(*section))
    for slot, folder in slots.items():
        write_json(fingerprints / slot, file_hashes(folder) if folder else {})
    set_trigger(trigger, has_local_inputs=any(slots.values()))


if __name__ == "__main__":
    run(main)
