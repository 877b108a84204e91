"""The real command with every feature on, each service connected to a stand-in on loopback."""

import asyncio
import contextlib
import sys
import tempfile
from pathlib import Path

from live_show import live_show, with_plugin

sys.path.append(str(Path(__file__).parents[1] / "tests"))

from support import mic_room
from support.obs import PASSWORD, MockObs
from support.twitch_api import Twitch
from support.twitch_show import log_in
from support.vts import MockVts

SERVICES = "twitch", "obs", "vts", "mic", "director", "chores"


@contextlib.asynccontextmanager
async def full_show(model):
    """Two characters who banter, with memory, inner life, the editor and a recording.

    The speakers play into a room whose microphone is open. The director has put on a talk.
    """
    async with contextlib.AsyncExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        room = stack.enter_context(mic_room.room())
        twitch, obs, vts = [
            await stack.enter_async_context(service.running())
            for service in (Twitch(), MockObs(folder), MockVts())
        ]
        (folder / "data").mkdir()
        log_in(twitch, folder / "data")
        plugins = {
            "twitch": twitch.settings,
            "obs": {"port": obs.port},
            "vts": {"models": {"Wren": {"port": vts.port}}},
            "mic": {"device": mic_room.DEVICE},
            "director": {"allow": ["talk"], "shortest": "1 hour", "longest": "1 hour"},
        }
        env = room.speakers.env | with_plugin(folder, "chores", "chores")
        show = await stack.enter_async_context(
            live_show(
                folder,
                *("run", *SERVICES, "--record", folder / "show.wav"),
                env=env | {"OBS_PASSWORD": PASSWORD},
                brain=model.settings,
                floor={},
                broadcast={"delay": 0, "output": "Headset"},
                plugins=plugins,
            )
        )
        await mic_room.status(show, "listening", seconds=600)
        while "chores" not in (await show.state())["panels"]:  # noqa: ASYNC110
            await asyncio.sleep(0.1)
        yield show
        running = (await show.state())["activities"]
        assert all(running[name] == "running" for name in SERVICES), running
        assert twitch.chat.sockets and obs.sockets and vts.frames, "a service was not connected"
