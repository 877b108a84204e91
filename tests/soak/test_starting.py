import subprocess
import sys

import pytest

SCRIPT = """
import asyncio, contextlib, sys, threading
import greenroom_{0} as plugin

class Spy:
    def find_spec(self, name, *_):
        if name.startswith(plugin.__name__):
            print(threading.current_thread() is threading.main_thread())

sys.meta_path.insert(0, Spy())
with contextlib.suppress(AttributeError):  # it has got as far as wanting its stage
    asyncio.run(plugin.register_activities()[0].run(None))
"""


@pytest.mark.parametrize("segment", ["neuro", "minecraft", "tabletop"])
def test_a_segment_loads_its_modules_off_the_loop_so_that_the_sound_goes_on(segment):
    on_the_loop = subprocess.check_output([sys.executable, "-c", SCRIPT.format(segment)], text=True)
    assert set(on_the_loop.split()) == {"False"}
