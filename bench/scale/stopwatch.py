"""A plugin that tells the benchmark how long the host's event loop was held up."""

import asyncio
import time

from greenroom import Activity, hookimpl

TICK = 0.004


async def stopwatch(stage):
    def read(_):
        reading = {"cpu": time.process_time(), **longest}
        longest.update(stall_wall=0, stall_cpu=0)
        return reading

    longest = {"stall_wall": 0, "stall_cpu": 0}
    stage.panel(dict, read=read)
    while True:
        wall, cpu = time.perf_counter(), time.thread_time()
        await asyncio.sleep(TICK)
        longest["stall_wall"] = max(longest["stall_wall"], time.perf_counter() - wall - TICK)
        longest["stall_cpu"] = max(longest["stall_cpu"], time.thread_time() - cpu)


@hookimpl
def register_activities():
    return [Activity("stopwatch", stopwatch, segment=False)]
