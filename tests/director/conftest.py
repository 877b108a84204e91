import asyncio
import contextlib

import pytest

import greenroom_director
from greenroom import Activity, UserError, events, hookimpl
from greenroom.testing import rehearsal


class Games:
    """Segments that behave, and misbehave, in the ways that real ones do."""

    @hookimpl
    def register_activities(self):
        games = (self.rounds, self.endless, self.silent, self.brief, self.broken, self.crashing)
        named = {game.__name__: game for game in games}
        named |= {"minecraft": self.rounds, "neuro": self.silent, "jammed": self.jammed}
        return [Activity(name, game) for name, game in named.items()]

    async def rounds(self, stage):
        while True:
            await stage.armed()
            stage.say("A round begins.")
            await asyncio.sleep(8)
            await stage.say("The round is over.")
            stage.intermission()

    async def endless(self, stage):
        while True:
            await stage.armed()
            await stage.say("On and on it goes, and it never stops for breath.").on_air()

    async def silent(self, stage):
        await asyncio.Future()

    async def jammed(self, stage):
        with stage.floor.held():
            await asyncio.Future()

    async def brief(self, stage):
        await stage.say("That is all.")

    async def broken(self, stage):
        raise UserError("It has no board.")

    async def crashing(self, stage):
        raise ValueError("oops")


class Booth:
    """The operator's view of a directed show."""

    def __init__(self, show):
        self.show = show
        self.now = asyncio.get_running_loop().time
        self.segments = []  # as (when, name)
        self.sounds = [self.now()]
        show.stage.on(events.Segment, self._on_segment)

    @property
    def played(self):
        return [name for _, name in self.segments]

    @property
    def on_stage(self):
        return self.show.stage.broadcast.segment

    @property
    def state(self):
        return self.show.show.panels["director"].state()

    @property
    def warnings(self):
        return " ".join(error.message for error in self.show.events(events.Error))

    @property
    def dead_air(self):
        ends = [*self.sounds[1:], self.now()]
        return max(end - start for start, end in zip(self.sounds, ends, strict=True))

    def ask(self, request, **body):
        return self.show.show.panels["director"].requests[request](body)

    def hear(self, block):
        if block.count(0) < len(block):
            self.sounds.append(self.now())

    def _on_segment(self, event):
        if event.name:
            self.segments.append((self.now(), event.name))


@pytest.fixture
def directed(tmp_path):
    @contextlib.asynccontextmanager
    async def direct(*plugins, show=None, brain=None, config=None, voice=None, **table):
        table = {"seed": 1, "shortest": "20 s", "longest": "20 s"} | table
        if show:
            (path := tmp_path / "show.yaml").write_text(show, encoding="utf-8")
            table["show"] = str(path)
        config = dict(config or {})
        config["plugins"] = config.get("plugins", {}) | {"director": table}
        plugins = greenroom_director, *(plugins or [Games()])
        options = {"brain": brain, "voice": voice, "config": config, "data": tmp_path}
        async with rehearsal(*plugins, **options) as running:
            booth, running.stage.audience.viewers = Booth(running), 40
            with running.stage.broadcast.listening(booth.hear):
                await running.start("director")
                yield booth

    return direct
