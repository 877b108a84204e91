"""A streamer's PC for the manual's examples: the files that they name, and a mock of each service.

No address in an example is ever contacted, nor any default one, nor the machine's own sound
server or display.
"""

import asyncio
import base64
import contextlib
import json
import os
import re
import shutil
import signal
import subprocess
import sys

from PIL import Image, PngImagePlugin

from docs import surface
from live_show import TOKEN, LiveShow, free_port, to_toml, until
from null_sink import null_sink
from scripted_model import ScriptedModel
from speech_server import SpeechServer
from support import manual, needs, obs, renpy, rvc, voicebanks
from support.mic_server import TranscriptionServer
from support.rvc_server import MODELS, rvc_server
from support.twitch import CHANNEL
from support.twitch_api import Twitch
from support.vts import MockVts

CONFIGS = {"kind": "toml", "but": ["[project]*"]}
KEYS = {"MY_KEY": "made-up-key", "OPENAI_API_KEY": "made-up-key", "OBS_PASSWORD": obs.PASSWORD}
SCENES = ["Be right back", "Technical difficulties"]
EXPRESSIONS = ["Heh", "exp_07"]
NO_FAULTS = "Press Allow|No game has the title|forbid commercial use|Timeout|in time|blocked the"
DEVICES = ["CABLE Input", "Headphones"]


def block(kind, page):
    return manual.matching(kind=kind, page=f"docs/{page}.md")[0].text


def furnish(folder):
    for name in ("art/mo", "voices", "data/shows"):
        (folder / name).mkdir(parents=True)
    for name in block("plain", "avatars").split():
        Image.new("RGBA", (8, 8)).save(folder / "art/mo" / name.split("/")[-1])
    card = {"spec": "chara_card_v2", "data": {"name": "Nell", "description": "A night porter."}}
    (notes := PngImagePlugin.PngInfo()).add_text(
        "chara", base64.b64encode(json.dumps(card).encode())
    )
    Image.new("RGB", (8, 8)).save(folder / "nell.png", pnginfo=notes)
    bank = voicebanks.make_bank(folder / "Hana", speakers=("soft", "bright"))
    shutil.copy(voicebanks.zipped(bank, folder / "banks/Hana.zip"), folder)
    for name in ("wren", "earl"):
        rvc.make_model(folder / f"voices/{name}.pth")
    for path, kind, page in [
        ("mo.yaml", "yaml", "characters"),
        ("morning.song", "text", "songs"),
        ("data/shows/friday.yaml", "yaml", "director"),
    ]:
        (folder / path).write_text(block(kind, page), encoding="utf-8")


