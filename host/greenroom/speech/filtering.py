"""Runs a plugin's filter after a voice. If it fails or is late, the plain voice airs."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from greenroom.broadcast.audio import Samples
from greenroom.core.clock import now
from greenroom.core.errors import UserError, describe
from greenroom.core.events import Events
from greenroom.speech.answer import VoiceError
from greenroom.speech.frames import at_loudness, audible, loudness
from greenroom.speech.speaker import Speaker, Spoken
from greenroom.speech.voice import Utterance

Convert = Callable[[Samples], Samples]
OpenFilter = Callable[[], contextlib.AbstractContextManager[Convert]]

LENGTH_TOLERANCE = 0.1


class Filtered:
    def __init__(self, part: str, speaker: Speaker, patience: float, events: Events) -> None:
        self._part = part
        self._speaker = speaker
        self._patience = patience
        self._events = events
        self._thread = ThreadPoolExecutor(1)  # so a plugin's function is never entered twice
        self._convert: Convert | None = None
        self._busy = False

    @contextlib.asynccontextmanager
    async def running(self, open_filter: OpenFilter) -> AsyncIterator[None]:
        """A UserError is a mistake in the set-up, and stops the show from starting."""
        opened = contextlib.ExitStack()
        try:
            self._convert = await asyncio.to_thread(lambda: opened.enter_context(open_filter()))
            self._events.up(self._part)
        except UserError:
            raise
        except Exception as error:
            self._fail(f"It did not start. {describe(error)}")
        try:
            yield
        finally:
            self._thread.shutdown(wait=False, cancel_futures=True)
            await asyncio.to_thread(opened.close)

    @contextlib.asynccontextmanager
    async def speak(self, utterance: Utterance, needed_at: float) -> AsyncIterator[Spoken]:
        async with self._speaker(utterance, needed_at) as spoken:
            if not self._convert or (self._busy and self._down):  # it is still on a late line
                yield spoken
            else:
                sound = await self._filtered(self._convert, await spoken.whole(), needed_at)
                yield spoken.sounding_as(sound)

    @property
    def _down(self) -> bool:
        return bool(self._events.health.get(self._part))

    async def _filtered(self, convert: Convert, plain: Samples, needed_at: float) -> Samples:
        work = asyncio.get_running_loop().run_in_executor(self._thread, self._run, convert, plain)
        try:
            async with asyncio.timeout_at(max(needed_at, now() + self._patience)):
                sound = await work
        except TimeoutError:
            self._fail("It was too slow. If it is only slow, raise `patience` or the delay.")
        except Exception as error:
            self._fail(describe(error))
        else:
            self._events.up(self._part)
            return sound
        return plain

    def _run(self, convert: Convert, plain: Samples) -> Samples:
        self._busy = True
        try:
            sound = np.asarray(convert(plain.copy()), np.float32)
        finally:
            self._busy = False
        if sound.ndim != 1 or abs(len(sound) - len(plain)) > LENGTH_TOLERANCE * len(plain):
            raise VoiceError("Its sound was not as long as the voice's.")
        if not np.isfinite(sound).all() or (audible(plain).stop and not audible(sound).stop):
            raise VoiceError("It gave noise or silence.")
        return at_loudness(sound, loudness(plain))

    def _fail(self, why: str) -> None:
        if not self._down:
            self._events.down(self._part, f"{why} The plain voice airs meanwhile.")
