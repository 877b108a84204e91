"""The run of show and its mishaps, played through the HTTP API alone."""

import asyncio
import contextlib
import itertools
import random
from collections import Counter
from functools import partial

import aiohttp

from greenroom import background
from greenroom.core.clock import now
from soak.crowd import Chat, page, unruly_game
from soak.model import FORBIDDEN, SPELLS

SEGMENTS = ("neuro", "novel", "minecraft", "karaoke", "tabletop")
ROUND = 600.0  # seconds for every segment and a rest
REST = 1 / 12  # of a round, with chat alone
BETWEEN_FAULTS = 10.0
#: What must be in the tally, or the night proves nothing.
PLAYED = {
    "aired": "pieces aired",
    "neuro.action": "Neuro moves",
    "novel.direction": "remarks on the novel",
    "minecraft.action": "Minecraft moves",
    "karaoke.line": "lines sung",
    "tabletop.throw": "throws of dice",
    "faults": "faults",
}
FORMS = {
    "heard": "<{user}> {text}",
    "aired": "{character}: {text}",
    "direction": "  {activity}: {text:.200}",
    "action": "  {activity} played {name} {data}, by {by}: {result}",
    "blocked": "  blocked {way}, from {source} ({reason}): {text!r:.100}",
    "dropped": "  dropped: {reason}",
    "highlight": "  highlight: {what}",
    "error": "  ERROR {part}: {message}",
    "recovered": "  recovered: {part}",
    "segment": "== {name}",
}


def tables(model, neuro_port, **plugins):
    """Those of greenroom.toml. Memory, inner life, banter and idle chatter are on by default."""
    usual = {
        "neuro": {"port": neuro_port},
        "novel": {"playthroughs": 1000, "vote_seconds": 5},
        "minecraft": {"vote_every": 40, "vote": 10},
        "karaoke": {},
        "tabletop": {"lobby": 10, "patience": 12, "vote": 8, "seed": 1},
    }
    return {
        "brain": model.settings,
        "floor": {},
        "safety": {"blocklist": [FORBIDDEN]},
        "plugins": {name: table | plugins.get(name, {}) for name, table in usual.items()},
    }


class Night:
    """`api` is a live_show.Listener. More may be put in `faults` before it runs."""

    def __init__(self, api, model, neuro_port, seed, transcript):
        self.began = now()
        self.segment = None
        self.tally = Counter()  # of events and faults
        self.gave_up = []  # segments that were found failed, or that would not start
        self._api, self._neuro_port, self._transcript = api, neuro_port, transcript
        # Each has its own, so that one's timing cannot change what another does.
        self._chances = (random.Random(f"{seed} {number}") for number in itertools.count())
        self._chance, self._chat = next(self._chances), Chat(api, next(self._chances))
        self.faults = {f"the model {each}": partial(self._spell, model, each) for each in SPELLS}
        self.faults |= {
            "the voices fail": self._lose_voices,
            "kill": self._kill,
            "dump": partial(api.post, "dump"),
            "skip": partial(self.ask, "probe", "skip"),
            "a flood": self._chat.flood,
            "gifts": self._chat.gifts,
            "a deletion": self._chat.deletion,
            "the segment crashes": partial(self.ask, "probe", "crash"),
        }

    async def ask(self, activity, request, **body):
        return (await self._api.post(f"activities/{activity}/requests/{request}", **body))["result"]

    def note(self, text):
        minutes, seconds = divmod(round(now() - self.began, 1), 60)
        print(f"{minutes:3.0f}:{seconds:04.1f} {text}", file=self._transcript, flush=True)

    def follow(self, event):
        self.tally[event["type"]] += 1
        if event["type"] in {"action", "direction"}:
            self.tally[f"{event['activity']}.{event['type']}"] += 1
        elif event["type"] == "shown":
            self.tally[event["name"]] += 1
        if form := FORMS.get(event["type"]):
            self.note(form.format(**event))

    async def run(self, seconds, at_rest, round=ROUND):
        """Each round ends with a rest, and so does the night. `at_rest()` is awaited after each."""
        api, chances, order = self._api, self._chances, next(self._chances)
        pages = page(api, "overlay", 1, next(chances)), page(api, "control", 300, next(chances))
        game, faults = unruly_game(self._neuro_port, next(chances)), self._deal(next(chances))
        async with background(self._chat.talk(), self._chat.play_along(), game, *pages):
            for start in itertools.takewhile(lambda at: at < seconds, itertools.count(0, round)):
                end = self.began + min(start + round, seconds)
                async with background(self._misbehave(faults)):
                    with contextlib.suppress(TimeoutError):
                        async with asyncio.timeout_at(end - REST * round):
                            await self._rotate(order, round * (1 - REST) / len(SEGMENTS))
                await self._rest()
                await asyncio.sleep(end - now())
                await at_rest()

    async def _rotate(self, chance, slot):
        """Between two segments, a third is started and left while it is still setting up."""
        for name in chance.sample(SEGMENTS, len(SEGMENTS)):
            end = now() + slot
            async with background(self._start(chance.choice(SEGMENTS))):
                await asyncio.sleep(chance.choice([0.01, 0.3, 2]))
            await self._start(name)
            while (left := end - now()) > 0:
                await asyncio.sleep(min(left, 10))
                await self._tend(name)

    async def _start(self, name):
        self.segment = name
        async with self._api.http.post(f"/api/activities/{name}/start") as response:
            if not response.ok:
                self.gave_up.append(f"{name} would not start: {await response.text()}")

    async def _tend(self, name):
        """As an operator would, who starts again what has ended, and resumes what has paused."""
        state = await self._api.state()
        if state["activities"][name] == "failed":
            self.gave_up.append(f"{name} failed: {state['health'][name]}")
        if state["segment"] != name:
            await self._start(name)
        elif state["panels"].get("novel", {}).get("status") == "paused":
            with contextlib.suppress(aiohttp.ClientResponseError):  # it has just crashed
                await self.ask(name, "resume")

    async def _rest(self):
        await self._api.post("arm")
        await self.ask("probe", "voices", lost=False)
        for name in SEGMENTS:
            await self._api.post(f"activities/{name}/stop")
        self.segment = None

    def _deal(self, chance):
        while True:
            yield from chance.sample(list(self.faults), len(self.faults))

    async def _misbehave(self, faults):
        while True:
            await asyncio.sleep(self._chance.uniform(0, 2 * BETWEEN_FAULTS))
            self.tally[name := next(faults)] += 1
            self.tally["faults"] += 1
            self.note(f"** {name}")
            await self.faults[name]()

    async def _spell(self, model, spell):
        model.misbehave(spell, self._chance.uniform(5, 20))

    async def _lose_voices(self):
        await self.ask("probe", "voices", lost=True)
        await asyncio.sleep(self._chance.uniform(2, 10))
        await self.ask("probe", "voices", lost=False)

    async def _kill(self):
        await self._api.post("kill")
        await asyncio.sleep(self._chance.choice([0, 0.1, 3, 10]))
        await self._api.post("arm")
