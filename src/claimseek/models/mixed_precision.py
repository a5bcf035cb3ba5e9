"""bf16 where the time goes, and fp32 where its rounding would change answers."""

from typing import Any

import torch


def keep_bf16_to_linear_layers(model: Any) -> None:
    """Move a bf16 model's embeddings, attention, norms, sums and head to fp32."""
    linear = {
        layer
        for name, layer in model.base_model.named_modules()
        # Mamba multiplies by this layer's weight without calling it.
        if isinstance(layer, torch.nn.Linear) and not name.endswith("dt_proj")
    }
    for layer in model.modules():
        if layer in linear:
            layer.register_forward_pre_hook(lambda _, inputs: inputs[0].bfloat16())
            layer.register_forward_hook(lambda _, inputs, output: output.float())
        else:
            for weight in layer.parameters(recurse=False):
                weight.data = weight.data.float()
