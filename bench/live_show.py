"""Runs the real `greenroom` command, and watches it through its HTTP API as a script would."""

import asyncio
import contextlib
import json
import os
import signal
import socket
import sys
import time
from pathlib import Path

import aiohttp
import numpy as np
import psutil

TOKEN = "a-token-for-tests"
RATE = 48_000
AUDIBLE = 330  # -40 dBFS


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def to_toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {to_toml(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(to_toml, value)) + "]"
    return json.dumps(value)


def with_plugin(folder, name, module):
    """An environment in which a module of this folder is an installed plugin."""
    (record := folder / f"plugins/bench_{name}-0.dist-info").mkdir(parents=True)
    (record / "METADATA").write_text(f"Metadata-Version: 2.1\nName: bench-{name}\nVersion: 0\n")
    (record / "entry_points.txt").write_text(f"[greenroom]\n{name} = {module}\n")
    paths = [record.parent, Path(__file__).parent, os.environ.get("PYTHONPATH")]
    return {"PYTHONPATH": os.pathsep.join(map(str, filter(None, paths)))}


async def until(condition, seconds=30):
    async with asyncio.timeout(seconds):
        while not (result := condition()):  # noqa: ASYNC110
            await asyncio.sleep(0.005)
    return result


class Listener:
    """Keeps what a server's two sockets send, stamped with the time of arrival."""

    def __init__(self, process, port):
        self.process = process
        self.url = f"http://127.0.0.1:{port}"
        self.events = []
        self.blocks = []

    @contextlib.asynccontextmanager
    async def listening(self, seconds=600):
        async def keep(route):
            async for message in route:
                if message.type is aiohttp.WSMsgType.BINARY:
                    self.blocks.append((time.monotonic(), np.frombuffer(message.data, "<i2")[::2]))
                elif message.type is aiohttp.WSMsgType.TEXT:
                    self.events.append(message.json() | {"at": time.monotonic()})

        headers = {"Authorization": f"Bearer {TOKEN}"}
        async with aiohttp.ClientSession(self.url, headers=headers) as self.http:
            async with asyncio.timeout(seconds):
                while not await self._ready():
                    assert self.process.returncode is None, "it exited before it was ready"
                    await asyncio.sleep(0.02)
            routes = [await self.http.ws_connect(f"/api/{name}") for name in ("events", "audio")]
            tasks = [asyncio.create_task(keep(route)) for route in routes]
            try:
                yield self
            finally:
                for task in tasks:
                    task.cancel()

    async def state(self):
        async with self.http.get("/api/state") as response:
            return await response.json()

    async def post(self, route, **body):
        async with self.http.post(f"/api/{route}", json=body, raise_for_status=True) as response:
            return await response.json()

    def of(self, kind):
        return [event for event in self.events if event["type"] == kind]

    def sound_times(self, since=0.0, until=float("inf")):
        """When each block with sound in it would first be heard, were it played on arrival."""
        return [
            at + np.argmax(loud) / RATE
            for at, block in self.blocks
            if since <= at < until and (loud := np.abs(block.astype(int)) > AUDIBLE).any()
        ]

    def samples(self, since=0.0, until=float("inf")):
        return np.concatenate([block for at, block in self.blocks if since <= at < until])

    def family(self):
        host = psutil.Process(self.process.pid)
        return [host, *host.children(recursive=True)]

    def megabytes(self):
        return sum(each.memory_info().rss for each in self.family()) / 1e6

    def cpu_seconds(self):
        return sum(sum(each.cpu_times()[:2]) for each in self.family())

    async def _ready(self):
        with contextlib.suppress(aiohttp.ClientError):
            return (await self.state())["ready"]
        return False


class LiveShow(Listener):
    def __init__(self, process, port, log):
        super().__init__(process, port)
        self._log = log

    @property
    def terminal(self):
        return self._log.read_text(encoding="utf-8")


@contextlib.asynccontextmanager
async def live_show(folder: Path, *arguments, env=None, **tables):
    """`tables` are those of greenroom.toml. By default the show is silent until spoken to."""
    tables = {"floor": {"idle_chatter": False, "banter": False}} | tables
    tables["broadcast"] = {"output": "none"} | tables.get("broadcast", {})
    config, log, port = folder / "greenroom.toml", folder / "terminal.txt", free_port()
    config.write_text("".join(f"{key} = {to_toml(table)}\n" for key, table in tables.items()))
    options = ["--config", config, "--data", folder / "data", "--port", str(port), "--no-browser"]
    with log.open("wb") as terminal:
        process = await asyncio.create_subprocess_exec(
            *[sys.executable, "-m", "greenroom", *(arguments or ["run"]), *options],
            env=os.environ | {"GREENROOM_TOKEN": TOKEN} | (env or {}),
            stdout=terminal,
            stderr=terminal,
        )
    show = LiveShow(process, port, log)
    try:
        async with show.listening():
            yield show
    except BaseException:
        print(show.terminal, file=sys.stderr)
        raise
    finally:
        if process.returncode is None:
            process.send_signal(signal.SIGTERM)
        await process.wait()
