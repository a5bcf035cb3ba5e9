"""LoRA adapters, through peft."""

import json
from importlib import import_module
from pathlib import Path
from typing import Any

from claimseek.classifiers.card import Card
from claimseek.errors import ClaimseekError, needing_extra
from claimseek.models.quantization import import_bitsandbytes
from claimseek.storage.jsonl import write_json


def add_adapter(model: Any, card: Card, dropout: float | None, **options: Any) -> Any:
    """The model with an adapter to train or, if `dropout` is None, to take trained weights.

    `options` go to peft's `LoraConfig`.
    """
    peft = _import_peft()
    config = peft.LoraConfig(
        r=card.lora.rank,
        lora_alpha=card.lora.alpha,
        lora_dropout=dropout or 0,
        target_modules=card.lora.modules or "all-linear",
        **options,
    )
    with card.base().loading("a base for this adapter"):
        adapted = peft.get_peft_model(model, config)
    # peft is content if any one name is found.
    layers = [f".{layer}" for layer in adapted.base_model.targeted_module_names]
    for name in card.lora.modules or ():
        if dropout is not None and not any(layer.endswith(f".{name}") for layer in layers):
            raise ClaimseekError(f"lora.modules: {card.model} has no layer {name} to adapt")
    # peft saves this set in an order that differs from run to run, which DVC takes for a change.
    adapted.active_peft_config.target_modules = sorted(adapted.active_peft_config.target_modules)
    train_in_fp32(adapted)
    return adapted


def train_in_fp32(model: Any) -> None:
    """Cast the weights that are trained, whose small updates would be rounded away in bf16."""
    for weight in model.parameters():
        if weight.requires_grad:
            weight.data = weight.data.float()


def save_adapter(model: Any, card: Card, folder: Path) -> None:
    """Store it as peft does, with its base model's name in place of this machine's path to it."""
    model.save_pretrained(folder)
    (folder / "README.md").unlink()  # A model card with nothing filled in.
    name, _, revision = (card.folder, "", "") if card.folder else card.model.partition("@")
    place = {"base_model_name_or_path": name, "revision": revision or None}
    config = folder / "adapter_config.json"
    write_json(config, json.loads(config.read_bytes()) | place)


def load_adapter(model: Any, folder: Path) -> Any:
    """The model with an adapter that peft saved."""
    if not (folder / "adapter_model.safetensors").is_file():
        raise ClaimseekError(f"{folder} has no adapter_model.safetensors, and no pickle is loaded")
    return _import_peft().PeftModel.from_pretrained(model, folder).eval()


def _import_peft() -> Any:
    with needing_extra("pipeline"):
        import_bitsandbytes()  # peft would import it with less care.
        return import_module("peft")
