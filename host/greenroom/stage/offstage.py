"""What a plugin offers and can use when no show is running."""

import asyncio
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import typer

from greenroom.core.config import DEFAULT_CONFIG, M, load_config, validated
from greenroom.core.errors import FAULTS, UserError, describe
from greenroom.core.events import Events
from greenroom.core.settings import VoiceSettings
from greenroom.stage.activities import Activity
from greenroom.stage.plugins import Plugins

if TYPE_CHECKING:
    from greenroom.broadcast.audio import Samples
    from greenroom.speech.voice import PhoneticVoice

T = TypeVar("T")

SERVER_DEADLINE = 60.0


@dataclass(frozen=True)
class Command:
    """`greenroom NAME`: a function whose parameters Typer reads, or a Typer app of several."""

    name: str
    run: Callable[..., object] | typer.Typer

    def add_to(self, app: typer.Typer) -> None:
        if isinstance(self.run, typer.Typer):
            app.add_typer(self.run, name=self.name)
        else:
            app.command(self.name)(self.run)


@dataclass(frozen=True)
class Check:
    """A line of `greenroom doctor`. `run` may block, or be async.

    It gets the settings of its `activity`, by default the plugin's first, and the user's data
    folder. It returns what it found, or raises UserError with the fix.
    """

    name: str
    run: Callable[[Any, Path], object]
    activity: str | None = None


def installed_plugins() -> Plugins:
    """A plugin that fails to load is left out, and its reason is among the `faults`."""
    plugins = Plugins(Events())
    plugins.load_installed()
    return plugins


def usable_commands(plugins: Plugins, built_in: Iterable[str]) -> list[tuple[str, Command]]:
    """Each with its plugin. One that Typer cannot read would take the whole command line down."""
    usable = []
    for plugin, command in plugins.claims("register_commands", Command, built_in):
        try:
            command.add_to(trial := typer.Typer(add_completion=False))
            typer.main.get_command(trial)
        except FAULTS as error:
            plugins.leave_out(plugin, f"Its command {command.name!r} is skipped: {describe(error)}")
        else:
            usable.append((plugin, command))
    return usable


def providers(kind: type[T]) -> list[T]:
    return installed_plugins().providers(kind)


def installed_activities() -> list[Activity]:
    return installed_plugins().collect("register_activities", Activity)


def plugin_settings(model: type[M], activity: str, config: Path | None = None) -> M:
    """The [plugins.NAME] table, as the activity would get it."""
    table = load_config(config).plugins.get(activity, {})
    return validated(model, table, config or DEFAULT_CONFIG, ("plugins", activity))


def cast_names(config: Path | None = None) -> list[str]:
    from greenroom.cast.character import load_cast

    return [each.name for each in load_cast(load_config(config).cast, config or DEFAULT_CONFIG)]


def open_voice(who: str | int = 0, config: Path | None = None) -> "PhoneticVoice":
    """A character's voice, by her name or her place in the cast; else a voice by its own name.

    For a voice from a server, it is the fallback.
    """
    from greenroom.speech.piper import PiperVoice

    return PiperVoice(_voice_table(who, config)[1].piper)


@dataclass(frozen=True)
class ServerVoice:
    name: str
    say: "Callable[[str], Samples]"  #: blocks, and gives mono at 48 kHz or raises UserError


def server_voice(who: str | int = 0, config: Path | None = None) -> ServerVoice | None:
    """The voice that a server or a plugin gives her, with no fallback. None if hers is Piper's."""
    import numpy as np

    from greenroom.speech.voices import Parts

    name, table = _voice_table(who, config)
    if table.kind == "piper":
        return None
    parts = Parts(config or DEFAULT_CONFIG, Path(), providers(object))

    async def say(text: str) -> "Samples":
        try:
            async with asyncio.timeout(SERVER_DEADLINE), parts.source(name, table) as source:
                return np.concatenate([samples async for samples in source(text)])
        except Exception as error:
            raise UserError(f"voices.{name} did not speak. {describe(error)}") from None

    return ServerVoice(f"{table.model} {table.voice}", lambda text: asyncio.run(say(text)))


def _voice_table(who: str | int, config: Path | None) -> tuple[str, VoiceSettings]:
    from greenroom.cast.character import load_cast

    settings = load_config(config)
    cast = load_cast(settings.cast, config or DEFAULT_CONFIG)
    if isinstance(who, int):
        name = cast[who % len(cast)].voice
    else:
        name = {each.name.lower(): each.voice for each in cast}.get(who.lower(), who)
    return name, settings.voice(name)
