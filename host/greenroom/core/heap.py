"""Hands freed memory back to the system."""

import asyncio
import ctypes
import sys

EVERY = 10.0  # seconds
LARGE = 2 << 20  # bytes
_TRIM_THRESHOLD, _MMAP_THRESHOLD = -1, -3  # as malloc.h numbers them


async def give_back_freed_memory() -> None:
    """glibc keeps what a thread frees for that thread, so each song would leave the host larger."""
    if sys.platform == "linux" and hasattr(libc := ctypes.CDLL(None), "malloc_trim"):
        # Left to themselves these rise to 64 and 32 MB, and a trim spares the top of each heap.
        for threshold in (_TRIM_THRESHOLD, _MMAP_THRESHOLD):
            libc.mallopt(threshold, LARGE)
        while True:
            await asyncio.sleep(EVERY)
            await asyncio.to_thread(libc.malloc_trim, 0)
