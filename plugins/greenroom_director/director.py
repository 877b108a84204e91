"""Decides when a segment has had its time, and hands over to the next at a natural break."""

import asyncio
import contextlib
import random

from greenroom import Line, Stage, UserError, background, events
from greenroom_director.planner import Planner
from greenroom_director.recorder import Recorder
from greenroom_director.repertoire import Slot, billing, unattended
from greenroom_director.silence import Silence

TICK = 0.5
GRACE = 3.0  # on an empty stage, in which the operator may start something herself
LULL = 1.5
JAMMED = 60.0  # of silence, in which a hand-over cannot get the floor
PLAIN_HAND_OVER = "On with the show!"
GAME_PATIENCE = 120.0  # for a Neuro game to show signs of life


def overrun(slot: Slot) -> float:
    """Once it is this late a lull will do for a break, and at twice this, anything will."""
    return min(180.0, max(30.0, slot.shortest / 2))


class Director:
    def __init__(
        self,
        stage: Stage,
        planner: Planner,
        recorder: Recorder,
        silence: Silence,
        chance: random.Random,
    ) -> None:
        self.slot: Slot | None = None
        self.elapsed = 0.0  #: since the stage changed hands, less any time killed
        self._stage = stage
        self._planner = planner
        self._recorder = recorder
        self._silence = silence
        self._chance = chance
        self._on_hold = self._hurried = False
        self._is_hers = False  # the operator started this segment herself
        self._due_at: float | None = None
        self._played_at = 0.0
        self._hand_over: tuple[Slot, Line] | None = None
        self._second_try: Line | None = None
        self._starting: Slot | None = None

    @property
    def held(self) -> bool:
        return self._on_hold or self._is_hers

    async def run(self) -> None:
        self._stage.on(events.Event, self._follow)
        self._on_segment(self._stage.broadcast.segment)
        self._is_hers = False  # to start the director is to hand it whatever is on
        async with background(self._keep_time()):
            while True:
                await asyncio.sleep(TICK)
                if self._is_due() and not self._planner.next:
                    await self._planner.plan(must=self._hurried or not self.slot)
                    self._hurried &= bool(self._planner.next)
                if self._hurried or self._cannot_wait_for_a_break():
                    self._begin_hand_over()
                if self._hand_over:
                    await self._finish_hand_over(*self._hand_over)

    def move_on(self) -> None:
        """As soon as what is playing has ended."""
        self._on_hold = self._is_hers = False
        self._hurried = True

    def hold(self, held: bool) -> None:
        self._on_hold, self._due_at = held, None
        self._is_hers = self._hurried = False
        if held:
            self._call_off()

    def pick(self, segment: str) -> None:
        self._planner.picked = self._by_hand(segment, "The operator picked it.")
        self._call_off()

    async def _keep_time(self) -> None:
        while True:
            await asyncio.sleep(TICK)
            await self._stage.armed()
            self.elapsed += TICK
            if not (slot := self.slot) or self.held or self._due_at is not None:
                continue
            if slot.segment == "neuro" and self.elapsed - self._played_at > GAME_PATIENCE:
                self._stage.warn("No game is playing through the Neuro socket. The show moves on.")
                self._planner.rest(slot.segment)
                self._due_at, self._hurried = self.elapsed, True
            elif self._planner.has_had_its_time(slot, self.elapsed):
                self._due_at = self.elapsed

    def _is_due(self) -> bool:
        if self.held or self._stage.broadcast.killed:
            return False
        return self._hurried or (self._due_at is not None if self.slot else self.elapsed >= GRACE)

    def _cannot_wait_for_a_break(self) -> bool:
        if not self.slot or self._due_at is None:
            return not self.slot
        late = (self.elapsed - self._due_at) / overrun(self.slot)
        return late >= 2 or (late >= 1 and self._silence.seconds >= LULL)

    def _begin_hand_over(self) -> None:
        """It queues behind what the segment has said so far, and ahead of what it goes on to."""
        if not self._hand_over and self._is_due() and (slot := self._planner.next):
            greeting = "" if self._recorder.played else "Hello, and welcome to the show! "
            words = slot.say or greeting + self._chance.choice(billing(slot.segment).openers)
            speaker = self._chance.choice(self._stage.cast)
            self._hand_over = slot, self._stage.say(words, speaker=speaker)

    async def _finish_hand_over(self, slot: Slot, line: Line) -> None:
        stage = self._stage
        await self._get_a_word_in(line)
        if self._hand_over != (slot, line):  # the operator called it off
            return
        self._hand_over = None
        if line.outcome == "dropped" or stage.broadcast.killed:
            return
        if line.outcome == "blocked" and line is not self._second_try:
            # It never reached its place in line, so the segment may still be speaking.
            self._second_try = stage.say(PLAIN_HAND_OVER)
            self._hand_over = slot, self._second_try
            return
        self._planner.take(slot)
        self._starting = slot
        try:
            if stage.broadcast.segment == slot.segment:
                await stage.stop(slot.segment)
            settings = unattended(slot.segment, self._chance) | dict(slot.settings)
            await stage.start(slot.segment, **settings)
        except UserError as error:
            stage.warn(f"The {slot.segment} segment is left out. ({slot.why}) {error}")
            self._planner.give_up(slot)
            self._hurried = bool(self.slot)
        finally:
            self._starting = None

    async def _get_a_word_in(self, line: Line) -> None:
        while True:
            with contextlib.suppress(TimeoutError):
                return await asyncio.wait_for(line.on_air(), JAMMED)
            if (slot := self.slot) and self._silence.seconds >= JAMMED:
                self._stage.warn(f"The {slot.segment} segment is stopped: nobody could speak.")
                await self._stage.stop(slot.segment)

    def _call_off(self) -> None:
        if self._hand_over:
            self._hand_over[1].withdraw()
        self._hand_over = None

    def _follow(self, event: events.Event) -> None:
        on_stage = self.slot and self.slot.segment
        match event:
            case events.Segment(name):
                self._on_segment(name)
            case events.Intermission(activity) if activity == on_stage:
                self._begin_hand_over()
            case events.Direction(activity) | events.Action(activity) if activity == on_stage:
                self._played_at = self.elapsed

    def _on_segment(self, name: str | None) -> None:
        if self.slot:
            self._recorder.end()
            if not self._starting:  # it finished, failed, or was stopped by hand
                self._planner.rest(self.slot.segment)
        self.slot, self._due_at = None, None
        self.elapsed = self._played_at = 0.0
        self._hurried = self._is_hers = False
        if not name:
            return
        if self._starting and self._starting.segment == name:
            self.slot, self._starting = self._starting, None
        else:
            self.slot = self._by_hand(name, "It was started by hand.")
            self._is_hers = True
            self._planner.overtaken_by(name)
            self._call_off()
        self._recorder.begin(self.slot)

    def _by_hand(self, segment: str, why: str) -> Slot:
        return Slot(segment, "operator", why, *self._stage.settings.lengths_of(segment))
