import json
import subprocess
import sys

import numpy as np
import pytest
import torch
import transformers as tf

from claimseek.models import conversion
from claimseek.models.embedder import Embedder
from claimseek.models.runtime import Runtime
from claimseek.models.settings import EmbedderSettings, RuntimeSettings
from tests.support import tiny_models

TEXTS = ["Bees make honey.", "Copper conducts heat well, and so does silver. " * 9, "山"]
ON_A_PROCESSOR = Runtime(RuntimeSettings(device="cpu"))


@pytest.mark.parametrize("pooling", [None, "cls"])
def test_int8_gives_nearly_the_reference_vectors_under_another_cache_key(
    tiny, runtime, tmp_path, pooling
):
    model = tiny_models.save_embedder(tmp_path, tiny.encoder_tokenizer, initializer_range=0.1)
    settings = EmbedderSettings(model=model, pooling=pooling, document_prefix="passage: ")
    fast, reference = Embedder(settings, ON_A_PROCESSOR), Embedder(settings, runtime)
    assert (fast.space.precision, reference.space.precision) == ("int8", "fp32")
    cosines = np.vecdot(fast.documents(TEXTS), reference.documents(TEXTS))
    assert 0.99 < cosines.min() < 0.999999


def test_the_int8_embedder_leaves_torch_its_threads(tiny, restored_threads):
    torch.set_num_threads(2)
    Embedder(EmbedderSettings(model=tiny.embedder), ON_A_PROCESSOR).documents(TEXTS)
    assert torch.get_num_threads() == 2


@pytest.mark.parametrize(
    ("setting", "share", "threads"), [(None, "", 4), (None, "1", 1), (None, "0", 4), (3, "1", 3)]
)
def test_the_int8_embedder_keeps_to_a_workers_share_of_the_cores(
    tiny, monkeypatch, setting, share, threads
):
    monkeypatch.setenv("OMP_NUM_THREADS", share)
    monkeypatch.setattr("os.cpu_count", lambda: 4)
    runtime = Runtime(RuntimeSettings(device="cpu", threads=setting))
    embedder = Embedder(EmbedderSettings(model=tiny.embedder), runtime)
    assert embedder._encoder._loading.result().num_encoders == threads


def test_another_architecture_stays_in_torch_and_says_so(tiny, tmp_path, caplog):
    model = tiny_models.save_embedder(
        tmp_path, tiny.encoder_tokenizer, config_class=tf.ElectraConfig
    )
    caplog.set_level("INFO", "claimseek")
    embedder = Embedder(EmbedderSettings(model=model), ON_A_PROCESSOR)
    assert embedder.space.precision != "int8"
    assert "does not run in int8: it is of the kind electra" in caplog.text
    assert embedder.documents(TEXTS).shape == (3, 32)


def test_a_conversion_that_changes_the_vectors_is_not_used(tiny, tmp_path, monkeypatch):
    model = tiny_models.save_embedder(tmp_path, tiny.encoder_tokenizer, seed=7)
    monkeypatch.setattr(conversion, "_LEAST_COSINE", 1)
    assert Embedder(EmbedderSettings(model=model), ON_A_PROCESSOR).space.precision != "int8"


def test_evidence_imports_no_torch_once_the_embedder_is_converted(tiny, tmp_path):
    Embedder(EmbedderSettings(model=tiny.embedder), ON_A_PROCESSOR).documents(TEXTS)
    claims = tmp_path / "claims.jsonl"
    claims.write_text(json.dumps({"claim": "Bees make honey.", "passages": ["Bees make honey."]}))
    script = (
        "import sys; from claimseek.cli.app import app; app(standalone_mode=False); "
        "print({'torch', 'transformers'} & set(sys.modules))"
    )
    options = ["--json", f"--set=embedder.model={tiny.embedder}", "--set=runtime.device=cpu"]
    command = [sys.executable, "-c", script, "evidence", claims, *options]
    found, imported = subprocess.check_output(command, text=True).splitlines()
    assert json.loads(found)["evidence"][0]["quote"] == "Bees make honey."
    assert imported == "set()"
