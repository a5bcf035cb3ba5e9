"""trl's trainer, with logits only where a label stands.

Without Triton, trl scores the whole vocabulary at every token of the prompt, and then drops those
scores. For a small model that is almost half of a step.
"""

from typing import Any

import torch
from trl import SFTTrainer  # type: ignore[attr-defined]

from claimseek.classifiers.causal_prompts import UNSUPERVISED


class LabelTrainer(SFTTrainer):
    """A faster `SFTTrainer`, with the same loss and gradients."""

    def compute_loss(
        self,
        model: Any,
        inputs: dict[str, torch.Tensor],
        return_outputs: bool = False,
        num_items_in_batch: torch.Tensor | int | None = None,
    ) -> Any:
        """The mean negative log-likelihood of the labels' tokens."""
        if self.args.device.type == "cuda" or self.aux_loss_enabled or return_outputs:
            general: Any = super().compute_loss
            return general(model, inputs, return_outputs, num_items_in_batch)
        following = inputs["labels"][:, 1:]
        places = (following != UNSUPERVISED).any(dim=0).nonzero().flatten()
        targets = following[:, places]
        # Padding is on the right, where no token looks. Without a mask, attention is faster.
        logits = model(input_ids=inputs["input_ids"], logits_to_keep=places, use_cache=False).logits
        total = torch.nn.functional.cross_entropy(
            logits.float().flatten(0, 1), targets.flatten(), reduction="sum"
        )
        return total / (num_items_in_batch or (targets != UNSUPERVISED).sum())
