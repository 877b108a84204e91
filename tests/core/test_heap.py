import asyncio
import platform

import psutil
import pytest

from greenroom import background
from greenroom.core.heap import EVERY, give_back_freed_memory


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="it is glibc that keeps it")
async def test_what_is_freed_between_things_that_live_on_goes_back_to_the_system():
    pieces = [b"x" * size for size in [50_000] * 1000]
    pieces = pieces[::10]
    before = psutil.Process().memory_info().rss
    async with background(give_back_freed_memory()):
        await asyncio.sleep(EVERY + 1)
    assert psutil.Process().memory_info().rss < before - 25e6
