"""The default embedder finds in a folder what the claim's words do not."""

import json

import pytest
from typer.testing import CliRunner

from claimseek.cli.app import app

CLAIM = "The Tarvik council raised the price of bus tickets."
THINGS = ["flag", "roof", "fence", "wall", "mast", "bridge", "kerb", "dam", "sign", "tent", "gate"]
# Each shares more of the claim's words than any of the answers does.
DECOYS = [f"The Tarvik council raised the {thing} beside the bus depot." for thing in THINGS]


@pytest.fixture(autouse=True)
def cache(tmp_path_factory, monkeypatch):
    """An index is never evicted, so none may be left in the user's cache."""
    monkeypatch.setenv("CLAIMSEEK_CACHE", str(tmp_path_factory.mktemp("cache")))


@pytest.mark.parametrize("is_indexed", [True, False])
@pytest.mark.parametrize(
    "answer",
    [
        "Fares on public transport were increased by the local authority.",
        "Городской совет повысил стоимость проезда в автобусах.",
    ],
)
def test_a_paraphrase_and_a_translation_are_found(tmp_path, answer, is_indexed):
    def claimseek(*line, **options):
        return CliRunner().invoke(app, line, catch_exceptions=False, **options).stdout

    for number, text in enumerate([*DECOYS, answer]):
        (tmp_path / f"{number}.txt").write_text(text, "utf-8")
    if is_indexed:
        claimseek("index", str(tmp_path))
    found = json.loads(claimseek("evidence", "-", f"--sources={tmp_path}", "--json", input=CLAIM))
    assert answer in [piece["quote"] for piece in found["evidence"]]
