"""What one piece of work cost, and the table that sets three sizes of it side by side."""

import asyncio
import contextlib
from dataclasses import dataclass

import psutil

from greenroom import background
from scale.inputs import SIZES, USUAL
from tables import duration, megabytes, print_table

CLOCKS = {"wall": "Wall", "cpu": "CPU"}


@dataclass
class Cost:
    wall: float = 0
    cpu: float = 0
    memory: int = 0  #: bytes, at the peak
    #: The longest that the host's event loop was kept from a timer, by each clock.
    stall_wall: float = 0
    stall_cpu: float = 0


@contextlib.asynccontextmanager
async def watching_memory(pid, cost):
    """Keeps the peak of a process and its children, as resident memory."""

    async def watch():
        with contextlib.suppress(psutil.NoSuchProcess):
            process = psutil.Process(pid)
            while True:
                family = [process, *process.children(recursive=True)]
                for _ in range(30):  # finding the children takes far longer than this
                    cost.memory = max(cost.memory, sum(map(_resident, family)))
                    await asyncio.sleep(0.02)

    async with background(watch()):
        await asyncio.sleep(0)
        yield


def _resident(process):
    with contextlib.suppress(psutil.NoSuchProcess):
        return process.memory_info().rss
    return 0


def print_costs(subject, costs, clock):
    """`costs` maps each label and the input that it depends on to a Cost for each size."""
    other = "cpu" if clock == "wall" else "wall"
    stalls = any(each.stall_wall for row in costs.values() for each in row)

    def cells(label, input, row):
        times = [getattr(each, clock) for each in row]
        if len(row) == 1:
            figures = ["", "", duration(times[0]), "", ""]
        else:
            usual = f"{USUAL[input]:,} {input}" if input else "all"
            figures = [usual, *map(duration, times), f"{times[2] / max(times[1], 1e-6):.1f}×"]
        stall = max(getattr(each, f"stall_{clock}") for each in row)
        largest = duration(getattr(row[-1], other)), megabytes(row[-1].memory)
        return [label, *figures, *largest, *[duration(stall)] * stalls]

    header = [subject, "Usual input", *SIZES, "Growth", CLOCKS[other], "Memory"]
    print_table(header + ["Stall"] * stalls, (cells(*key, row) for key, row in costs.items()))
