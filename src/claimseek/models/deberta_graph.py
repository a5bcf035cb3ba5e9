"""A DeBERTa-v3 classifier as an ONNX graph in int8, for one input at a time.

Plain int8 ruins this model, because a few channels of its states dwarf the rest. So each channel
is centred and partly evened out against the weights, as in "SmoothQuant", and each token is then
rounded on a scale of its own.
"""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper

_SHARE_MOVED_TO_WEIGHTS = 0.6
_LEAST_SPREAD = 1e-3
_LARGEST_INT8 = 127
_RUNTIME_OPS = "com.microsoft"
_INPUTS = {
    "words": TensorProto.FLOAT,
    "nearest": TensorProto.INT64,
    "farthest": TensorProto.INT64,
    "distances": TensorProto.INT64,
}

Samples = Mapping[torch.nn.Module, torch.Tensor]
"""What each linear layer was given on some inputs, a row a token."""


def write_graph(model: Any, inputs: Sequence[Sequence[int]], path: Path) -> None:
    """The graph gives `logits`, and `states.N` after N layers. `inputs` are typical ones."""
    with torch.inference_mode():
        graph = _Graph(model, _samples(model, inputs))
    given = [helper.make_tensor_value_info(name, kind, None) for name, kind in _INPUTS.items()]
    made = [helper.make_tensor_value_info(n, TensorProto.FLOAT, None) for n in graph.outputs]
    whole = _model(helper.make_graph(graph.nodes, "deberta", given, made, graph.constants))
    onnx.save(whole, path, save_as_external_data=True, location=f"{path.stem}.weights")


def write_overflow_probe(width: int, path: Path) -> None:
    """A graph that gives each row's mean, as an int8 product with the largest weights."""
    constants = [
        numpy_helper.from_array(np.full((width, width), _LARGEST_INT8, np.int8), "weights"),
        numpy_helper.from_array(np.array(1 / width / _LARGEST_INT8, np.float32), "step"),
    ]
    product = helper.make_node(
        "DynamicQuantizeMatMul", ["rows", "weights", "step"], ["means"], domain=_RUNTIME_OPS
    )
    rows, means = (
        helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in ("rows", "means")
    )
    onnx.save(_model(helper.make_graph([product], "probe", [rows], [means], constants)), path)


def _model(graph: onnx.GraphProto) -> onnx.ModelProto:
    operators = [helper.make_opsetid("", 17), helper.make_opsetid(_RUNTIME_OPS, 1)]
    return helper.make_model(graph, opset_imports=operators, ir_version=8)


def _samples(model: Any, inputs: Sequence[Sequence[int]]) -> Samples:
    seen: dict[torch.nn.Module, list[torch.Tensor]] = {}

    def note(layer: torch.nn.Module, given: tuple[torch.Tensor, ...]) -> None:
        seen.setdefault(layer, []).append(given[0][0])

    # The queries' and keys' layers are given positions too, and otherwise what the values' are.
    hooks = [
        linear.register_forward_pre_hook(note)
        for layer in model.deberta.encoder.layer
        for linear in (
            layer.attention.self.value_proj,
            layer.attention.output.dense,
            layer.intermediate.dense,
            layer.output.dense,
        )
    ]
    for ids in inputs:
        model(torch.tensor([ids]))
    for hook in hooks:
        hook.remove()
    return {layer: torch.cat(rows) for layer, rows in seen.items()}


