import json
import os

os.environ |= {"HF_HUB_OFFLINE": "1", "DVC_NO_ANALYTICS": "1"}

from types import SimpleNamespace

import pytest
import torch
import transformers as tf
from huggingface_hub import constants
from hypothesis import settings
from typer.testing import CliRunner

from claimseek.cli.app import app
from claimseek.models.fast_tokenizer import FastTokenizer
from claimseek.models.hub import locate
from claimseek.models.runtime import Runtime
from claimseek.models.settings import RuntimeSettings
from tests.support import tiny_models
from tests.support.site import Site

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=80)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def cache(tmp_path_factory, monkeypatch):
    """Each test starts with an empty cache."""
    folder = tmp_path_factory.mktemp("cache")
    monkeypatch.setenv("CLAIMSEEK_CACHE", str(folder))
    return folder


@pytest.fixture(scope="session", autouse=True)
def converted_models(tmp_path_factory):
    """Tiny models' conversions stay out of the user's own folder, also in other processes."""
    constants.HF_ASSETS_CACHE = os.environ["HF_ASSETS_CACHE"] = str(
        tmp_path_factory.mktemp("assets")
    )


@pytest.fixture(scope="session")
def runtime():
    return Runtime(RuntimeSettings(device="cpu", precision="fp32"))


@pytest.fixture
def restored_threads():
    """torch's number of threads holds for the whole process."""
    threads = torch.get_num_threads()
    yield
    torch.set_num_threads(threads)


@pytest.fixture(scope="session")
def tiny(tmp_path_factory, runtime):
    """The folders of tiny models, one for each slot."""
    root = tmp_path_factory.mktemp("models")
    words, chat = tiny_models.encoder_tokenizer(), tiny_models.chat_tokenizer()
    tagger, classifier = tf.AutoModelForTokenClassification, tf.AutoModelForSequenceClassification
    return SimpleNamespace(
        encoder_tokenizer=words,
        chat_tokenizer=chat,
        embedder=tiny_models.save_embedder(root / "embedder", words),
        encoder=tiny_models.save_bert(root / "encoder", words),
        ner=tiny_models.save_bert(root / "ner", words, tagger, tiny_models.NER_TAGS),
        nli=tiny_models.save_bert(root / "nli", words, classifier, tiny_models.NLI_LABELS),
        causal=tiny_models.save_causal(root / "causal", chat),
    )


@pytest.fixture(scope="session")
def tokenizer(tiny):
    return FastTokenizer(locate(tiny.embedder))


@pytest.fixture
def claimseek(tiny):
    """Runs a command on tiny models, and gives what it prints."""

    def run(command, *arguments, status=0, **options):
        has_no_embedder = command in ("read", "detect", "cache")
        models = [] if has_no_embedder else [f"--set=embedder.model={tiny.embedder}"]
        models += [f"--set=nli.model={tiny.nli}"] if command in ("check", "answers") else []
        line = [command, *arguments, *models]
        result = CliRunner().invoke(app, line, catch_exceptions=False, **options)
        assert result.exit_code == status
        as_json = "--json" in arguments
        return list(map(json.loads, result.stdout.splitlines())) if as_json else result.stdout

    return run


@pytest.fixture
def site():
    server = Site()
    yield server
    server.close()


@pytest.fixture(scope="module")
def ray_cluster(tmp_path_factory):
    """One for a module's tests, as it takes seconds to start."""
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("RAY_ADDRESS", raising=False)
        patch.setenv("CLAIMSEEK_CACHE", str(tmp_path_factory.mktemp("workers_cache")))
        from stages import _ray as ray_engine

        with ray_engine.cluster(RuntimeSettings(workers=2)):
            yield ray_engine.ray
