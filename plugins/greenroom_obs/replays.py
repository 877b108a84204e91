"""OBS's replay buffer: how far back it goes, and saving it."""

import asyncio
import contextlib
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from pymediainfo import MediaInfo

from greenroom_obs.client import Data, Obs, RefusedError

UNAVAILABLE = 604
SAVE_DEADLINE = 60.0
#: OBS drops old video a keyframe at a time, and by default makes one in 250 frames.
KEYFRAME_INTERVAL = 250 / 30

OFF = "Turn on the replay buffer in OBS, under Settings > Output, and press Start Replay Buffer."
STOPPED = "Press Start Replay Buffer in OBS."


@dataclass(frozen=True)
class Replay:
    """A saved file. `start` and `end` are on the event loop's clock."""

    path: Path
    start: float
    end: float
    measured: bool  #: if not, the file could not be read, and `start` is the earliest it can be


class ReplayBuffer:
    def __init__(self, obs: Obs, warn: Callable[[str], object]) -> None:
        self.fault: str | None = STOPPED
        self.seconds = 0
        self._obs = obs
        self._warn = warn
        self._clock = asyncio.get_running_loop().time
        self._since = -math.inf
        self._saved = asyncio.Future[str]()
        obs.on("ReplayBufferStateChanged", self._on_state)
        obs.on("ReplayBufferSaved", self._on_saved)

    @property
    def reach(self) -> float:
        """A moment this many seconds old is still in the buffer."""
        return max(self.seconds - KEYFRAME_INTERVAL, self.seconds / 2)

    @property
    def earliest(self) -> float:
        """A file that was saved now would start no sooner."""
        return max(self._since, self._clock() - self.seconds)

    def holds(self, replay: Replay, time: float) -> bool:
        """Whether the file goes back before that time. Rounding can put its start too early."""
        return time > max(replay.start, self._since)

    async def start(self) -> None:
        with self._refusal_as_fault():
            if (active := await status(self._obs)) is None:
                self.fault = OFF
            elif active:
                self.fault = None
            else:
                await self._obs.ask("StartReplayBuffer")

    async def measure(self) -> None:
        """The length can be changed only while the buffer is stopped."""
        if self.seconds or self.fault:
            return
        with self._refusal_as_fault():
            advanced = await self._profile("Output", "Mode") == "Advanced"
            self.seconds = int(
                await self._profile("AdvOut" if advanced else "SimpleOutput", "RecRBTime")
            )

    async def save(self) -> Replay | None:
        """None if OBS finishes no file: it is paused, its disk is full or its muxer has hung."""
        self._saved = asyncio.Future()
        earliest = self.earliest
        await self._obs.ask("SaveReplayBuffer")
        end = self._clock()  # the file ends here, however long it takes to write
        await asyncio.wait([self._saved], timeout=SAVE_DEADLINE)
        if not self._saved.done():
            return None
        path = Path(self._saved.result())
        seconds = await asyncio.to_thread(_duration, path)
        return Replay(path, end - seconds if seconds else earliest, end, bool(seconds))

    @contextlib.contextmanager
    def _refusal_as_fault(self) -> Iterator[None]:
        """It costs the clips, and must not cost the connection that a kill needs."""
        try:
            yield
        except RefusedError as refusal:
            self.fault = str(refusal)
            self._warn(f"No clips can be saved. {refusal}")

    async def _profile(self, category: str, name: str) -> str:
        found = await self._obs.ask(
            "GetProfileParameter", parameterCategory=category, parameterName=name
        )
        return str(found["parameterValue"])

    def _on_state(self, state: Data) -> None:
        self.fault = None if state["outputActive"] else STOPPED
        self._since, self.seconds = self._clock(), 0

    def _on_saved(self, saved: Data) -> None:
        if not self._saved.done():
            self._saved.set_result(saved["savedReplayPath"])


async def status(obs: Obs) -> bool | None:
    """Whether the buffer is running, or None if it is turned off in OBS's settings."""
    try:
        return bool((await obs.ask("GetReplayBufferStatus"))["outputActive"])
    except RefusedError as refusal:
        if refusal.code != UNAVAILABLE:
            raise
        return None


def _duration(path: Path) -> float:
    """OBS does not say how long the file is, and it varies by seconds from one to the next."""
    try:
        return float(MediaInfo.parse(path).general_tracks[0].duration or 0) / 1000
    except (OSError, RuntimeError):  # the second is for a file that is there and will not open
        return 0.0
