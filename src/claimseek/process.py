"""Settings for a whole process. The command and the stages own theirs, and the library does not."""

import atexit
import ctypes
import gc
import os
import platform

# Imports make millions of objects and no garbage, which Python would search every 700.
_OBJECTS_BETWEEN_COLLECTIONS = 100_000
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3
_MOST_KEPT, _LARGEST_BLOCK = 256 << 20, 32 << 20
_USERS_SETTINGS = {"GLIBC_TUNABLES", "MALLOC_TRIM_THRESHOLD_", "MALLOC_MMAP_THRESHOLD_"}


def tune_process() -> None:
    """Spare the garbage collector and the allocator needless work."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)  # Taking the models apart would only delay the exit.
    # glibc would hand each layer's tensors back to the kernel, and fault their pages in anew.
    if platform.libc_ver()[0] == "glibc" and _USERS_SETTINGS.isdisjoint(os.environ):
        libc = ctypes.CDLL(None)
        # Setting either stops glibc from adapting the other.
        if libc.mallopt(_M_MMAP_THRESHOLD, _LARGEST_BLOCK):
            libc.mallopt(_M_TRIM_THRESHOLD, _MOST_KEPT)
