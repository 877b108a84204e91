"""The manual's plugins are run, tested, installed and put on air."""

import asyncio
import json
import shutil
import sys
import types

import pytest
from playwright.async_api import async_playwright

from docs.studio import Studio
from greenroom import Overlay, UserError, hookimpl, serve
from greenroom.testing import rehearsal
from greenroom.web.access import Access
from greenroom.web.app import build_app
from install.scratch import borrowing, call
from live_show import until
from speech_server import babble
from support import manual, needs

DOORS = {"kind": "python", "page": "docs/plugins.md"}
FILES = ["greenroom_doors.py", "test_doors.py"]


def module(example, name="example", **given):
    vars(made := types.ModuleType(name)).update(given)
    exec(example.text, vars(made))
    return made


@manual.covers_together("*def play(*", "*def test_*", **DOORS)
def test_the_whole_game_passes_its_test(examples, monkeypatch):
    game, test = examples
    monkeypatch.setitem(sys.modules, "greenroom_doors", module(game, "greenroom_doors"))
    assert module(test).test_she_opens_a_door() is None


@manual.covers("*register_checks*", kind="python")
def test_a_check_finds_its_program_or_names_the_fix(example, monkeypatch):
    [check] = module(example).register_checks()
    monkeypatch.setattr(shutil, "which", lambda name: None)
    with pytest.raises(UserError, match="Install it"):
        check.run(None, None)
    monkeypatch.setattr(shutil, "which", lambda name: f"/games/{name}")
    assert check.run(None, None) == "/games/stockfish"


@manual.covers("*VoiceProvider*", kind="python")
async def test_a_voice_of_your_own_speaks(example):
    asked = []

    def synthesise(text):
        asked.append(text)
        return babble(text)

    plugin = module(example, load_engine=lambda _: types.SimpleNamespace(synthesise=synthesise))
    voices = {"own": {"kind": "engine", "voice": "alto"}}
    config = {"cast": [{"name": "Wren", "voice": "own"}], "voices": voices}
    async with rehearsal(plugin, config=config) as show:
        assert await show.stage.say("Hello there.") == "aired"
    assert "Hello there." in asked


@pytest.mark.slow
@pytest.mark.realtime
@manual.covers("export default function mount*", kind="js")
async def test_the_overlay_shows_a_door_until_a_kill(example, tmp_path):
    (tmp_path / "overlay.js").write_text(example.text, encoding="utf-8")
    plugin = types.SimpleNamespace(register_overlays=hookimpl(lambda: [Overlay("doors", tmp_path)]))
    access = Access("sesame")
    async with (
        rehearsal(plugin, config={"broadcast": {"delay": 0}}) as show,
        serve(build_app(show.show, access), "127.0.0.1", 0, "") as port,
        async_playwright() as playwright,
    ):
        browser = await playwright.chromium.launch(executable_path=needs.program("chromium"))
        page = await browser.new_page()
        await page.goto(f"http://127.0.0.1:{port}{access.overlay_path}")
        async with asyncio.timeout(60):
            while not await page.get_by_text("mossy").count():  # until it has been mounted
                await show.stage.show("doors.opened", {"door": "mossy"})
        show.kill()
        await page.get_by_text("mossy").wait_for(state="detached")


async def plays(studio, run):
    await studio.configure()
    async with studio.on_air(run.arguments()) as show:
        await until(lambda: show.of("action") and show.of("aired"), 120)


@pytest.mark.slow
@pytest.mark.realtime
@manual.covers("[project]*", kind="toml")
@manual.covers_together("greenroom plugins install ./doors", "pytest doors", "greenroom run doors")
async def test_the_whole_game_installs_as_it_stands(example, examples, tmp_path):
    install, test, run = examples
    (folder := tmp_path / "doors").mkdir()
    blocks = [example, *manual.matching(**DOORS)]
    for name, block in zip(["pyproject.toml", *FILES], blocks, strict=False):
        (folder / name).write_text(block.text, encoding="utf-8")
    async with Studio(tmp_path) as studio:
        studio.python = borrowing(tmp_path).python
        await studio.run(install.arguments())
        assert f"Try: {run.text}" in studio.stderr
        assert "1 passed" in call(studio.python, "-m", "pytest", *test.arguments(), cwd=tmp_path)
        await plays(studio, run)


@pytest.mark.slow
@pytest.mark.realtime
@manual.covers_together(
    *(f"greenroom plugins {each}" for each in ("new darts", "install ./greenroom-darts")),
    "greenroom run darts",
    *(f"greenroom plugins {each}" for each in ("new NAME", "install SPEC", "install")),
    *(f"greenroom plugins {each}" for each in ("remove NAME", "list")),
)
async def test_a_new_plugin_is_made_played_restored_and_removed(examples, tmp_path):
    new, install, run, new_other, install_other, restore, remove, listing = examples
    async with Studio(tmp_path) as studio:
        studio.python = borrowing(tmp_path).python
        await studio.run(new.arguments())
        await studio.run(install.arguments())
        await plays(studio, run)

        await studio.run(new_other.arguments(NAME="bowls"))
        await studio.run(install_other.arguments(SPEC="./greenroom-bowls"))
        call("uv", "pip", "uninstall", "--python", studio.python, "greenroom-bowls")
        await studio.run(restore.arguments())
        await studio.run(remove.arguments(NAME="darts"))
        listed = json.loads(await studio.run([*listing.arguments(), "--json"]))
    [added] = (each for each in listed if not each["bundled"])
    assert (added["name"], added["status"]) == ("bowls", "ok")
    assert set(added) in manual.shapes("docs/setup.md")
