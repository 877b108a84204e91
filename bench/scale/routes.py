"""Times each route of a running show, one request at a time."""

import asyncio

from aiohttp.test_utils import make_mocked_request

from greenroom.testing import rehearsal
from greenroom.web.access import Access
from greenroom.web.app import build_app
from live_show import until
from scale import words

TIMES = 5


async def time_controls(live):
    show, chance = live.show, live.inputs.chance("controls")

    async def simple(method, *paths):
        label = f"`{method} {'`, `'.join(paths)}`"
        return await live.repeat(label, "", [(method, path, {}) for path in paths] * TIMES)

    chats = [{"user": words.name(chance), "text": words.message(chance)} for _ in range(TIMES)]
    sent = await live.repeat("`POST /api/chat`", "", [("POST", "/api/chat", c) for c in chats])
    withdrawals = [("DELETE", f"/api/chat/{each['id']}", {}) for each in sent]
    await live.repeat("`DELETE /api/chat/ID`", "", withdrawals)

    async with live.timing("From a message to its answer in the delay", "lore entries", TIMES):
        for viewer in chance.sample(live.inputs.viewers, TIMES):
            show.events.clear()
            await live.request("POST", "/api/chat", user=viewer, text=words.sentence(chance))
            await until(lambda: show.of("queued"))
            await show.post("dump")

    show.events.clear()
    await live.repeat("`POST /api/say`", "", [("POST", "/api/say", {"text": "Good evening."})])
    turn = (await until(lambda: show.of("queued")))[0]["turn"]
    await live.repeat("`POST /api/turns/ID/drop`", "", [("POST", f"/api/turns/{turn}/drop", {})])
    await simple("POST", "/api/dump", "/api/kill", "/api/arm")
    links = await simple("POST", "/api/link")
    await live.repeat("`GET /enter/CODE`", "", [("GET", each["path"], {}) for each in links])


async def time_karaoke(live):
    titles, route = live.inputs.titles, "/api/activities/karaoke"
    async with live.timing(f"`POST {route}/start`", "songs"):
        await live.start_karaoke()
    await asyncio.sleep(1)  # while the singers warm up
    await live.repeat("`GET /api/state`, at karaoke", "songs", [("GET", "/api/state", {})] * TIMES)
    await live.show.post("kill")  # so that nothing is sung
    chance = live.inputs.chance("wishes")
    wishes = [{"text": title} for title in chance.sample(titles, TIMES)]
    adding = [("POST", f"{route}/requests/add", wish) for wish in wishes]
    for added in await live.repeat(f"`POST {route}/requests/add`", "songs", adding):
        await live.request("POST", f"{route}/requests/remove", id=added["result"])
    await live.show.post("arm")

    await live.request("POST", f"{route}/requests/open", open=False)
    for label, wishes in {
        "misspelt": [title[1:] for title in chance.sample(titles, TIMES)],
        "unknown": [f"{words.name(chance)} and the {words.thing(chance)}" for _ in range(TIMES)],
    }.items():
        chats = [{"user": words.name(chance), "text": f"!sing {wish}"} for wish in wishes]
        await live.repeat(f"`!sing`, {label}", "songs", [("POST", "/api/chat", c) for c in chats])
    await live.repeat(f"`POST {route}/stop`", "songs", [("POST", f"{route}/stop", {})])
    await live.show.post("dump")


async def time_memories(live):
    async def each(method, shown, paths, **body):
        requests = [(method, f"/api/memories{path}", body) for path in paths]
        return await live.repeat(f"`{method} /api/memories{shown}`", "memories", requests)

    viewer = live.inputs.viewers[1]
    await each("GET", "", [""] * TIMES)
    await each("GET", "?q=WORDS", ["?q=unheard+of"] * TIMES)
    await each("GET", "?user=NAME", [f"?user={viewer}"] * TIMES)
    added = await each("POST", "", [""] * TIMES, user=viewer, text="She keeps bees.")
    ids = [f"/{note['id']}" for note in added]
    await each("PATCH", "/ID", ids, text="She keeps wasps.")
    await each("DELETE", "/ID", ids)
    [waiting] = await each("GET", "/merges", ["/merges"])
    for place, verb in enumerate(["approve", "decline"]):
        merges = waiting["merges"][place::2][:TIMES]
        await each("POST", f"/merges/ID/{verb}", [f"/merges/{m['id']}/{verb}" for m in merges])
    for path in ("/export.json", "/export.csv"):
        await each("GET", path, [path])
    await each("POST", "/forget", ["/forget"], user=viewer)
    await each("POST", "/backup", ["/backup"])


async def untimed_routes(visited):
    """Those in the router that none of the requests reached."""
    async with rehearsal() as rehearsed:
        router = build_app(rehearsed.show, Access("unused")).router
    reached = {(await router.resolve(make_mocked_request(*each))).route for each in visited}
    routes = (route for route in router.routes() if route.method != "HEAD")
    return [f"{each.method} {each.resource.canonical}" for each in routes if each not in reached]
