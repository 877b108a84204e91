"""Musical time into seconds."""

from bisect import bisect_right
from collections.abc import Iterable
from itertools import pairwise
from math import ceil

from greenroom_karaoke.formats.files import SongError, check_count, check_length

SLOWEST, FASTEST = 1e-3, 1e9  # a MIDI file may rush through its set-up at 60 million
SHORTEST_BEAT = 0.005


class TempoMap:
    """Built from `(position, tempo)` changes, in quarter notes and quarter notes a minute."""

    def __init__(self, changes: Iterable[tuple[float, float]], first: float = 120.0) -> None:
        self._spans: list[tuple[float, float, float]] = []  # position, seconds, seconds a quarter
        for position, tempo in [(0.0, first), *sorted(changes, key=lambda change: change[0])]:
            if not SLOWEST < tempo < FASTEST:
                raise SongError(f"has a tempo of {tempo:g}. Give one such as 120.")
            position = max(position, 0.0)
            self._spans.append((position, self.seconds(position) if position else 0.0, 60 / tempo))

    def seconds(self, position: float) -> float:
        index = max(bisect_right(self._spans, position, key=lambda span: span[0]) - 1, 0)
        start, seconds, pace = self._spans[index]
        return seconds + (position - start) * pace

    def beats(self, end: float, unit: int, first: float = 0.0) -> tuple[float, ...]:
        """When each beat falls, up to a position. `unit` is a time signature's lower number."""
        check_length(self.seconds(end))
        count = ceil((end - first) * unit / 4)
        check_count(count)
        beats = tuple(self.seconds(first + beat * 4 / unit) for beat in range(count))
        playable = all(later - beat >= SHORTEST_BEAT for beat, later in pairwise(beats))
        return beats if playable else ()
