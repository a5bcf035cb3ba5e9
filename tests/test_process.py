import platform

import pytest

from tests.support.processes import finish

MEGABYTES_KEPT = """
import psutil
from claimseek.process import tune_process

tune_process()
before = psutil.Process().memory_info().rss
blocks = [b"x" * (8 << 20) for _ in range(10)]
del blocks
print((psutil.Process().memory_info().rss - before) >> 20)
"""


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="the allocator is not glibc's")
def test_freed_memory_is_kept_unless_the_user_has_tuned_the_allocator(monkeypatch):
    for name in ("GLIBC_TUNABLES", "MALLOC_TRIM_THRESHOLD_", "MALLOC_MMAP_THRESHOLD_"):
        monkeypatch.delenv(name, raising=False)
    assert int(finish("-c", MEGABYTES_KEPT)[0]) > 60
    monkeypatch.setenv("MALLOC_TRIM_THRESHOLD_", "131072")
    assert int(finish("-c", MEGABYTES_KEPT)[0]) < 20
