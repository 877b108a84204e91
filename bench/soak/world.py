"""The real programs around the show, each of which can be dropped and comes back."""

import asyncio
import contextlib
import subprocess
import sys

from greenroom import background
from greenroom_minecraft.practice import practice_server
from support import minecraft, renpy, tic_tac_toe

DOWN_FOR = 3.0


class Droppable:
    """Holds `opened()`, an async context manager, and opens it again after each `drop`."""

    def __init__(self, opened):
        self._opened = opened
        self._up, self._dropped = asyncio.Event(), asyncio.Event()

    @contextlib.asynccontextmanager
    async def running(self):
        async with background(self._keep()):
            await self._up.wait()
            yield self

    async def drop(self):
        self._up.clear()
        self._dropped.set()
        await self._up.wait()

    async def _keep(self):
        while True:
            async with self._opened():
                self._dropped.clear()
                self._up.set()
                await self._dropped.wait()
            await asyncio.sleep(DOWN_FOR)


def minecraft_server(folder, port, seed):
    """The show's data folder is lent the tests' copy of the Node packages."""
    (folder / "data/minecraft").mkdir(parents=True)
    (folder / "data/minecraft/node").symlink_to(minecraft.data() / "minecraft/node")
    return Droppable(lambda: practice_server(minecraft.data(), seed, port, life=True))


def the_question(folder, screen):
    @contextlib.asynccontextmanager
    async def opened():
        with renpy.running(game, screen) as process:
            await asyncio.to_thread(renpy.window, process, screen)
            yield

    game = renpy.copy_game(renpy.THE_QUESTION, folder)
    return Droppable(opened)


def sound_server(sink):
    @contextlib.asynccontextmanager
    async def opened():
        await asyncio.to_thread(sink.plug_in)
        try:
            async with sink.listening():
                yield
        finally:
            sink.unplug()

    sink.unplug()
    return Droppable(opened)


async def noughts_and_crosses(night, port):
    """The `neuro-api` client plays game after game, whenever Neuro has the stage."""
    command = sys.executable, tic_tac_toe.__file__, f"ws://127.0.0.1:{port}"
    while True:
        await asyncio.sleep(8)
        if night.segment == "neuro":
            game = await asyncio.create_subprocess_exec(
                *command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
            )
            try:
                night.tally["games"] += b"ending" in await game.stdout.read()
            finally:
                with contextlib.suppress(ProcessLookupError):
                    game.terminate()
                await game.wait()
