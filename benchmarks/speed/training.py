"""LoRA training, beside SFTTrainer with its defaults."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import torch
from datasets import Dataset
from transformers import set_seed
from trl import SFTConfig, SFTTrainer  # type: ignore[attr-defined]

from benchmarks.speed.causal import causal_training
from benchmarks.speed.race import Row, race
from claimseek.classifiers.kinds import causal_lora
from claimseek.classifiers.kinds.causal import CausalClassifier

_CLAIMS = 16


def measure(rounds: int) -> Iterator[Row]:
    """One epoch with loading, on the same tokens, adapter, batches and schedule."""
    card, examples, settings, runtime, _ = training = causal_training(_CLAIMS, epochs=1)
    rows = causal_lora.training_rows(CausalClassifier(card, runtime).prompts, examples)

    def ours() -> Any:
        with TemporaryDirectory() as folder:
            return causal_lora.train(Path(folder), training).model

    def peer() -> Any:
        set_seed(settings.seed)
        classifier = CausalClassifier(card, runtime)
        model = causal_lora.with_new_adapter(classifier.model, training)
        with TemporaryDirectory() as folder:
            config = SFTConfig(
                folder,
                num_train_epochs=settings.epochs,
                per_device_train_batch_size=settings.batch_size,
                learning_rate=settings.learning_rate,
                warmup_steps=settings.warmup,
                weight_decay=settings.weight_decay,
                use_cpu=runtime.device == "cpu",
                bf16=runtime.precision == "bf16",
            )
            tokenizer, data = classifier.tokenizer.backend, Dataset.from_list(rows)
            SFTTrainer(model, config, train_dataset=data, processing_class=tokenizer).train()
        return model.eval()

    def loss(model: Any) -> float:
        with torch.inference_mode():
            inputs = (
                {k: torch.tensor([v], device=runtime.device) for k, v in r.items()} for r in rows
            )
            return sum(float(model(**each).loss) for each in inputs) / len(rows)

    laps = race({"ours": ours, "peer": peer}, rounds)
    quality = f"loss {loss(laps['ours'].result):.4f}, against {loss(laps['peer'].result):.4f}"
    yield Row("LoRA training", "`SFTTrainer`", laps["peer"].seconds, laps["ours"].seconds, quality)
