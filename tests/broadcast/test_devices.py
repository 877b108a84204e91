"""The monitor, PyAudio and `greenroom devices`, on a private PulseAudio with two sinks."""

import asyncio
import contextlib
import json
import subprocess
import tomllib

import numpy as np
import pytest

from greenroom import UserError, events
from greenroom.core.settings import ShowSettings
from greenroom.testing import rehearsal
from live_show import until
from null_sink import null_sink
from support import needs
from support.commands import greenroom
from support.playing import play

pytestmark = pytest.mark.realtime

SECOND = np.random.default_rng(1).uniform(-0.5, 0.5, 48_000)


def pactl(*arguments):
    return subprocess.check_output(["pactl", *arguments], text=True).strip()


def plug_in_earpiece():
    properties = "sink_properties=device.description=Earpiece"
    options = "sink_name=ear", "rate=48000", "norewinds=1", properties
    return pactl("load-module", "module-null-sink", *options)


@pytest.fixture
def earpiece(monkeypatch):
    """The number of its module. The other sink, "null", is called Headset and is the default."""
    needs.program("pulseaudio")
    needs.program("parec")
    with null_sink() as sink:
        monkeypatch.setenv("PULSE_SERVER", sink.env["PULSE_SERVER"])
        pactl("set-default-sink", "null")
        yield plug_in_earpiece()


@contextlib.asynccontextmanager
async def listening(sink):
    """The sink's left channel, as it grows."""

    async def keep():
        while block := await recorder.stdout.readexactly(960):
            heard.extend(block)

    options = "--channels=1 --rate=48000 --latency-msec=10 --channel-map=front-left --no-remix"
    recorder = await asyncio.create_subprocess_exec(
        "parec", f"--device={sink}.monitor", *options.split(), stdout=subprocess.PIPE
    )
    heard, keeping = bytearray(), asyncio.create_task(keep())
    try:
        await until(lambda: heard)
        yield heard
    finally:
        keeping.cancel()
        recorder.kill()
        await recorder.communicate()


def share_in(heard):
    sent = (SECOND.astype("f4") * 32767).round().astype("<i2")
    return np.mean([stretch.tobytes() in heard for stretch in np.split(sent, 200)])


async def falls_silent(heard):
    await until(lambda: len(heard) > 48_000 and not any(heard[-48_000:]))


def through(**broadcast):
    return rehearsal(config={"broadcast": {"delay": 0, "output": "speakers"} | broadcast})


async def test_each_device_gets_its_own_and_a_kill_keeps_the_monitors_off_the_air(earpiece):
    async with (
        listening("null") as programme,
        listening("ear") as monitor,
        through(monitor="earp", delay=1) as show,
    ):
        await play(show.stage, SECOND)
        await until(lambda: share_in(programme) > 0.5 and share_in(monitor) > 0.5)
        await asyncio.gather(falls_silent(programme), falls_silent(monitor))
        programme.clear()
        show.show.timeline.delay = 600
        play(show.stage, np.tile(SECOND, 100))
        await until(lambda: any(monitor[-960:]))
        show.kill()
        await falls_silent(monitor)
        assert not any(programme)


@pytest.mark.parametrize(
    ("output", "monitor", "words"),
    [
        ("speakers", "headset", "'Headset' plays the programme too"),
        ("head", "speakers", "'Headset' plays the programme too"),
        ("earp", "piece", "'Earpiece' plays the programme too"),
        ("none", "Tuba", r"broadcast\.monitor: No sound device is called 'Tuba'"),
    ],
)
async def test_the_monitor_needs_a_device_of_its_own(earpiece, output, monitor, words):
    with pytest.raises(UserError, match=words):
        async with through(output=output, monitor=monitor):
            pass


async def test_an_unplugged_monitor_does_not_move_to_the_programmes_device(earpiece):
    async with listening("null") as programme, through(monitor="earp", delay=60) as show:
        play(show.stage, np.tile(SECOND, 100))
        pactl("unload-module", earpiece)
        await until(lambda: show.events(events.Error))
        plug_in_earpiece()
        await until(lambda: show.events(events.Recovered))
        async with listening("ear") as monitor:
            await until(lambda: any(monitor))
        assert not any(programme)
        assert {error.part for error in show.events(events.Error)} == {"monitor"}


async def test_pyaudio_plays_the_very_samples(earpiece):
    needs.module("pyaudio")
    async with listening("null") as heard, through(driver="pyaudio") as show:
        assert not show.show.speakers.left_to_overlay
        await play(show.stage, np.tile(SECOND, 2))
        assert await until(lambda: share_in(heard) > 0.5)


async def test_without_pyaudio_the_message_names_the_extra(monkeypatch):
    monkeypatch.setattr("greenroom.core.environment.find_spec", lambda name: None)
    with pytest.raises(UserError, match=r"greenroom\[pyaudio\]"):
        async with through(driver="pyaudio"):
            pass


def test_the_devices_are_listed_with_settings_that_work(earpiece, tmp_path):
    found = json.loads(greenroom(tmp_path, "devices", "--json").stdout)
    assert found["outputs"] == ["Headset", "Earpiece"]
    assert len(found["inputs"]) == 2
    printed = greenroom(tmp_path, "devices").stdout.splitlines()
    config = tomllib.loads("\n".join(line for line in printed if "=" in line or "[" in line))
    assert ShowSettings.model_validate(config).broadcast.monitor == "Earpiece"