class _Graph:
    """Each method adds nodes, and returns the name of their result."""

    def __init__(self, model: Any, samples: Samples) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []
        self.outputs: list[str] = []
        self._samples, self._heads = samples, model.config.num_attention_heads
        self._positions = model.deberta.encoder.get_rel_embedding()
        self._distances_back = self._op("Transpose", "distances", perm=[0, 2, 1])
        states = self._normalised("words", model.deberta.embeddings.LayerNorm)
        for number, layer in enumerate(model.deberta.encoder.layer, 1):
            states = self._output(f"states.{number}", self._layer(states, layer))
        first = self._op("Gather", states, [0])
        pooled = self._op("Gelu", self._exact(first, model.pooler.dense), domain=_RUNTIME_OPS)
        self._output("logits", self._exact(pooled, model.classifier))

    def _layer(self, states: str, layer: Any) -> str:
        attended = self._attention(states, layer.attention.self)
        states = self._added(states, attended, layer.attention.output)
        widened = self._rounded(states, layer.intermediate.dense)
        return self._added(states, self._op("Gelu", widened, domain=_RUNTIME_OPS), layer.output)

    def _added(self, states: str, change: str, output: Any) -> str:
        changed = self._op("Add", states, self._rounded(change, output.dense))
        return self._normalised(changed, output.LayerNorm)

    def _attention(self, states: str, own: Any) -> str:
        together = self._rounded(states, own.query_proj, own.key_proj, own.value_proj)
        by_head = self._op("Reshape", together, [0, 3, self._heads, -1])
        by_role = self._op("Transpose", by_head, perm=[1, 2, 0, 3])
        queries, keys, values = (self._op("Gather", by_role, role) for role in range(3))
        scale = (3 * own.attention_head_size) ** -0.5
        scores = self._op("FusedMatMul", queries, keys, alpha=scale, transB=1, domain=_RUNTIME_OPS)
        forth = self._by_distance(queries, own.key_proj, scale, "distances")
        back = self._by_distance(keys, own.query_proj, scale, self._distances_back)
        back = self._op("Transpose", back, perm=[0, 2, 1])
        scores = self._op("Add", self._op("Add", scores, forth), back)
        mixed = self._op("MatMul", self._op("Softmax", scores, axis=-1), values)
        return self._op("Reshape", self._op("Transpose", mixed, perm=[1, 0, 2]), [0, -1])

    def _by_distance(self, tokens: str, projection: Any, scale: float, distances: str) -> str:
        """Positions are projected once and for all, and only those in reach are scored."""
        projected = (projection(self._positions) * scale).unflatten(1, (self._heads, -1))
        in_reach = self._op("Slice", projected.permute(1, 2, 0), "nearest", "farthest", [2])
        return self._op("GatherElements", self._op("MatMul", tokens, in_reach), distances, axis=2)

    def _rounded(self, states: str, *layers: Any) -> str:
        """Linear layers side by side, in int8."""
        weights = torch.cat([layer.weight for layer in layers]).T
        seen = self._samples[layers[-1]]
        centre = seen.mean(0)
        spread = (seen - centre).abs().amax(0)
        spread = spread.clamp(min=max(float(spread.median()), _LEAST_SPREAD))
        moved = _SHARE_MOVED_TO_WEIGHTS
        sizes = spread**moved / weights.abs().amax(1).clamp(min=_LEAST_SPREAD) ** (1 - moved)
        bias = torch.cat([layer.bias for layer in layers]) + centre @ weights
        weights = weights * sizes[:, None]
        steps = weights.abs().amax(0).clamp(min=_LEAST_SPREAD) / _LARGEST_INT8
        whole = (weights / steps).round().to(torch.int8)

        even = self._op("Mul", self._op("Sub", states, centre), 1 / sizes)
        largest = self._op("ReduceMax", self._op("Abs", even), axes=[1])
        unit = self._op("Div", even, largest)
        product = self._op("DynamicQuantizeMatMul", unit, whole, steps, domain=_RUNTIME_OPS)
        return self._op("Add", self._op("Mul", product, largest), bias)

    def _exact(self, states: str, layer: Any) -> str:
        return self._op("Gemm", states, layer.weight, layer.bias, transB=1)

    def _normalised(self, states: str, norm: Any) -> str:
        return self._op("LayerNormalization", states, norm.weight, norm.bias, epsilon=norm.eps)

    def _output(self, name: str, value: str) -> str:
        self.nodes.append(helper.make_node("Identity", [value], [name]))
        self.outputs.append(name)
        return value

    def _op(self, kind: str, *inputs: Any, **attributes: Any) -> str:
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        self.nodes.append(helper.make_node(kind, names, [f"{kind}{len(self.nodes)}"], **attributes))
        return str(self.nodes[-1].output[0])

    def _constant(self, value: torch.Tensor | list[int] | int) -> str:
        array = torch.as_tensor(value).detach().numpy()
        name = f"constant{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(array, name))
        return name
