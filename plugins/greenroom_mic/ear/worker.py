"""The process that listens. It has one to itself so that a busy show loses no sound."""

import math
import time
from collections.abc import Callable
from typing import Any

from greenroom import UserError, answer_calls
from greenroom_mic.audio import FRAME_SECONDS, QUIETEST, decibels
from greenroom_mic.ear.capture import Capture
from greenroom_mic.ear.phrases import Ear
from greenroom_mic.ear.track import Track
from greenroom_mic.messages import News, Request
from greenroom_mic.settings import MicSettings

RETRY_AFTER = 1.0
GAP = 0.1  # seconds of lost sound; the echo remover follows less by itself
REALIGNED_AFTER = 1.5  # seconds: the latest echo, and the device's stale backlog


class Listener:
    def __init__(self, settings: MicSettings) -> None:
        self._device = settings.device
        self._ear, self._track = Ear(settings), Track()
        self._capture: Capture | None = None
        self._fault, self._retry_at = "", 0.0
        self._level = QUIETEST
        self._heard_until = self._aligned_from = -math.inf

    def answer(self, request: Request) -> News:
        for sent_at, block in request.programme:
            self._track.add(sent_at, block)
        if not (capture := self._working_capture()):
            self._ear.switch("muted")
            return News(fault=self._fault)
        phrases = [self._ear.switch(request.mode)]
        for end, frame in capture.take(until=self._track.end):
            self._level = max(decibels(frame), self._level - 1)
            phrases.append(self._ear.hear(frame, self._track.frame(end), self._aligned(end)))
        return News(
            device=capture.name,
            level=self._level,
            talking=self._ear.talking,
            phrases=[phrase for phrase in phrases if phrase],
        )

    def _aligned(self, end: float) -> bool:
        """After a gap, the microphone may hold an echo of programme that the ear was not given."""
        skipped, self._heard_until = end - FRAME_SECONDS - self._heard_until, end
        if abs(skipped) > GAP and self._track.sounded_since(end - REALIGNED_AFTER):
            self._aligned_from = end + REALIGNED_AFTER
        return end >= self._aligned_from

    def _working_capture(self) -> Capture | None:
        if self._capture and self._capture.lost:
            self._fault = f"{self._capture.name} was lost. It will be used again once it is back."
            self._capture.close()
            self._capture, self._retry_at = None, time.monotonic() + RETRY_AFTER
        if not self._capture and time.monotonic() >= self._retry_at:
            try:
                self._capture = Capture(self._device)
            except UserError as error:
                self._fault, self._retry_at = str(error), time.monotonic() + RETRY_AFTER
        return self._capture


def prepare(settings: dict[str, Any]) -> Callable[[Any], object]:
    listener = Listener(MicSettings.model_validate(settings))
    return lambda request: listener.answer(Request.model_validate(request)).model_dump(mode="json")


if __name__ == "__main__":
    answer_calls(prepare)
