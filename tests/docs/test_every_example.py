"""Every example in the manual is given to a test."""

import functools
import re
import runpy

from support import manual
from support.needs import REPOSITORY

FILES = ["bench/diffsinger_export.py"]  # named as the maker of something, with no command
NO_EXAMPLES = {
    "command": ["greenroom", "greenroom NAME", "python", *FILES],
    "plain": ["chat, directions -> *"],
    "setting": ['[brain] kind = "..."', "filter = *, ... }"],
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
    known |= {
        each for kind, all in NO_EXAMPLES.items() for each in manual.matching(*all, kind=kind)
    }
    unrun = [str(each) for each in manual.examples() if each not in known]
    assert unrun == [], "Give each to a test, with `@manual.covers`"


def test_no_test_waits_for_an_example_that_has_gone():
    assert [name for name, example in covered() if example is None] == []
