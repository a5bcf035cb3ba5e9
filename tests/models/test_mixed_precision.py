"""bf16 on a processor."""

import shutil

import numpy as np
import torch
from transformers import AutoModelForCausalLM, AutoModelForSequenceClassification

from claimseek.classifiers.card import Card
from claimseek.classifiers.examples import Example
from claimseek.classifiers.kinds import causal
from claimseek.datasets.settings import VERDICTS
from claimseek.models.hub import locate
from claimseek.models.runtime import Runtime
from claimseek.models.settings import RuntimeSettings
from tests.support.doubles import claim

IN_BF16 = Runtime(RuntimeSettings(device="cpu", precision="bf16"))


def test_a_scorer_has_bf16_in_its_linear_layers_alone(tiny, runtime):
    base, ids = locate(tiny.causal), torch.arange(5, 45)[None]
    mixed = IN_BF16.load_scorer(AutoModelForCausalLM, base)
    halved = {name for name, weight in mixed.named_parameters() if weight.dtype == torch.bfloat16}
    assert halved == {name for name, _ in mixed.named_parameters() if "_proj" in name}
    exact, plain = (each.load(AutoModelForCausalLM, base) for each in (runtime, IN_BF16))
    errors = [(model(ids).logits - exact(ids).logits).abs().mean() for model in (mixed, plain)]
    assert 0 < errors[0] < errors[1]


def test_an_encoders_vocabulary_stays_in_bf16_and_gives_what_it_would_in_fp32(tiny):
    model = IN_BF16.load_scorer(AutoModelForSequenceClassification, locate(tiny.nli))
    inputs, vocabulary = (
        IN_BF16.padded([range(5, 45), range(5, 9)], 0),
        model.get_input_embeddings(),
    )
    assert vocabulary.weight.dtype == torch.bfloat16
    logits = model(**inputs).logits
    vocabulary.float()
    assert torch.equal(logits, model(**inputs).logits)


def test_close_calls_alone_are_scored_again_in_fp32(tiny, runtime, tmp_path, monkeypatch):
    folder = shutil.copytree(tiny.causal, tmp_path / "published_in_bf16")
    IN_BF16.load(AutoModelForCausalLM, locate(tiny.causal)).save_pretrained(folder)
    card = Card(
        kind="causal", model=str(folder), labels=VERDICTS, prompt="$claim $text", max_tokens=128
    )
    examples = [Example(claim(f"Bridge {n} is old."), ("No, never. " * n,)) for n in range(1, 7)]

    def scores(runtime):
        scored = causal.CausalClassifier(card, runtime).score(examples)
        return np.array([each.probabilities for each in scored])

    exact = scores(runtime)
    monkeypatch.setattr(causal, "_CLOSE_CALL", 1)
    rounded = scores(IN_BF16)
    leads = np.sort(rounded)[:, -1] / np.sort(rounded)[:, -2]
    monkeypatch.setattr(causal, "_CLOSE_CALL", np.median(leads))
    close, found = leads < np.median(leads), scores(IN_BF16)
    assert abs(found - exact)[close].max() < abs(rounded - exact)[close].max() / 20
    np.testing.assert_array_equal(found[~close], rounded[~close])
