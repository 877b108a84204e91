"""A busy PC on a made-up clock: the real ear and speakers' buffer, and processes that stall."""

from collections import deque
from types import SimpleNamespace as Bag
from unittest import mock

import numpy as np

from greenroom.broadcast.mixer import LONGEST_CATCH_UP
from greenroom.broadcast.speakers_worker import Buffer
from greenroom_mic import on_air
from greenroom_mic.audio import RATE
from greenroom_mic.ear import capture, worker
from greenroom_mic.messages import Request
from greenroom_mic.settings import MicSettings
from support.mic_sounds import hiss, silence

TICK = 0.02
BLOCK = round(TICK * RATE)
LATENCY = 3  # ticks from the speakers' buffer to the microphone's
KEPT = capture.PERIODS * capture.PERIOD_MS * RATE // 1000 // BLOCK  # by the input, unread


def starved(who, start, end, chance):
    """Stalls of up to half a second, with a moment's work between them."""
    spans = chance.uniform(0.05, 0.5, round((end - start) / 0.3))
    starts = start + np.cumsum(spans + 2 * TICK) - spans
    return [(who, at, span) for at, span in zip(starts, spans, strict=True)]


def talking_times(programme, stalls, streamer=None, drops="oldest"):
    """When the ear says that someone is talking. Her voice reaches it 12 dB down.

    A stall is who, from when and for how long: the "host", the "speakers", the "ear" or the
    "input", which is unplugged. An input that is not read `drops` its "oldest" sound or "newest".
    """
    now, receivers, times = 0.0, [], []

    def runs(part):
        return not any(who == part and 0 <= now - at < span for who, at, span in stalls)

    def find_device(_):
        if not runs("input"):
            raise capture.UserError("It is unplugged.")
        recorded.clear()
        return "Microphone", None

    clock = Bag(perf_counter=lambda: now, monotonic=lambda: now)
    device = Bag(start=receivers.append, running=True, close=receivers.clear)
    ticks = len(programme) // BLOCK + round(sum(s for who, _, s in stalls if who == "host") / TICK)
    room = hiss(ticks * TICK, np.random.default_rng(1))
    if streamer is not None:
        room[: len(streamer)] += streamer
    blocks = (programme[at : at + BLOCK] for at in range(0, len(programme) - BLOCK, BLOCK))
    speakers, piped, air = Buffer(4 * BLOCK), deque(), deque([silence(TICK)] * LATENCY)
    unsent, recorded = deque(maxlen=on_air.MOST_BLOCKS), deque(maxlen=KEPT)
    due = 0.0
    with (
        mock.patch.multiple(capture, time=clock, find_device=find_device),
        mock.patch.object(capture.miniaudio, "CaptureDevice", lambda *_, **__: device),
        mock.patch.object(worker, "time", clock),
    ):
        listener = worker.Listener(MicSettings())
        for tick, own in enumerate(room.reshape(-1, BLOCK)):
            now = tick * TICK
            while runs("host") and due <= now + 1e-6:
                piped.append(block := next(blocks, silence(TICK)))
                unsent.append((now, block))
                due = max(due + TICK, now - LONGEST_CATCH_UP)
            while runs("speakers") and piped:
                speakers.push(piped.popleft().tobytes())
            played = speakers.pull(BLOCK) if runs("speakers") else bytes(4 * BLOCK)
            air.append(np.frombuffer(played, np.float32))
            heard = air.popleft() / 4 + own
            if drops == "oldest" or len(recorded) < KEPT:
                recorded.append(heard)
            while runs("ear") and runs("input") and receivers and recorded:
                receivers[-1].send(recorded.popleft())
            if runs("ear") and runs("host"):
                if listener.answer(Request(mode="open", programme=list(unsent))).talking:
                    times.append(now)
                unsent.clear()
    return times
