"""The paper's detectors cannot run on a small machine, so each runs on a tiny one of its kind."""

from pathlib import Path

import pytest
import transformers as tf

from claimseek.classifiers.card import Card
from claimseek.classifiers.examples import Example, predict
from claimseek.classifiers.folders import load_classifier, train_classifier
from claimseek.classifiers.settings import DetectorSettings
from claimseek.datasets.settings import CHECKABILITY
from claimseek.models.runtime import Runtime
from claimseek.models.settings import RuntimeSettings
from scripts.presets import read_preset
from tests.support import tiny_models
from tests.support.doubles import claim
from tests.support.endpoint import COMPLETIONS, chat_settings, completion

TABLES = ["2-encoders", "2-decoders", "3", "5-tuned", "5-prompted", "8"]


@pytest.fixture(scope="module")
def stand_ins(tiny, tmp_path_factory):
    root = tmp_path_factory.mktemp("architectures")
    roberta = tiny_models.save_bert(
        root / "roberta", tiny.encoder_tokenizer, config_class=tf.RobertaConfig, pad_token_id=0
    )
    decoders = {
        name: tiny_models.save_causal(
            root / name, tiny.chat_tokenizer, config, hidden_size=64, max_position_embeddings=4096
        )
        for name, config in (("llama", tf.LlamaConfig), ("mistral", tf.MistralConfig))
    }
    return {"roberta": roberta, "bert": tiny.encoder, **decoders, "gpt": "gpt-4o"}


@pytest.mark.parametrize("table", TABLES)
def test_each_detector_of_a_table_runs(table, stand_ins, site, tmp_path, monkeypatch):
    monkeypatch.chdir(Path(__file__).parents[2])
    site.routes[COMPLETIONS] = completion("checkable")
    runtime = Runtime(RuntimeSettings(device="cpu", precision="fp32"), chat_settings(site))
    preset = read_preset(f"contextclaim-table{table}")
    rows = {run.row: run for run in preset.runs("")}
    assert set(rows) == set(preset.paper)
    by_detector = {}
    for params in (run.params() for row, run in rows.items() if row.startswith("ct22")):
        by_detector[repr(params["detector"])] = params
    for number, params in enumerate(by_detector.values()):
        values, has_context = params["detector"], params["summary"]["method"] != "none"
        assert bool(params["entities"]["lexicon"]) == has_context
        model = next(path for name, path in stand_ins.items() if name in values["model"].lower())
        examples = [
            Example(
                claim(f"Claim {n}.", id=f"{split}{n}", label=label, split=split),
                ("Known.",) * has_context,
            )
            for split in ("train", "test")
            for n, label in enumerate(CHECKABILITY.names * 2)
        ]
        folder = tmp_path / str(number)
        train_classifier(
            folder,
            examples,
            CHECKABILITY,
            DetectorSettings.parse(values | {"model": model}),
            runtime,
        )
        classifier = load_classifier(folder, runtime)
        assert all(prediction.label for prediction in predict(classifier, examples))
        assert ("cannot decide" in Card.read(folder).prompt) == (table not in ("2-encoders", "8"))
        if values["kind"] == "causal_lora":
            updates = [w for name, w in classifier.model.named_parameters() if "lora_B" in name]
            assert classifier.precision == "fp32+nf4"
            assert {weight.shape[1] for weight in updates} == {64}
            assert all(weight.abs().sum() > 0 for weight in updates), "they start at zero"
