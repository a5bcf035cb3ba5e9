import json
import os
import subprocess
import sys
from types import SimpleNamespace

import numpy as np
import pytest
import torch
import transformers as tf
from typer.testing import CliRunner

from benchmarks.random_models import random_text, save_deberta
from claimseek.cli.app import app
from claimseek.models import int8_deberta
from claimseek.models.deberta_graph import write_overflow_probe
from claimseek.models.hub import locate
from claimseek.models.int8_deberta import Int8Deberta, converts_to_int8
from claimseek.models.onnx_sessions import open_graph, write_unsigned
from claimseek.models.pair_states import StateModel
from claimseek.models.runtime import Runtime
from claimseek.models.settings import RuntimeSettings
from tests.support.processes import finish


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Its attention heeds positions, and one channel dwarfs the others, as in a trained model."""
    folder = tmp_path_factory.mktemp("deberta")
    tf.set_seed(0)
    save_deberta(folder, "cpu", tiny=True)
    model = tf.AutoModelForSequenceClassification.from_pretrained(folder, dtype=torch.float32)
    model.deberta.embeddings.LayerNorm.bias.data[0] = 5
    for layer in model.deberta.encoder.layer:
        own = layer.attention.self
        for linear in (own.query_proj, own.key_proj, own.value_proj, layer.attention.output.dense):
            linear.weight.data *= 8
    model.save_pretrained(folder)
    return str(folder)


@pytest.mark.parametrize("tokens", [10, 40, 200, 512])
def test_the_states_and_logits_are_those_of_transformers(folder, tokens):
    model = tf.AutoModelForSequenceClassification.from_pretrained(folder)
    ids = np.random.default_rng(0).integers(4, 400, tokens).tolist()
    with torch.inference_mode():
        true = model(torch.tensor([ids]), output_hidden_states=True)
    logits, (top,) = Int8Deberta(locate(folder), 1).run(ids, [model.config.num_hidden_layers])
    expected = true.hidden_states[-1][0].numpy()
    assert np.linalg.norm(top - expected) < 0.05 * np.linalg.norm(expected - expected.mean(0))
    assert logits == pytest.approx(true.logits[0].numpy(), abs=0.002)


def test_the_probe_passes_with_the_weights_that_it_chooses_for_this_processor(tmp_path):
    write_overflow_probe(64, probe := tmp_path / "probe.onnx")
    if int8_deberta._overflows(probe):
        (tmp_path / "unsigned").mkdir()
        write_unsigned(probe, tmp_path / "unsigned")
        probe = tmp_path / "unsigned/probe.onnx"
    rows = np.random.default_rng(0).uniform(0.8, 1, (5, 64)).astype(np.float32)
    (means,) = open_graph(probe, 1).run(None, {"rows": rows})
    assert means[:, 0] == pytest.approx(rows.mean(axis=1), abs=0.005)


@pytest.mark.parametrize(("largest_sum", "is_unsigned"), [(2**15 - 1, True), (2**31 - 1, False)])
def test_only_a_processor_that_overflows_gets_unsigned_weights(
    folder, monkeypatch, largest_sum, is_unsigned
):
    """Without VNNI, two products at a time are added in 16 bits."""
    opened = []

    def run(_, inputs):
        two_products = 2 * 255 * 127
        return [inputs["rows"] * min(two_products, largest_sum) / two_products]

    def open_on_that_processor(graph, *_, **__):
        opened.append(graph)
        return SimpleNamespace(run=run)

    monkeypatch.setattr(int8_deberta, "open_graph", open_on_that_processor)
    Int8Deberta(locate(folder), 1)
    assert opened[-1].parent.name.startswith("uint8") == is_unsigned


def test_a_second_check_imports_no_torch_and_loads_each_model_once(
    folder, tiny, tmp_path, monkeypatch
):
    program = """
import sys, ctranslate2, onnxruntime
from unittest.mock import patch
from claimseek.cli.app import app
with (
    patch("ctranslate2.Encoder", wraps=ctranslate2.Encoder) as encoders,
    patch("onnxruntime.InferenceSession", wraps=onnxruntime.InferenceSession) as sessions,
):
    app(standalone_mode=False)
graphs = [call.args[0].stem for call in sessions.call_args_list]
print(encoders.call_count, graphs, {"torch", "transformers"} & set(sys.modules))
"""
    claims = tmp_path / "claims.json"
    models = f"--set=embedder.model={tiny.embedder}", f"--set=nli.model={folder}"
    command = "check", str(claims), "--json", "--set=runtime.device=cpu", *models
    claims.write_text(json.dumps([{"claim": "w1 w2.", "passages": ["w1 w2 w3."]}]))
    assert CliRunner().invoke(app, command).exit_code == 0
    claims.write_text(json.dumps([{"claim": f"w{n} w3.", "passages": ["w3."]} for n in range(20)]))
    monkeypatch.setenv("ORT_DISABLE_TELEMETRY", "1")
    *results, loaded = finish("-c", program, *command)[0].splitlines()
    assert len(results) == 20
    assert loaded == "1 ['probe', 'graph'] set()"


def test_int8_is_for_deberta_on_a_processor_unless_a_precision_is_asked_for(folder, tiny, runtime):
    automatic = Runtime(RuntimeSettings(device="cpu"))
    assert StateModel(folder, automatic, 64).conditions["precision"] == "int8"
    assert StateModel(folder, runtime, 64).conditions["precision"] == "fp32"
    assert not converts_to_int8(locate(tiny.nli))


def test_once_converted_it_needs_no_torch_and_starts_no_telemetry(folder, tmp_path):
    """ONNX Runtime's telemetry begins by writing a device's id under the home folder."""
    Int8Deberta(locate(folder), 1)
    program = f"""
import os, sys
from claimseek.models.pair_states import StateModel
from claimseek.models.runtime import Runtime
from claimseek.models.settings import RuntimeSettings
model = StateModel({folder!r}, Runtime(RuntimeSettings(device="cpu")), 64)
assert list(model.states(model.windows("w1", {random_text(20)!r}), ""))
assert "onnxruntime" in sys.modules and not {{"torch", "transformers"}} & set(sys.modules)
assert "ORT_DISABLE_TELEMETRY" not in os.environ
"""
    # Telemetry also stays off where a variable such as CI is set, which would hide a fault.
    kept = {name: os.environ[name] for name in ("PATH", "HF_ASSETS_CACHE", "CLAIMSEEK_CACHE")}
    paths = {"HOME": str(tmp_path), "PYTHONPATH": os.pathsep.join(sys.path)}
    subprocess.run([sys.executable, "-c", program], env=kept | paths, check=True)
    assert not list(tmp_path.rglob("*onnxruntime*"))
