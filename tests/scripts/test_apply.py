from pathlib import Path

import pytest
from dvc.repo import Repo

from claimseek.errors import ClaimseekError
from scripts import apply
from tests.support.project import succeed


@pytest.fixture(autouse=True)
def repository(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    succeed("git init")
    succeed("git config user.name Ana"), succeed("git config user.email ana@claimseek.invalid")
    Repo.init().close()
    succeed("git commit --message Start")


@pytest.mark.parametrize("added", ["mine", "mine/claims.csv"])
def test_an_edit_to_data_that_the_revision_never_had_is_not_lost(added):
    Path("mine").mkdir()
    (claims := Path("mine/claims.csv")).write_text("as added")
    with Repo() as repo:
        repo.add(added)
    claims.write_text("edited since")
    with pytest.raises(ClaimseekError, match=f"claims.csv would be lost.*`dvc add {added}`"):
        apply.main("HEAD")
    assert claims.read_text() == "edited since"
    with Repo() as repo:
        repo.add(added)
    apply.main("HEAD")
    assert claims.read_text() == "edited since"
