"""The commands that are not Greenroom's own: uv, pytest and the checks."""

import json
import os
import re
import sys

import pytest
import soundfile

from install.scratch import call, copy_of_checkout
from support import manual, needs
from support.voicebanks import make_bank

pytestmark = pytest.mark.slow

# With these, uv would change the environment that runs the tests.
OURS = {
    *("UV_PROJECT_ENVIRONMENT", "UV_NO_SYNC", "UV_PYTHON", "UV_SYSTEM_PYTHON"),
    *("VIRTUAL_ENV", "CONDA_PREFIX", "PYTHONPATH"),
}
# This test is among those that the commands would run, so each is narrowed to one other.
QUICK = "test_no_test_waits_for_an_example_that_has_gone"
QUICK_AND_SLOW = {
    "tests/memory": "test_a_kill_while_writing_loses_nothing",
    "tests/obs": "test_the_doctor_finds_a_wrong_password",
    "tests/soak": "test_four_hours_have_no_miss",
    "tests/install": "test_a_clone_locks_versions and windows",
    "": "test_the_benchmarks_are_listed",
}


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    return copy_of_checkout(tmp_path_factory.mktemp("clone"))


def uv_in(clone):
    def uv(*arguments):
        return call(needs.program("uv"), *arguments, cwd=clone, env=env)

    env = {name: value for name, value in os.environ.items() if name not in OURS}
    uv("venv", "--allow-existing", "--python", sys.executable)
    return uv


def one_test_for(example):
    if "-m slow" not in example.text:
        return "-k", QUICK
    return "-k", next(test for path, test in QUICK_AND_SLOW.items() if path in example.text)


@manual.covers("uv run*", "uv sync*", but=["* pyaudio"])
def test_uv_installs_what_it_is_asked_for(example, clone):
    uv = uv_in(clone)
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


@manual.covers("uv sync * --extra pyaudio")
def test_pyaudio_is_built_and_stays(example, clone):
    needs.module("pyaudio")  # so this machine has what building it takes
    uv = uv_in(clone)
    uv("sync")
    uv(*example.arguments())
    version = "import pyaudio; print(pyaudio.get_portaudio_version_text())"
    assert "PortAudio" in uv("run", "python", "-c", version)


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has no CUDA build")
@manual.covers_together("uv pip uninstall onnxruntime*", "uv pip install *onnxruntime-gpu*")
def test_a_voicebank_sings_with_the_cuda_build_whether_or_not_there_is_a_card(examples, tmp_path):
    uv, bank = uv_in(copy_of_checkout(tmp_path / "clone")), make_bank(tmp_path / "bank")
    data, sung = f"--data={tmp_path}", tmp_path / "out.wav"
    for _ in ("new", "after a plain `uv run` has undone the change"):
        assert "Runs on: the CPU" in uv("run", "greenroom", "singers", "check", bank, data)
        for step in examples:
            uv(*step.arguments())
        greenroom = "run", "--no-sync", "greenroom"
        assert "Runs on: CUDA" in uv(*greenroom, "singers", "check", bank, data)
    uv(
        *greenroom,
        "sing",
        "twinkle",
        "--lines=1",
        "--vocal-only",
        "--singer",
        bank,
        "-o",
        sung,
        data,
    )
    assert soundfile.read(sung)[0].std() > 0.01


@manual.covers("pytest*", but=["pytest doors"])
def test_pytest_runs_the_tests(example):
    command = sys.executable, "-m", "pytest", *example.arguments(), *one_test_for(example)
    assert re.search(r"= 1 passed\b", call(*command, cwd=needs.REPOSITORY))


@pytest.mark.skipif(not os.environ.get("CI"), reason="it installs system packages: use .ci/run")
@manual.covers(".ci/run*")
def test_the_checks_pass_in_a_clean_copy(example, tmp_path):
    printed = call(
        copy_of_checkout(tmp_path) / ".ci/run", *example.arguments(), *one_test_for(example)
    )
    for verdict in ("All checks passed", "no issues found", " 0 broken", "= 1 passed"):
        assert verdict in printed


@manual.covers("python bench --list")
def test_the_benchmarks_are_listed(example):
    command = [sys.executable, *example.text.split()[1:]]
    listed = call(*command, cwd=needs.REPOSITORY)
    assert "| `latency` |" in listed and "| `soak` |" in listed
