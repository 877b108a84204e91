"""The real pages in Chromium. The CPU and the memory are those of the page's own script thread."""

import contextlib
import time

from playwright.async_api import async_playwright
from yarl import URL

from scale.commands import greenroom
from scale.costs import Cost
from scale.loads import flood
from tables import note

OFFLINE = ["background-networking", "component-update", "sync", "quic"]
RECORDED = 5  # seconds

# Keeps what the show sends to the control room, and can send it again as later turns.
TAPE = """
window.tape = [];
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    if (!String(url).includes("view=control")) return;
    this.addEventListener("message", (event) => event.isTrusted && tape.push(event.data));
    window.replay = async (messages, times) => {
      for (let round = 1; round <= times; round++) {
        for (const message of messages) {
          const data = message.replace(/"turn": ?/g, `"turn":${round}000`);
          this.dispatchEvent(new MessageEvent("message", { data }));
        }
        await scheduler.yield();
      }
    };
  }
};
"""


@contextlib.asynccontextmanager
async def browsing(chromium):
    flags = [f"--disable-{feature}" for feature in OFFLINE]
    async with (
        async_playwright() as playwright,
        await playwright.chromium.launch(executable_path=chromium, args=flags) as browser,
    ):
        yield browser


class Tab:
    def __init__(self, page, tools, costs):
        self.page, self._tools, self._costs = page, tools, costs

    @contextlib.asynccontextmanager
    async def timing(self, label, input, per=1):
        note(label)
        before, began = await self._metrics(), time.perf_counter()
        yield
        await self.page.evaluate("new Promise(requestAnimationFrame)")
        wall, after = time.perf_counter() - began, await self._metrics()
        await self._tools.send("HeapProfiler.collectGarbage")
        heap = await self._tools.send("Runtime.getHeapUsage")
        cpu = after["ThreadTime"] - before["ThreadTime"]
        memory = heap["usedSize"] + heap["embedderHeapUsedSize"]
        self._costs[label, input] = Cost(wall / per, cpu / per, memory)

    async def _metrics(self):
        answer = await self._tools.send("Performance.getMetrics")
        return {each["name"]: each["value"] for each in answer["metrics"]}


async def time_pages(live, browser):
    @contextlib.asynccontextmanager
    async def new_tab(first):
        """It starts on a picture from the same place, so that the page keeps its process."""
        size = {"width": 1920, "height": 1080}
        async with await browser.new_context(viewport=size) as context:
            page = await context.new_page()
            page.on("pageerror", errors.append)
            page.on("request", lambda sent: live.visited.add((sent.method, URL(sent.url).path)))
            await page.add_init_script(TAPE)
            await page.goto(first)
            tools = await context.new_cdp_session(page)
            await tools.send("Performance.enable")
            yield Tab(page, tools, costs)

    show, it, costs, errors = live.show, live.inputs, {}, []
    icon = f"{show.url}/static/shared/icon.svg"
    await live.start_karaoke()
    async with new_tab(icon) as tab, tab.timing("The overlay, until the cast is drawn", ""):
        await tab.page.goto(show.url + (await show.state())["links"]["overlay"])
        await tab.page.wait_for_selector(".avatar svg")

    async with new_tab(icon) as tab:
        page = tab.page
        async with tab.timing("The control room, until karaoke's panel is filled", "songs"):
            await page.goto(show.url + (await show.post("link"))["path"])
            await page.wait_for_selector("#karaoke-library option", state="attached")
        async with tab.timing("Opening the memories", "memories"):
            await page.click("#memory-open")
            await page.wait_for_selector("#memories li")
        await page.click("#memory-close")

        began = await page.evaluate("tape.length = 0, performance.now()")
        await flood(live, 20, RECORDED)
        ended = await page.evaluate("window.recorded = [...tape], performance.now()")
        await show.post("activities/karaoke/stop")
        await show.post("dump")
        minutes = it.count("minutes of events")
        label = "The control room left open, for each minute"
        async with tab.timing(label, "minutes of events", minutes):
            rounds = round(minutes * 60_000 / (ended - began))
            await page.evaluate("rounds => replay(recorded, rounds)", rounds)

    drawing = ["director", "retrospective", "--no-browser", "--data", it.stream]
    await greenroom(it.folder, *drawing)
    [retrospective] = it.stream.glob("retrospectives/*.html")
    async with new_tab("about:blank") as tab, tab.timing("A retrospective", "hours"):
        await tab.page.set_content(retrospective.read_text("utf-8"))
    assert errors == []
    return costs