class Studio:
    def __init__(self, folder):
        furnish(folder)
        self.folder, self.data, self.port = folder, folder / "data", free_port()
        self.python, self.stack = sys.executable, contextlib.AsyncExitStack()
        self.env = os.environ | KEYS | {"GREENROOM_TOKEN": TOKEN, "COLUMNS": "200"}
        self.env |= {"BROWSER": "echo", "DISPLAY": "", "PULSE_SERVER": f"unix:{folder}/absent"}

    async def __aenter__(self):
        return self

    async def __aexit__(self, *failure):
        await self.stack.aclose()

    def start(self, mock):
        return self.stack.enter_async_context(mock.running())

    def plug_in_sound(self):
        needs.program("pulseaudio")
        self.env |= self.stack.enter_context(null_sink()).env
        for name in DEVICES:
            described = f"sink_properties='device.description=\"{name}\"'"
            load = ["pactl", "load-module", "module-null-sink", described]
            subprocess.run(load, env=self.env, check=True, capture_output=True)

    def plug_in_screen(self):
        self.env["DISPLAY"] = self.stack.enter_context(renpy.display(window_manager=True))

    def install_rvc(self):
        """The real engine, with voices of random weights in place of the empty ones."""
        engine = rvc.real_engine()
        (self.data / "rvc").symlink_to(engine / "rvc")
        for model in (self.folder / "voices").iterdir():
            shutil.copy(next((engine / "random/v2").glob("*.pth")), model)

    async def configure(self, config=None, **plugins):
        """Writes greenroom.toml, with a mock at each address that it gives or leaves out."""
        config = config or {}
        config["plugins"] = plugins = config.get("plugins", {}) | plugins
        self.model, self.speech = (
            await self.start(ScriptedModel()),
            await self.start(SpeechServer()),
        )
        self.twitch, self.obs = await self.start(Twitch()), await self.start(obs.MockObs(self.data))
        self.obs.scenes |= {name: [] for name in SCENES}
        hearing = await self.start(TranscriptionServer())
        converter = self.stack.enter_context(rvc_server())
        mocked = set()

        def point(table, **address):
            table |= address
            mocked.update(map(str, address.values()))

        config.setdefault("safety", {"classifier": False})  # for a quicker start
        brain = config.setdefault("brain", self.model.settings)
        for table in filter(None, [brain, config["safety"].get("moderator")]):
            point(table, base_url=self.model.settings["base_url"])
        for table in (each for each in config.get("voices", {}).values() if "kind" in each):
            point(table, base_url=self.speech.settings["base_url"])
        if isinstance(table := plugins.get("karaoke", {}).get("rvc"), dict) and "server" in table:
            point(table, server=converter.url, model=next(iter(MODELS)))
        for table in plugins.setdefault("vts", {"models": {"Wren": {}}})["models"].values():
            vts = await self.start(MockVts())
            vts.expressions |= dict.fromkeys(EXPRESSIONS, False)
            point(table, port=vts.port)
        point(plugins.setdefault("twitch", {}), **self.twitch.settings)
        point(plugins.setdefault("obs", {}), port=self.obs.port)
        point(plugins.setdefault("mic", {}), **hearing.settings)
        point(plugins.setdefault("neuro", {}), port=0)
        if "minecraft" in str(config):  # with a table, the doctor would ask for its packages
            table = plugins.setdefault("minecraft", {})
            point(table, port=table.get("port", self.port))
        point(config.setdefault("web", {}), port=self.port)
        text = "\n".join(f"{key} = {to_toml(value)}" for key, value in config.items())
        assert {*re.findall(r'\w+://[^"]+', text), *re.findall(r"\bport = (\d+)", text)} <= mocked
        (self.folder / "greenroom.toml").write_text(text, encoding="utf-8")

    async def log_in_to_twitch(self, arguments):
        """As the broadcaster. Returns all that the command printed."""
        self.twitch.logins.approvals, self.twitch.logins.interval = [CHANNEL], 1
        return await self.run([*arguments, "--auth-url", self.twitch.auth_url]) + self.stderr

    async def spawn(self, arguments, **streams):
        if any("--data" in each for each in surface.options(surface.command_for(arguments)[0])):
            arguments = [*arguments, "--data", self.data]
        command = self.python, "-m", "greenroom", *arguments
        process = await asyncio.create_subprocess_exec(
            *command, cwd=self.folder, env=self.env, **streams
        )
        self.stack.push_async_callback(end, process)
        return process

    async def run(self, arguments, stdin="", status=0):
        """What it printed on standard output. `stderr` keeps the rest."""
        process = await self.spawn(arguments, stdin=-1, stdout=-1, stderr=-1)
        stdout, self.stderr = map(bytes.decode, await process.communicate(stdin.encode()))
        assert process.returncode == status, stdout + self.stderr
        return stdout

    @contextlib.asynccontextmanager
    async def on_air(self, arguments):
        """The show, once it is ready. It must then end cleanly."""
        assert (self.folder / "greenroom.toml").exists(), "default addresses would be contacted"
        with (log := self.folder / "terminal.txt").open("wb") as terminal:
            streams = {"stdin": subprocess.DEVNULL, "stdout": terminal, "stderr": terminal}
            show = LiveShow(await self.spawn(arguments, **streams), self.port, log)
        try:
            async with show.listening():
                yield show
        finally:
            await end(show.process)
            print(show.terminal)
        assert show.process.returncode == 0

    def faults(self):
        """What the log reports, less notices and the deadlines that a busy machine misses."""
        lines = (self.data / "show.jsonl").read_text(encoding="utf-8").splitlines()
        errors = (each["message"] for each in map(json.loads, lines) if each["type"] == "error")
        return [each for each in errors if not re.search(NO_FAULTS, each)]


async def chat_until(show, answered):
    """A message that waits too long expires, so the viewer asks again."""
    for attempt in range(30):
        await show.post("chat", user="ann", text=f"Good evening, take {attempt}!")
        with contextlib.suppress(TimeoutError):
            return await until(answered, 10)
    raise AssertionError("nobody answered")


async def end(process):
    if process.returncode is None:
        process.send_signal(signal.SIGTERM)
    await process.wait()
