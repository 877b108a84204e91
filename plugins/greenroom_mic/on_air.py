"""What the cast is saying and playing, which the microphone must not take for the streamer."""

import asyncio
import time
from collections import deque

from greenroom import Stage, events
from greenroom_mic.audio import Samples, from_programme

MOST_BLOCKS = 400  # as long as the ear's track
LATEST_ECHO = 2.0
SONG_AFTER = 3.0  # seconds of a plugin's own sound; dice and jingles are shorter
SONG_REST = 1.5


class OnAir:
    def __init__(self, stage: Stage) -> None:
        self._now = asyncio.get_running_loop().time
        self._blocks: deque[tuple[float, Samples]] = deque(maxlen=MOST_BLOCKS)
        self._pieces: deque[tuple[float, events.Aired]] = deque(maxlen=64)
        self._sounded_at = self._sound_began = -SONG_REST
        # The monitor plays a line up to a whole delay before it is known to be one.
        self._song_after = SONG_AFTER + stage.broadcast.delay
        stage.on(events.Aired, lambda piece: self._pieces.append((self._now(), piece)))

    @property
    def sounding(self) -> bool:
        return self._now() - self._sounded_at < SONG_REST

    @property
    def song(self) -> bool:
        """Whether sound that is nobody's speech has been playing for a while."""
        spoke_until = max((at + piece.duration for at, piece in self._pieces), default=0.0)
        wordless = self._sounded_at - max(self._sound_began, spoke_until)
        return self.sounding and wordless > self._song_after

    def play(self, block: bytes) -> None:
        self._blocks.append((time.perf_counter(), samples := from_programme(block)))
        if samples.any():
            if not self.sounding:
                self._sound_began = self._now()
            self._sounded_at = self._now()

    def take_blocks(self) -> list[tuple[float, Samples]]:
        blocks = list(self._blocks)
        self._blocks.clear()
        return blocks

    def said_from(self, began: float) -> list[events.Aired]:
        """The pieces whose echo could be a phrase that began then.

        An echo starts with its piece. What follows a long one is a reply, even in her own words.
        """
        ends = [at + max(piece.duration, LATEST_ECHO) for at, piece in self._pieces]
        if ends:  # a busy PC draws a piece out
            ends[-1] = max(ends[-1], self._sounded_at)
        return [piece for (_, piece), end in zip(self._pieces, ends, strict=True) if began < end]
