"""But for rounding, a result depends neither on a batch's size nor on what else is in it."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from transformers import MistralConfig

from claimseek.classifiers.card import Card
from claimseek.classifiers.examples import Example
from claimseek.classifiers.kinds.causal import CausalClassifier
from claimseek.classifiers.kinds.nli import NliClassifier
from claimseek.datasets.settings import VERDICTS
from claimseek.models.embedder import Embedder
from claimseek.models.runtime import Runtime
from claimseek.models.settings import EmbedderSettings, RuntimeSettings
from claimseek.storage.cache import Cache
from tests.support.doubles import claim
from tests.support.tiny_models import save_causal


@pytest.fixture(scope="module")
def models(tiny, tmp_path_factory):
    windowed = save_causal(
        tmp_path_factory.mktemp("windowed"), tiny.chat_tokenizer, MistralConfig, sliding_window=64
    )
    quick = Runtime(RuntimeSettings(device="cpu"))
    runtime = Runtime(RuntimeSettings(device="cpu", precision="fp32"))
    card = Card(
        kind="causal",
        model=tiny.causal,
        labels=VERDICTS,
        prompt="Rate: $claim $text",
        max_tokens=256,
    )

    def scorer(classifier):
        def score(texts):
            examples = [Example(claim(text[:9]), (text,)) for text in texts]
            return [scores.probabilities for scores in classifier.score(examples)]

        return score

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Cache, "get", lambda *_: None)
        patch.setattr(Cache, "put", lambda *_: None)
        yield (
            runtime,
            {
                "embedder": Embedder(EmbedderSettings(model=tiny.embedder), runtime).documents,
                "int8": Embedder(EmbedderSettings(model=tiny.embedder), quick).documents,
                "windowed": scorer(
                    CausalClassifier(card.model_copy(update={"model": windowed}), runtime)
                ),
                "nli": scorer(NliClassifier(tiny.nli, 64, VERDICTS, runtime)),
                "causal": scorer(CausalClassifier(card, runtime)),
            },
        )


@pytest.mark.parametrize("name", ["embedder", "int8", "nli", "causal", "windowed"])
@settings(max_examples=15)
@given(texts=st.lists(st.text(max_size=60), min_size=1, max_size=5), size=st.integers(1, 600))
def test_each_text_gets_what_it_would_get_alone(models, name, texts, size):
    runtime, compute = models[0], models[1][name]
    alone = [compute([text])[0] for text in texts]
    runtime.batch_tokens, rounding = size, 0.02 if name == "int8" else 1e-4
    np.testing.assert_allclose(compute(texts), alone, atol=rounding)
    np.testing.assert_allclose(compute(texts[::-1])[::-1], alone, atol=rounding)
