"""What comes next: the operator's pick, then the run of show, then autopilot's."""

import asyncio
from collections import deque

from greenroom_director.autopilot import Autopilot
from greenroom_director.recorder import Recorder
from greenroom_director.repertoire import Slot
from greenroom_director.run_of_show import RunOfShow

REST = 20 * 60.0  # for a segment that has finished, has failed, or was stopped by hand


class Planner:
    def __init__(self, show: RunOfShow | None, autopilot: Autopilot, recorder: Recorder) -> None:
        self.picked: Slot | None = None  #: by the operator
        self._script = deque(show.slots() if show else ())
        self._then = show.then if show else "autopilot"
        self._planned: Slot | None = None  # by autopilot
        self._autopilot = autopilot
        self._recorder = recorder
        self._now = asyncio.get_running_loop().time
        self._rests_until: dict[str, float] = {}

    @property
    def next(self) -> Slot | None:
        return self.picked or next(iter(self._script), self._planned)

    @property
    def resting(self) -> list[str]:
        return [name for name, until in self._rests_until.items() if self._now() < until]

    def rest(self, segment: str) -> None:
        self._rests_until[segment] = self._now() + REST

    def has_had_its_time(self, slot: Slot, elapsed: float) -> bool:
        if elapsed < slot.shortest:
            return False
        if self.next or elapsed >= slot.longest:
            return True
        return not self._autopilot.would_stay(self._recorder.played, self._recorder.so_far())

    async def plan(self, must: bool = False) -> None:
        """A show that stays on its last segment goes on only if it `must`."""
        if must or self._then != "stay":
            played = self._recorder.played
            slot = await self._autopilot.pick(played, self.resting, self._recorder.lately())
            if played == self._recorder.played:  # or else the operator has moved on meanwhile
                self._planned = slot

    def take(self, slot: Slot) -> None:
        if slot is self.picked:
            self.picked = None
        elif slot.by == "run of show":
            self._script.popleft()
            if self._then == "repeat":
                self._script.append(slot)
        self._planned = None

    def give_up(self, slot: Slot) -> None:
        """It cannot start, and would fare no better when the run of show came round again."""
        self.rest(slot.segment)
        self._script = deque(each for each in self._script if each is not slot)

    def overtaken_by(self, segment: str) -> None:
        """The operator has started it herself, so neither it nor autopilot's plan should follow."""
        self._planned = None
        if self.picked and self.picked.segment == segment:
            self.picked = None
