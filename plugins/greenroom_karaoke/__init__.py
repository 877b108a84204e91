"""Karaoke: the cast sings, in their own speaking voices."""

import asyncio
import contextlib
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from greenroom import Activity, Check, Command, Overlay, VoiceFilter, hookimpl
from greenroom_karaoke import commands
from greenroom_karaoke.rvc.commands import rvc
from greenroom_karaoke.rvc.settings import RvcSettings
from greenroom_karaoke.set_list import SetList
from greenroom_karaoke.settings import KaraokeSettings

if TYPE_CHECKING:
    from greenroom import Stage
    from greenroom_karaoke.rvc.sound import Samples


async def karaoke(set_list: SetList, stage: "Stage") -> None:
    await asyncio.to_thread(import_module, "greenroom_karaoke.night")  # too slow for the loop
    from greenroom_karaoke.library import Library
    from greenroom_karaoke.night import Night

    await Night(stage, set_list, await asyncio.to_thread(Library, stage.data)).run()


@contextlib.contextmanager
def rvc_filter(settings: RvcSettings, data: Path) -> Iterator["Callable[[Samples], Samples]"]:
    from greenroom_karaoke.rvc.conversion import open_converter

    with open_converter(settings, data) as converter:
        yield converter.convert


def check_singers(settings: KaraokeSettings, data: Path) -> str:
    from greenroom_karaoke.inspection import check

    return check(settings, data)


@hookimpl
def register_activities() -> list[Activity]:
    return [Activity("karaoke", partial(karaoke, SetList()), KaraokeSettings, announces=True)]


@hookimpl
def register_commands() -> list[Command]:
    return [
        Command("sing", commands.sing),
        Command("songs", commands.songs),
        Command("singers", commands.singers),
        Command("rvc", rvc),
    ]


@hookimpl
def register_providers() -> list[VoiceFilter]:
    return [VoiceFilter("rvc", RvcSettings, rvc_filter)]


@hookimpl
def register_checks() -> list[Check]:
    return [Check("singers", check_singers)]


@hookimpl
def register_overlays() -> list[Overlay]:
    return [Overlay("karaoke", Path(__file__).with_name("overlay"))]
