"""A line may be kept for hours. The sound that it never aired must not be."""

import asyncio
import tracemalloc

import numpy as np
import pytest

from greenroom import RATE
from greenroom.testing import rehearsal


@pytest.mark.parametrize("withdrawn_after", [0, 1, 4], ids=["at once", "in the delay", "on air"])
async def test_a_withdrawn_performance_keeps_no_sound(withdrawn_after):
    async with rehearsal(config={"broadcast": {"delay": 3}}) as show:
        tracemalloc.start()
        try:
            with show.stage.perform(8) as performance:
                await performance.write(np.full(4 * RATE, 0.1))
                if withdrawn_after:
                    await asyncio.sleep(withdrawn_after)
                performance.withdraw()
                await performance.write(np.full(4 * RATE, 0.1))
            await asyncio.sleep(1)
            arrays = tracemalloc.DomainFilter(True, np.lib.tracemalloc_domain)
            kept = tracemalloc.take_snapshot().filter_traces([arrays]).traces
        finally:
            tracemalloc.stop()
    assert performance.outcome == "dropped"
    assert sum(each.size for each in kept) < RATE
