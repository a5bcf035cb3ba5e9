"""glibc's allocator, set to reuse the memory of one layer's tensors for the next.

Left alone, it hands that memory back to the kernel, and each page of it is then faulted in anew.
"""

import ctypes
import os
import platform

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3
_MOST_KEPT, _LARGEST_BLOCK = 256 << 20, 32 << 20
_USERS_SETTINGS = {"GLIBC_TUNABLES", "MALLOC_TRIM_THRESHOLD_", "MALLOC_MMAP_THRESHOLD_"}


def keep_freed_memory() -> None:
    """For the whole process, unless the user has tuned the allocator."""
    if platform.libc_ver()[0] == "glibc" and _USERS_SETTINGS.isdisjoint(os.environ):
        libc = ctypes.CDLL(None)
        # Setting either stops glibc from adapting the other.
        if libc.mallopt(_M_MMAP_THRESHOLD, _LARGEST_BLOCK):
            libc.mallopt(_M_TRIM_THRESHOLD, _MOST_KEPT)
