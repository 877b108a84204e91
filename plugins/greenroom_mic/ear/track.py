"""The programme, laid out on the clock as a sound device would play it."""

import numpy as np

from greenroom_mic.audio import FRAME, RATE, Samples

KEPT = 8 * RATE
CUSHION = 0.08  # a device rides out a block that is this late


class Track:
    def __init__(self) -> None:
        self.end = 0.0  #: the time up to which it is known
        self._samples = np.zeros(KEPT, np.float32)

    def add(self, sent_at: float, block: Samples) -> None:
        """Sound runs on without a seam, and silence stretches or shrinks to keep time."""
        late = sent_at - self.end
        if not block.any():
            self._wait(late + len(block) / RATE)
            return
        if late > CUSHION:
            self._wait(late)
        self._append(block)
        self.end += len(block) / RATE

    def frame(self, end: float) -> Samples:
        stop = KEPT - round((self.end - end) * RATE)
        return self._samples[stop - FRAME : stop] if stop >= FRAME else np.zeros(FRAME, np.float32)

    def sounded_since(self, time: float) -> bool:
        return bool(self._samples[-1 - round((self.end - time) * RATE) :].any())

    def _wait(self, seconds: float) -> None:
        if seconds > 0:
            self._append(np.zeros(min(KEPT, round(seconds * RATE)), np.float32))
            self.end += seconds

    def _append(self, samples: Samples) -> None:
        self._samples = np.concatenate([self._samples[len(samples) :], samples])
