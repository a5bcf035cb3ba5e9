"""4-bit weights, through bitsandbytes."""

import logging
import sys
from importlib import import_module
from typing import Any

from transformers import BitsAndBytesConfig

from claimseek.models.hub import Checkpoint
from claimseek.models.runtime import Runtime


def load_in_4_bits(auto_class: Any, checkpoint: Checkpoint, runtime: Runtime) -> Any:
    """A model with NF4 weights, as in QLoRA."""
    layer_class = import_bitsandbytes().nn.Linear4bit
    config = BitsAndBytesConfig(  # type: ignore[no-untyped-call]
        load_in_4bit=True, bnb_4bit_quant_type="nf4", bnb_4bit_compute_dtype=runtime.dtype
    )
    model = runtime.load(auto_class, checkpoint, quantization_config=config)
    for layer in model.modules():
        if isinstance(layer, layer_class):
            # Otherwise a first pass repacks the weights, and later gradients are silently wrong.
            layer.support_avx512bf16_for_cpu = False
    return model


def import_bitsandbytes() -> Any:
    """Import it without the package `kernels`, through which it would ask the Hub for code."""
    modules: dict[str, Any] = sys.modules
    kernels, modules["kernels"] = modules.get("kernels"), None
    their_log = logging.getLogger("bitsandbytes.backends.cpu.ops")
    level = their_log.level
    their_log.setLevel(logging.ERROR)
    try:
        return import_module("bitsandbytes")
    finally:
        their_log.setLevel(level)
        del modules["kernels"]
        if kernels:
            modules["kernels"] = kernels
