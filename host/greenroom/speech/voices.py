"""Opens the voices that the cast names, and builds each from its [voices.NAME] table."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from functools import partial
from pathlib import Path

from greenroom.core.config import validated
from greenroom.core.errors import UserError, suggest
from greenroom.core.events import Events
from greenroom.core.settings import ShowSettings, VoiceSettings
from greenroom.speech.cast_voice import CastVoice, local_speaker
from greenroom.speech.filtering import Filtered, OpenFilter
from greenroom.speech.filters import VoiceFilter
from greenroom.speech.providers import Say, VoiceProvider
from greenroom.speech.server import open_server
from greenroom.speech.speaker import Speaker
from greenroom.speech.understudy import Understudied
from greenroom.speech.voice import Voice


class Parts:
    """What the tables ask of servers and plugins. Looking one up checks it, and loads nothing."""

    def __init__(self, config: Path, data: Path, providers: Sequence[object]) -> None:
        self._config, self._data = config, data
        self._kinds = {
            each.kind: each
            for each in [VoiceProvider("openai", open_server), *providers]
            if isinstance(each, VoiceProvider)
        }
        self._filters = {each.kind: each for each in providers if isinstance(each, VoiceFilter)}

    def source(
        self, name: str, table: VoiceSettings
    ) -> contextlib.AbstractAsyncContextManager[Say]:
        if table.kind not in self._kinds:
            advice = suggest(table.kind, ["piper", *self._kinds])
            raise UserError(
                f"{self._config}: voices.{name}.kind cannot be {table.kind!r}. {advice}"
            )
        return self._kinds[table.kind].open(table)

    def filter(self, name: str, table: VoiceSettings) -> OpenFilter:
        written = dict(table.filter or {})
        if (kind := str(written.pop("kind", "")).lower()) not in self._filters:
            advice = suggest(kind, self._filters) if self._filters else "No plugin has a filter."
            raise UserError(
                f"{self._config}: voices.{name}.filter.kind cannot be {kind!r}. {advice}"
            )
        chosen, where = self._filters[kind], ("voices", name, "filter")
        return partial(
            chosen.open, validated(chosen.settings, written, self._config, where), self._data
        )


@contextlib.asynccontextmanager
async def open_voices(
    names: Iterable[str],
    settings: ShowSettings,
    config: Path,
    data: Path,
    providers: Sequence[object],
    events: Events,
    load_piper: Callable[[str], Voice],
) -> AsyncIterator[dict[str, Voice]]:
    """Each voice by its name, for the length of the block. `providers` are from plugins."""
    names, parts = list(names), Parts(config, data, providers)
    tables = settings.voices_for(names)
    pipers = dict.fromkeys(table.piper for table in tables.values())
    loaded = await asyncio.gather(*(asyncio.to_thread(load_piper, piper) for piper in pipers))
    local = dict(zip(pipers, loaded, strict=True))
    spare = 0 if settings.broadcast.monitor else settings.broadcast.delay

    async def build(name: str, table: VoiceSettings) -> Speaker:
        speaker = local_speaker(local[table.piper])
        if table.kind != "piper":
            say = await stack.enter_async_context(parts.source(name, table))
            remote = Understudied(f"voice {name}", say, speaker, table.patience, events)
            await stack.enter_async_context(remote.running(spare))
            speaker = remote.speak
        if table.filter is not None:
            filtered = Filtered(f"voice {name}'s filter", speaker, table.patience, events)
            await stack.enter_async_context(filtered.running(parts.filter(name, table)))
            speaker = filtered.speak
        return speaker

    def cast(name: str) -> CastVoice:
        table = tables[name]
        others = {tag: speakers[other or name] for tag, other in table.deliveries.items()}
        fragments = table.kind == "piper" and table.filter is None
        return CastVoice(local[table.piper], speakers[name], others, says_fragments=fragments)

    async with contextlib.AsyncExitStack() as stack:
        speakers = {name: await build(name, table) for name, table in tables.items()}
        events.up("voice")
        yield {name: cast(name) for name in names}
