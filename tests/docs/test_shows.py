"""The commands that start a show, or that need one."""

import json
import re
import tomllib

import aiohttp
import pytest
from PIL import Image

from docs.studio import Studio, block, chat_until
from greenroom_minecraft import installing
from live_show import until
from support import manual, minecraft, needs, novel_games
from support.novel_desk import Desk, line

pytestmark = [pytest.mark.slow, pytest.mark.realtime]

WORDS = "The kettle is on."
SET_UP_FIRST = [f"greenroom run {name}" for name in ("minecraft", "novel", "doors", "darts")]


@manual.covers("greenroom run*", "greenroom rehearse*", but=SET_UP_FIRST)
async def test_a_show_goes_on_air(example, tmp_path):
    arguments = example.arguments(ACTIVITY="talk", NAME="heist")
    async with Studio(tmp_path) as studio:
        studio.plug_in_sound()
        studio.plug_in_screen()
        await studio.configure()
        async with studio.on_air(arguments) as show:
            await chat_until(show, lambda: show.of("aired"))
            statuses = (await show.state())["activities"]
            assert {statuses[name] for name in arguments[1:]} <= {"running"}
            for text in (each for each in example.beside if each.startswith("!")):
                assert (await show.post("chat", user="bo", text=text))["outcome"] == "command"
        assert "On air" in show.terminal
        assert studio.faults() == []


@manual.covers("greenroom doctor")
async def test_the_doctor_passes_the_config_for_going_live(example, tmp_path):
    async with Studio(tmp_path) as studio:
        studio.plug_in_sound()
        studio.plug_in_screen()
        await studio.configure(tomllib.loads(block("toml", "going-live")))
        assert "Ready for a show." in await studio.run(example.arguments())
        findings = json.loads(await studio.run([*example.arguments(), "--json"]))
    assert set(findings[0]) in manual.shapes("docs/setup.md")


@manual.covers("greenroom open*")
async def test_open_gives_a_link_that_works_once(example, tmp_path):
    async with Studio(tmp_path) as studio:
        await studio.configure()
        async with studio.on_air(["run"]):
            browser = await studio.run(example.arguments())
            link = re.search(r"http\S+", studio.stderr if "--no-b" in example.text else browser)[0]
            for gets_in in (True, False):
                async with aiohttp.request("GET", link, allow_redirects=False) as answer:
                    assert bool(answer.cookies) == gets_in


@manual.covers("greenroom director retrospective*")
async def test_a_stream_leaves_a_retrospective(example, tmp_path):
    async with Studio(tmp_path) as studio:
        await studio.configure(director={"show": "friday"})
        async with studio.on_air(["run", "director"]) as show:
            await until(lambda: show.of("ended"), 120)
        opened = await studio.run(example.arguments(DATE="2"))
    [page] = studio.data.glob("retrospectives/*.html")
    assert page.as_uri() in opened


@manual.covers_together("greenroom tabletop list", "greenroom tabletop export * > *")
async def test_a_campaign_is_listed_and_exported(examples, tmp_path):
    listing, export = examples
    async with Studio(tmp_path) as studio:
        await studio.configure(tabletop={"adventure": "toll-bridge", "lobby": 0})
        async with studio.on_air(["run", "tabletop"]) as show:
            await until(lambda: show.of("ended")[1:], 120)
        name = re.search(r"(.*)\tcampaign", await studio.run(listing.arguments()))[1]
        assert (await studio.run(export.arguments(CAMPAIGN=name)[:-2])).startswith("# ")


@manual.covers_together(
    "greenroom minecraft setup", "greenroom minecraft practice", "greenroom run minecraft"
)
async def test_from_setting_minecraft_up_to_playing(examples, tmp_path):
    setup, practice, run = (each.arguments() for each in examples)
    needs.program("npm")
    async with Studio(tmp_path) as studio:
        studio.plug_in_sound()
        await studio.run(setup)
        server = await studio.spawn([*practice, "--port=0"], stdout=-1)
        port = int((await server.stdout.readline()).split(b":")[1])
        await studio.configure(minecraft={"port": port})
        async with studio.on_air(run) as show:
            await until(lambda: show.of("action"), 180)
        assert studio.faults() == []


@manual.covers("greenroom minecraft setup --view")
async def test_setting_minecraft_up_can_add_the_view(example, tmp_path):
    needs.program("npm")
    async with Studio(tmp_path) as studio:
        await studio.run(example.arguments())
    assert installing.modules(studio.data, view=True).is_dir()


@manual.covers("greenroom minecraft practice *")
async def test_the_practice_server_takes_its_options(example, tmp_path):
    async with Studio(tmp_path) as studio:
        studio.data = minecraft.data()
        server = await studio.spawn(example.arguments(N=studio.port), stdout=-1)
        assert (await server.stdout.readline()).decode().strip() == f"127.0.0.1:{studio.port}"


@manual.covers_together(
    "greenroom novel windows",
    "greenroom novel calibrate --title *",
    "greenroom novel calibrate shot.png *",
    "greenroom novel read *",
    "greenroom run novel",
)
async def test_a_novel_is_found_calibrated_and_played(examples, tmp_path):
    windows, from_screen, from_picture, read, run = examples
    script = [text for _, text in novel_games.script("The Question", ["To ask her later."])]
    with novel_games.on_a_desktop("The Question", tmp_path) as (screen, _):
        async with Studio(tmp_path) as studio:
            studio.plug_in_sound()
            studio.env["DISPLAY"] = screen
            assert "The Question" in await studio.run(windows.arguments())
            await studio.configure(tomllib.loads(block("toml", "novels")))
            async with studio.on_air(run.arguments()) as show:
                await until(lambda: any(each["text"] in script for each in show.of("aired")), 180)

            await studio.run(from_screen.arguments())
            assert (studio.data / "novels/the-question.yaml").exists()
            Image.fromarray(Desk(line(WORDS, "Agnes"), drawn=True).grab(None)).save(
                tmp_path / "shot.png"
            )
            await studio.run(arguments := from_picture.arguments())
            printed = await studio.run(read.arguments(IMAGE="shot.png", NAME=arguments[-1]))
            assert WORDS in printed


@manual.covers("window:*", kind="yaml")
async def test_a_novel_is_played_by_a_written_profile(example, tmp_path):
    script = [text for _, text in novel_games.script("The Question", ["To ask her later."])]
    with novel_games.on_a_desktop("The Question", tmp_path) as (screen, _):
        async with Studio(tmp_path) as studio:
            studio.plug_in_sound()
            studio.env["DISPLAY"] = screen
            (studio.data / "novels").mkdir()
            (studio.data / "novels/mine.yaml").write_text(example.text, encoding="utf-8")
            await studio.configure(novel={"profile": "mine"})
            async with studio.on_air(["run", "novel"]) as show:
                await until(lambda: len({e["text"] for e in show.of("aired")} & {*script}) > 1, 180)
