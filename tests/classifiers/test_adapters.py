import pytest
from transformers import AutoModelForCausalLM

from claimseek.classifiers.adapters import add_adapter
from claimseek.classifiers.card import Card
from claimseek.classifiers.settings import LoraSettings
from claimseek.datasets.readers.xfact import LABELS
from claimseek.errors import ClaimseekError


def adapted_layers(tiny, modules, dropout=0):
    card = Card(
        kind="causal_lora",
        model=tiny.causal,
        labels=LABELS,
        prompt="",
        max_tokens=9,
        lora=LoraSettings(modules=modules),
    )
    model = add_adapter(AutoModelForCausalLM.from_pretrained(tiny.causal), card, dropout)
    return {name.rpartition(".")[2] for name in model.base_model.targeted_module_names}


def test_each_named_layer_gets_an_adapter(tiny):
    assert adapted_layers(tiny, ["q_proj", "self_attn.v_proj"]) == {"q_proj", "v_proj"}


@pytest.mark.parametrize("misspelt", ["v_prj", "proj"])
def test_a_misspelt_layer_beside_a_right_one_is_refused(tiny, misspelt):
    with pytest.raises(ClaimseekError, match=f"lora.modules: .* has no layer {misspelt} "):
        adapted_layers(tiny, ["q_proj", misspelt])


def test_an_adapter_that_was_trained_with_a_misspelt_layer_still_opens(tiny):
    assert adapted_layers(tiny, ["q_proj", "v_prj"], dropout=None) == {"q_proj"}
