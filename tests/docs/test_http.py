"""Each route in the manual is sent to the real server, and the server has no others."""

import asyncio
import contextlib
import re
import shlex

import aiohttp
import pytest

import greenroom_director
from docs.studio import Studio
from greenroom import events, serve
from greenroom.testing import rehearsal
from greenroom.web.access import Access
from greenroom.web.app import build_app
from live_show import RATE, TOKEN, until
from support import manual, needs

OTHERS = ["POST /audio/speech", "/api/memories...", "*/mic/requests/*", "*/obs/requests/*"]
BODIES = {
    "POST /api/chat": {"user": "ann", "text": "Hello"},
    "POST /api/say": {"text": "Hello"},
    "POST /api/memories": {"user": "ann", "text": "I keep bees"},
    "PATCH /api/memories/ID": {"text": "Earl hums"},
    "POST /api/memories/forget": {"user": "ann"},
}


@contextlib.asynccontextmanager
async def served():
    """A show with a line in its delay, the director's panel, and two memories to merge."""
    async with rehearsal(greenroom_director) as show:
        app, headers = build_app(show.show, Access(TOKEN)), {"Authorization": f"Bearer {TOKEN}"}
        async with (
            serve(app, "127.0.0.1", 0, "") as port,
            aiohttp.ClientSession(
                f"http://127.0.0.1:{port}", headers=headers, raise_for_status=True
            ) as http,
        ):
            await show.start("director")
            for text in ("Earl snores", "Earl snores!"):
                await http.post("/api/memories", json={"kind": "canon", "text": text})
            await show.stage.say("Wait for it.").queued()
            yield show, http, app


def route(example):
    """One with no method is named in passing."""
    method, _, path = example.text.rpartition(" ")
    return method or ("WS" if path.endswith(("events", "audio")) else "POST"), path


@manual.covers(kind="route", but=OTHERS)
async def test_a_route_answers_as_its_row_says(example):
    method, path = route(example)
    async with served() as (show, http, _):
        id = show.events(events.Queued)[-1].turn if "turns" in path else 1
        values = {"ID": str(id), "NAME": "director", "REQUEST": "next"}
        path = manual.PLACEHOLDER.sub(lambda match: values[match[0]], path)
        if method == "WS":
            async with http.ws_connect(path) as socket:
                message = await socket.receive()
            assert (
                len(message.data) == RATE // 50 * 4 if "audio" in path else message.json()["type"]
            )
            return
        body = BODIES.get(example.text, {})
        assert not body or set(body) in manual.shapes(example.page)
        response = await http.request(method, path, json=None if method == "GET" else body)
        if response.content_type == "application/json" and "export" not in path:
            said = {"result", *re.findall(r"\w+", " ".join(example.beside))}
            assert set(await response.json()) <= said


async def test_the_manual_has_every_route():
    documented = [route(each) for each in manual.matching(kind="route")]
    async with served() as (_, _, app):
        routes = [each for each in app.router.routes() if each.method != "HEAD"]
    missing = []
    for each in (each for each in routes if each.resource.canonical.startswith("/api")):
        pattern = re.sub(r"\{\w+\}", r"\\w+", each.resource.canonical)
        methods = {"GET", "WS"} if each.method == "GET" else {each.method}
        if not any(how in methods and re.fullmatch(pattern, path) for how, path in documented):
            missing.append(f"{each.method} {each.resource.canonical}")
    assert missing == []


@pytest.mark.slow
@pytest.mark.realtime
@manual.covers("*/mic/requests/*", "*/obs/requests/*", kind="route")
async def test_a_panel_takes_its_request(example, tmp_path):
    _, path = route(example)
    async with Studio(tmp_path) as studio:
        studio.plug_in_sound()
        await studio.configure()
        async with studio.on_air(["run", path.split("/")[3]]) as show, asyncio.timeout(60):
            while (answer := await show.http.post(path, json={})).status == 400:  # noqa: ASYNC110
                await asyncio.sleep(0.5)  # the replay buffer is still filling
            assert answer.status == 200


@pytest.mark.slow
@pytest.mark.realtime
@manual.covers("curl * http://127.0.0.1:8750/api/kill")
async def test_curl_kills_the_show(example, tmp_path):
    async with Studio(tmp_path) as studio:
        await studio.configure()
        text = example.text.replace("8750", str(studio.port)).replace("TOKEN", TOKEN)
        async with studio.on_air(["run"]) as show:
            curl = await asyncio.create_subprocess_exec(
                needs.program("curl"), *shlex.split(text)[1:]
            )
            assert await curl.wait() == 0
            await until(lambda: show.of("killed"))
