"""The microphone, by miniaudio."""

import threading
import time
from array import array
from collections import deque
from collections.abc import Generator
from typing import Any

import miniaudio
import numpy as np

from greenroom import UserError
from greenroom_mic.audio import FRAME, RATE, Samples

PERIOD_MS = 16
PERIODS = 32  # the device keeps this many for us, so that a stall here loses no sound
LOST_AFTER = 2.0
MOST_FRAMES = 200  # kept while nobody takes them; the track must reach back as far
STALL = 0.15  # seconds without a callback, in which the device may have dropped sound
BACKLOG = 0.05  # seconds in which it then hands over whatever it kept


def backends() -> list[Any]:
    """Best first, and never the null one, which would pass for a silent microphone."""
    real = set(miniaudio.get_enabled_backends()) - {miniaudio.Backend.NULL}
    return sorted(real, key=lambda backend: backend.value)


def find_device(wanted: str | None) -> tuple[str, Any]:
    """The name and id of the input with the shortest name that holds `wanted`."""
    try:
        ids = {each["name"]: each["id"] for each in miniaudio.Devices(backends()).get_captures()}
    except miniaudio.MiniaudioError:
        ids = {}
    if not ids:
        raise UserError("There is no microphone. Plug one in.")
    if not wanted:
        return "The system's default input", None
    if matches := [name for name in ids if wanted.casefold() in name.casefold()]:
        return (name := min(matches, key=len)), ids[name]
    raise UserError(
        f"No microphone is called {wanted!r}. Plug it in, or set device under [plugins.mic] to one "
        f"of: {', '.join(ids)}."
    )


class Capture:
    def __init__(self, wanted: str | None) -> None:
        self.name, device_id = find_device(wanted)
        self._lock = threading.Lock()
        self._frames: deque[tuple[int, Samples]] = deque(maxlen=MOST_FRAMES)
        #: When the first sample was taken, as each recent callback has it. Some come late.
        self._origins: deque[float] = deque(maxlen=1000 // PERIOD_MS)
        self._called_at = self._timed_from = time.perf_counter()
        next(receiver := self._receive())
        try:
            self._device = miniaudio.CaptureDevice(
                miniaudio.SampleFormat.FLOAT32,
                nchannels=1,
                sample_rate=RATE,
                buffersize_msec=PERIOD_MS,
                device_id=device_id,
                callback_periods=PERIODS,
                backends=backends(),
                app_name="Greenroom",
            )
            self._device.start(receiver)
        except miniaudio.MiniaudioError:
            raise UserError(
                f"{self.name} cannot be opened. Check that it is plugged in, that no other program "
                "has it to itself, and that your terminal may use the microphone."
            ) from None

    @property
    def lost(self) -> bool:
        return not self._device.running or time.perf_counter() - self._called_at > LOST_AFTER

    def take(self, until: float) -> list[tuple[float, Samples]]:
        """The frames that ended by then, each with the time of its end."""
        taken: list[tuple[float, Samples]] = []
        with self._lock:
            if time.perf_counter() < self._timed_from:
                return taken
            origin = min(self._origins, default=0.0)
            while self._frames and (end := origin + self._frames[0][0] / RATE) <= until:
                taken.append((end, self._frames.popleft()[1]))
        return taken

    def close(self) -> None:
        self._device.close()

    def _receive(self) -> Generator[None, "array[float]", None]:
        loose, framed = np.zeros(0, np.float32), 0
        while True:
            loose = np.concatenate([loose, np.nan_to_num((yield))])
            now = time.perf_counter()
            with self._lock:
                if now - self._called_at > STALL:
                    self._origins.clear()
                    self._timed_from = now + BACKLOG
                self._called_at = now
                self._origins.append(now - (framed + len(loose)) / RATE)
                while len(loose) >= FRAME:
                    framed += FRAME
                    self._frames.append((framed, loose[:FRAME]))
                    loose = loose[FRAME:]
