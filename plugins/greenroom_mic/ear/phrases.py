"""Decides when the streamer starts talking, and when a phrase is over."""

from collections import deque
from dataclasses import dataclass

import numpy as np

from greenroom_mic.audio import FRAME_SECONDS, Samples
from greenroom_mic.ear.detector import ONSET, Detector
from greenroom_mic.ear.echo import EchoRemover
from greenroom_mic.messages import Mode, Phrase
from greenroom_mic.settings import MicSettings

LEAD_IN = 30  # frames kept from before the detector is sure, for a soft first word
LEAD_OUT = 8
LONGEST = round(25 / FRAME_SECONDS)  # Whisper reads 30 s at a time
MOSTLY = 0.8
SECOND_LOOK = 9  # voiced frames, by when a stray echo has been found again


@dataclass(frozen=True)
class Frame:
    samples: Samples
    voiced: bool
    echoing: bool
    outshouted: bool


class Ear:
    def __init__(self, settings: MicSettings) -> None:
        self.talking = False
        self._pause = settings.pause / FRAME_SECONDS
        self._echo, self._detector = EchoRemover(), Detector(settings.quietest)
        self._mode: Mode = "muted"
        self._frames: deque[Frame] = deque()
        self._quiet_for = 0

    def switch(self, mode: Mode) -> Phrase | None:
        """Letting go of the talk key ends a phrase. Muting throws it away."""
        before, self._mode = self._mode, mode
        if mode == before:
            return None
        phrase = self._finish() if before == "held" and self.talking else None
        if mode == "muted":
            self.talking = False
            self._frames.clear()
        return phrase

    def hear(self, heard: Samples, programme: Samples, aligned: bool = True) -> Phrase | None:
        """Takes a frame of each. The room is learnt even while nobody can be heard."""
        samples = self._echo.remove(heard, programme)
        if self._mode == "muted" or not (aligned or self.talking or self._mode == "held"):
            return None
        self._detector.hear(samples)
        voiced = self._detector.likely
        self._frames.append(Frame(samples, voiced, self._echo.echoing, self._echo.outshouted))
        self._quiet_for = 0 if voiced else self._quiet_for + 1
        if not self.talking:
            self.talking = self._begins()
            if len(self._frames) > LEAD_IN:
                self._frames.popleft()
        paused = self._mode == "open" and self._quiet_for >= self._pause
        if self.talking and (paused or len(self._frames) >= LONGEST):
            return self._finish()
        return None

    def _begins(self) -> bool:
        if self._mode == "held":
            return self._detector.steady
        lasted = sum(frame.voiced for frame in self._frames) >= SECOND_LOOK
        loud = any(frame.outshouted for frame in list(self._frames)[-ONSET:])
        return self._detector.sure and (loud or lasted)

    def _finish(self) -> Phrase | None:
        frames, self._frames, self.talking = list(self._frames), deque(), False
        voiced = [number for number, frame in enumerate(frames) if frame.voiced]
        # It gets through for a moment when the loudspeakers are turned up.
        if sum(frames[number].echoing for number in voiced) >= MOSTLY * len(voiced):
            return None
        samples = np.concatenate([frame.samples for frame in frames[: voiced[-1] + LEAD_OUT]])
        spoken = (voiced[-1] - voiced[0] + 1) * FRAME_SECONDS
        return Phrase(samples=samples, spoken=spoken, age=(len(frames) - voiced[0]) * FRAME_SECONDS)
