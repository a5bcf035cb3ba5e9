"""Converting a sentence encoder to int8, and making sure that it still gives the same vectors."""

import json
import logging
import shutil
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from claimseek.models.derived import derived_folder
from claimseek.models.fast_tokenizer import FastTokenizer
from claimseek.models.hub import Checkpoint
from claimseek.models.runtime import Runtime
from claimseek.models.sentence_encoders import Conversion, Int8Encoder, TorchEncoder
from claimseek.models.settings import Pooling, RuntimeSettings
from claimseek.storage.jsonl import read_record, write_json

_ARCHITECTURES = ("bert", "camembert", "distilbert", "roberta", "xlm-roberta")
_LEAST_COSINE = 0.99
_TRIAL_TEXTS = (
    "The Varno bridge opened in May 1998, two years late, and cost 4.2 million crowns.",
    "NASA and the WHO Disagree",
    "Die Brücke wurde im Mai 1998 eröffnet.",
    "青川桥建于1987年。",
)

log = logging.getLogger(__name__)


def in_int8(checkpoint: Checkpoint, pooling: Pooling | None) -> tuple[Path, Conversion]:
    """The converted model's folder, or the obstacle. The conversion is tried only once."""
    kind = f"int8-encoder-{pooling}" if pooling else "int8-encoder"
    folder = derived_folder(checkpoint, kind, partial(_convert, checkpoint, pooling))
    return folder, read_record(folder / "conversion.json", Conversion)


def _convert(checkpoint: Checkpoint, pooling: Pooling | None, folder: Path) -> None:
    log.info("Converting %s to int8, once.", checkpoint.name)
    runtime = Runtime(RuntimeSettings(device="cpu", precision="fp32"))
    reference = TorchEncoder(checkpoint, runtime, pooling)
    conversion = _describe(reference)
    if not conversion.obstacle:
        _write_model(checkpoint, folder / "model")
        tokenizer = FastTokenizer(checkpoint)
        true = reference.encode(_TRIAL_TEXTS, "", tokenizer)
        rounded = Int8Encoder(folder, conversion, runtime).encode(_TRIAL_TEXTS, "", tokenizer)
        cosine = np.vecdot(true, rounded).min()
        if not cosine >= _LEAST_COSINE:
            shutil.rmtree(folder / "model")
            obstacle = f"its vectors would have a cosine of only {cosine:.3f} to the true ones"
            conversion = conversion.model_copy(update={"obstacle": obstacle})
    write_json(folder / "conversion.json", conversion)


def _describe(reference: TorchEncoder) -> Conversion:
    layers = [type(layer).__name__ for layer in reference.model]
    if layers not in (["Transformer", "Pooling"], ["Transformer", "Pooling", "Normalize"]):
        return Conversion(window=reference.window, obstacle=f"its layers are {', '.join(layers)}")
    architecture, pooling = reference.model[0].auto_model.config.model_type, reference.model[1]
    if architecture not in _ARCHITECTURES:
        return Conversion(window=reference.window, obstacle=f"it is of the kind {architecture}")
    if pooling.pooling_mode not in ("cls", "mean") or not pooling.include_prompt:
        return Conversion(window=reference.window, obstacle="it pools its tokens in another way")
    return Conversion(window=reference.window, pooling=pooling.pooling_mode)


def _write_model(checkpoint: Checkpoint, folder: Path) -> None:
    from ctranslate2.converters import TransformersConverter

    class Converter(TransformersConverter):  # type: ignore[misc]
        def load_model(self, model_class: Any, path: str, **options: Any) -> Any:
            return model_class.from_pretrained(path, use_safetensors=True, **options)

        def load_tokenizer(self, tokenizer_class: Any, path: str, **options: Any) -> Any:
            tokenizer = tokenizer_class.from_pretrained(path, trust_remote_code=False)
            # CTranslate2 wants one named, though it is given only ids.
            tokenizer.unk_token = tokenizer.unk_token or tokenizer.pad_token
            return tokenizer

    with checkpoint.loading("a model in int8, which runtime.precision=fp32 would avoid"):
        Converter(str(checkpoint.folder)).convert(str(folder), quantization="int8")
    # It is given only ids, and a multilingual model's words would take most of its start.
    unknown = json.loads((folder / "config.json").read_bytes())["unk_token"]
    (folder / "vocabulary.json").write_text(json.dumps([unknown]))
