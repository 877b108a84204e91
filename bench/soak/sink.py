"""Compares what the sound device played with what the mixer sent."""

import numpy as np

from live_show import RATE

DISTINCT = 30  # a block with a lower peak could be found anywhere
DRIFT = 3.0  # seconds


def breaks(sent, heard):
    """The times at which the sink left the programme in mid-sound, and the blocks that it played.

    `sent` gives each block with its time, and `heard` is bytes of the same channel. Silence may
    stretch or shrink. Between two silences the sink must have every sample, with nothing between.
    """
    times, played, cursor, found_at, following = [], 0, 0, None, False
    for at, block in sent:
        if not block.any():
            following = False
            continue
        wanted = block.tobytes()
        if following and heard.startswith(wanted, cursor):
            place = cursor
        elif following or np.abs(block.astype(int)).max() >= DISTINCT:
            reach = len(heard) if found_at is None else 2 * round((at - found_at + DRIFT) * RATE)
            place = heard.find(wanted, cursor, cursor + reach)
            if following or place < 0:
                times.append(at)
        else:
            continue
        if following := place >= 0:
            cursor, found_at, played = place + len(wanted), at, played + 1
    return times, played


def unexcused(times, excuses):
    """Breaks outside every (start, end). Those within 0.2 s of each other are one."""
    times = [at for at in times if not any(start <= at <= end for start, end in excuses)]
    return [at for at, last in zip(times, [-1.0, *times], strict=False) if at - last > 0.2]
