"""Opens the singers that the settings name, and keeps their workers until it is closed."""

import contextlib
import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from greenroom import PhoneticVoice, UserError
from greenroom_karaoke import diffsinger
from greenroom_karaoke.priority import lower_this_thread
from greenroom_karaoke.rvc.conversion import (
    ConvertedSinger,
    Converter,
    check_for_singing,
    open_converter,
)
from greenroom_karaoke.rvc.settings import RvcSettings
from greenroom_karaoke.settings import Singing
from greenroom_karaoke.singer import EmbeddedSinger, Singer
from greenroom_karaoke.singers import SingerProvider


@dataclass(frozen=True, eq=False)
class Vocalist:
    name: str
    voice: PhoneticVoice
    singer: Singer
    understudy: Singer | None  #: faster, for a line that the singer does not finish in time


def at_turn(vocalists: Sequence[Vocalist], turn: int) -> tuple[Vocalist, ...]:
    """Who sings that song of the night, and who joins her if it is a duet."""
    count = len(vocalists)
    return tuple(vocalists[(turn + part) % count] for part in range(min(2, count)))


def covered(vocalists: Sequence[Vocalist]) -> list[Vocalist]:
    """A fast singer's line can be held up behind a slow singer's, so she covers for herself."""
    if not any(each.understudy for each in vocalists):
        return list(vocalists)
    return [replace(each, understudy=each.understudy or each.singer) for each in vocalists]


class Troupe:
    """Its methods block. With `low_priority`, open each singer on the thread that will bake."""

    def __init__(
        self, data: Path, providers: Iterable[SingerProvider], *, low_priority: bool = False
    ) -> None:
        self.notices: list[str] = []  #: for the operator: each bank's name and licence
        self._data = data
        self._low_priority = low_priority
        known = [SingerProvider("embedded", EmbeddedSinger), *providers]
        self._providers = {each.name: each for each in known}
        self._converters: dict[RvcSettings, Converter] = {}
        self._workers = contextlib.ExitStack()
        self._closed = False

    def check(self, singing: Singing) -> None:
        """Raises UserError for what can be found wrong without loading a model."""
        if singing.singer not in self._providers and not _is_bank(singing.singer):
            raise UserError(
                f"There is no singer called {singing.singer!r}. Choose from: "
                f"{', '.join(self._providers)}; or give a DiffSinger voicebank's folder or zip."
            )
        if singing.rvc:
            check_for_singing(singing.rvc, self._data)

    def vocalist(self, name: str, voice: PhoneticVoice, singing: Singing) -> Vocalist:
        if self._low_priority and (singing.singer != "embedded" or singing.rvc):
            lower_this_thread()  # the embedded singer is light, and has nobody to cover for it
        if provider := self._providers.get(singing.singer):
            singer = provider.create(voice)
        else:
            singer = bank = diffsinger.open_bank(
                Path(singing.singer), self._data, voice, singing.bank
            )
            if bank.notice not in self.notices:
                self.notices.append(bank.notice)
        guide = singer
        if singing.rvc:
            singer = ConvertedSinger(guide, self._converter(singing.rvc))
        if isinstance(singer, EmbeddedSinger):
            return Vocalist(name, voice, singer, None)
        understudy = guide if isinstance(guide, EmbeddedSinger) else EmbeddedSinger(voice)
        return Vocalist(name, voice, singer, understudy)

    def close(self) -> None:
        self._closed = True
        self._workers.close()

    def _converter(self, settings: RvcSettings) -> Converter:
        if settings not in self._converters:
            opening = open_converter(
                settings, self._data, baking=True, low_priority=self._low_priority
            )
            self._converters[settings] = self._workers.enter_context(opening)
            if self._closed:  # while the worker was starting
                self.close()
        return self._converters[settings]


def _is_bank(name: str) -> bool:
    return os.path.exists(name) and diffsinger.is_bank(Path(name))  # noqa: PTH110
