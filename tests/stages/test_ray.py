"""Ray Data on a local cluster of two workers, which listens on loopback only."""

import contextlib
import os
import signal

import psutil
import pytest

from claimseek.errors import ClaimseekError
from claimseek.models.settings import RuntimeSettings
from stages._engine import map_blocks

ON_RAY = RuntimeSettings(engine="ray", workers=2)
BLOCKS = [list(range(start, start + 3)) for start in range(0, 24, 3)]

pytestmark = pytest.mark.usefixtures("ray_cluster")


def test_outputs_keep_their_order_and_come_whole_when_a_worker_is_killed(tmp_path):
    def work(block):
        (tmp_path / f"worker-{os.getpid()}").touch()
        if 9 in block and not (killed := tmp_path / "killed").exists():
            killed.touch()
            os.kill(os.getpid(), signal.SIGKILL)
        return [number**2 for number in block]

    assert list(map_blocks(lambda: work, BLOCKS, ON_RAY)) == [number**2 for number in range(24)]
    assert (tmp_path / "killed").exists()
    assert len(list(tmp_path.glob("worker-*"))) >= 2


def test_a_block_that_kills_every_worker_ends_the_run(monkeypatch):
    monkeypatch.setattr("stages._ray._RETRIES", 1)
    with pytest.raises(ClaimseekError, match="has killed its worker 2 times"):
        list(map_blocks(lambda: lambda _: os._exit(1), BLOCKS[:1], ON_RAY))


def test_a_workers_error_reaches_the_user_as_it_is():
    def make_worker():
        raise ClaimseekError("the model is missing")

    with pytest.raises(ClaimseekError, match="^the model is missing$"):
        list(map_blocks(make_worker, BLOCKS[:1], ON_RAY))


def test_no_blocks_give_nothing_and_workers_without_room_are_refused():
    assert list(map_blocks(lambda: sorted, [], ON_RAY)) == []
    with pytest.raises(ClaimseekError, match="has room for 2 workers"):
        list(map_blocks(lambda: sorted, BLOCKS, RuntimeSettings(engine="ray", workers=3)))


def test_the_cluster_is_on_loopback_and_has_no_server_for_statistics(ray_cluster):
    programs = []
    for child in psutil.Process().children(recursive=True):
        with contextlib.suppress(psutil.NoSuchProcess):  # Earlier tests' workers may be ending.
            programs.append(" ".join(child.cmdline()))
    assert any("raylet" in program for program in programs)
    assert not any("UsageStatsHead" in program for program in programs)
    assert [node["NodeManagerAddress"] for node in ray_cluster.nodes()] == ["127.0.0.1"]
