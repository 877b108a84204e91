"""The commands that are not Greenroom's own: uv and pytest."""

import json
import os
import re
import sys

import pytest

from install.scratch import call, copy_of_checkout
from support import manual, needs

pytestmark = pytest.mark.slow

OURS = {"UV_PROJECT_ENVIRONMENT", "UV_NO_SYNC", "VIRTUAL_ENV", "PYTHONPATH"}


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    return copy_of_checkout(tmp_path_factory.mktemp("clone"))


@manual.covers("uv run*", "uv sync*", but=["* pyaudio"])
def test_uv_installs_what_it_is_asked_for(example, clone):
    def uv(*arguments):
        env = {name: value for name, value in os.environ.items() if name not in OURS}
        return call(
            needs.program("uv"), *arguments, cwd=clone, env=env | {"UV_PYTHON": sys.executable}
        )

    uv("sync")  # takes out what the last example added
    listing = "greenroom", "plugins", "list", "--json", "--data", clone / "data"
    if example.text.startswith("uv run"):
        listed = uv(*example.arguments(), *listing)
    else:
        uv(*example.arguments())
        listed = uv("run", *listing)
    faults = " ".join(each["fault"] or "" for each in json.loads(listed))
    lacking = set(re.findall(r"--extra (\w+)", faults))
    extras = set(re.findall(r"--extra (\w+)", example.text))
    assert not lacking & extras
    assert bool(lacking) != ("all" in extras or "--group dev" in example.text)


@manual.covers("pytest*", but=["pytest doors"])
def test_pytest_finds_the_tests(example):
    """They are collected and not run, since this is one of them."""
    command = sys.executable, "-m", "pytest", *example.arguments(), "--collect-only", "-q"
    assert "::test_" in call(*command, cwd=needs.REPOSITORY)


@manual.covers("python bench --list")
def test_the_benchmarks_are_listed(example):
    command = [sys.executable, *example.text.split()[1:]]
    listed = call(*command, cwd=needs.REPOSITORY)
    assert "| `latency` |" in listed and "| `soak` |" in listed
