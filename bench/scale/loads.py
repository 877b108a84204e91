"""A show under load: a game with many actions, a flood of chat, and a crowd of overlays."""

import asyncio
import contextlib
import json
import statistics
import time

import aiohttp

from greenroom import background
from live_show import until
from scale import words
from scripted_model import Reply

MOVES = 10
SECONDS = 3


def _actions(chance, count):
    """Each has a schema of its own, as when a game lists what is in reach."""
    for number in range(count):
        target = {"enum": [words.thing(chance) for _ in range(5)]}
        properties = {"target": target, "times": {"type": "integer", "maximum": 1 + number}}
        schema = {"type": "object", "properties": properties, "required": ["times"]}
        yield {"name": f"use_{number}", "description": words.sentence(chance), "schema": schema}


async def time_game(live):
    async def send(command, **data):
        await game.send_json({"command": command, "game": "Scale", "data": data})

    async def move(number):
        """Whether it was the model's, and not one made up at the deadline."""
        force = {"query": "What now?", "state": f"Turn {number}.", "action_names": names}
        await send("actions/force", silent=True, ephemeral_context=True, **force)
        while (message := await game.receive_json(timeout=60))["command"] != "action":
            pass
        await send("action/result", id=message["data"]["id"], success=True)
        return json.loads(message["data"]["data"]) == {"times": 1}

    actions = [*_actions(live.inputs.chance("actions"), live.inputs.count("actions"))]
    names, usual = [each["name"] for each in actions], live.model.otherwise
    live.model.otherwise = Reply('{"move": {"action": "use_0", "data": {"times": 1}}}')
    await live.show.post("activities/neuro/start")
    async with (
        aiohttp.ClientSession() as http,
        http.ws_connect(f"ws://127.0.0.1:{live.game_port}") as game,
    ):
        async with live.timing("Neuro: registering, until the model's first move", "actions"):
            await send("actions/register", actions=actions)
            async with asyncio.timeout(120):  # the gate reads every description first
                while not await move(0):
                    pass
        async with live.timing("Neuro: each later move", "actions", MOVES):
            for number in range(MOVES):
                assert await move(number + 1)
        await live.repeat("`GET /api/state`, in a game", "actions", [("GET", "/api/state", {})] * 5)
    await live.show.post("activities/neuro/stop")
    await live.show.post("dump")
    live.model.otherwise = usual


async def flood(live, rate, seconds):
    """Posts at an even pace, and returns how long each message took to be accepted."""

    async def post(due):
        body = {"user": chance.choice(live.inputs.viewers), "text": words.message(chance)}
        await asyncio.sleep(due - time.monotonic())
        sent = time.perf_counter()
        async with live.show.http.post("/api/chat", json=body) as response:
            assert response.status in {200, 429}, await response.text()  # 500 is the limit
        return time.perf_counter() - sent

    chance, began = live.inputs.chance("flood"), time.monotonic() + 0.1
    return await asyncio.gather(*(post(began + n / rate) for n in range(rate * seconds)))


async def time_chat(live):
    rate = live.inputs.count("messages a second")
    async with live.timing(
        "Chat: a message, and a second's CPU", "messages a second", SECONDS
    ) as c:
        c.wall = statistics.median(await flood(live, rate, SECONDS))
        await asyncio.sleep(-time.monotonic() % 1)  # the stopwatch shares the limit on messages
    await live.show.post("dump")


async def time_clients(live):
    """Each client takes both sockets, as an overlay does, while she speaks."""

    async def drain(socket):
        async for message in socket:
            if message.type is aiohttp.WSMsgType.TEXT and '"cleared"' in message.data:
                cleared.append(time.perf_counter())
        raise RuntimeError("the show closed a client's socket")

    count, cleared = live.inputs.count("clients"), []
    token = (await live.show.state())["links"]["overlay"].partition("?")[2]
    paths = [f"/api/events?view=overlay&{token}", f"/api/audio?{token}"]
    live.visited |= {("GET", path) for path in paths}
    async with contextlib.AsyncExitStack() as stack:
        http = await stack.enter_async_context(aiohttp.ClientSession(live.show.url))
        sockets = [await stack.enter_async_context(http.ws_connect(path)) for path in paths * count]
        await stack.enter_async_context(background(*map(drain, sockets)))
        live.show.events.clear()
        await live.show.post("say", text=live.model.otherwise.text * 2)
        await until(lambda: live.show.of("queued"))
        label = "Overlays: a kill reaching all, and a second's CPU"
        async with live.timing(label, "clients", SECONDS) as cost:
            await asyncio.sleep(SECONDS)
            killed = time.perf_counter()
            await live.show.post("kill")
            await until(lambda: len(cleared) == count)
            cost.wall = max(cleared) - killed
    await live.show.post("arm")
