"""The real OBS on a private X display, with a config folder of its own."""

import asyncio
import contextlib
import json
import os
import secrets
import signal
import subprocess
from functools import partial

import psutil

from greenroom_obs.client import connected
from live_show import free_port
from support import needs

SCENES = {"Chatting": 0xFF803010, "Karaoke": 0xFF20A020, "BRB": 0xFF2020C0}  # ABGR

GLOBAL = """\
[General]
FirstRun=true
LastVersion=486539266
EnableAutoUpdates=false
ConfirmOnExit=false
[Basic]
Profile=Test
ProfileDir=Test
SceneCollection=Test
SceneCollectionFile=Test
[BasicWindow]
SysTrayEnabled=false
[OBSWebSocket]
FirstLoad=false
ServerEnabled=true
"""
PROFILE = """\
[General]
Name=Test
[Video]
BaseCX=320
BaseCY=180
OutputCX=320
OutputCY=180
FPSType=1
FPSInt=30
[Output]
Mode=Simple
[SimpleOutput]
FilePath={videos}
RecFormat=mkv
RecRB={replays}
RecRBTime=20
VBitrate=200
Preset=ultrafast
"""


class Studio:
    def __init__(self, folder, screen, sink):
        self.password, self.port = secrets.token_hex(), free_port()
        self.sink = sink
        self._folder = folder
        self._env = sink.env | {
            "PATH": os.defpath,
            "HOME": str(folder),
            "XDG_RUNTIME_DIR": str(folder),
            "DISPLAY": screen,
            "LP_NUM_THREADS": "1",
            "DBUS_SESSION_BUS_ADDRESS": "disabled:",
            "all_proxy": "none://offline",  # curl refuses the scheme, so no update is looked for
        }
        self.configure()

    def configure(self, replays=True):
        folder = self._folder
        files = {
            "global.ini": GLOBAL,
            "basic/profiles/Test/basic.ini": PROFILE.format(videos=folder, replays=int(replays)),
            "basic/scenes/Test.json": json.dumps(_collection()),
        }
        for name, text in files.items():
            path = folder / ".config" / "obs-studio" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)

    @contextlib.contextmanager
    def running(self):
        """It ends as a crash would."""
        command = [needs.program("obs"), "--multi", f"--websocket_port={self.port}"]
        command.append(f"--websocket_password={self.password}")
        with (
            (self._folder / "obs.txt").open("ab") as log,
            subprocess.Popen(
                command, env=self._env, stdout=log, stderr=log, start_new_session=True
            ) as process,
        ):
            try:
                yield process
            except Exception as failure:
                children = psutil.Process(process.pid).children(recursive=True)
                if any(child.name() == "obs-ffmpeg-mux" for child in children):
                    failure.add_note("OBS's muxer is still running. See docs/obs.md on its hang.")
                raise
            finally:
                os.killpg(process.pid, signal.SIGKILL)

    @contextlib.asynccontextmanager
    async def connected(self):
        """A connection of the test's own, once OBS has started."""
        async with contextlib.AsyncExitStack() as stack:
            obs, opening = None, partial(connected, f"ws://127.0.0.1:{self.port}", self.password)
            async with asyncio.timeout(90):
                while not obs:
                    await asyncio.sleep(0.2)
                    with contextlib.suppress(OSError):
                        obs = await stack.enter_async_context(opening())
            yield obs


def _collection():
    """Each scene is one colour, so that a picture tells which is live."""
    sources = []
    for name, colour in SCENES.items():
        paint = {"color": colour, "width": 320, "height": 180}
        item = {"name": f"{name} colour", "visible": True, "scale": {"x": 1, "y": 1}}
        sources.append({"id": "color_source", "name": item["name"], "settings": paint})
        sources.append({"id": "scene", "name": name, "settings": {"items": [item]}})
    return {
        "name": "Test",
        "current_scene": "Chatting",
        "current_program_scene": "Chatting",
        "sources": sources,
        "DesktopAudioDevice1": {"id": "pulse_output_capture", "name": "Desktop Audio", "mixers": 1},
    }
