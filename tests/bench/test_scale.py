import subprocess
import sys

import pytest

from scale import commands, routes
from scale.inputs import Inputs
from support import needs


async def test_a_route_that_no_request_reached_is_named():
    untimed = await routes.untimed_routes({("POST", "/api/kill"), ("GET", "/api/memories?q=a")})
    assert {"GET /api/state", "POST /api/memories"} <= set(untimed)
    assert not {"POST /api/{switch}", "GET /api/memories"} & set(untimed)


@pytest.mark.realtime
async def test_a_command_with_no_case_is_named(tmp_path, monkeypatch):
    cases = [case for case in commands.CASES if case.command != "memory backup"]
    monkeypatch.setattr(commands, "CASES", cases)
    assert await commands.untimed_commands(tmp_path, "memory") == ["memory backup"]


def test_the_seed_decides_the_inputs(tmp_path):
    seeds = enumerate([1, 1, 2])
    a, b, c = (Inputs(tmp_path / str(n), 0.1, seed).card.read_text() for n, seed in seeds)
    assert a == b != c


@pytest.mark.slow
def test_every_command_route_and_page_is_timed():
    needs.program("chromium")
    subprocess.run([sys.executable, needs.REPOSITORY / "bench" / "scale"], check=True)
