"""Environments to install into, so that no test touches the one that runs it."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from dataclasses import dataclass
from pathlib import Path

from support import needs


def call(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, timeout=1200, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@dataclass
class Scratch:
    folder: Path

    @property
    def python(self):
        return self.folder / ".venv" / ("Scripts" if sys.platform == "win32" else "bin") / "python"

    def command(self, *arguments):
        return [self.python, "-m", "greenroom", *arguments, "--data", self.folder / "data"]

    def greenroom(self, *arguments, status=0):
        """What it printed, on both streams."""
        done = subprocess.run(
            self.command(*arguments),
            cwd=self.folder,
            env=os.environ | {"PYTHONPATH": ""},
            input="",
            capture_output=True,
            text=True,
            timeout=1200,
        )
        printed = done.stdout + done.stderr
        assert done.returncode == status, printed
        assert "Traceback" not in printed
        return printed

    def statuses(self):
        listed = json.loads(call(*self.command("plugins", "list", "--json")))
        return {each["name"]: each["status"] for each in listed if not each["bundled"]}

    def aired(self, *arguments, seconds):
        """Runs a show, and returns what its log says was aired."""
        log = self.folder / "data" / "show.jsonl"
        log.unlink(missing_ok=True)
        self.greenroom(*arguments, f"--for={seconds}", "--port=0", "--no-browser")
        entries = map(json.loads, log.read_text(encoding="utf-8").splitlines())
        return " ".join(entry["text"] for entry in entries if entry["type"] == "aired")


def borrowing(folder):
    """An environment of its own, which borrows Greenroom from this one."""
    needs.program("uv")
    venv.create(folder / ".venv", symlinks=sys.platform != "win32")
    packages = next((folder / ".venv").rglob("site-packages"))
    borrowed = sysconfig.get_path("purelib")
    (packages / "host.pth").write_text(f"import site; site.addsitedir({borrowed!r})")
    return Scratch(folder)


def copy_of_checkout(folder):
    listed = call("git", "ls-files", "-z", "-co", "--exclude-standard", cwd=needs.REPOSITORY)
    for name in listed.split("\0"):
        if (needs.REPOSITORY / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(needs.REPOSITORY / name, folder / name)
    return folder
