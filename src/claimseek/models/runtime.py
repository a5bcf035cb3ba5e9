"""The one place that decides on device, precision and batch size.

torch takes seconds to import, and is left alone until a model needs it.
"""

import logging
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING, Any

from claimseek.errors import ClaimseekError
from claimseek.models.batching import Item, Output, batch_outputs, in_order
from claimseek.models.hub import Checkpoint
from claimseek.models.settings import ChatSettings, Precision, RuntimeSettings

if TYPE_CHECKING:
    import torch

# A processor is fastest while a batch fits its caches, and a GPU when it is kept full.
_BATCH_TOKENS = {"cpu": 1024, "mps": 4096, "cuda": 16384}
_LINUX_GPU_DRIVERS = ("/dev/nvidiactl", "/dev/kfd", "/dev/dxg")

log = logging.getLogger(__name__)


class Runtime:
    """Loads and runs models as suits this machine, and holds the chat endpoint's settings."""

    def __init__(self, settings: RuntimeSettings, chat: ChatSettings | None = None) -> None:
        self.chat = chat or ChatSettings()
        self.device = _choose_device(settings.device)
        self.batch_tokens = settings.batch_tokens or _BATCH_TOKENS[self.device]
        self.threads = settings.threads
        self.prefers_int8 = settings.precision == "auto" and self.device == "cpu"
        self._wanted_precision = settings.precision

    @cached_property
    def precision(self) -> Precision:
        """The precision of the models that run in torch."""
        if self._wanted_precision == "auto":
            return "bf16" if _has_fast_bf16(self.device) else "fp32"
        return self._wanted_precision

    @property
    def mixes_precisions(self) -> bool:
        """Whether `load_scorer` keeps bf16 to the linear layers."""
        return (self.device, self.precision) == ("cpu", "bf16")

    @property
    def dtype(self) -> "torch.dtype":
        """The precision, as torch names it."""
        import torch

        return torch.bfloat16 if self.precision == "bf16" else torch.float32

    def announce(self, checkpoint: Checkpoint) -> None:
        """Say that a model is being loaded, which takes a while."""
        log.info("Loading %s on %s in %s.", checkpoint.name, self.device, self.precision)

    @contextmanager
    def on_its_threads(self) -> Iterator[None]:
        """Limit torch to `runtime.threads` within the block, and then restore the host's number."""
        import torch

        if not self.threads:
            yield
            return
        before = torch.get_num_threads()
        torch.set_num_threads(self.threads)
        try:
            yield
        finally:
            torch.set_num_threads(before)

    def load(
        self, auto_class: Any, checkpoint: Checkpoint, *, new_head: bool = False, **options: Any
    ) -> Any:
        """A transformers model, ready for inference.

        Weights that the checkpoint lacks would be random, so only a `new_head` may have none.
        """
        from claimseek.models.deberta import skip_unused_distances

        self.announce(checkpoint)
        role = auto_class.__name__.removeprefix("Auto")
        with checkpoint.loading(role):
            model, report = auto_class.from_pretrained(
                checkpoint.folder,
                device_map=self.device,
                use_safetensors=True,
                trust_remote_code=False,
                output_loading_info=True,
                **{"dtype": self.dtype} | options,
            )
        missing = sorted(report["missing_keys"])
        if missing and not new_head:
            raise ClaimseekError(f"{checkpoint.name} is no {role}: it has no {missing[0]}")
        skip_unused_distances(model)
        return model.eval()

    def load_scorer(self, auto_class: Any, checkpoint: Checkpoint) -> Any:
        """A model whose logits are compared. In plain bf16, a small one's close calls go astray."""
        from claimseek.models.mixed_precision import keep_bf16_to_linear_layers

        model = self.load(auto_class, checkpoint)
        if self.mixes_precisions:
            keep_bf16_to_linear_layers(model)
        return model

    def map(
        self,
        compute: Callable[[list[Item]], Iterable[Output]],
        items: Sequence[Item],
        length: Callable[[Item], int],
        title: str,
    ) -> list[Output]:
        """Run inference over items of `length` tokens, each distinct item once."""
        return in_order(items, self.batches(compute, length, title)(items))

    def batches(
        self,
        compute: Callable[[list[Item]], Iterable[Output]],
        length: Callable[[Item], int],
        title: str,
    ) -> Callable[[Sequence[Item]], Iterator[dict[Item, Output]]]:
        """Inference that yields each batch's outputs, as `Cache.get_or_compute` takes it."""

        def infer(batch: list[Item]) -> list[Output]:
            import torch

            with torch.inference_mode(), self.on_its_threads():
                return list(compute(batch))

        return lambda items: batch_outputs(infer, items, length, self.batch_tokens, title)

    def autocast(self) -> "torch.autocast":
        """Compute in the chosen precision, over weights that stay in fp32 for training."""
        import torch

        return torch.autocast(self.device, torch.bfloat16, enabled=self.precision == "bf16")

    def padded(
        self, rows: Sequence[Sequence[int]], padding: int, *, left: bool = False
    ) -> dict[str, "torch.Tensor"]:
        """A batch of token ids with its attention mask, on the device."""
        import torch

        width = max(map(len, rows))
        ids = torch.full((len(rows), width), padding)
        mask = torch.zeros_like(ids)
        for number, row in enumerate(rows):
            place = slice(width - len(row), width) if left else slice(len(row))
            ids[number, place], mask[number, place] = torch.tensor(row), 1
        return {"input_ids": ids.to(self.device), "attention_mask": mask.to(self.device)}


def _choose_device(wanted: str) -> str:
    if wanted == "cpu" or (wanted == "auto" and not _may_have_cuda()):
        return "cpu"
    import torch

    available = {"cuda": torch.cuda.is_available(), "mps": torch.mps.is_available()}
    if wanted == "auto":
        return "cuda" if available["cuda"] else "cpu"
    if not available[wanted]:
        raise ClaimseekError(f"runtime.device = {wanted!r}: torch finds no such device here")
    return wanted


def _may_have_cuda() -> bool:
    if sys.platform == "darwin" or version("torch").endswith("+cpu"):
        return False
    return sys.platform != "linux" or any(Path(driver).exists() for driver in _LINUX_GPU_DRIVERS)


def _has_fast_bf16(device: str) -> bool:
    """Whether the hardware has bf16. Emulated, it is several times slower than fp32."""
    import torch

    if device == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return device == "cpu" and bool(torch.cpu.get_capabilities().get("avx512_bf16"))
