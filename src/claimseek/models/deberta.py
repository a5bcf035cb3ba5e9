"""DeBERTa without the work that it spends on distances which a short input does not have."""

from copy import copy
from functools import partial
from typing import Any

import torch


def skip_unused_distances(model: Any) -> None:
    """Each layer would project and score all 512 relative positions, and then pick a few."""
    for layer in model.modules():
        if hasattr(layer, "disentangled_attention_bias") and hasattr(layer, "pos_ebd_size"):
            layer.disentangled_attention_bias = partial(_position_scores, layer)


def _position_scores(
    layer: Any, queries: Any, keys: Any, distances: Any, embeddings: Any, scale: int
) -> torch.Tensor:
    narrowed = copy(layer)  # Other threads may be using the layer.
    narrowed.pos_ebd_size = min(layer.pos_ebd_size, int(distances.max()) + 1)
    used = embeddings[layer.pos_ebd_size - narrowed.pos_ebd_size :]
    scores: torch.Tensor = type(layer).disentangled_attention_bias(
        narrowed, queries, keys, distances, used, scale
    )
    return scores
