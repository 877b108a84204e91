"""The director with the bundled segments, and its pages in a browser."""

import asyncio
import random
import re

import pytest
from playwright.async_api import async_playwright, expect

import greenroom_demo
import greenroom_karaoke
import greenroom_tabletop
from greenroom import background, events, hookimpl, open_voice
from greenroom.stage.drill import Drill
from greenroom.testing import HummingVoice, rehearsal, run
from greenroom_karaoke.singers import SingerProvider, hum
from live_show import live_show, until
from scripted_model import ScriptedModel
from support import needs

BUNDLED = {"tabletop": {"improvise": False, "seed": 1}, "heist": {"seed": 1}}


class Hummer:
    """A singer that costs next to nothing."""

    identity, centre = "hummer", 57.0

    def sing(self, phrase, language):
        return hum(phrase)

    @hookimpl
    def register_providers(self):
        return [SingerProvider("hummer", lambda voice: self)]


async def test_the_small_game_plays_round_after_round_with_a_break_after_each():
    async with rehearsal(greenroom_demo) as show:
        order = []
        show.stage.on(events.Intermission, lambda _: order.append("break"))
        show.stage.on(events.Shown, lambda shown: order.append(bool(shown.data["ending"])))
        await show.start("heist", seed=1)
        await asyncio.sleep(100)
    breaks = [index for index, each in enumerate(order) if each == "break"]
    assert len(breaks) >= 2
    assert all(order[index - 1] is True for index in breaks)


async def test_a_tabletop_night_is_left_between_scenes_and_resumed_with_the_next(directed):
    plugins, config = (greenroom_tabletop,), {"plugins": {"tabletop": BUNDLED["tabletop"]}}
    async with directed(*plugins, config=config, allow=["tabletop", "talk"]) as booth:
        while not any("Waves crash" in line for line in booth.show.said):  # noqa: ASYNC110
            await asyncio.sleep(1)
        assert booth.played[-3:] == ["tabletop", "talk", "tabletop"]


@pytest.mark.slow
@pytest.mark.parametrize("audience", ["invented", "absent"])
def test_half_an_hour_unattended_has_four_kinds_of_segment_and_no_dead_air(directed, audience):
    async def half_an_hour():
        plugins = greenroom_demo, greenroom_karaoke, greenroom_tabletop, Hummer()
        config = {"plugins": BUNDLED | {"karaoke": {"singer": "hummer"}}}
        usual = {"shortest": "5 min", "longest": "15 min"}
        voice = open_voice()  # karaoke needs its phonemes, but its speech would take minutes
        voice.speak = HummingVoice().speak
        async with directed(*plugins, config=config, voice=voice, **usual) as booth:
            drill = Drill(booth.show.show, lambda news: None, random.Random(0))
            async with background(*([drill.run()] if audience == "invented" else [])):
                await asyncio.sleep(30 * 60)
            assert len(set(booth.played)) >= 4
            assert booth.dead_air <= 20
            assert "director" not in {error.part for error in booth.show.events(events.Error)}

    run(half_an_hour())


@pytest.mark.slow
@pytest.mark.realtime
async def test_the_panel_overrides_the_director_and_the_overlay_has_the_title(tmp_path):
    chromium = needs.program("chromium", "chromium-browser", "google-chrome")
    tables = {"safety": {"classifier": False}, "plugins": {"director": {"allow": ["talk"]}}}
    expect.set_options(timeout=120_000)
    async with (
        ScriptedModel().running() as model,
        live_show(tmp_path, "run", "director", brain=model.settings, **tables) as show,
        async_playwright() as playwright,
        await playwright.chromium.launch(executable_path=chromium) as browser,
    ):
        context = await browser.new_context(viewport={"width": 1440, "height": 900})
        context.set_default_timeout(120_000)
        room, overlay = await context.new_page(), await context.new_page()
        await room.goto((await until(lambda: re.search(r"http\S+/enter/\S+", show.terminal)))[0])
        await overlay.goto(f"{show.url}/overlay")
        panel = room.locator("[data-panel=director]")
        await expect(overlay.locator(".director-title")).to_have_text("Just chatting")
        await panel.get_by_role("button", name="Hold").click()
        await expect(panel).to_contain_text("held")
        await panel.get_by_role("button", name="Q&A").click()
        await expect(panel).to_contain_text("The operator picked it.")
        await room.screenshot(path=tmp_path / "room.png")
        await panel.get_by_role("button", name="Next").click()
        await expect(overlay.locator(".director-title")).to_contain_text("Ask us anything")
        await expect(panel.get_by_role("button", name="Hold")).to_be_visible()
        await overlay.screenshot(path=tmp_path / "overlay.png")
