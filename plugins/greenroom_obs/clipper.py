"""Scores moments, and saves the replay buffer once their aftermath is in it too."""

import asyncio
import itertools
import math
from collections import deque

from greenroom import Stage, events
from greenroom_obs import chat
from greenroom_obs.client import RefusedError
from greenroom_obs.reel import Clip, Moment, Reel
from greenroom_obs.replays import Replay, ReplayBuffer
from greenroom_obs.transcript import Transcript

TICK = 0.2
#: After a moment, the wait for reactions, and then the most for a speaker to finish.
AFTERMATH, LONGEST_AFTERMATH = 8.0, 25.0
MOST_MOMENTS = 200


class Clipper:
    def __init__(self, stage: Stage) -> None:
        self.reel = Reel(stage.data / "clips")
        self._stage = stage
        self._clock = asyncio.get_running_loop().time
        self._transcript = Transcript(stage)
        self._buffer: ReplayBuffer | None = None
        self._moments: deque[Moment] = deque(maxlen=MOST_MOMENTS)
        self._asked: Moment | None = None
        self._saved_until = -math.inf
        self._automatic: deque[float] = deque()  #: when each of the last hour's was saved
        self._arrived: list[Clip] = []
        stage.on(events.Highlight, self._on_highlight)

    @property
    def obstacle(self) -> str | None:
        """Why nothing can be saved now."""
        if not (buffer := self._buffer):
            return "OBS is not connected."
        if buffer.fault:
            return buffer.fault
        if self._stage.broadcast.killed:
            return "No clips are saved while the show is killed."
        if (clean_since := self._transcript.clean_since) > buffer.earliest:
            wait = math.ceil(clean_since + buffer.seconds - self._clock())
            return f"Clips resume in {wait} s, when the buffer is sure to hold no kill or dump."
        return None

    @property
    def saving(self) -> bool:
        return self._asked is not None

    def clip_that(self) -> None:
        if obstacle := self.obstacle:
            raise ValueError(obstacle)
        self._asked = Moment(self._clock(), "operator", "Clip that", 1.0)

    async def watch_chat(self) -> None:
        bursts = chat.Bursts()
        while True:
            if weight := bursts.sample(self._stage.audience.messages):
                # Whatever set chat off came before its messages.
                at = self._clock() - chat.WINDOW
                self._moments.append(Moment(at, "chat", "Chat burst", round(weight, 2)))
            await asyncio.sleep(1)

    async def keep_the_list(self) -> None:
        """A clip is listed at once, and again when the line that it ends in has finished."""
        unsettled: list[Clip] = []
        while True:
            await asyncio.sleep(TICK)
            due = [*self._arrived, *(clip for clip in unsettled if clip.settled)]
            unsettled = [clip for clip in (*unsettled, *self._arrived) if not clip.settled]
            self._arrived = []
            for clip in due:
                await self._list(clip)

    async def follow(self, buffer: ReplayBuffer) -> None:
        try:
            while True:
                await buffer.measure()
                self._buffer = buffer
                oldest = max(self._saved_until, buffer.earliest, self._clock() - buffer.reach)
                moments = sorted((m for m in self._moments if m.at > oldest), key=lambda m: m.at)
                if self.obstacle:
                    self._asked = None
                elif self._asked:
                    await self._save(buffer, [*moments, self._asked])
                elif self._is_due(moments, buffer.reach) and self._within_allowance():
                    self._automatic.append(self._clock())
                    await self._save(buffer, moments)
                await asyncio.sleep(TICK)
        finally:
            self._buffer = self._asked = None

    def _on_highlight(self, event: events.Highlight) -> None:
        self._moments.append(Moment(self._clock(), event.activity, event.what, event.weight))

    def _is_due(self, moments: list[Moment], reach: float) -> bool:
        """The wait runs from the moment that made it worth a clip, and leaves it a lead-in."""
        scores = itertools.accumulate(moment.weight for moment in moments)
        for moment, score in zip(moments, scores, strict=True):
            if score >= self._stage.settings.clip_score:
                wait = min(AFTERMATH, reach / 2)
                if self._transcript.speaking:
                    wait = min(LONGEST_AFTERMATH, reach * 3 / 4)
                return self._clock() >= moment.at + wait
        return False

    def _within_allowance(self) -> bool:
        while self._automatic and self._automatic[0] < self._clock() - 3600:
            self._automatic.popleft()
        return bool(len(self._automatic) < self._stage.settings.clips_an_hour)

    async def _save(self, buffer: ReplayBuffer, moments: list[Moment]) -> None:
        self._saved_until = self._clock()
        try:
            replay = await buffer.save()
        except RefusedError as refusal:
            self._stage.warn(f"No clip was saved. {refusal}")
        else:
            self._accept(buffer, replay, moments)
        if self._asked in moments:
            self._asked = None
        await asyncio.sleep(1)  # OBS names a file by the second

    def _accept(self, buffer: ReplayBuffer, replay: Replay | None, moments: list[Moment]) -> None:
        if not replay:
            self._stage.warn(
                "OBS saved no clip. Is its recording paused, or its disk full? If not, it is stuck "
                "on a file, and will save no more until you restart OBS."
            )
        elif buffer.holds(replay, self._transcript.clean_since):
            self._leave_out(replay)
        else:
            if not replay.measured:
                self._stage.warn(f"{replay.path} cannot be read from here, so it has no subtitles.")
            turns = self._transcript.between(replay.start, replay.end)
            self._arrived.append(Clip(replay, moments, turns))

    async def _list(self, clip: Clip) -> None:
        try:
            if clip.killed:
                self._leave_out(clip.replay)
                await self.reel.remove(clip)
            else:
                await self.reel.enter(clip)
        except OSError as error:
            self._stage.warn(f"{error.filename} could not be written ({error.strerror}).")

    def _leave_out(self, replay: Replay) -> None:
        self._stage.warn(
            f"{replay.path} may hold something that was killed or dumped, so it is not among the "
            "clips. Watch it before you use it."
        )
