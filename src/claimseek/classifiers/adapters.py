"""LoRA adapters, through peft."""

import logging
import sys
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from claimseek.classifiers.card import Card


def add_adapter(model: Any, card: Card, dropout: float, **options: Any) -> Any:
    """The model with a new adapter. `options` go to peft's `LoraConfig`."""
    peft = _import_peft()
    config = peft.LoraConfig(
        r=card.lora.rank,
        lora_alpha=card.lora.alpha,
        lora_dropout=dropout,
        target_modules=card.lora.modules or "all-linear",
        **options,
    )
    with card.base().loading("a base for this adapter"):
        adapted = peft.get_peft_model(model, config)
    for weight in adapted.parameters():
        if weight.requires_grad:
            weight.data = weight.data.float()  # Small updates would be rounded away in bf16.
    return adapted


def load_adapter(model: Any, folder: Path) -> Any:
    """The model with an adapter that peft saved."""
    return _import_peft().PeftModel.from_pretrained(model, folder).eval()


def _import_peft() -> Any:
    """Import peft, which imports bitsandbytes.

    On some processors that import asks the Hub for compiled code through the package `kernels`,
    so the package is hidden from it.
    """
    if "bitsandbytes" not in sys.modules and find_spec("bitsandbytes"):
        modules: dict[str, Any] = sys.modules
        kernels, modules["kernels"] = modules.get("kernels"), None
        logging.getLogger("bitsandbytes.backends.cpu.ops").setLevel(logging.ERROR)
        try:
            import_module("bitsandbytes")
        finally:
            del modules["kernels"]
            if kernels:
                modules["kernels"] = kernels
    return import_module("peft")
