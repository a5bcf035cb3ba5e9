"""The paper's presets cannot run on a small machine, so each trains on tiny models like its own."""

from pathlib import Path

import pytest
import torch
import transformers as tf
from safetensors.torch import load_file

from claimseek.classifiers.examples import Example, predict
from claimseek.classifiers.folders import load_classifier, train_classifier
from claimseek.classifiers.settings import VerifierSettings
from claimseek.corpus.index import ChunkIndex
from claimseek.datasets.readers.xfact import LABELS
from claimseek.models.embedder import Embedder
from claimseek.models.runtime import Runtime
from claimseek.models.settings import EmbedderSettings, RuntimeSettings
from claimseek.records import Chunk
from scripts.presets import read_preset
from tests.support import tiny_models
from tests.support.doubles import WordEncoder, claim

ARCHITECTURES = {"llama": tf.LlamaConfig, "gemma": tf.Gemma2Config, "mistral": tf.MistralConfig}
EXAMPLES = [
    Example(claim(id=split + label, label=label, split=split), (label,))
    for split in ("train", "test")
    for label in ("true", "mostly false")
]
needs_gpu = pytest.mark.skipif(not torch.cuda.is_available(), reason="there is no GPU")


@pytest.fixture(scope="module")
def stand_ins(tiny, tmp_path_factory):
    root = tmp_path_factory.mktemp("architectures")
    return {
        name: tiny_models.save_causal(
            root / name, tiny.chat_tokenizer, config, tie_word_embeddings=name == "gemma"
        )
        for name, config in ARCHITECTURES.items()
    }


def trained(folder, values, runtime):
    train_classifier(folder, EXAMPLES, LABELS, VerifierSettings.parse(values), runtime)
    classifier = load_classifier(folder, runtime)
    assert all(prediction.label for prediction in predict(classifier, EXAMPLES))
    updates = [weight for name, weight in classifier.model.named_parameters() if "lora_B" in name]
    assert updates
    assert all(weight.abs().sum() > 0 for weight in updates), "they start at zero"
    return classifier


@pytest.mark.parametrize("model", ARCHITECTURES)
@pytest.mark.parametrize("table", [2, 3, 4, 5])
def test_each_preset_trains_its_architectures(
    table, model, stand_ins, runtime, tmp_path, monkeypatch
):
    monkeypatch.chdir(Path(__file__).parents[2])
    preset = read_preset(f"seek-table{table}")
    runs = preset.runs("")
    assert {run.row for run in runs} == set(preset.paper)
    params = next(run for run in reversed(runs) if run.choices["model"] == model).params()
    assert (params["select"]["method"], params["index"]["vectors"]) == ("top_k", "whole")
    assert (params["select"]["top_k"], params["verifier"]["fit_evidence"]) == (5, False)
    assert not any(params["guard"].values())
    assert params["crawl"]["urls_per_claim"] == 5
    assert (params["verifier"]["epochs"], params["verifier"]["lora"]["rank"]) == (3, 8)
    assert model in params["verifier"]["model"].lower()
    trained(tmp_path, params["verifier"] | {"model": stand_ins[model]}, runtime)


@pytest.mark.parametrize("precision", ["fp32", "bf16"])
@pytest.mark.parametrize("device", ["cpu", pytest.param("cuda", marks=needs_gpu)])
def test_qlora(tiny, tmp_path, device, precision):
    base = tiny_models.save_causal(tmp_path / "base", tiny.chat_tokenizer, hidden_size=64)
    runtime = Runtime(RuntimeSettings(device=device, precision=precision))
    classifier = trained(
        tmp_path / "adapter",
        {"kind": "causal_lora", "model": base, "quantize": True, "max_tokens": 288, "epochs": 3},
        runtime,
    )
    layers = [
        each for each in classifier.model.modules() if hasattr(each, "support_avx512bf16_for_cpu")
    ]
    assert layers
    assert not any(layer.support_avx512bf16_for_cpu for layer in layers)
    assert classifier.precision == f"{precision}+nf4"
    stored = load_file(tmp_path / "adapter/adapter_model.safetensors")
    assert {weight.dtype for weight in stored.values()} == {torch.float32}


def test_a_bi_encoder_can_have_two_towers_and_cls_pooling(tiny, runtime, tmp_path):
    queries = tiny_models.save_bert(tmp_path, tiny.encoder_tokenizer, seed=1)
    embedder = Embedder(
        EmbedderSettings(model=tiny.encoder, query_model=queries, pooling="cls"), runtime
    )
    inputs = tiny.encoder_tokenizer("Bees.", return_tensors="pt")
    for model, embed in ((tiny.encoder, embedder.documents), (queries, embedder.queries)):
        cls = tf.AutoModel.from_pretrained(model)(**inputs).last_hidden_state[0, 0]
        assert embed(["Bees."])[0].tolist() == pytest.approx((cls / cls.norm()).tolist(), abs=1e-5)


@needs_gpu
def test_the_pool_is_searched_on_the_gpu():
    import faiss

    assert faiss.get_num_gpus()
    vectors = WordEncoder().documents(["bees", "otters"])
    chunks = [Chunk(page_id=name, span=(0, 1), ended_by="end") for name in ("bees", "otters")]
    index = ChunkIndex.build(chunks, [vectors], WordEncoder().space)
    assert [hits[0].chunk for hits in index.search_pool(vectors, 5)] == chunks
