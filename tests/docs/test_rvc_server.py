"""The real rvc-python, installed and started as the manual says, with random weights.

It has no password, so it listens in a network of its own, which holds only the manual's address.
"""

import contextlib
import json
import subprocess
import sys
import tempfile
import time
import tomllib
from pathlib import Path
from urllib.parse import urlsplit

import numpy as np
import pytest
import soundfile

from install.scratch import call
from support import manual, needs
from support.commands import greenroom
from support.rvc import RATE

pytestmark = pytest.mark.slow

WEIGHTS = needs.REPOSITORY / "tests/support/rvc_python_weights.py"
HEARD = 220  # by the pitch tracker that it makes
SING = "sing", "twinkle", "--lines=1", "--vocal-only", "-oout.wav", "--notes=out.json", "--data=."


def installed(steps):
    """A folder with the server and its models. It takes minutes and gigabytes, so it is kept."""
    folder = Path(tempfile.gettempdir(), "greenroom-rvc-python")
    python, done = folder / "bin/python", folder / "done"
    recipe = repr([each.text for each in steps]).encode() + WEIGHTS.read_bytes()
    if not (python.exists() and done.exists() and done.read_bytes() == recipe):
        old = Path(needs.program("python3.10")).resolve()  # a link to it may not last
        if subprocess.run([old, "-V"]).returncode:  # pyenv's may be hollow
            needs.missing("python3.10 does not run")
        call(old, "-m", "venv", "--clear", folder)
        for step in steps:
            call(python, *step.arguments())
        call(python, WEIGHTS, folder / "rvc_models/wren/wren.pth")
        done.write_bytes(recipe)
    return folder


@contextlib.contextmanager
def serving(folder, arguments, address, log):
    """Gives the start of a command that runs in the server's network."""
    plug_in = 'ip link set lo up && ip address add "$0" dev lo && exec "$@"'
    command = "unshare", "-rn", "sh", "-c", plug_in, address, folder / "bin/python", *arguments
    with (
        log.open("wb") as written,
        subprocess.Popen(command, cwd=folder, stdout=written, stderr=written) as server,
    ):
        try:
            for _ in range(300):
                if server.poll() is not None or b"Uvicorn running" in log.read_bytes():
                    break
                time.sleep(1)
            assert b"Uvicorn running" in log.read_bytes()
            yield "nsenter", f"--target={server.pid}", "--user", "--net", "--preserve-credentials"
        finally:
            server.kill()
            print(log.read_text(encoding="utf-8"))


def pitch_of(sound):
    """Random weights also whistle, far above a voice."""
    return 150 + np.abs(np.fft.rfft(sound[:RATE], RATE))[150:600].argmax()


@manual.covers("*server = *", kind="toml", page="docs/rvc.md")
@manual.covers_together("python -m pip install *", "python -m rvc_python *", page="docs/rvc.md")
def test_a_song_is_converted_on_another_pc(example, examples, tmp_path):
    if subprocess.run([needs.program("unshare"), "-rn", needs.program("ip"), "link"]).returncode:
        needs.missing("This user may not make a network namespace")
    *install, start = examples
    address = urlsplit(tomllib.loads(example.text)["plugins"]["karaoke"]["rvc"]["server"]).hostname
    assert greenroom(tmp_path, *SING).returncode == 0  # it fetches the guide's voice

    with serving(installed(install), start.arguments(), address, tmp_path / "log") as there:

        def sing(config):
            (tmp_path / "greenroom.toml").write_text(config, encoding="utf-8")
            command = *there, sys.executable, "-m", "greenroom", *SING
            return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

        for semitones, setting in [(0, ""), (7, ", pitch = 7")]:
            sung = sing(example.text.replace(" }", setting + " }"))
            assert sung.returncode == 0, sung.stderr
            sound = soundfile.read(tmp_path / "out.wav", always_2d=True)[0][:, 0]
            for note in json.loads((tmp_path / "out.json").read_text(encoding="utf-8")):
                part = sound[round(note["start"] * RATE) : round(note["end"] * RATE)]
                assert part.std() > 0.01
                assert pitch_of(part) == pytest.approx(HEARD * 2 ** (semitones / 12), rel=0.02)

        assert "no model called 'wern'" in sing(example.text.replace("wren", "wern")).stderr
