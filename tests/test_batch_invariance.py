"""In fp32, a result depends neither on the size of the batches nor on what else is in them."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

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


@pytest.fixture(scope="module")
def models(tiny):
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
                "nli": scorer(NliClassifier(tiny.nli, 64, VERDICTS, runtime)),
                "causal": scorer(CausalClassifier(card, runtime)),
            },
        )


@pytest.mark.parametrize("name", ["embedder", "nli", "causal"])
@settings(max_examples=15)
@given(texts=st.lists(st.text(max_size=60), min_size=1, max_size=5), size=st.integers(1, 600))
def test_each_text_gets_what_it_would_get_alone(models, name, texts, size):
    runtime, compute = models[0], models[1][name]
    alone = [compute([text])[0] for text in texts]
    runtime.batch_tokens = size
    np.testing.assert_allclose(compute(texts), alone, atol=1e-4)
    np.testing.assert_allclose(compute(texts[::-1])[::-1], alone, atol=1e-4)
