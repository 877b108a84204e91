"""The real command, with the real OBS and a sound server. Debian's OBS has no browser source."""

import asyncio
import contextlib

import av
import numpy as np
import pytest
from playwright.async_api import async_playwright, expect

from greenroom import UserError
from greenroom_obs.checks import examine
from greenroom_obs.replays import ReplayBuffer
from greenroom_obs.settings import ObsSettings
from live_show import live_show, until
from null_sink import null_sink
from scripted_model import ScriptedModel
from support import needs, renpy
from support.obs import listed
from support.obs_studio import SCENES, Studio

pytestmark = [pytest.mark.realtime, pytest.mark.slow]
expect.set_options(timeout=60_000)


@pytest.fixture
def studio(tmp_path, monkeypatch):
    needs.program("obs"), needs.program("pulseaudio")
    with renpy.display((1200, 800), window_manager=True) as screen, null_sink() as sink:
        studio = Studio(tmp_path, screen, sink)
        monkeypatch.setenv("OBS_PASSWORD", studio.password)
        yield studio


@contextlib.asynccontextmanager
async def show_for(studio, folder):
    tables = {
        "plugins": {"obs": {"port": studio.port, "between_segments": "Chatting"}},
        "broadcast": {"delay": 0, "output": "speakers"},
        "safety": {"classifier": False},
    }
    async with (
        ScriptedModel().running() as model,
        live_show(
            folder, "run", "obs", env=studio.sink.env, brain=model.settings, **tables
        ) as show,
    ):
        yield show


async def eventually(attempt):
    async with asyncio.timeout(90):
        while not (result := await attempt()):  # noqa: ASYNC110
            await asyncio.sleep(0.3)
    return result


async def recorded_scene(obs):
    """The scene at the end of a saved replay: what viewers get, whatever OBS reports."""
    await asyncio.sleep(1)  # for a new file name
    with av.open((await ReplayBuffer(obs, pytest.fail).save()).path) as file:
        *_, frame = file.decode(video=0)
    seen = frame.to_ndarray(format="rgb24")[90, 160].astype(int)
    for name, colour in SCENES.items():
        if np.abs(seen - list(colour.to_bytes(4, "little")[:3])).max() < 12:
            return name
    return None


async def on_air(studio, scene):
    async def shown():
        return await recorded_scene(obs) == scene

    async with studio.connected() as obs:
        await eventually(shown)


async def ready(show):
    async def clear():
        return not (await show.state())["panels"]["obs"]["clips"]["obstacle"]

    await eventually(clear)


def onsets(video):
    """When sound begins after a silence, in seconds from the start of the file."""
    with av.open(video) as file:
        frames = list(file.decode(audio=0))
    sound = np.concatenate([frame.to_ndarray()[0] for frame in frames])
    loud = np.flatnonzero(np.abs(sound) > 0.01) / frames[0].sample_rate + frames[0].time
    return loud[np.diff(loud, prepend=-9) > 1]


async def test_scenes_follow_the_show_through_a_kill_and_a_crash(studio, tmp_path):
    async with show_for(studio, tmp_path) as show:
        with studio.running():
            await ready(show)
            await show.post("activities/karaoke/start")
            await on_air(studio, "Karaoke")
            await show.post("kill")
            await on_air(studio, "BRB")
            await show.post("arm")
            await on_air(studio, "Karaoke")
        await until(lambda: any("out of reach" in e["message"] for e in show.of("error")))
        await show.post("kill")
        with studio.running():
            await until(lambda: len(show.of("recovered")) == 2, 90)
            await on_air(studio, "BRB")
            await show.post("arm")
            await on_air(studio, "Chatting")
            told = [event["message"] for event in show.of("error") if event["part"] == "obs"]
        assert len(told) == 2 and "no browser source" in told[0] and "out of reach" in told[1]
    assert studio.password not in show.terminal + (tmp_path / "data" / "show.jsonl").read_text()


async def test_a_kill_during_a_transition_in_studio_mode_reaches_the_viewers(studio, tmp_path):
    with studio.running():
        async with show_for(studio, tmp_path) as show, studio.connected() as obs:
            await ready(show)
            await obs.ask("SetStudioModeEnabled", studioModeEnabled=True)
            await obs.ask("SetCurrentSceneTransitionDuration", transitionDuration=4000)

            async def halfway():
                cursor = await obs.ask("GetCurrentSceneTransitionCursor")
                return 0 < cursor["transitionCursor"] < 1

            await obs.ask("SetCurrentProgramScene", sceneName="Karaoke")
            await eventually(halfway)
            await show.post("kill")
            await on_air(studio, "BRB")


async def test_clip_that_gives_subtitles_that_line_up_with_the_recorded_voice(studio, tmp_path):
    lines = ["Do not open that door.", "Too late, my friend.", "Take the cake and run!"]
    chromium = needs.program("chromium", "chromium-browser", "google-chrome")
    with studio.running():
        async with (
            show_for(studio, tmp_path) as show,
            async_playwright() as playwright,
            await playwright.chromium.launch(
                executable_path=chromium, args=["--disable-background-networking"]
            ) as browser,
        ):
            page = await browser.new_page()
            await page.goto(show.url + (await show.post("link"))["path"])
            panel = page.locator(".obs-panel")
            await expect(panel).to_contain_text("A kill switches to BRB")
            await ready(show)
            for count, line in enumerate(lines, 1):
                await asyncio.sleep(1.5)
                await show.post("say", text=line)
                await until(lambda count=count: len(show.of("ended")) == count)
            await panel.get_by_role("button", name="Clip that").click()
            await expect(panel.get_by_label("Clips")).to_contain_text(lines[-1])
            await show.post("kill")
            await expect(panel.get_by_role("button", name="Clip that")).to_be_disabled()

    (clip,) = listed(tmp_path / "data")
    with av.open(clip["subtitles"]) as file:
        starts = [packet.pts / 1000 for packet in file.demux() if packet.size]
    print("Sound less subtitle, in seconds:", onsets(clip["video"])[-2:] - starts[-2:])
    assert onsets(clip["video"])[-2:] == pytest.approx(starts[-2:], abs=0.5)


@pytest.mark.parametrize("container", ["mkv", "mp4", "mov", "flv", "ts"])
async def test_the_length_of_each_kind_of_file_is_read(studio, container):
    with studio.running():
        async with studio.connected() as obs:
            where = {"parameterCategory": "SimpleOutput", "parameterName": "RecFormat"}
            await obs.ask("SetProfileParameter", parameterValue=container, **where)
            await (buffer := ReplayBuffer(obs, pytest.fail)).start()
            await until(lambda: not buffer.fault)
            await asyncio.sleep(4)
            replay = await buffer.save()
            assert replay
    with av.open(replay.path) as file:
        assert replay.path.suffix == f".{container}" and replay.measured
        assert replay.end - replay.start == pytest.approx(file.duration / 1e6, abs=0.1)


async def test_the_doctor_finds_a_wrong_password_and_a_buffer_that_is_off(
    studio, tmp_path, monkeypatch
):
    studio.configure(replays=False)
    settings = ObsSettings(port=studio.port, browser_source=False)
    with studio.running():
        async with studio.connected():
            with pytest.raises(UserError, match="Turn on the replay buffer"):
                await examine(settings, tmp_path)
        monkeypatch.setenv("OBS_PASSWORD", "another")
        with pytest.raises(UserError, match="refused the password"):
            await examine(settings, tmp_path)
