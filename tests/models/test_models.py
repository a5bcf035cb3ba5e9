import hashlib
import io
import json
import os
import shutil
import subprocess
import sys
from itertools import product

import numpy as np
import pytest
import sentencepiece
import tokenizers
import torch
from sentence_transformers import SentenceTransformer
from transformers import (
    AutoModel,
    AutoModelForTokenClassification,
    PreTrainedTokenizerFast,
)

from claimseek.check.evidence_finder import EvidenceFinder
from claimseek.check.inputs import Claims, Sources
from claimseek.check.parameters import GATHERING, settings_for
from claimseek.errors import ClaimseekError
from claimseek.models.batching import batch_outputs, in_order
from claimseek.models.embedder import Embedder
from claimseek.models.fast_tokenizer import FastTokenizer
from claimseek.models.hub import locate
from claimseek.models.pairs import nli_model
from claimseek.models.runtime import Runtime
from claimseek.models.settings import EmbedderSettings, RuntimeSettings
from claimseek.models.tokenizer import Tokenizer
from tests.support.doubles import claim
from tests.support.site import Answer, Site
from tests.support.tiny_models import save_bert


@pytest.fixture
def encoded(monkeypatch):
    """What reaches the sentence encoder, prefix included."""
    seen = []
    encode = SentenceTransformer.encode

    def recording(self, texts, prompt, **options):
        seen.extend(prompt + text for text in texts)
        return encode(self, texts, prompt=prompt, **options)

    monkeypatch.setattr(SentenceTransformer, "encode", recording)
    return seen


def test_batches_keep_to_the_token_count_and_hold_each_text_once():
    batches = []

    def shout(batch):
        batches.append(batch)
        return [text.upper() for text in batch]

    texts = ["a", "cccc", "bb", "a", "dddd", "e" * 20, "f", "bb"]
    assert in_order(texts, batch_outputs(shout, texts, len, 8, "")) == [
        text.upper() for text in texts
    ]
    assert batches == [["e" * 20], ["cccc", "dddd"], ["bb", "a", "f"]]


@pytest.mark.parametrize(("has_bf16", "expected"), [(True, "bf16"), (False, "fp32")])
def test_precision_follows_the_processor(monkeypatch, has_bf16, expected):
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: {"avx512_bf16": has_bf16})
    assert Runtime(RuntimeSettings(device="cpu")).precision == expected
    assert Runtime(RuntimeSettings(device="cpu", precision="fp32")).precision == "fp32"


