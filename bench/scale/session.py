"""A real show with the card, the library and the memories of one size, and a way to time it."""

import asyncio
import contextlib
import time

from live_show import TOKEN, free_port, live_show, with_plugin
from scale import words
from scale.commands import greenroom
from scale.costs import Cost, watching_memory
from scale.inputs import SIZES
from scale.stopwatch import TICK
from scripted_model import Reply, ScriptedModel
from tables import note


class Session:
    def __init__(self, show, model, inputs, game_port, visited):
        self.show, self.model, self.inputs, self.game_port = show, model, inputs, game_port
        self.costs = {}
        self.visited = visited  #: each method and path that has been timed

    async def request(self, method, path, **body):
        """The answer, as JSON if it is small enough to be wanted."""
        self.visited.add((method, path))
        sending = self.show.http.request(method, path, json=body or None, allow_redirects=False)
        async with sending as response:
            content = await response.read()
            if not response.ok:
                raise RuntimeError(f"{method} {path}: {response.status} {content.decode()}")
            is_json = response.content_type == "application/json" and len(content) < 1e6
            return await response.json() if is_json else None

    async def start_karaoke(self):
        """The route stops waiting after ten seconds, and this does not."""
        await self.request("POST", "/api/activities/karaoke/start")
        async with asyncio.timeout(300):
            while "karaoke" not in (await self.show.state())["panels"]:  # noqa: ASYNC110
                await asyncio.sleep(0.2)

    @contextlib.asynccontextmanager
    async def timing(self, label, input, per=1):
        """Records the block's time and the host's CPU, each divided by `per`."""
        note(label)
        cost = Cost()
        async with watching_memory(self.show.process.pid, cost):
            before, began = await self._stopwatch(), time.perf_counter()
            yield cost
            cost.wall = cost.wall or (time.perf_counter() - began) / per
            await asyncio.sleep(TICK)  # so that a stall at the very end has been counted
            after = await self._stopwatch()
        cost.cpu = cost.cpu or (after["cpu"] - before["cpu"]) / per
        cost.stall_wall, cost.stall_cpu = after["stall_wall"], after["stall_cpu"]
        self.costs[label, input] = cost

    async def repeat(self, label, input, requests):
        """Times each `(method, path, body)` in turn, and returns the answers."""
        async with self.timing(label, input, per=len(requests)):
            return [await self.request(method, path, **body) for method, path, body in requests]

    async def _stopwatch(self):
        return (await self.show.post("activities/stopwatch/requests/read"))["result"]


@contextlib.asynccontextmanager
async def session(it, visited):
    model, game_port = ScriptedModel(rate=1e9), free_port()
    model.otherwise = Reply(words.paragraph(it.chance("reply"), 2))
    async with model.running():
        tables = {
            "brain": model.settings,
            "cast": [{"file": str(it.card), "voice": "en_US-ljspeech-medium"}, {"name": "Earl"}],
            "web": {"port": free_port()},
            "plugins": {"neuro": {"port": game_port}},
        }
        _ = it.titles, it.viewers  # asking for them writes them
        env, began = with_plugin(it.folder, "stopwatch", "scale.stopwatch"), time.perf_counter()
        async with live_show(it.folder, "run", "stopwatch", env=env, **tables) as show:
            live = Session(show, model, it, game_port, visited)
            ready = time.perf_counter() - began, show.cpu_seconds(), show.megabytes() * 1e6
            live.costs["`greenroom run`, until ready", ""] = Cost(*ready)
            port = show.url.rpartition(":")[2]
            opening = ["open", "--no-browser", "--port", port, "--data", it.data]
            cost, _ = await greenroom(it.folder, *opening, env={"GREENROOM_TOKEN": TOKEN})
            live.costs["`greenroom open`", ""] = cost
            yield live
        if it.size == SIZES["Usual"]:
            cost, _ = await greenroom(it.folder, "doctor", "--data", it.data)
            live.costs["`greenroom doctor`", ""] = cost
