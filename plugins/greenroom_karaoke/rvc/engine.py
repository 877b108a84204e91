"""RVC on this PC: rvc-next, in a worker that keeps its model loaded."""

import base64
import contextlib
import os
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

from greenroom import Helper, UserError, WorkerError, events
from greenroom_karaoke.rvc.environment import Environment
from greenroom_karaoke.rvc.model import Model
from greenroom_karaoke.rvc.settings import SOUND_KEYS, RvcSettings
from greenroom_karaoke.rvc.sound import Engine, Samples, patience

_WORKER = Path(__file__).with_name("engine_worker.py")
START_SECONDS = 600.0  # PyTorch's first import is slow, and a game may be running
MOST_THREADS = 4


@contextlib.contextmanager
def local_engine(
    model: Model, settings: RvcSettings, data: Path, low_priority: bool
) -> Iterator[Engine]:
    launch = {
        "model": str(model.path.absolute()),
        "index": model.index and str(model.index.path.absolute()),
        "params": settings.model_dump(include=SOUND_KEYS),
        "device": settings.device,
        "threads": settings.threads or max(1, min(MOST_THREADS, (os.cpu_count() or 1) // 4)),
    }
    told: set[str] = set()
    with _worker(data, launch, low_priority) as call:

        def convert(samples: Samples) -> tuple[Samples, int]:
            sent = base64.b64encode(samples.astype("<f4").tobytes()).decode()
            sound, rate, warning = call(sent, patience(samples))
            if warning and warning not in told:
                told.add(warning)
                print(warning, file=sys.stderr)
            return np.frombuffer(base64.b64decode(sound), "<i2") / np.float32(1 << 15), rate

        yield convert


def best_device(data: Path) -> str:
    """Starts the engine, so it also shows that the installation works."""
    with _worker(data, {"model": None, "device": "auto", "threads": 1}, False) as call:
        return str(call(None, START_SECONDS))


@contextlib.contextmanager
def _worker(
    data: Path, launch: dict[str, Any], low_priority: bool
) -> Iterator[Callable[[object, float], Any]]:
    environment = Environment(data)
    environment.require()
    helper = Helper(
        "RVC worker",
        _WORKER,
        launch | {"assets": str(environment.assets), "graphs": str(environment.graphs)},
        events.Events(),
        START_SECONDS,
        python=environment.interpreter,
        low_priority=low_priority,
    )
    with contextlib.ExitStack() as stack:
        try:
            call = stack.enter_context(helper.blocking())
        except WorkerError as error:
            raise UserError(
                f'RVC did not start: {error} Try device = "cpu". If that fails too, delete '
                f"{environment.folder / 'env'}, and run `greenroom rvc setup` again."
            ) from None
        yield call
