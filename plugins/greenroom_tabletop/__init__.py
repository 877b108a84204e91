"""Tabletop nights: real dice, and a character as game master."""

import asyncio
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from greenroom import Activity, Command, Overlay, hookimpl
from greenroom_tabletop import commands, roll_command
from greenroom_tabletop.settings import TabletopSettings

if TYPE_CHECKING:
    from greenroom import Stage


async def tabletop(stage: "Stage") -> None:
    await asyncio.to_thread(import_module, "greenroom_tabletop.hosting")  # too slow for the loop
    from greenroom_tabletop.hosting import host

    await host(stage)


@hookimpl
def register_activities() -> list[Activity]:
    return [Activity("tabletop", tabletop, TabletopSettings, fiction=True, announces=True)]


@hookimpl
def register_commands() -> list[Command]:
    return [Command("roll", roll_command.roll), Command("tabletop", commands.tabletop)]


@hookimpl
def register_overlays() -> list[Overlay]:
    return [Overlay("tabletop", Path(__file__).with_name("overlay"))]