def test_a_missing_device_is_an_error(monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    with pytest.raises(ClaimseekError, match="runtime.device = 'cuda'"):
        Runtime(RuntimeSettings(device="cuda"))


def test_vectors_are_the_librarys_whatever_the_batch(tiny):
    texts = ["Bees make honey.", "Copper conducts heat well, and so does silver.", "山"]
    expected = SentenceTransformer(tiny.embedder).encode(texts, normalize_embeddings=True)
    runtime = Runtime(RuntimeSettings(precision="fp32", batch_tokens=20))
    found = Embedder(EmbedderSettings(model=tiny.embedder), runtime).documents(texts)
    np.testing.assert_allclose(found, expected, atol=1e-5)


def test_a_text_is_embedded_once_for_each_precision(tiny, runtime, encoded):
    settings = EmbedderSettings(model=tiny.embedder)
    Embedder(settings, runtime).documents(["One.", "Two.", "One."])
    Embedder(settings, runtime).documents(["Two.", "Three."])
    assert sorted(encoded) == ["One.", "Three.", "Two."]
    Embedder(settings, Runtime(RuntimeSettings(precision="bf16"))).documents(["One."])
    assert encoded.count("One.") == 2


def test_text_beyond_the_window_is_read(tiny, runtime, tokenizer, encoded):
    text = "Bees make honey. " * 40 + "Copper conducts heat."
    Embedder(EmbedderSettings(model=tiny.embedder), runtime).documents([text])
    assert any(piece.endswith("heat.") for piece in encoded)
    assert max(tokenizer.counts(encoded)) <= 48


@pytest.mark.parametrize(
    ("name", "query_start", "passage"),
    [
        ("e5-small-v2", "query: ", "passage: A passage."),
        ("e5-large-instruct", "Instruct: ", "A passage."),
    ],
)
def test_e5_gets_each_prefix_once(tiny, runtime, encoded, tmp_path, name, query_start, passage):
    (tmp_path / name).symlink_to(tiny.embedder)
    embedder = Embedder(EmbedderSettings(model=str(tmp_path / name)), runtime)
    embedder.documents(["A passage."]), embedder.queries(["It is."])
    assert encoded[0] == passage
    assert encoded[1].startswith(query_start)
    assert encoded[1].count(query_start) == 1


def test_a_special_token_in_a_page_is_only_text(tiny, tokenizer):
    separator = tiny.encoder_tokenizer.sep_token_id
    assert separator not in tokenizer.ids("before [SEP] after")
    ((ids, *_),) = tokenizer.windows("a [SEP] claim", "a [SEP] page", 64, claim_first=True)
    assert ids.count(separator) == 2


def test_a_unigram_tokenizer_finds_no_special_token_in_text_either(tmp_path):
    pieces = [(piece, 0) for piece in ("<unk>", "[SEP]")] + [(letter, -5) for letter in "a [SEP]"]
    core = tokenizers.Tokenizer(tokenizers.models.Unigram(pieces, unk_id=0))
    built = PreTrainedTokenizerFast(tokenizer_object=core, sep_token="[SEP]", unk_token="<unk>")
    assert 1 in built("a [SEP] a", split_special_tokens=True)["input_ids"], "the trap is there"
    checkpoint = locate(save_bert(tmp_path, built))
    for kind in (Tokenizer, FastTokenizer):
        assert kind(checkpoint).ids("a [SEP]") == [2, 3, 4, 5, 6, 7, 8]


@pytest.mark.parametrize("claim_first", [True, False])
def test_windows_are_those_of_transformers(tiny, tokenizer, claim_first):
    claim, text = "Bees make honey.", "Copper conducts heat well. " * 20
    expected = tiny.encoder_tokenizer(
        *(([claim], [text]) if claim_first else ([text], [claim])),
        truncation="only_second" if claim_first else "only_first",
        max_length=48,
        stride=(48 - 3 - len(tokenizer.ids(claim))) // 4,
        return_overflowing_tokens=True,
    )
    found = tokenizer.windows(claim, text, 48, claim_first=claim_first)
    assert len(found) > 2
    assert [list(each.ids) for each in found] == expected["input_ids"]
    assert [list(each.types) for each in found] == expected["token_type_ids"]


def test_a_model_without_the_needed_head_is_refused(tiny, runtime):
    with pytest.raises(ClaimseekError, match="is no ModelForTokenClassification"):
        runtime.load(AutoModelForTokenClassification, locate(tiny.encoder))


def test_a_name_that_is_no_model_says_what_to_do():
    with pytest.raises(ClaimseekError, match="neither a folder nor a Hugging Face name"):
        locate("./no/such/folder")
    with pytest.raises(ClaimseekError, match="not on this machine.*HF_HUB_OFFLINE"):
        locate("claimseek/not-downloaded")


def with_hub(site, folder, script, **changes):
    hub = {"HF_ENDPOINT": site.url(), "HF_HUB_OFFLINE": "0", "HF_HOME": str(folder), "HF_TOKEN": ""}
    command = [sys.executable, "-c", f"from claimseek.models.hub import locate\n{script}"]
    done = subprocess.run(command, env=os.environ | hub | changes, text=True, capture_output=True)
    assert done.returncode == 0, done.stderr
    return done


COMMIT = "a" * 40
LOCATE = (
    "try: print(locate('firm/small').revision)\n"
    "except Exception as error: print(type(error).__name__, error)"
)
LAYERS = [{"path": "", "type": "m.Transformer"}, {"path": "1_Pooling", "type": "m.Pooling"}]
FILES = {
    "config.json": b"{}",
    "tokenizer.json": b"[]",
    "modules.json": json.dumps(LAYERS).encode(),
    "1_Pooling/config.json": b"{ }",
    "model.safetensors": bytes(2_000_000),
    "second.safetensors": b"weights",
}


@pytest.fixture
def hub(site):
    """It holds `firm/small`, and lists files of it that it does not hold."""
    listed = [{"rfilename": name} for name in [*FILES, "notes.txt", "model.bin"]]
    for path in ("", f"/revision/{COMMIT}"):
        site.routes[f"/api/models/firm/small{path}"] = Answer({"id": "small", "siblings": listed})
    for (name, content), revision in product(FILES.items(), ("main", COMMIT)):
        tag = hashlib.sha256(content).hexdigest()
        headers = {"X-Repo-Commit": COMMIT, "ETag": tag, "Content-Length": str(len(content))}
        site.routes[f"/firm/small/resolve/{revision}/{name}"] = Answer(content, headers=headers)
    return site


def snapshot_without(home, *missing):
    """As another program, or an earlier release, may leave it."""
    repository = home / "hub/models--firm--small"
    files = {f"snapshots/{COMMIT}/{name}": FILES[name] for name in FILES.keys() - set(missing)}
    for name, content in (files | {"refs/main": COMMIT.encode()}).items():
        (repository / name).parent.mkdir(parents=True, exist_ok=True)
        (repository / name).write_bytes(content)
    return repository / "snapshots" / COMMIT


def test_the_first_run_names_the_size_of_a_download_and_the_next_asks_nothing(hub, tmp_path):
    first = with_hub(hub, tmp_path, LOCATE)
    assert "Downloading firm/small, once: 2 MB." in first.stderr
    assert "lists notes.txt, which is not there" in first.stderr
    assert not any("model.bin" in path for path in hub.asked_for())
    hub.requests.clear()
    second = with_hub(hub, tmp_path, LOCATE)
    assert (second.stdout.strip(), second.stderr, hub.requests) == (COMMIT, "", [])


def test_a_download_that_was_cut_off_is_no_model_until_it_is_finished(hub, tmp_path):
    whole = hub.routes[last := "/firm/small/resolve/main/second.safetensors"]
    hub.routes[last] = whole._replace(body=b"wei")
    script = f"import time; time.sleep = int\n{LOCATE}"
    assert "could not be downloaded" in with_hub(hub, tmp_path, script).stdout
    assert "ClaimseekError" in with_hub(hub, tmp_path, LOCATE, HF_HUB_OFFLINE="1").stdout
    hub.routes[last] = whole
    assert with_hub(hub, tmp_path, LOCATE).stdout.strip() == COMMIT
    assert next(tmp_path.rglob("second.safetensors")).read_bytes() == b"weights"


@pytest.mark.parametrize("missing", ["tokenizer.json", "modules.json", "1_Pooling/config.json"])
def test_another_programs_part_of_a_model_is_completed(hub, tmp_path, missing):
    folder = snapshot_without(tmp_path, missing)
    assert with_hub(hub, tmp_path, LOCATE).stdout.strip() == COMMIT
    assert (folder / missing).read_bytes() == FILES[missing]


def test_without_a_network_only_a_whole_model_serves(tmp_path):
    (closed := Site()).close()
    advice = "ClaimseekError the model firm/small is not on this machine, and could not be"
    assert with_hub(closed, tmp_path, LOCATE).stdout.startswith(advice)
    snapshot_without(tmp_path, "tokenizer.json")
    assert with_hub(closed, tmp_path, LOCATE).stdout.startswith(advice)
    snapshot_without(tmp_path)
    assert with_hub(closed, tmp_path, LOCATE).stdout.strip() == COMMIT


@pytest.mark.parametrize("kind", ["bert", "xlm-roberta", "deberta-v2", "t5", "gpt2", "llama"])
def test_a_folder_without_its_vocabulary_is_refused(tmp_path, kind):
    (tmp_path / "config.json").write_text(json.dumps({"model_type": kind}))
    (tmp_path / "model.safetensors").touch()
    with pytest.raises(ClaimseekError, match="tokenizer"):
        Tokenizer(locate(str(tmp_path)))


def test_weights_that_were_copied_in_part_are_refused(tiny, runtime, tmp_path):
    weights = shutil.copytree(tiny.encoder, tmp_path / "copy") / "model.safetensors"
    weights.write_bytes(weights.read_bytes()[:-100])
    with pytest.raises(ClaimseekError, match="copy cannot be loaded"):
        runtime.load(AutoModel, locate(str(weights.parent)))


@pytest.mark.filterwarnings("error:.*sacremoses")
@pytest.mark.parametrize(
    ("kind", "files"),
    [
        ("marian", ["source.spm", "target.spm"]),
        ("m2m_100", ["sentencepiece.bpe.model"]),
        ("xlm-roberta", ["sentencepiece.bpe.model"]),
    ],
)
def test_a_sentencepiece_vocabulary_is_read(tmp_path, kind, files):
    text, pieces = "Bees make honey.", io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter([text]), model_writer=pieces, vocab_size=15, minloglevel=2
    )
    for name in files:
        (tmp_path / name).write_bytes(pieces.getvalue())
    tokens = dict.fromkeys(["<s>", "</s>", "<unk>", "<pad>", *text.replace(" ", "▁")])
    (tmp_path / "vocab.json").write_text(json.dumps({t: n for n, t in enumerate(tokens)}))
    (tmp_path / "config.json").write_text(json.dumps({"model_type": kind}))
    (tmp_path / "model.safetensors").touch()
    tokenizer = Tokenizer(locate(str(tmp_path)))
    assert tokenizer.backend.decode(tokenizer.ids(text)) == text


