"""Minecraft: the model picks goals, and code plans and plays them."""

import asyncio
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from greenroom import Activity, Check, Command, Overlay, hookimpl, require_extra
from greenroom_minecraft import commands, installing
from greenroom_minecraft.settings import MinecraftSettings

if TYPE_CHECKING:
    from greenroom import Stage


async def minecraft(stage: "Stage") -> None:
    await asyncio.to_thread(import_module, "greenroom_minecraft.show.desk")  # too slow for the loop
    from greenroom_minecraft.show.desk import Desk
    from greenroom_minecraft.show.session import Session

    Desk(stage, session := Session(stage))
    await session.run()


@hookimpl
def register_activities() -> list[Activity]:
    requires = partial(require_extra, "minecraft", "javascript")
    return [Activity("minecraft", minecraft, MinecraftSettings, requires=requires, announces=True)]


@hookimpl
def register_overlays() -> list[Overlay]:
    return [Overlay("minecraft", Path(__file__).with_name("overlay"))]


@hookimpl
def register_commands() -> list[Command]:
    return [Command("minecraft", commands.minecraft)]


@hookimpl
def register_checks() -> list[Check]:
    return [Check("Node and its packages", installing.check)]
