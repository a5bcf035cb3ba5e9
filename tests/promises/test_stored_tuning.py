"""A folder that `claimseek tune` wrote must read pairs as it did, in every later release."""

import json
import shutil
from pathlib import Path

import pytest

from claimseek import ClaimseekError
from claimseek.classifiers.settings import NliSettings
from claimseek.verdicts.classifier_verifier import ClassifierVerifier
from claimseek.verdicts.features import Pair
from claimseek.verdicts.passing import Passing
from claimseek.verdicts.readers import tuned_readers
from claimseek.verdicts.tuned import Tuned
from claimseek.verdicts.verifiers import load_verifier

STORED = Path(__file__).parents[1] / "stored"


@pytest.fixture(autouse=True, params=sorted(each.parent.name for each in STORED.glob("*/tuned")))
def version(request, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(STORED / request.param, tmp_path / "stored"))


def test_a_tuned_folder_reads_as_it_did(runtime):
    tuned = Tuned.load(Path("tuned"))
    readers = tuned_readers(tuned, NliSettings(), runtime)
    expected = json.loads(Path("tuned/expected.json").read_bytes())
    for statement, (verdict, confidence, chances) in expected.items():
        (reading,) = readers.read([Pair(statement, ("The bridge is open.",))]).values()
        assert reading.verdict == verdict
        found = reading.confidence, *reading.chances
        assert found == pytest.approx((confidence, *chances), abs=1e-3)
    assert (tuned.passing, tuned.learned) == (Passing(slope=2.5, limit=0.4), {"0123456789ab"})


def test_a_later_version_is_refused():
    manifest = Path("tuned/tuned.json")
    manifest.write_text(json.dumps(json.loads(manifest.read_bytes()) | {"version": 99, "new": 1}))
    with pytest.raises(ClaimseekError, match="has format version 99.*upgrade claimseek"):
        Tuned.load(manifest.parent)


def test_a_folder_from_the_pipeline_is_still_a_verifier(runtime):
    verifier = load_verifier("classifiers/wording", NliSettings(), None, runtime)
    assert isinstance(verifier, ClassifierVerifier)
