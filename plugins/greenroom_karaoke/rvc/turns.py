"""A server converts one sound at a time, and speech goes first.

The turns are kept in lock files, so a show and `songs bake` share them as two threads do.
"""

import contextlib
import hashlib
from collections.abc import Iterator
from pathlib import Path

from filelock import FileLock, Timeout

from greenroom import UserError

SPEECH_PATIENCE, BAKING_PATIENCE = 10.0, 600.0  # seconds
GLANCE = 0.01


class Turns:
    def __init__(self, address: str, data: Path) -> None:
        self._address = address
        name = hashlib.sha256(address.encode()).hexdigest()[:16]
        self._server = FileLock(data / "rvc" / "servers" / f"{name}.lock")
        self._speech = FileLock(data / "rvc" / "servers" / f"{name}-speech.lock")

    @contextlib.contextmanager
    def to_speak(self) -> Iterator[None]:
        with self._held(self._speech, SPEECH_PATIENCE), self._held(self._server, SPEECH_PATIENCE):
            yield

    @contextlib.contextmanager
    def to_bake(self) -> Iterator[None]:
        with self._held(self._speech, BAKING_PATIENCE):
            pass  # no speech is waiting now
        with self._held(self._server, BAKING_PATIENCE):
            yield

    def _held(self, lock: FileLock, seconds: float) -> contextlib.AbstractContextManager[object]:
        try:
            return lock.acquire(seconds, GLANCE)
        except Timeout:
            raise UserError(
                f"{self._address}: has been busy with another line for {seconds:g} s. Check that "
                "it runs on a GPU, or give speech a server of its own, with --port."
            ) from None
