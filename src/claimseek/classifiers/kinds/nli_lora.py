"""An inference model tuned with LoRA. It starts from what it knows, with its own head."""

from functools import partial
from pathlib import Path
from typing import Any

import torch
from torch import nn
from transformers import AutoModelForSequenceClassification

from claimseek.classifiers.adapters import add_adapter, load_adapter, save_adapter
from claimseek.classifiers.card import Card
from claimseek.classifiers.encoders import Encoded, EncoderClassifier
from claimseek.classifiers.examples import Example
from claimseek.classifiers.settings import VerifierSettings
from claimseek.classifiers.training.run import Training
from claimseek.errors import ClaimseekError
from claimseek.models.pairs import nli_outputs
from claimseek.models.runtime import Runtime
from claimseek.records import Failure, LabelSet


class NliLora(EncoderClassifier):
    """Reads the evidence as the premise, and the claim as the hypothesis."""

    def __init__(self, card: Card, runtime: Runtime) -> None:
        super().__init__(card, runtime)
        try:
            outputs = nli_outputs(self.base)
        except ClaimseekError as error:
            raise ClaimseekError(
                f"{error}. Another model needs another `kind`, such as causal_lora or encoder_lora"
            ) from None
        self._card = card
        self.model = self.load_base(AutoModelForSequenceClassification)
        self.head = _relabel_head(self.model, outputs, card.labels)
        self._max_tokens = min(card.max_tokens, self.tokenizer.window(self.model.config))

    def encode(self, example: Example) -> Encoded | Failure:
        """The pair in two parts, of which the second has the token type 1 if the model has one."""
        claim, text = example.claim.text, example.text
        added = self.tokenizer.backend.num_special_tokens_to_add(pair=True)
        room = self._max_tokens - added - len(self.tokenizer.ids(claim))
        if room <= 0:
            return Failure(reason=f"the claim leaves no room in {self._max_tokens} tokens")
        pair = self.tokenizer(text, claim, truncation="only_first", max_length=self._max_tokens)
        ids = tuple(pair["input_ids"])
        first = len(ids) - sum(pair.get("token_type_ids", ()))
        return Encoded((ids[:first], ids[first:]), max(0, len(self.tokenizer.ids(text)) - room))

    def forward(self, batch: list[Encoded]) -> torch.Tensor:
        """The logits of the labels."""
        pairs = [each.sequences for each in batch]
        inputs = self.runtime.padded([a + b for a, b in pairs], self.tokenizer.padding)
        if pairs[0][1]:
            types = [[0] * len(a) + [1] * len(b) for a, b in pairs]
            inputs["token_type_ids"] = self.runtime.padded(types, 0)["input_ids"]
        logits: torch.Tensor = self.model(**inputs).logits
        return logits

    def export(self, folder: Path) -> None:
        """Store the adapter and the head as peft does."""
        save_adapter(self.model, self._card, folder)


def _relabel_head(model: Any, outputs: list[str], labels: LabelSet) -> str:
    """Give the last layer a row for each class, and name the head that it is in.

    A class starts as the mean of the answers that stand for it, or of all if none does.
    """
    *_, (name, layer) = (each for each in model.named_modules() if isinstance(each[1], nn.Linear))
    meanings = {str(relation): label for relation, label in labels.relations.items()}
    shares = torch.tensor([[meanings.get(o) == label for o in outputs] for label in labels.names])
    shares[~shares.any(dim=1)] = True
    mean = (shares / shares.sum(dim=1, keepdim=True)).to(layer.weight)
    for weight in layer.parameters():
        weight.data = mean @ weight.data
    layer.out_features = len(labels.names)
    return str(name).partition(".")[0]


def load(folder: Path, card: Card, runtime: Runtime) -> NliLora:
    """The model with the folder's adapter, merged so that it costs no time."""
    network = NliLora(card, runtime)
    network.model = load_adapter(network.model, folder).merge_and_unload()
    return network


def train(folder: Path, training: Training) -> None:
    """Train the adapter and, with `lora.train_head`, the head."""
    from claimseek.classifiers.training.encoders import train_encoder

    settings = training.settings
    top_layers = settings.top_layers if isinstance(settings, VerifierSettings) else None
    train_encoder(partial(_with_new_adapter, top_layers=top_layers), folder, training)


def _with_new_adapter(
    card: Card, runtime: Runtime, dropout: float, top_layers: int | None
) -> NliLora:
    network = NliLora(card, runtime)
    layers = network.model.config.num_hidden_layers
    lower = "|".join(map(str, range(layers - (top_layers or layers))))
    network.model = add_adapter(
        network.model,
        card,
        dropout,
        task_type="SEQ_CLS",
        modules_to_save=[network.head],
        # No gradient has to pass through the layers below the lowest adapter.
        exclude_modules=rf".*\.({lower})\..*" if lower else None,
    )
    if not card.lora.train_head:
        network.model.get_submodule(f"base_model.model.{network.head}").requires_grad_(False)
    return network
