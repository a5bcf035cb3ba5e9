"""A new default must not change a preset that follows a paper, or whose results are published."""

import pytest
from dvc.utils.flatten import flatten

from scripts.presets import read_preset
from stages._shell import read_yaml
from tests.support.project import ROOT

RELEASED = flatten(read_yaml(ROOT / "tests/promises/released/params.yaml"))
EVIDENCE = ("seek.", "index.", "retrieve.", "select.")
SECTIONS_READ = {
    **dict.fromkeys([f"seek-table{n}" for n in range(2, 6)], (*EVIDENCE, "verifier.")),
    "sample-causal": (*EVIDENCE, "verifier.", "nli.method"),
    "xfact-passages": (*EVIDENCE, "verifier."),
    "wice": (*EVIDENCE, "verifier.kind", "verifier.model", "verifier.max_tokens"),
    "wice-evidence": EVIDENCE,
}


@pytest.mark.parametrize("name", SECTIONS_READ)
def test_what_a_preset_leaves_unset_is_as_in_the_last_release(name, monkeypatch):
    monkeypatch.chdir(ROOT)
    read = {key: value for key, value in RELEASED.items() if key.startswith(SECTIONS_READ[name])}
    for run in {run.row: run for run in read_preset(name).runs(name)}.values():
        params = flatten(run.params())
        unset = read.keys() - run.overrides.keys()
        assert {key: params[key] for key in unset} == {key: read[key] for key in unset}
        assert not params["verifier.fit_evidence"]
