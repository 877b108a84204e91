"""The `mic` activity: joins the ear, the transcriber, the talk key and the panel."""

import asyncio
import contextlib
from collections.abc import AsyncIterator
from pathlib import Path
from typing import Any, NoReturn

from greenroom import Helper, Stage, WorkerError, background
from greenroom_mic.conversation import Conversation
from greenroom_mic.keys.following import follow_keys
from greenroom_mic.messages import News, Request
from greenroom_mic.on_air import OnAir
from greenroom_mic.settings import MicSettings
from greenroom_mic.switch import Switch
from greenroom_mic.words import Transcriber
from greenroom_mic.words.server import open_server
from greenroom_mic.words.vetting import hint_for

HERE = Path(__file__).parent
#: Seconds between requests to the ear. Haste matters only while there is someone to interrupt.
BRISK, EASY = 0.015, 0.08
EAR_DEADLINE = 10.0
FIRST_START = 3600.0  # with a model to download


async def listen(stage: Stage) -> None:
    await Microphone(stage).run()


class Microphone:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._settings: MicSettings = stage.settings
        self._launch = self._settings.model_dump(mode="json", exclude_none=True)
        self._on_air = OnAir(stage)
        self._switch = Switch(self._settings.starts_muted)
        self._conversation = Conversation(stage, self._on_air)
        self._news: News | None = None

    async def run(self) -> None:
        stage, switch = self._stage, self._switch
        stage.panel(self._state, mute=self._mute, talk=switch.talk)
        key = self._settings.talk_key
        keys = [follow_keys(stage, {"talk": key}, lambda _, down: switch.key(down))] if key else []
        async with (
            background(*keys),
            self._transcriber() as transcribe,
            stage.worker(HERE / "ear" / "worker.py", self._launch) as ear,
            background(self._conversation.transcribe_with(transcribe)),
        ):
            with stage.broadcast.listening(self._on_air.play):
                await self._follow(ear)

    @contextlib.asynccontextmanager
    async def _transcriber(self) -> AsyncIterator[Transcriber]:
        stage, settings, hint = self._stage, self._settings, hint_for(self._stage.cast)
        if settings.base_url:
            if settings.api_key:
                stage.keep_secret(settings.api_key)
            async with open_server(settings, hint) as transcribe:
                yield transcribe
        else:
            script = HERE / "words" / "whisper.py"
            launch = {"settings": self._launch, "data": str(stage.data), "hint": hint}
            async with stage.worker(script, launch, start_timeout=FIRST_START) as whisper:
                yield lambda phrase: whisper.call(phrase.model_dump(mode="json"), settings.timeout)

    async def _follow(self, ear: Helper) -> NoReturn:
        while True:
            await asyncio.sleep(BRISK if self._on_air.sounding else EASY)
            mode = "muted" if self._stage.broadcast.killed else self._switch.mode(self._on_air.song)
            request = Request(mode=mode, programme=self._on_air.take_blocks())
            try:
                answer = await ear.call(request.model_dump(mode="json"), EAR_DEADLINE)
            except WorkerError as error:
                news = News(fault=str(error))
            else:
                news = News.model_validate(answer)
            if news.fault:
                self._stage.down(news.fault)
            else:
                self._stage.up()
            self._news = news
            pressed = mode == "held" and not news.fault
            self._conversation.follow(news.talking or pressed, news.phrases)

    def _mute(self, request: dict[str, Any]) -> bool:
        if muted := self._switch.mute(request):
            self._conversation.forget()
        return muted

    def _state(self) -> dict[str, object]:
        news = self._news or News()
        return {
            "status": self._status(),
            "detail": self._stage.scrub(news.fault or news.device),
            "level": round(news.level),
            "muted": self._switch.muted,
            "key": self._settings.talk_key,
            "words": self._stage.scrub(self._conversation.last_words),
        }

    def _status(self) -> str:
        if not self._news:
            return "starting"
        states = {
            "unplugged": self._news.fault,
            "off": self._stage.broadcast.killed,
            "talking": self._conversation.talking,
            "transcribing": self._conversation.transcribing,
            "muted": self._switch.muted,
            "resting": self._on_air.song,
        }
        return next((name for name, holds in states.items() if holds), "listening")
