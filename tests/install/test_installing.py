"""`plugins install` and `remove`, with a real installer and wheels that need no index."""

import json
import os
import subprocess
import sys

import pytest

from greenroom import UserError
from greenroom.setup.sources import parse_source, without_credentials
from install.distributions import wheel
from install.scratch import borrowing, call


@pytest.fixture
def scratch(tmp_path):
    return borrowing(tmp_path)


def uninstall(scratch, package):
    call("uv", "pip", "uninstall", "--python", scratch.python, package)


def test_a_plugin_is_installed_missed_restored_and_removed(scratch):
    built = wheel(scratch.folder, "quiz", requires=["greenroom>=0.1"])
    assert "Try: greenroom run quiz" in scratch.greenroom("plugins", "install", built.name)
    [entries] = json.loads((scratch.folder / "data/plugins.json").read_text())[
        "environments"
    ].values()
    assert entries["greenroom-quiz"]["source"]["location"] == built.as_uri()

    uninstall(scratch, "greenroom-quiz")
    assert scratch.statuses() == {"quiz": "missing"}
    assert "`greenroom plugins install` restores" in scratch.greenroom("run", "quiz", status=2)
    assert "Restored greenroom-quiz" in scratch.greenroom("plugins", "install")
    assert scratch.statuses() == {"quiz": "ok"}

    scratch.greenroom("plugins", "remove", "quiz")
    assert scratch.statuses() == {}


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_is_asked_and_the_plugin_comes_back_in_the_same_run(scratch):
    scratch.greenroom("plugins", "install", wheel(scratch.folder, "quiz"))
    uninstall(scratch, "greenroom-quiz")
    keyboard, terminal = os.openpty()
    os.write(keyboard, b"y\n")
    command = scratch.command("plugins", "list")
    listed = subprocess.check_output(command, stdin=terminal, stderr=terminal, timeout=120)
    assert b"Install them again?" in os.read(keyboard, 10_000)
    assert b"greenroom run quiz" in listed
    os.close(keyboard)
    os.close(terminal)


def test_a_missing_plugin_that_cannot_be_restored_can_be_forgotten(scratch):
    built = wheel(scratch.folder, "quiz")
    scratch.greenroom("plugins", "install", built)
    uninstall(scratch, "greenroom-quiz")
    built.unlink()
    assert "remove greenroom-quiz` forgets it" in scratch.greenroom("plugins", "install", status=2)
    scratch.greenroom("plugins", "remove", "Greenroom_Quiz")
    assert scratch.statuses() == {}


@pytest.mark.parametrize(
    ("name", "options", "reason"),
    [
        ("quiz", {"plugin": False}, "holds no Greenroom plugin"),
        ("quiz", {"package": "greenroom"}, "is Greenroom itself"),
        ("quiz", {"requires": ["greenroom>=99"]}, "needs greenroom>=99, and this is"),
        ("neuro", {}, "greenroom already has a plugin called 'neuro'"),
    ],
)
def test_a_wrong_package_is_refused_and_leaves_nothing(scratch, name, options, reason):
    built = wheel(scratch.folder, name, **options)
    assert reason in scratch.greenroom("plugins", "install", built, status=2)
    assert not list((scratch.folder / ".venv").rglob("*.dist-info"))


def test_a_plugin_that_fails_to_load_is_no_success(scratch):
    built = wheel(scratch.folder, "quiz", "import pygame_of_thrones")
    printed = scratch.greenroom("plugins", "install", built, status=2)
    assert "has a fault" in printed
    assert "No module named 'pygame_of_thrones'" in printed


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["install", "karaoke"], "part of Greenroom"),
        (["install", "greenroom[all]"], "part of Greenroom"),
        (["remove", "neuro"], "part of Greenroom"),
        (["remove", "numpy"], "There is no plugin called 'numpy'"),
    ],
)
def test_greenroom_and_its_packages_are_left_alone(scratch, arguments, reason):
    assert reason in scratch.greenroom("plugins", *arguments, status=2)


def test_a_damaged_record_stops_only_what_would_overwrite_it(scratch):
    record = scratch.folder / "data" / "plugins.json"
    record.parent.mkdir()
    record.write_text('{"version": 2}')
    assert "newer Greenroom" in scratch.greenroom("plugins", "list")
    scratch.greenroom("plugins", "install", wheel(scratch.folder, "quiz"), status=2)
    assert (record.read_text(), scratch.statuses()) == ('{"version": 2}', {})


@pytest.mark.parametrize(
    ("spec", "location"),
    [
        ("quiz", "quiz"),
        ("quiz[art] >= 2", "quiz[art]>=2"),
        ("https://example.org/me/quiz", "git+https://example.org/me/quiz"),
        ("git+https://example.org/quiz.git@v1", "git+https://example.org/quiz.git@v1"),
        ("git@example.org:me/quiz.git", "git+ssh://git@example.org/me/quiz.git"),
        ("quiz @ https://example.org/quiz.git", "git+https://example.org/quiz.git"),
        ("https://example.org/quiz.whl?v=1", "https://example.org/quiz.whl?v=1"),
    ],
)
def test_a_spec_is_read_as_what_it_is(spec, location):
    assert parse_source(spec).arguments == ["--", location]


def test_a_folder_is_editable_and_wins_over_a_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (folder := tmp_path / "quiz").mkdir()
    with pytest.raises(UserError, match="no Python package"):
        parse_source("quiz")
    (folder / "pyproject.toml").touch()
    assert parse_source("quiz").arguments == ["--editable", folder.as_uri()]


@pytest.mark.parametrize("spec", ["", "--upgrade", "-r x", "a && b", "./gone", "gone.whl", "a/b"])
def test_anything_else_never_reaches_the_installer(spec):
    with pytest.raises(UserError, match="There is no file or folder"):
        parse_source(spec)


@pytest.mark.parametrize(
    ("url", "shown"),
    [
        ("https://me:secret@example.org/q.git@v1", "https://***@example.org/q.git@v1"),
        ("https://secret@example.org/q", "https://***@example.org/q"),
        ("https://me:se/cret@example.org/q", "https://***@example.org/q"),
        ("https://me:se@cret@example.org/q", "https://***@example.org/q"),
        ("https://example.org/q.whl?token=secret", "https://example.org/q.whl?***"),
        ("ssh://git@example.org/q@v1", "ssh://git@example.org/q@v1"),
        ("https://example.org:8443/q@v1", "https://example.org:8443/q@v1"),
    ],
)
def test_credentials_are_hidden(url, shown):
    assert without_credentials(f"Cloning {url} now") == f"Cloning {shown} now"
