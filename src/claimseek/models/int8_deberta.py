"""DeBERTa-v3 classifiers on a processor: converted to int8 once, and then run without torch."""

import logging
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np

from claimseek.models.derived import derived_folder
from claimseek.models.fast_tokenizer import FastTokenizer
from claimseek.models.hub import Checkpoint
from claimseek.models.onnx_sessions import open_graph, write_unsigned
from claimseek.models.runtime import Runtime
from claimseek.models.sentence_encoders import default_threads
from claimseek.models.settings import RuntimeSettings
from claimseek.storage.vectors import Vectors

_GRAPH = "graph.onnx"
_PROBE_WIDTH = 64
_DEBERTA_V3 = {
    "model_type": "deberta-v2",
    "hidden_act": "gelu",
    "pooler_hidden_act": "gelu",
    "position_biased_input": False,
    "relative_attention": True,
    "share_att_key": True,
    "type_vocab_size": 0,
}
_TYPICAL_PAIRS = (
    (
        "The Varno bridge opened two years late and cost more than 4 million crowns.",
        "Work on the bridge at Varno was to end in 1996. “Floods held us up,” said Dr. Ilse Maron, "
        "its engineer, at the opening on 3 May 1998. The bill came to 4.2 million crowns (+17%).",
    ),
    (
        "According to the study, the drug raised patients' blood pressure.",
        "Results: in 412 adults, systolic pressure fell by 6.1 mmHg (95% CI 4.0-8.2; p<0.01). "
        "No serious side effects were seen. Read more | Share | Contact us",
    ),
    (
        "Tom has sold his café, and doesn't miss it.",
        "Mia: are you coming tonight? Tom: can't, sorry!! I'm at work till 11 :(",
    ),
    (
        "Die Schule wurde 1911 gegründet.",
        "La escuela, fundada en 1911, tiene hoy 640 alumnos. Elle a été agrandie après la guerre.",
    ),
    ("青川桥建于1987年。", "Мост открыли в 1978 году. يبلغ طول الجسر 300 متر. यह पुल पत्थर का है।"),
)

log = logging.getLogger(__name__)


def converts_to_int8(checkpoint: Checkpoint) -> bool:
    """Whether the model is built as `deberta_graph` expects."""
    config = checkpoint.config
    return (
        _DEBERTA_V3.items() <= config.items()
        and sorted(config["pos_att_type"]) == ["c2p", "p2c"]
        and not config.get("conv_kernel_size")
    )


class Int8Deberta:
    """Each input is run alone, so that its rounding does not depend on the others."""

    def __init__(self, checkpoint: Checkpoint, threads: int | None) -> None:
        folder = derived_folder(checkpoint, "int8-deberta", partial(_convert, checkpoint))
        log.info("Loading %s on cpu in int8.", checkpoint.name)
        self._words = np.load(folder / "words.npy", mmap_mode="r")  # Few rows are ever read.
        self._distances = np.load(folder / "distances.npy")
        self._heads = checkpoint.config["num_attention_heads"]
        is_unsigned = _overflows(folder / "probe.onnx")
        if is_unsigned:
            rewrite = partial(write_unsigned, folder / _GRAPH)
            folder = derived_folder(checkpoint, "uint8-deberta", rewrite)
        threads = threads or default_threads()
        self._session = open_graph(folder / _GRAPH, threads, is_optimised=is_unsigned)

    def run(self, ids: Sequence[int], layers: Sequence[int]) -> tuple[Vectors, list[Vectors]]:
        """The logits, and the tokens' states after each of the layers."""
        distances = self._distances[: len(ids), : len(ids)].astype(np.int64)
        nearest, farthest = distances.min(), distances.max() + 1
        inputs = {
            "words": self._words[list(ids)].astype(np.float32),
            "nearest": np.array([nearest]),
            "farthest": np.array([farthest]),
            "distances": np.tile(distances - nearest, (self._heads, 1, 1)),
        }
        logits, *states = self._session.run(["logits", *(f"states.{n}" for n in layers)], inputs)
        return logits[0], states


def _overflows(probe: Path) -> bool:
    """Without VNNI, the quick int8 product does. The safe one takes twice as long with it."""
    ones = np.ones((_PROBE_WIDTH, _PROBE_WIDTH), np.float32)
    (means,) = open_graph(probe, 1).run(None, {"rows": ones})
    return not np.allclose(means, 1, atol=0.01)


def _convert(checkpoint: Checkpoint, folder: Path) -> None:
    import torch
    from transformers import AutoModelForSequenceClassification

    from claimseek.models.deberta_graph import write_graph, write_overflow_probe

    log.warning("Converting %s to int8, once.", checkpoint.name)
    runtime = Runtime(RuntimeSettings(device="cpu", precision="fp32"))
    model = runtime.load(AutoModelForSequenceClassification, checkpoint)
    tokenizer = FastTokenizer(checkpoint)
    inputs = [
        window.ids
        for claim, text in _TYPICAL_PAIRS
        for window in tokenizer.windows(claim, text, tokenizer.window, claim_first=False)
    ]
    write_graph(model, inputs, folder / _GRAPH)
    write_overflow_probe(_PROBE_WIDTH, folder / "probe.onnx")
    encoder = model.deberta.encoder
    span = encoder.layer[0].attention.self.pos_ebd_size
    distances = encoder.get_rel_pos(torch.empty(tokenizer.window, 1))[0] + span
    np.save(folder / "distances.npy", distances.clamp(0, 2 * span - 1).short().numpy())
    words = model.deberta.embeddings.word_embeddings.weight
    np.save(folder / "words.npy", words.detach().half().numpy())
