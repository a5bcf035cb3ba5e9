import re
from pathlib import Path

import pytest

from claimseek.errors import ClaimseekError
from scripts import dry_run, table
from tests.support.project import copy_project


@pytest.fixture(autouse=True)
def preset_for_evidence(tmp_path, monkeypatch):
    copy_project(tmp_path)
    monkeypatch.chdir(tmp_path)
    Path("presets").mkdir()
    Path("presets/mine.yaml").write_text("targets: [score_evidence]")


def test_a_table_of_a_task_that_the_preset_does_not_score_is_refused():
    with pytest.raises(ClaimseekError, match="no table of detection, only of: evidence$"):
        table.main("mine", task="detection")


def test_a_dry_run_asks_for_the_verifier_only_if_the_evidence_must_fit_it(tiny, capsys):
    models = [f"embedder.model={tiny.embedder}", "verifier.model=no/model"]
    dry_run.main("mine", [*models, "verifier.fit_evidence=false"])
    with pytest.raises(ClaimseekError, match="cannot run"):
        dry_run.main("mine", models)
    assert re.findall(r"NO  (\S+):", capsys.readouterr().out) == ["verifier.model"]
