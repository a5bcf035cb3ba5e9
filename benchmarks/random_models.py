"""Models of the papers' shapes with random weights, and texts of a known number of tokens."""

import random
from pathlib import Path
from typing import Any, get_args

import torch
import transformers as tf
from tokenizers import Tokenizer, models, pre_tokenizers, processors

from claimseek.datasets.settings import VERDICTS
from claimseek.records import Relation

_SPECIAL = ["<pad>", "<s>", "</s>", "<unk>"]
_TINY: dict[str, Any] = {
    "vocab_size": 500,
    "hidden_size": 64,
    "intermediate_size": 128,
    "num_hidden_layers": 2,
    "num_attention_heads": 8,
}
_LLAMA_8B: dict[str, Any] = {
    "vocab_size": 128_256,
    "hidden_size": 4096,
    "intermediate_size": 14_336,
    "num_hidden_layers": 32,
    "num_attention_heads": 32,
    "num_key_value_heads": 8,
    "max_position_embeddings": 131_072,
}
_MDEBERTA_BASE: dict[str, Any] = {
    "vocab_size": 251_000,
    "hidden_size": 768,
    "intermediate_size": 3072,
    "num_hidden_layers": 12,
    "num_attention_heads": 12,
    "relative_attention": True,
    "position_buckets": 256,
    "position_biased_input": False,
    "pos_att_type": ["p2c", "c2p"],
    "norm_rel_ebd": "layer_norm",
    "share_att_key": True,
    "id2label": dict(enumerate(get_args(Relation))),
}


def save_llama(folder: Path, device: str, *, tiny: bool) -> None:
    """Llama 3.1 8B, which takes 16 GB."""
    shape = _LLAMA_8B | (_TINY if tiny else {})
    _save(folder, tf.AutoModelForCausalLM, tf.LlamaConfig(**shape), device)


def save_deberta(folder: Path, device: str, *, tiny: bool) -> None:
    """The small default NLI model."""
    shape = _MDEBERTA_BASE | (_TINY if tiny else {})
    config = tf.AutoConfig.for_model("deberta-v2", **shape, pooler_hidden_size=shape["hidden_size"])
    _save(folder, tf.AutoModelForSequenceClassification, config, device)


def save_tiny_bert(folder: Path) -> None:
    """An embedder that can be converted to int8, as the default one is."""
    _save(folder, tf.AutoModel, tf.BertConfig(**_TINY), "cpu")


def random_text(tokens: int) -> str:
    """Words that each of these models knows."""
    return " ".join(f"w{random.randrange(_TINY['vocab_size'] // 2)}" for _ in range(tokens))


def _save(folder: Path, auto_class: Any, config: Any, device: str) -> None:
    with torch.device(device):
        auto_class.from_config(config, dtype=torch.bfloat16).save_pretrained(folder)
    words = [*_SPECIAL, *VERDICTS.names, *(f"w{n}" for n in range(config.vocab_size))]
    vocabulary = {word: number for number, word in enumerate(words[: config.vocab_size])}
    backend = Tokenizer(models.WordLevel(vocabulary, unk_token="<unk>"))
    backend.pre_tokenizer = pre_tokenizers.Whitespace()
    backend.post_processor = processors.BertProcessing(("</s>", 2), ("<s>", 1))
    roles = dict(zip(("pad_token", "bos_token", "eos_token", "unk_token"), _SPECIAL, strict=True))
    tokenizer = tf.PreTrainedTokenizerFast(tokenizer_object=backend, **roles)  # type: ignore[no-untyped-call]
    tokenizer.save_pretrained(folder)
