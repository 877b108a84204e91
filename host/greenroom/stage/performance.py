"""A plugin's sound that starts to air while the rest of it is still being made."""

import asyncio
import math
from collections.abc import Awaitable, Callable
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from greenroom.broadcast.clip import Clip
from greenroom.core.clock import now
from greenroom.core.events import Highlight, Mouthed, Outcome, Shown
from greenroom.floor.cue import Line, OpenLine

AHEAD = 4.0  # seconds that are taken before `write` waits
LONGEST_SILENCE = 10.0


class Performance(Line):
    """Write to it inside `with`. If it is blocked, killed or withdrawn, `outcome` is set."""

    def __init__(self, clip: Clip, vet: Callable[[Shown], Awaitable[Shown | None]]) -> None:
        super().__init__()
        self._clip = clip
        self._vet = vet
        self._seconds = clip.seconds_left

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        if failure:
            self.withdraw()
        self._clip.close()

    @property
    def buffered(self) -> float:
        """Seconds that have been written and not yet played."""
        return self._clip.seconds_buffered

    @property
    def in_hand(self) -> float:
        """Seconds until it would fall silent, counting what is left of the delay."""
        due = self._clip.due
        return self.buffered + (max(0.0, due - now()) if math.isfinite(due) else 0.0)

    async def write(self, samples: ArrayLike) -> None:
        """Add mono or stereo at 48 kHz, and wait until more is wanted."""
        sound = np.asarray(samples)
        if not (sound.ndim == 1 or (sound.ndim == 2 and sound.shape[1] in {1, 2})):
            raise ValueError("Sound is shaped (frames,) or (frames, 2).")
        self._clip.write(np.nan_to_num(sound.clip(-100, 100).astype(np.float32)))
        while self.buffered > AHEAD and not self.outcome:  # noqa: ASYNC110
            await asyncio.sleep(0.1)

    async def at(self, seconds: float, event: Shown | Mouthed | Highlight) -> None:
        """Fire an event when the sound gets this far."""
        if vetted := await self._vet(event) if isinstance(event, Shown) else event:
            self._clip.mark([(seconds, vetted)], self._seconds)


class OpenPerformance(Performance, OpenLine):
    """The host's side of a performance."""

    def end(self, outcome: Outcome) -> None:
        self._clip.discard()  # the line may be kept for hours, in case it is taken back
        super().end(outcome)

    async def watch(self) -> None:
        """Raises if its writer goes quiet, since nobody else can speak meanwhile."""
        fed_at = now()
        while not self._clip.complete:
            await asyncio.sleep(0.5)
            if self.buffered:
                fed_at = now()
            elif now() - fed_at > LONGEST_SILENCE:
                raise TimeoutError("The performance ran out of sound.")
