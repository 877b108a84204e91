"""A streamer's room on a private PulseAudio: loudspeakers, and a microphone that hears them.

The microphone is the monitor of a second null sink. The cast leaks into its left channel and the
streamer speaks into its right, so each can be measured, and Greenroom records their mix.
"""

import asyncio
import contextlib
import os
import subprocess
import time

import numpy as np

from live_show import live_show, until
from null_sink import null_sink
from scripted_model import ScriptedModel
from support import needs
from support.mic_sounds import LINES, RATE, loudness, silence

DEVICE = "Monitor of Room"
RAW = [f"--rate={RATE}", "--format=float32le", "--no-remix"]


class Room:
    def __init__(self, speakers):
        self.speakers = speakers
        self._env = os.environ | speakers.env
        self._blocks = []

    def plug_in(self, leak="-12dB"):
        sink = ["sink_name=room", "rate=48000", "sink_properties=device.description=Room"]
        self._sink = self._pactl("load-module", "module-null-sink", "norewinds=1", *sink)
        route = ["source=null.monitor", "sink=room", "sink_dont_move=1", "latency_msec=40"]
        left = ["channels=1", "channel_map=front-left", "remix=0"]
        self._pactl("load-module", "module-loopback", *route, *left)
        inputs = self._pactl("list", "short", "sink-inputs").splitlines()
        loopback = next(line.split()[0] for line in inputs if "loopback" in line)
        self._pactl("--", "set-sink-input-volume", loopback, leak)

    def unplug(self):
        self._pactl("unload-module", self._sink)

    async def say(self, sound):
        """Returns when its first sample reached the microphone."""
        options = ["--device=room", "--channels=1", "--channel-map=front-right", *RAW]
        began = time.monotonic()
        player = await asyncio.create_subprocess_exec(
            "pacat", *options, "--latency-msec=1000", env=self._env, stdin=subprocess.PIPE
        )
        await player.communicate(np.concatenate([silence(0.2), sound, silence(0.2)]).tobytes())
        spoken = (at for at, block in self._blocks if at > began and abs(block[:, 1]).max() > 0.01)
        return next(spoken, None)

    def leak(self):
        """Decibels from the streamer's level to the cast's, in all that has been recorded."""
        cast, streamer = map(loudness, np.concatenate([block for _, block in self._blocks]).T)
        return 20 * np.log10(cast / streamer)

    @contextlib.asynccontextmanager
    async def recording(self):
        async def keep():
            while block := await recorder.stdout.readexactly(RATE // 100 * 8):
                began = time.monotonic() - 0.01
                self._blocks.append((began, np.frombuffer(block, np.float32).reshape(-1, 2)))

        options = ["--device=room.monitor", "--channels=2", "--latency-msec=10", *RAW]
        recorder = await asyncio.create_subprocess_exec(
            "parec", *options, env=self._env, stdout=subprocess.PIPE
        )
        keeping = asyncio.create_task(keep())
        try:
            yield
        finally:
            keeping.cancel()
            recorder.kill()
            await recorder.communicate()

    def _pactl(self, *arguments):
        return subprocess.check_output(["pactl", *arguments], env=self._env, text=True).strip()


@contextlib.contextmanager
def room():
    needs.program("pulseaudio")
    needs.program("pactl")
    with null_sink() as speakers:
        (made := Room(speakers)).plug_in()
        yield made


@contextlib.asynccontextmanager
async def show_in(room, folder, *activities, env=None, **mic):
    """The real command with the real voices, once the microphone is on. Replies are scripted."""
    tables = {
        "safety": {"classifier": False},
        "broadcast": {"output": "Headset", "delay": 0},
        "plugins": {"mic": {"device": DEVICE} | mic},
        "env": room.speakers.env | (env or {}),
    }
    async with (
        ScriptedModel().running() as model,
        live_show(folder, "run", "mic", *activities, brain=model.settings, **tables) as show,
    ):
        show.model = model
        await status(show, "listening", "muted", seconds=600)
        yield show


async def status(show, *wanted, seconds=60):
    async with asyncio.timeout(seconds):
        while (await show.state())["panels"].get("mic", {}).get("status") not in wanted:  # noqa: ASYNC110
            await asyncio.sleep(0.1)


async def start_talking(show, number):
    """Has one of the cast begin a long answer to a viewer. Returns the turn."""
    story = " ".join(LINES[(3 * number + n) % len(LINES)] for n in range(3))
    show.model.replies.append(f"Story {number}, {story}")  # or it is refused as a repeat
    await show.post("chat", user=(user := f"viewer{number}"), text=f"Story {number}, please.")

    def begun():
        turns = {event["turn"] for event in show.of("heard") if event["user"] == user}
        return [event["turn"] for event in show.of("aired") if event["turn"] in turns]

    return (await until(begun, 60))[0]


def from_streamer(show):
    return [event for event in show.of("heard") if event["user"] == "Streamer"]


def ending(show, turn):
    return next((event for event in show.of("ended") if event["turn"] == turn), None)
