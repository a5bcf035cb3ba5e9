"""In another program, claimseek changes none of the settings that hold for the whole process."""

import json
from pathlib import Path

import pytest
from matplotlib.figure import Figure

from tests.support.processes import finish

STORED = Path(__file__).parents[1] / "stored/1"
ON_A_MAC = """
import os, sys, faiss
import claimseek.storage.jsonl

faiss.omp_set_num_threads(2)
sys.platform = "darwin"
import claimseek.corpus.index
print(os.environ["KMP_DUPLICATE_LIB_OK"], faiss.omp_get_max_threads())
"""


@pytest.fixture(autouse=True)
def fresh_machine(tmp_path_factory, monkeypatch):
    """No model has been converted, and no variable is inherited from the tests' own imports."""
    monkeypatch.setenv("HF_ASSETS_CACHE", str(tmp_path_factory.mktemp("assets")))
    for name in ("KMP_DUPLICATE_LIB_OK", "KMP_INIT_AT_FORK", "TORCHINDUCTOR_CACHE_DIR"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.delenv("HF_HUB_DISABLE_TELEMETRY", raising=False)


@pytest.fixture
def sources(tmp_path):
    (tmp_path / "a.csv").write_text("bridge,opened\nVarno,1998\n")
    (tmp_path / "b.html").write_text("<p>The bridge opened in May 1998.")
    figure = Figure()
    figure.text(0.1, 0.9, "The bridge was opened by the mayor.")
    figure.savefig(tmp_path / "c.pdf")
    return tmp_path


@pytest.mark.parametrize(
    ("verifier", "threads", "precision"),
    [(None, None, "auto"), (None, 1, "auto"), ("classifiers/causal_lora", 1, "fp32")],
)
def test_the_host_keeps_its_settings(tiny, sources, verifier, threads, precision):
    settings = {"embedder.model": tiny.embedder, "nli.model": tiny.nli}
    settings |= {
        "runtime.device": "cpu",
        "runtime.threads": threads,
        "runtime.precision": precision,
    }
    options = {"detector": "classifiers/wording_detector", "verifier": verifier}
    arguments = json.dumps(options | {"settings": settings}), sources
    printed, _ = finish("-m", "tests.support.host", *arguments, cwd=STORED)
    changes, quoted = json.loads(printed)
    assert changes == {"import": [], "Checker": [], "check": []}
    assert {Path(source).name for source in quoted} == {"a.csv", "b.html", "c.pdf"}


def test_on_macos_faiss_is_still_kept_from_crashing_beside_torch():
    assert finish("-c", ON_A_MAC)[0] == "TRUE 1\n"
