"""A clip is the timeline's unit: some sound, and the events that fire as it plays."""

import bisect
import itertools
from collections import deque
from collections.abc import Iterable, Iterator

import numpy as np

from greenroom.broadcast.audio import RATE, Samples
from greenroom.core.events import Event

FADE = RATE // 100

_ids = itertools.count(1)


class Reel:
    """Sound that waits to be played."""

    def __init__(self, parts: Iterable[Samples] = ()) -> None:
        self.parts = deque(parts)
        self.played = 0  #: frames

    def read_into(self, out: Samples) -> int:
        """Fill as much of `out` as there is sound for, and return the number of frames."""
        filled = 0
        while self.parts and filled < len(out):
            now, later = np.split(self.parts.popleft(), [len(out) - filled])
            out[filled : filled + len(now)] = now
            filled += len(now)
            if len(later):
                self.parts.appendleft(later)
        self.played += filled
        return filled

    def fade_into(self, out: Samples) -> None:
        """The next moment of it, dying away, so that a cut does not click."""
        self.read_into(out[:FADE])
        out[:FADE] *= np.linspace(1, 0, FADE)[:, None]

    def keep_only_a_fade(self) -> None:
        rest = np.zeros((FADE, 2), np.float32)
        self.parts = deque([rest] if Reel(self.parts).read_into(rest) else [])


class Clip:
    """It may start to play while the rest of its sound is still being written."""

    def __init__(
        self,
        due: float,
        seconds: float,
        text: str = "",
        written: str = "",
        ends_sentence: bool = True,
    ) -> None:
        self.id = next(_ids)
        self.due = due
        self.text = text
        self.written = written  #: the text with its tags, as a model should remember it
        self.ends_sentence = ends_sentence
        self.started = False
        self.complete = False
        self.sound = Reel()
        self.preview: Reel | None = None  #: the monitor's copy, once it has got this far
        self._seconds = seconds  # an estimate, until the clip is complete
        self._marks: deque[tuple[float, Event]] = deque()
        self._written_frames = 0
        self._discarded = False

    def mark(self, marks: Iterable[tuple[float, Event]], seconds: float) -> None:
        """Add events, each with its time from the clip's start, and set the expected length."""
        for mark in marks:
            bisect.insort(self._marks, mark, key=lambda each: each[0])
        self._seconds = seconds

    def write(self, samples: Samples) -> None:
        if len(samples) and not self.complete:
            self._written_frames += len(samples)
            if not self._discarded:
                for reel in filter(None, (self.sound, self.preview)):
                    reel.parts.append(samples.reshape(len(samples), -1))

    def discard(self) -> None:
        """Let go of the sound that will never be heard, and keep none that is written later."""
        self._discarded = True
        for reel in filter(None, (self.sound, self.preview)):
            reel.keep_only_a_fade()

    def close(self) -> None:
        self.complete = True
        self._seconds = self._written_frames / RATE

    def end_at_preview(self, last: Event) -> None:
        """Fade out where the monitor has got to. `last` takes the place of any later events."""
        if not self.preview or self.previewed:
            return
        heard = np.zeros((max(0, self.preview.played - self.sound.played), 2), np.float32)
        ending = np.zeros((FADE, 2), np.float32)
        Reel(self.sound.parts).read_into(heard)
        self.preview.fade_into(ending)
        self.sound.parts, self.preview.parts = deque([heard, ending]), deque([ending])
        self._written_frames = self.sound.played + len(heard) + FADE
        self.close()
        earlier = (mark for mark in self._marks if mark[0] < self._seconds)
        self._marks = deque([*earlier, (self._seconds, last)])

    @property
    def playable(self) -> bool:
        return self.complete or bool(self.sound.parts)

    @property
    def finished(self) -> bool:
        return self.started and self.complete and not self.sound.parts

    @property
    def previewed(self) -> bool:
        return self.preview is not None and self.complete and not self.preview.parts

    @property
    def seconds_left(self) -> float:
        return max(0.0, self._seconds - self.sound.played / RATE)

    @property
    def seconds_buffered(self) -> float:
        """Ahead of whichever plays it first, the monitor or the programme."""
        return (self._written_frames - (self.preview or self.sound).played) / RATE

    def read_into(self, out: Samples) -> int:
        self.started = True
        return self.sound.read_into(out)

    def events_reached(self) -> Iterator[Event]:
        while self._marks and (self.finished or self._marks[0][0] <= self.sound.played / RATE):
            yield self._marks.popleft()[1]
