"""The real command, voices and Whisper, in a room made of PulseAudio's null sinks."""

import asyncio
import json
import os
import subprocess

import pytest
from playwright.async_api import async_playwright, expect

from live_show import until
from support import mic_room, mic_sounds, needs, renpy, whisper
from support.commands import greenroom
from support.mic_room import ending, from_streamer, show_in, start_talking, status
from support.mic_server import TranscriptionServer

pytestmark = [pytest.mark.realtime, pytest.mark.slow]
expect.set_options(timeout=60_000)

KEY = "sk-made-up-for-this-test"


@pytest.fixture
def room():
    with mic_room.room() as made:
        yield made


@pytest.fixture
def remark():
    return mic_sounds.people()[1][0]


def reports(show, part):
    faults = (each for each in show.events if each["type"] in {"error", "recovered"})
    return [each["type"] for each in faults if each["part"] == part]


async def test_speech_interrupts_her_and_is_answered_with_her_own_voice_12_db_down(room, tmp_path):
    remarks = {
        "look at this": mic_sounds.spoken("Hey Wren, look at this."),
        "young man": mic_sounds.people()[1][0],
    }
    async with show_in(room, tmp_path) as show, room.recording():
        turn = await start_talking(show, 0)
        assert not (await until(lambda: ending(show, turn), 60))["cut"]
        for number, (words, sound) in enumerate(remarks.items()):
            turn = await start_talking(show, number + 1)
            await asyncio.sleep(1)
            await room.say(sound)
            heard = (await until(lambda n=number: from_streamer(show)[n:], 60))[0]
            assert ending(show, turn)["cut"]
            assert words in whisper.words(heard["text"])
            await until(lambda heard=heard: ending(show, heard["turn"]))
            assert show.of("aired")[-1]["text"] == "Okay."
        assert room.leak() == pytest.approx(-12, abs=3)


async def test_her_voice_alone_for_five_minutes_starts_no_turn(room, tmp_path):
    async with show_in(room, tmp_path) as show, room.recording():
        number = 0
        while sum(piece["duration"] for piece in show.of("aired")) < 300:
            turn = await start_talking(show, number := number + 1)
            assert not (await until(lambda turn=turn: ending(show, turn), 90))["cut"]
        assert len(show.of("heard")) == number and not from_streamer(show)
        await room.say(mic_sounds.people()[1][0])  # and not because it had gone deaf
        await until(lambda: from_streamer(show), 60)
        assert room.leak() == pytest.approx(-12, abs=3)


async def test_the_microphone_and_the_server_each_drop_out_and_return(room, remark, tmp_path):
    async with (server := TranscriptionServer("First.", "Second.", key=KEY)).running():
        settings = server.settings | {"api_key_env": "EARS_KEY", "env": {"EARS_KEY": KEY}}
    async with show_in(room, tmp_path, **settings) as show:
        for _ in range(2):
            await room.say(remark)
            await status(show, "listening")
        async with server.running():
            await room.say(remark)
            await until(lambda: from_streamer(show))
            room.unplug()
            await status(show, "unplugged")
            await asyncio.sleep(4)  # for several tries
            room.plug_in()
            await status(show, "listening")
            await room.say(remark)
            await until(lambda: from_streamer(show)[1:])
        assert [event["text"] for event in from_streamer(show)] == ["First.", "Second."]
        assert reports(show, "mic") == reports(show, "mic transcription") == ["error", "recovered"]
        assert reports(show, "mic worker") == []
        assert KEY not in show.terminal + (tmp_path / "data" / "show.jsonl").read_text("utf-8")


async def test_only_what_is_said_on_the_key_or_the_button_is_heard(room, remark, tmp_path):
    chromium = needs.program("chromium", "chromium-browser", "google-chrome")
    server = TranscriptionServer("By key.", "By <b>button</b>.", "Hands free.", "We are back.")
    with renpy.display((320, 200)) as screen:
        env = {"DISPLAY": screen}

        async def xdotool(*arguments):
            command = [needs.program("xdotool"), *arguments]
            await asyncio.to_thread(subprocess.check_call, command, env=os.environ | env)

        async with (
            server.running(),
            show_in(room, tmp_path, "hotkey", env=env, talk_key="f9", **server.settings) as show,
            async_playwright() as playwright,
            await playwright.chromium.launch(
                executable_path=chromium, args=["--disable-background-networking"]
            ) as browser,
        ):
            page = await browser.new_page()
            await page.goto(show.url + (await show.post("link"))["path"])
            panel = page.locator(".mic-panel")
            await room.say(remark)
            await expect(panel.locator(".status b")).to_have_text("muted")

            await xdotool("keydown", "F9")
            await status(show, "talking")
            await room.say(remark)
            await xdotool("keyup", "F9")
            await expect(panel.locator(".words")).to_have_text("By key.")
            await until(lambda: show.of("aired"))

            await panel.get_by_role("button", name="Hold to talk").hover()
            await page.mouse.down()
            await status(show, "talking")
            await room.say(remark)
            await page.mouse.up()
            await expect(panel.locator(".words")).to_have_text("By <b>button</b>.")
            await until(lambda: show.of("aired")[1:])

            await panel.get_by_role("button", name="Unmute").click()
            await status(show, "listening")
            await room.say(remark)
            await expect(panel.locator(".words")).to_have_text("Hands free.")
            assert len(server.requests) == 3

            await xdotool("key", "ctrl+shift+F12")
            await expect(panel.locator(".status b")).to_have_text("off")
            await room.say(remark)
            await show.post("arm")
            await status(show, "listening")
            await room.say(remark)
            await expect(panel.locator(".words")).to_have_text("We are back.")
            assert len(server.requests) == 4


def test_the_doctor_finds_the_microphone_or_lists_those_that_there_are(room, tmp_path):
    def doctor(device):
        config = f'[safety]\nclassifier = false\n[plugins.mic]\ndevice = "{device}"'
        options = {"config": config, "COLUMNS": "400", "DISPLAY": ""} | room.speakers.env
        done = greenroom(tmp_path, "doctor", "--data", tmp_path, **options)
        return " ".join((done.stdout + done.stderr).split())

    assert f"mic device: {mic_room.DEVICE}" in doctor("room")
    assert "one of: Monitor of Headset, Monitor of Room" in doctor("Yeti")


@pytest.mark.parametrize(
    ("activity", "failed", "spared"),
    [("mic", "mic device", "mic global keys"), ("hotkey", "mic global keys", "mic device")],
)
def test_the_doctor_fails_only_what_the_config_uses(activity, failed, spared, room, tmp_path):
    config = f'activities = ["{activity}"]\n[safety]\nclassifier = false\n'
    config += '[plugins.mic]\ndevice = "Yeti"' * (activity == "mic")
    options = {"config": config, "DISPLAY": ""} | room.speakers.env
    done = greenroom(tmp_path, "doctor", "--json", "--data", tmp_path, **options)
    status = {each["name"]: each["status"] for each in json.loads(done.stdout)}
    assert status[failed] == "failed" != status[spared]
