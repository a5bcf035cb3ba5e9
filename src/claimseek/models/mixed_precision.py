"""bf16 where the time goes, and fp32 where its rounding would change answers."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from typing import Any

import torch

_PRODUCTS = ContextVar("products", default=torch.bfloat16)


def keep_bf16_to_linear_layers(model: Any) -> None:
    """Make a bf16 model compute its embeddings, attention, norms, sums and head in fp32."""
    linear = {
        layer
        for name, layer in model.base_model.named_modules()
        # Mamba multiplies by this layer's weight without calling it.
        if type(layer).forward is torch.nn.Linear.forward and not name.endswith("dt_proj")
    }
    vocabulary = model.get_input_embeddings()
    is_only_looked_up = type(vocabulary) is torch.nn.Embedding and not model.get_output_embeddings()
    for layer in model.modules():
        if layer in linear:
            layer.forward = partial(_multiply, layer.weight, layer.bias)
        elif layer is vocabulary and is_only_looked_up:
            # It is most of a multilingual encoder, and a text needs few of its rows.
            layer.register_forward_hook(lambda _, ids, rows: rows.float())
        else:
            for weight in layer.parameters(recurse=False):
                weight.data = weight.data.float()


@contextmanager
def all_in_fp32() -> Iterator[None]:
    """Within the block, the bf16 linear layers compute in fp32. Their weights stay in bf16."""
    before = _PRODUCTS.set(torch.float32)
    try:
        yield
    finally:
        _PRODUCTS.reset(before)


def _multiply(
    weight: torch.Tensor, bias: torch.Tensor | None, inputs: torch.Tensor
) -> torch.Tensor:
    dtype = _PRODUCTS.get()
    bias = None if bias is None else bias.to(dtype)
    return torch.nn.functional.linear(inputs.to(dtype), weight.to(dtype), bias).float()
