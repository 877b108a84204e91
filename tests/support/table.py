"""A tabletop night on the virtual clock, with loaded dice and viewers who play."""

import asyncio
import contextlib
import functools
import json
import random
from collections import deque
from types import SimpleNamespace
from unittest.mock import patch

import greenroom_tabletop
from greenroom import Stage, events
from greenroom.testing import rehearsal
from greenroom_tabletop.referee import worker
from greenroom_tabletop.teller import REFEREE

ARENA = """
title: Arena
heroes:
  knight:
    hp: 10
    armour: 12
    abilities: {might: 2, wits: 0}
    attack: {name: sword, bonus: 4, damage: 1d6+1}
    items: [tea]
  bard: {hp: 8, abilities: {wits: 3}, attack: {name: lute, damage: 1d4}}
items:
  tea: {heal: 1d4}
foes:
  Rat: {hp: 9, attack: {name: bite, damage: 1d4, inflicts: poisoned}}
scenes:
  gate:
    title: Gate
    read: A gate bars the way.
    notes: The gate is only painted on.
    rounds: 5
    approaches:
      - to: force the gate
        ability: might
        success: {text: "{hero} forces the gate open.", gain: key}
        failure: {text: "The gate holds against {hero}.", damage: 1d4}
      - {to: listen, ability: wits, secret: true, success: Rats., failure: Wind.}
      - {to: unlock it, ability: wits, needs: key, success: {text: Click., go: pit}, failure: No.}
    success: The way is open.
    failure: Time runs out.
    paths: {the pit: pit, the way home: home}
  pit:
    title: Pit
    read: Rats attack.
    foes: [Rat, Rat]
    success: {text: The rats flee., go: home}
    failure: {text: The rats win., go: home}
  home: {title: Home, read: The end.}
"""
PIT = ARENA[: ARENA.index("  gate:")] + ARENA[ARENA.index("  pit:\n") :]


class LoadedDice(random.Random):
    """Lands on the given faces, and after them at random."""

    def __init__(self):
        super().__init__(0)
        self.faces = deque()

    def randint(self, low, high):
        return self.faces.popleft() if self.faces else super().randint(low, high)


class Table:
    def __init__(self, show, dice):
        self.show = show
        self.load = dice.faces.extend
        self.chat = show.stage.hear

    @property
    def panel(self):
        return self.show.show.panels["tabletop"].state()

    def request(self, request, /, **body):
        return self.show.show.panels["tabletop"].requests[request](body)

    def figure(self, name):
        return next(each for each in self.panel["table"]["figures"] if each["name"] == name)

    def shown(self, name):
        return [e.data for e in self.show.events(events.Shown) if e.name == name and e.data]

    @property
    def rolls(self):
        return [roll for throw in self.shown("tabletop.throw") for roll in throw["rolls"]]

    async def until(self, condition, seconds=300):
        async with asyncio.timeout(seconds):
            while not condition():  # noqa: ASYNC110
                await asyncio.sleep(0.2)

    async def hears(self, words):
        await self.until(lambda: any(words in line for line in self.show.said))

    async def called(self, name):
        await self.until(lambda: name in self.panel["table"]["called"])

    async def plays(self, name, words, *faces):
        """Returns once the move has been told."""
        await self.called(name)
        self.load(faces)
        self.chat(name, f"!do {words}")
        await asyncio.sleep(15)


@contextlib.contextmanager
def referee_in_process():
    """A real process could not keep up with the virtual clock."""

    async def call(request, deadline):
        return _referee()(json.loads(json.dumps(request)))

    def start_worker(stage, script, *settings, **options):
        if script != REFEREE:
            return start_another(stage, script, *settings, **options)
        return contextlib.nullcontext(SimpleNamespace(call=call))

    start_another = Stage.worker
    with patch.object(Stage, "worker", start_worker):
        yield


@functools.cache
def _referee():
    return worker.prepare(None)


@contextlib.asynccontextmanager
async def table(data, *players, adventure=ARENA, brain=None, config=None, **settings):
    """By default Wren is alone behind the screen, and `players` have joined."""
    dice = LoadedDice()
    if "\n" in adventure:
        (data / "arena.yaml").write_text(adventure, encoding="utf-8")
        adventure = str(data / "arena.yaml")
    config = {"cast": [{"name": "Wren"}]} | (config or {})
    with patch.object(random, "SystemRandom", lambda: dice), referee_in_process():
        async with rehearsal(greenroom_tabletop, brain=brain, data=data, config=config) as show:
            await show.start("tabletop", **{"adventure": adventure, "lobby": 2} | settings)
            for name in players:
                show.stage.hear(name, "!join")
            yield Table(show, dice)
