"""Plays any game made for the Neuro game SDK, by being the server that it connects to."""

import asyncio
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from greenroom import Activity, Command, Overlay, hookimpl
from greenroom_neuro.commands import neuro
from greenroom_neuro.settings import NeuroSettings, Shelf

if TYPE_CHECKING:
    from greenroom import Stage


async def host_games(stage: "Stage") -> None:
    await asyncio.to_thread(import_module, "greenroom_neuro.server")  # too slow for the loop
    from greenroom_neuro.server import Server

    await Server(stage, await asyncio.to_thread(Shelf, stage)).run()


@hookimpl
def register_activities() -> list[Activity]:
    return [Activity("neuro", host_games, NeuroSettings, announces=True)]


@hookimpl
def register_commands() -> list[Command]:
    return [Command("neuro", neuro)]


@hookimpl
def register_overlays() -> list[Overlay]:
    return [Overlay("neuro", Path(__file__).with_name("overlay"))]
