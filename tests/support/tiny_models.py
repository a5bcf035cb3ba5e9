"""Tiny random models of real architectures, with tokenizers trained on the sample."""

import json
from pathlib import Path

import transformers as tf
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, processors, trainers

SAMPLE = Path(__file__).parents[2] / "data" / "sample"
SIZE = {
    "hidden_size": 32,
    "intermediate_size": 64,
    "num_attention_heads": 4,
    "num_hidden_layers": 2,
}
NER_TAGS = ["O", "B-PER", "I-PER", "B-LOC", "I-LOC", "B-MISC", "I-MISC"]
NLI_LABELS = ["CONTRADICTION", "NEUTRAL", "ENTAILMENT"]
CHAT_TEMPLATE = (
    "{% for m in messages %}<|start|>{{ m.role }}\n{{ m.content }}<|end|>\n{% endfor %}"
    "{% if add_generation_prompt %}<|start|>assistant\n{% endif %}"
)


def _trained_bpe(special_tokens):
    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    tokenizer.decoder = decoders.ByteLevel()
    trainer = trainers.BpeTrainer(
        vocab_size=4000,
        special_tokens=special_tokens,
        initial_alphabet=pre_tokenizers.ByteLevel.alphabet(),
        show_progress=False,
    )
    tokenizer.train([str(path) for path in sorted(SAMPLE.rglob("*.*"))], trainer)
    return tokenizer


def encoder_tokenizer():
    backend = _trained_bpe(["[PAD]", "[CLS]", "[SEP]"])
    backend.post_processor = processors.TemplateProcessing(
        single="[CLS] $A [SEP]",
        pair="[CLS] $A [SEP] $B:1 [SEP]:1",
        special_tokens=[("[CLS]", 1), ("[SEP]", 2)],
    )
    return tf.PreTrainedTokenizerFast(
        tokenizer_object=backend,
        pad_token="[PAD]",
        cls_token="[CLS]",
        sep_token="[SEP]",
        model_input_names=["input_ids", "token_type_ids", "attention_mask"],
    )


def chat_tokenizer():
    return tf.PreTrainedTokenizerFast(
        tokenizer_object=_trained_bpe(["<|pad|>", "<|start|>", "<|end|>"]),
        pad_token="<|pad|>",
        bos_token="<|start|>",
        eos_token="<|end|>",
        chat_template=CHAT_TEMPLATE,
    )


def save_bert(
    folder,
    tokenizer,
    auto_class=tf.AutoModel,
    labels=None,
    seed=0,
    config_class=tf.BertConfig,
    **options,
):
    tf.set_seed(seed)
    names = {"id2label": dict(enumerate(labels))} if labels else {}
    config = config_class(
        vocab_size=len(tokenizer), **names, **SIZE | {"initializer_range": 0.2} | options
    )
    auto_class.from_config(config).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return str(folder)


def save_embedder(folder, tokenizer, window=48, **options):
    """A sentence-transformers folder that, like the real ones, reads less than BERT could."""
    from sentence_transformers import SentenceTransformer

    options = {"initializer_range": 0.1} | options  # Wider weights can be too coarse in int8.
    model = SentenceTransformer(save_bert(folder, tokenizer, **options), device="cpu")
    model.save(str(folder), create_model_card=False)
    settings = folder / "sentence_bert_config.json"
    settings.write_text(json.dumps(json.loads(settings.read_text()) | {"max_seq_length": window}))
    return str(folder)


def save_causal(folder, tokenizer, config_class=tf.LlamaConfig, seed=0, **options):
    tf.set_seed(seed)
    config = config_class(
        vocab_size=len(tokenizer),
        num_key_value_heads=2,
        head_dim=8,
        initializer_range=0.1,
        pad_token_id=0,
        bos_token_id=1,
        eos_token_id=2,
        **SIZE | {"tie_word_embeddings": True} | options,
    )
    tf.AutoModelForCausalLM.from_config(config).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return str(folder)