def test_an_unknown_or_gated_model_says_what_to_do(site, tmp_path):
    site.routes = {
        f"/api/models/firm/{name}": Answer({}, 401, {"X-Error-Code": code})
        for name, code in (("gated", "GatedRepo"), ("unknown", "RepoNotFound"))
    }
    script = (
        "for name in ('firm/gated', 'firm/unknown'):\n"
        "    try: locate(name)\n"
        "    except Exception as error: print(type(error).__name__, error)"
    )
    gated, unknown = with_hub(site, tmp_path, script).stdout.splitlines()
    assert gated.startswith("ClaimseekError the model firm/gated is gated: accept its terms")
    assert "hf auth login" in gated
    assert "check the spelling" in unknown


def test_e5s_prefixes_reach_the_model_and_no_quote(tiny, encoded, tmp_path):
    (tmp_path / "e5-small").symlink_to(tiny.embedder)
    changes = {"embedder.model": str(tmp_path / "e5-small"), "runtime.precision": "fp32"}
    claims = Claims.of_rows([claim("It is.", passages=("A passage.",))], tmp_path)
    (found,) = EvidenceFinder(settings_for(GATHERING, changes)).find(claims, Sources())
    assert encoded == ["passage: A passage.", "query: It is."]
    assert found.findings.texts == ["A passage."]


@pytest.mark.parametrize("content", ["", "[1]", "7"])
def test_a_damaged_configuration_is_named(tiny, runtime, tmp_path, content):
    folder = shutil.copytree(tiny.nli, tmp_path / "model")
    (folder / "config.json").write_text(content)
    with pytest.raises(ClaimseekError, match=r"has no readable config\.json"):
        nli_model(str(folder), runtime, 64)
