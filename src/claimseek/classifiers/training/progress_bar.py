"""The Trainer's progress bar, with each step's loss beside it and not on a line of its own."""

from typing import Any

from transformers import ProgressCallback, Trainer


class _LossBesideBar(ProgressCallback):
    def on_log(self, args: Any, state: Any, control: Any, logs: Any = None, **_: Any) -> None:
        if "loss" in logs and self.training_bar is not None:
            self.training_bar.set_postfix(loss=logs["loss"], refresh=False)
        else:
            super().on_log(args, state, control, logs)  # type: ignore[no-untyped-call]


def show_loss_beside_bar(trainer: Trainer) -> None:
    """Replace the trainer's progress bar."""
    trainer.remove_callback(ProgressCallback)
    trainer.add_callback(_LossBesideBar)
