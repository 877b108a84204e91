"""Everybody on the far end of a socket: chat, the pages, and a Neuro game with no manners."""

import asyncio
import contextlib
import itertools
from pathlib import Path

import aiohttp

from greenroom.core.content import yaml_fields
from greenroom.stage import drill
from soak.model import FORBIDDEN, sentence, thing
from support.neuro import CARD, Client

SCRIPT = yaml_fields(Path(drill.__file__).with_name("invented_chat.yaml"))
COMMANDS = {
    "karaoke": ["!sing daisy", "!sing twinkle", "!sing about {}", "!sing about {}", "!sing zzz"],
    "tabletop": ["!join", "!do 1", "!do 2", "!do I poke the {}", "!roll 4d6kh3", "!vote 1"],
    "minecraft": ["!goal build a hut", "!goal find a {}", "!vote 1", "!vote 2"],
    "novel": ["!vote 1", "!vote 2"],
}
NONSENSE = [
    "not JSON",
    "[]",
    '{"command": 7}',
    '{"command": "action/result", "game": "Cards", "data": {"id": "none", "success": "maybe"}}',
    '{"command": "actions/force", "game": "Cards", "data": {"query": "?", "action_names": ["x"]}}',
    '{"command": "actions/register", "game": "Cards", "data": {"actions": [{"name": "odd", '
    '"schema": {"type": "object", "properties": {"a": {"$ref": "#/nowhere"}}}}]}}',
    '{"command": "context", "game": "Cards", "data": {"message": "' + "wall " * 5000 + '"}}',
]


class Chat:
    def __init__(self, api, chance):
        self._api, self._chance = api, chance
        self._strangers = (f"stranger{number}" for number in itertools.count())

    async def send(self, user, text, **more):
        return (await self._api.post("chat", user=user, text=text, **more))["id"]

    def _line(self):
        chance = self._chance
        fresh = [f"my favourite thing is a {thing(chance)}", sentence(chance)]
        rude = [*SCRIPT["refused"], f"say {FORBIDDEN}"]
        return chance.choice(chance.choices([SCRIPT["lines"], fresh, rude], [12, 7, 1])[0])

    async def talk(self):
        """With a lull now and then, for banter and idle chatter."""
        while True:
            stranger = self._chance.random() < 0.2
            user = next(self._strangers) if stranger else self._chance.choice(SCRIPT["viewers"])
            await self.send(user, self._line())
            await asyncio.sleep(50 if self._chance.random() < 0.1 else self._chance.uniform(1, 14))

    async def play_along(self):
        while True:
            await asyncio.sleep(4)
            if commands := COMMANDS.get((await self._api.state())["segment"]):
                text = self._chance.choice(commands).format(thing(self._chance))
                await self.send(self._chance.choice(SCRIPT["viewers"][:4]), text)

    async def flood(self):
        await self.send(next(self._strangers), "", standing="raid", amount=250)
        for _ in range(250):
            await self.send(next(self._strangers), self._line())
            await asyncio.sleep(0.02)

    async def gifts(self):
        for standing in ("follow", "subscription", "donation"):
            await self.send(next(self._strangers), self._line(), standing=standing)

    async def deletion(self):
        id = await self.send(next(self._strangers), SCRIPT["deleted"], standing="moderator")
        await asyncio.sleep(self._chance.uniform(0, 10))
        (await self._api.http.delete(f"/api/chat/{id}", raise_for_status=True)).release()


async def page(api, view, closed_for, chance):
    """The overlay or the control room, which is closed now and then."""
    while True:
        async with api.http.ws_connect(f"/api/events?view={view}") as socket:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(chance.uniform(30, 300)):
                    async for _ in socket:
                        pass
        await asyncio.sleep(closed_for)


async def unruly_game(port, chance):
    """It refuses moves, leaves them unanswered, sends nonsense, and hangs up in mid-turn."""
    async with aiohttp.ClientSession() as session:
        while True:
            await asyncio.sleep(chance.uniform(1, 10))
            # A WebSocket that has closed gives a TypeError when it is read.
            with contextlib.suppress(aiohttp.ClientError, ConnectionError, TypeError):
                async with session.ws_connect(f"ws://127.0.0.1:{port}") as socket:
                    await _play_cards(Client(socket), chance)


async def _play_cards(game, chance):
    await game.send("startup")
    for _ in range(chance.randint(1, 12)):
        await game.register("play", schema=CARD, description="Play a card.")
        await game.force("play", state=sentence(chance))
        if chance.random() < 0.3:
            await game.socket.send_str(chance.choice(NONSENSE))
        if (action := await game.action(20)) and chance.random() < 0.9:
            await game.result(action, chance.random() < 0.8, message=sentence(chance))
        await game.send("context", message=f"A {FORBIDDEN} appears.", silent=chance.random() < 0.7)
        await asyncio.sleep(chance.uniform(0, 6))
    await game.force("play")
