"""Turn-taking: the cast gives way while the streamer talks, and then answers all of it."""

import asyncio
import contextlib
import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NoReturn

from greenroom import Line, Stage, UserError, WorkerError, events
from greenroom_mic.messages import Phrase
from greenroom_mic.on_air import OnAir
from greenroom_mic.settings import MicSettings
from greenroom_mic.words import Transcriber
from greenroom_mic.words.vetting import real_words, repeats

MOST_WAITING = 4  # phrases; a transcriber that falls behind loses the oldest
LONGEST_MESSAGE = 500  # as much as the stage reads


@dataclass(frozen=True)
class Remark:
    phrase: Phrase
    began: float
    aired: list[events.Aired]  #: what it might be an echo of


class Conversation:
    def __init__(self, stage: Stage, on_air: OnAir) -> None:
        self.talking = self.transcribing = False
        self.last_words = ""
        self._stage, self._on_air = stage, on_air
        self._settings: MicSettings = stage.settings
        self._now = asyncio.get_running_loop().time
        self._remarks: deque[Remark] = deque(maxlen=MOST_WAITING)
        self._forgot_at, self._talking_since = -math.inf, math.inf
        self._arrived = asyncio.Event()
        self._unsent: list[str] = []
        self._sent: tuple[Line, asyncio.Task[None]] | None = None
        self._hold: contextlib.ExitStack | None = None
        stage.on(events.Killed, lambda _: self.forget())

    def forget(self) -> None:
        """Nothing that has been begun so far, and is not yet with the cast, ever will be."""
        self._forgot_at = self._now()
        self._unsent.clear()

    def follow(self, talking: bool, phrases: Sequence[Phrase] = ()) -> None:
        if talking and not self.talking and self._settings.interrupt == "at once":
            self._stage.floor.cut()
        for phrase in phrases:
            began = min(self._now() - phrase.age, self._talking_since)  # the ear may be behind
            self._remarks.append(Remark(phrase, began, self._on_air.said_from(began)))
            self._arrived.set()
        self.talking = talking
        self._talking_since = min(self._talking_since, self._now()) if talking else math.inf
        self._settle()

    async def transcribe_with(self, transcribe: Transcriber) -> NoReturn:
        while True:
            await self._arrived.wait()
            self.transcribing = True
            while self._remarks:
                if (remark := self._remarks.popleft()).began >= self._forgot_at:
                    await self._transcribe(transcribe, remark)
            self._arrived.clear()
            self.transcribing = False
            self._settle()

    async def _transcribe(self, transcribe: Transcriber, remark: Remark) -> None:
        phrase, aired = remark.phrase, remark.aired
        try:
            text = real_words(await transcribe(phrase), phrase.spoken, self._stage.cast)
        except (UserError, WorkerError) as error:
            self._stage.down(str(error), "transcription")
            return
        self._stage.up("transcription")
        captions, spoken = [piece.text for piece in aired], [piece.spoken for piece in aired]
        hers = repeats(text, captions) or repeats(text, spoken)
        if text and not hers and remark.began >= self._forgot_at:
            self._unsent.append(text)

    def _settle(self) -> None:
        """The floor is held until the words are in its queue, so that they are picked next."""
        if self.talking or self._arrived.is_set():
            if not self._hold and self._settings.interrupt != "never":
                self._hold = contextlib.ExitStack()
                self._hold.enter_context(self._stage.floor.held())
            return
        if self._unsent:
            self._send()
        if self._hold:
            self._hold.close()
            self._hold = None

    def _send(self) -> None:
        """An answer that has yet to begin is taken back, for one that covers both remarks."""
        if self._sent and not self._sent[1].done():
            self._sent[0].withdraw()
            self._unsent.insert(0, self.last_words)
        self.last_words = " ".join(self._unsent)[-LONGEST_MESSAGE:]
        self._unsent.clear()
        line = self._stage.hear(self._settings.name, self.last_words, "streamer", id="mic:streamer")
        self._sent = line, asyncio.create_task(line.on_air())
