import os
import subprocess
import sys

import numpy as np
import pytest
import torch
import transformers as tf

from benchmarks.random_models import random_text, save_deberta
from claimseek.models.hub import locate
from claimseek.models.int8_deberta import Int8Deberta, converts_to_int8
from claimseek.models.pair_states import StateModel
from claimseek.models.runtime import Runtime
from claimseek.models.settings import RuntimeSettings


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
