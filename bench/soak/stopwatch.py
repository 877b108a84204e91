"""Measures the event loop's lag from inside it, and says what held it up."""

import asyncio
import bisect
import contextlib
import gc
import itertools
import sys
import threading
import time
from collections import Counter
from pathlib import Path
from unittest.mock import patch

TICK = 0.01
STALL = 0.02
IDLE = {"wait", "_worker", "_do_waitpid", "dequeue"}  # where a thread with no work sits


class Stopwatch:
    def __init__(self):
        self.lags = Counter()  # ticks, by tenths of a millisecond
        self.stalls = []  # when, the lag, the loop's processor time, other threads', and who
        self._suspects = []
        self._collecting_since = 0.0

    def percentile(self, share):
        """In milliseconds."""
        lags, enough = sorted(self.lags), share * self.lags.total()
        ticks = list(itertools.accumulate(self.lags[lag] for lag in lags))
        return lags[bisect.bisect_left(ticks, enough)] / 10

    async def run(self):
        """Every tick that falls due counts, so a long stall weighs as much as it lasted."""
        due = time.monotonic()
        with self._naming_suspects():
            while True:
                own, whole = time.thread_time(), time.process_time()
                await asyncio.sleep(due - time.monotonic())
                woke, own = time.monotonic(), time.thread_time() - own
                if woke - due > STALL:
                    others = time.process_time() - whole - own
                    who = "; ".join(self._suspects or _busy_threads())
                    self.stalls.append((due, woke - due, own, others, who))
                self._suspects = []
                while due <= woke:
                    self.lags[round((woke - due) * 10_000)] += 1
                    due += TICK

    @contextlib.contextmanager
    def _naming_suspects(self):
        def timed(handle):
            began = time.thread_time()
            run(handle)
            if time.thread_time() - began > STALL / 2:
                self._suspects.append(_name(handle._callback))

        run = asyncio.Handle._run
        gc.callbacks.append(self._on_collection)
        try:
            with patch.object(asyncio.Handle, "_run", timed):
                yield
        finally:
            gc.callbacks.remove(self._on_collection)

    def _on_collection(self, phase, info):
        if phase == "start":
            self._collecting_since = time.thread_time()
        elif (spent := time.thread_time() - self._collecting_since) > STALL / 2:
            self._suspects.append(f"{spent * 1000:.0f} ms of garbage collection")


def _name(callback):
    """For a task, the innermost coroutines that it has come to rest in."""
    if not isinstance(task := getattr(callback, "__self__", None), asyncio.Task):
        return f"{callback!r:.100}"
    chain, coroutine = [], task.get_coro()
    while frame := getattr(coroutine, "cr_frame", None):
        chain.append(_place(frame))
        coroutine = coroutine.cr_await
    return " > ".join(chain[-4:]) or task.get_coro().__qualname__


def _busy_threads():
    """One of them may have held the interpreter's lock."""
    frames = sys._current_frames()
    del frames[threading.get_ident()]
    return [f"beside {_place(f)}" for f in frames.values() if f.f_code.co_name not in IDLE]


def _place(frame):
    return f"{Path(frame.f_code.co_filename).name}:{frame.f_lineno} {frame.f_code.co_name}"
