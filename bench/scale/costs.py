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
    """`costs` maps each label and the input that it depends on to its Costs, by size."""
    other = "cpu" if clock == "wall" else "wall"
    stalls = any(each.stall_wall for row in costs.values() for each in row.values())

    def cells(label, input, row):
        times = {size: getattr(cost, clock) for size, cost in row.items()}
        usual, tenfold = times.get(SIZES["Usual"]), times.get(SIZES["Tenfold"])
        stall, largest = max(getattr(c, f"stall_{clock}") for c in row.values()), row[max(row)]
        return [
            label,
            f"{USUAL[input]:,} {input}" if input else "",
            *(duration(times[size]) if size in times else "" for size in SIZES.values()),
            f"{tenfold / usual:.1f}×" if usual and tenfold else "",
            duration(getattr(largest, other)),
            megabytes(largest.memory),
            *[duration(stall) if stall else ""] * stalls,
        ]

    header = [subject, "Usual input", *SIZES, "Growth", CLOCKS[other], "Memory"]
    print_table(header + ["Stall"] * stalls, (cells(*key, row) for key, row in costs.items()))
