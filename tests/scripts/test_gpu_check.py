import pytest
import torch

from benchmarks import gpu
from claimseek.errors import ClaimseekError


def table(capsys):
    lines = capsys.readouterr().out.splitlines()[4:]
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines]


def test_every_check_passes_on_tiny_shapes_with_its_time_and_memory(capsys):
    gpu.main(tiny=True)
    rows = table(capsys)
    assert len(rows) == 8
    assert all(float(seconds) >= 0 and float(memory) > 0 for _, seconds, memory, *_ in rows)


def test_a_failed_check_fails_the_command_after_the_others_have_run(capsys, monkeypatch):
    def out_of_memory():
        raise torch.OutOfMemoryError("CUDA out\nof memory")

    checks = {"large": out_of_memory, "small": lambda: "fine"}
    monkeypatch.setattr(gpu._Checks, "by_name", lambda _: checks)
    with pytest.raises(ClaimseekError, match="these have failed: large$"):
        gpu.main(tiny=True)
    assert [row[-1] for row in table(capsys)] == ["FAILED: CUDA out of memory", "fine"]


@pytest.mark.skipif(torch.cuda.is_available(), reason="there is a GPU")
def test_the_real_shapes_are_refused_without_a_gpu():
    with pytest.raises(ClaimseekError, match="no CUDA GPU"):
        gpu.main()
