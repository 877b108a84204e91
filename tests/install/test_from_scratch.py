"""Greenroom as a user gets it: outside the checkout, in an environment of its own."""

import json
import shutil
import sys
from pathlib import Path

import pytest

from install.distributions import wheel
from install.scratch import Scratch, call, copy_of_checkout
from support import needs

pytestmark = pytest.mark.slow

PINS = needs.REPOSITORY / ".ci" / "constraints.txt"
PROJECT = """
[project]
name = "my-show"
version = "1"
requires-python = "=={0}.{1}.*"
dependencies = ["greenroom @ {url}", "pytest"]

[tool.uv]
constraint-dependencies = {pins}
"""


def repository(folder):
    """Commits a folder, and returns its URL."""
    git = [needs.program("git"), "-C", folder, "-c", "user.name=a", "-c", "user.email=a@b.invalid"]
    for step in (["init"], ["add", "."], ["commit", "-m", "All"]):
        call(*git, *step)
    return folder.as_uri()


def by_pip_from_a_wheel(scratch):
    """Returns a function that takes the new game out again, behind Greenroom's back."""
    call("uv", "build", "--wheel", "--out-dir", scratch.folder / "dist", needs.REPOSITORY)
    call(sys.executable, "-m", "venv", scratch.folder / ".venv")
    pip = [scratch.python, "-m", "pip"]
    call(*pip, "install", "-c", PINS, *(scratch.folder / "dist").glob("*.whl"), "pytest")
    return lambda: call(*pip, "uninstall", "--yes", "greenroom-balloons", "greenroom-weather")


def by_uv_from_git(scratch):
    copy = copy_of_checkout(scratch.folder / "greenroom")
    pins = json.dumps(PINS.read_text().splitlines())
    project = PROJECT.format(*sys.version_info, url=f"git+{repository(copy)}", pins=pins)
    (scratch.folder / "pyproject.toml").write_text(project)

    def sync():
        call("uv", "sync", "--python", sys.executable, cwd=scratch.folder)

    sync()
    return sync


@pytest.mark.parametrize("set_up", [by_pip_from_a_wheel, by_uv_from_git])
def test_from_nothing_to_a_new_game_on_air(tmp_path, monkeypatch, set_up):
    needs.program("uv")
    for variable in ("UV_PROJECT_ENVIRONMENT", "UV_NO_SYNC", "VIRTUAL_ENV"):
        monkeypatch.delenv(variable, raising=False)
    (folder := tmp_path / "my show").mkdir()
    scratch = Scratch(folder)
    lose_the_plugins = set_up(scratch)
    [origin] = (folder / ".venv").rglob("greenroom-*.dist-info/direct_url.json")
    as_installed = origin.stat().st_mtime_ns

    assert "Welcome to the show!" in scratch.aired("demo", seconds=15)

    scratch.greenroom("plugins", "new", "balloons")
    scratch.greenroom("plugins", "install", "greenroom-balloons")
    assert "It's balloon time!" in scratch.aired("run", "balloons", seconds=10)
    assert "2 passed" in call(scratch.python, "-m", "pytest", cwd=folder / "greenroom-balloons")

    # This one depends on greenroom, and on a package from the index.
    weather = shutil.copytree(Path(__file__).with_name("greenroom-weather"), tmp_path / "weather")
    scratch.greenroom("plugins", "install", repository(weather))
    call(scratch.python, "-c", "import humanize")

    # And this one needs a package that would bring another Greenroom with it.
    helper = wheel(tmp_path, "helper", requires=[f"greenroom @ {needs.REPOSITORY.as_uri()}"])
    rival = wheel(tmp_path, "rival", requires=[f"greenroom-helper @ {helper.as_uri()}"])
    assert "would replace" in scratch.greenroom("plugins", "install", rival, status=2)

    lose_the_plugins()
    assert scratch.statuses() == {"balloons": "missing", "weather": "missing"}
    assert "no longer installed" in scratch.greenroom("run", "balloons", status=2)
    scratch.greenroom("plugins", "install")
    assert scratch.statuses() == {"balloons": "ok", "weather": "ok"}

    game = folder / "greenroom-balloons/src/greenroom_balloons/__init__.py"
    game.write_text(game.read_text().replace("GREENROOM_API = 1", "GREENROOM_API = 99"))
    assert scratch.statuses()["balloons"] == "failed"  # so the edit shows

    scratch.greenroom("plugins", "remove", "balloons")
    scratch.greenroom("plugins", "remove", "greenroom-weather")
    assert scratch.statuses() == {}
    assert game.exists()
    assert origin.stat().st_mtime_ns == as_installed
