"""Every example in the manual is given to a test, or is listed here with the reason why not."""

import functools
import re
import runpy
import subprocess
import sys

import pytest

from support import manual
from support.needs import REPOSITORY

BENCHMARKS = ["bench/*", "python bench/*", "python -m bench*", "PYTHONPATH=bench python -m *"]
NOT_RUN = {
    "They measure for minutes or hours, on a quiet machine": [*BENCHMARKS, "python bench"],
    "It installs system packages, and runs these tests": [".ci/run*"],
    "It needs a compiler and PortAudio's headers": ["uv sync * --extra pyaudio"],
    "They need a graphics card": ["uv pip uninstall onnxruntime", "uv pip install *onnxruntime-*"],
    "It is another project's, for another PC": ["python -m rvc_python *"],
}
NO_EXAMPLES = {
    "command": ["greenroom", "greenroom NAME", "python"],
    "plain": ["chat, directions -> *"],
    "route": ["/api/memories...", "POST /audio/speech"],
}


@functools.cache
def covered():
    """What each `manual.covers` gives its test. None stands for a pattern that matches nothing."""
    found = []
    for path in (REPOSITORY / "tests").rglob("test_*.py"):
        if not re.search(r"(?m)^@manual\.covers", path.read_text(encoding="utf-8")):
            continue
        for name, test in runpy.run_path(str(path)).items():
            for mark in getattr(test, "pytestmark", ()) if name.startswith("test_") else ():
                if mark.args[:1] == ("example",):
                    found += [(name, each) for each in mark.args[1]]
                elif mark.args[:1] == ("examples",):
                    found += [(name, each) for each in mark.args[1][0]]
    return found


def test_every_example_is_run():
    known = {example for _, example in covered()}
    known |= {each for patterns in NOT_RUN.values() for each in manual.matching(*patterns)}
    known |= {
        each for kind, all in NO_EXAMPLES.items() for each in manual.matching(*all, kind=kind)
    }
    unrun = [str(each) for each in manual.examples() if each not in known]
    assert unrun == [], "Give each to a test, with `@manual.covers`"


def test_no_test_waits_for_an_example_that_has_gone():
    assert [name for name, example in covered() if example is None] == []
    assert [why for why, patterns in NOT_RUN.items() if not manual.matching(*patterns)] == []


def script(example):
    if module := re.search(r"-m ([\w.]+)", example.text):
        path = REPOSITORY / ("bench" * ("PYTHONPATH" in example.text)) / module[1].replace(".", "/")
        return path / "__main__.py" if path.is_dir() else path.with_suffix(".py")
    return REPOSITORY / re.search(r"bench/\S+", example.text)[0]


@pytest.mark.parametrize("benchmark", manual.matching(*BENCHMARKS), ids=str)
def test_a_benchmark_exists_and_knows_its_options(benchmark):
    source = script(benchmark).read_text(encoding="utf-8")
    assert [each for each in re.findall(r"--[\w-]+", benchmark.text) if each not in source] == []


def scripts_for_this_environment():
    """Those that use torch have one of their own."""
    paths = sorted({*map(script, manual.matching(*BENCHMARKS))})
    return [path for path in paths if "import torch" not in path.read_text(encoding="utf-8")]


@pytest.mark.slow
@pytest.mark.parametrize("path", scripts_for_this_environment(), ids=lambda path: path.stem)
def test_a_benchmark_still_imports(path):
    code = f"import runpy, sys; sys.path[:0] = 'bench', 'tests'; runpy.run_path({str(path)!r})"
    done = subprocess.run([sys.executable, "-c", code], cwd=REPOSITORY, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
