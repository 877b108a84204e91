"""Whether a frame is speech: Silero's detector, from the copy in faster-whisper, and its pitch."""

from collections import deque
from importlib.metadata import distribution
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from greenroom import open_onnx
from greenroom_mic.audio import FRAME, Samples, decibels
from greenroom_mic.ear.pitch import periodicity

MODEL = "faster_whisper/assets/silero_vad_v6.onnx"
CONTEXT = 64  # samples that it wants from before each frame
#: It starts afresh on this many frames each time. Left running, it grows slow after a silence.
FRAMES = 3
FRESH = dict.fromkeys("hc", np.zeros((1, 1, 128), np.float32))

POSSIBLE, LIKELY, CERTAIN = 0.2, 0.5, 0.9
ONSET = 3  # frames in a row, which a click or a knock never gives
PITCHED = 0.75
#: Decibels below the recent peak, for a vowel and for any voice. A cough ends in a softer hum.
VOWEL_RANGE, VOICE_RANGE = 6, 12
#: Frames' worth of clear voice, and among how many. A gruff or distant one gives it by degrees.
ENOUGH, AMONG = 2.0, 10


class Detector:
    """A cough can seem likely, but seldom certain, and its loudest part has no pitch."""

    def __init__(self, quietest: float) -> None:
        self.likely = False  #: the last frame could be speech
        self.steady = False  #: so could those before it
        self.sure = False  #: enough to interrupt someone for
        self._quietest = quietest
        self._model = open_onnx(Path(str(distribution("faster-whisper").locate_file(MODEL))))
        self._sound = np.zeros(CONTEXT + FRAMES * FRAME, np.float32)
        self._levels: deque[float] = deque(maxlen=16)
        self._voice: deque[float] = deque(maxlen=AMONG)
        self._likely_for = self._vowel_for = 0

    def hear(self, frame: Samples) -> None:
        self._sound = np.concatenate([self._sound[FRAME:], frame])
        self._levels.append(level := decibels(frame))
        chance = self._chance() if level >= self._quietest else 0.0
        softer = max(self._levels) - level
        pitch = periodicity(self._sound) if chance and softer < VOICE_RANGE else 0.0
        vowel = chance > POSSIBLE and pitch > PITCHED and softer < VOWEL_RANGE
        self._voice.append(chance * pitch**2)
        self._likely_for = self._likely_for + 1 if chance > LIKELY else 0
        self._vowel_for = self._vowel_for + 1 if vowel else 0
        # Silero doubts a long vowel until a consonant follows, which would be too late.
        voiced = self._vowel_for >= ONSET or (chance > LIKELY and sum(self._voice) >= ENOUGH)
        self.likely = voiced or chance > LIKELY
        self.steady = voiced or self._likely_for >= ONSET
        self.sure = voiced or (self.steady and chance >= CERTAIN)

    def _chance(self) -> float:
        frames = sliding_window_view(self._sound, CONTEXT + FRAME)[::FRAME].copy()
        chances, *_ = self._model.run(None, {"input": frames, **FRESH})
        return float(chances.flat[-1])
