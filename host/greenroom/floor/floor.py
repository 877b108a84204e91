"""One speaker at a time. The floor picks each cue as late as it can, and owns the turn's life."""

import asyncio
import logging
import math
import random
from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from greenroom.cast.history import Opener
from greenroom.core.clock import now
from greenroom.core.errors import describe
from greenroom.core.events import Cleared, Dropped, Error
from greenroom.core.tasks import cancel, wait_for
from greenroom.core.viewer import Viewer
from greenroom.floor.company import Company
from greenroom.floor.cue import Cue, Line, Priority
from greenroom.floor.performer import Performer
from greenroom.floor.scene import Scene
from greenroom.floor.turn import Turn
from greenroom.inner.agenda import Routine

log = logging.getLogger(__name__)

MOST_NOTES = 4
HELD_POLL = 0.1
BETWEEN_ASIDES = 420.0  # with no lull for this long, she gets a word in anyway


class Floor:
    def __init__(self, scene: Scene, chance: random.Random) -> None:
        self.scene = scene
        self.queue = scene.queue
        self.company = Company(chance)
        #: For recent turns, the seconds from picking the cue to having its first sound.
        self.latencies: deque[float] = deque(maxlen=5)
        self._timeline, self._events = scene.path.timeline, scene.path.events
        self._turns: dict[Turn, asyncio.Task[None]] = {}  # from being picked until off the air
        self._notes: deque[tuple[str, str]] = deque(maxlen=MOST_NOTES)
        self._changed = asyncio.Event()
        self._aside_at = math.inf
        scene.memory.on_forget.append(self._forget)
        self._events.on(Cleared, self._on_cleared)
        self._events.on(Dropped, self._on_dropped)

    @property
    def speaking(self) -> Turn | None:
        return next((turn for turn in self._turns if turn.take.sounding), None)

    def submit(self, cue: Cue) -> Line:
        if self._timeline.killed or cue.line.outcome:
            cue.line.end("dropped")
            return cue.line
        if cue.priority >= Priority.QUESTION and cue.kind != "direction":
            for turn in reversed(list(self._turns)):
                if turn.cue.priority <= Priority.BANTER:
                    self._timeline.wrap_up(turn.take, "interrupted")
        self._changed.set()
        return self.queue.put(cue)

    def note(self, source: str, text: str) -> None:
        """Something for the next speaker to know, that calls for no comment of its own."""
        self._notes.append((source, text))

    def speak_up(self, performer: Performer) -> Line:
        """About whatever is on her mind."""
        inner, name = self.scene.inner, performer.name
        partner = self.company.partner_of(performer).name if self.scene.settings.banter else None
        routine = inner.agenda.next(inner.minds[name], partner, performer.topics)
        return self._bring_up(routine, name, Priority.IDLE)

    async def run(self, performers: Sequence[Performer]) -> None:
        self.company.assemble(performers)
        self._aside_at = now() + BETWEEN_ASIDES
        try:
            while True:
                cue = await self._next_cue()
                turn = Turn(cue, self.company.cast(cue), self.scene, self._on_end)
                self._turns[turn] = task = asyncio.create_task(self._prepare(turn))
                cue.line.when_withdrawn(partial(self._withdraw, turn))
                self._timeline.add(turn.take)
                await asyncio.wait([task])
        finally:
            await cancel(*self._turns.values())

    async def _next_cue(self) -> Cue:
        while True:
            # A turn is prepared just early enough to follow the last without a gap.
            talking = max(0.0, self._timeline.backlog() - self._timeline.delay)
            too_early = talking - (1.0 + 1.5 * max(self.latencies, default=1.0))
            if held := self._timeline.holders:
                too_early = HELD_POLL
            if held or any(t.seconds_left and not t.character for t in self._timeline.takes):
                self.queue.keep_fresh()  # chat waits for the end of the song
            self.queue.expire(wait=talking if too_early <= 0 else 0)
            if self.queue and too_early <= 0:
                return self.queue.take()
            if now() >= self.company.restless_at:
                self._fill_lull()
            wait = min(too_early, 0.5) if self.queue else self.company.restless_at - now()
            await wait_for(self._changed, max(wait, 0.01))

    async def _prepare(self, turn: Turn) -> None:
        started, notes = now(), []
        if turn.cue.kind in {"chat", "direction", "idle"}:
            notes = list(self._notes)
            self._notes.clear()
        try:
            await turn.run(notes)
        except Exception as error:
            log.exception("A turn failed")
            self._events.emit(Error("floor", describe(error)))
            self._timeline.drop(turn.take, "failed", "failed")
        if turn.delivery.first_sound_at is not None and turn.cue.improvised:
            self.latencies.append(min(5.0, turn.delivery.first_sound_at - started))
            self._invite_banter(turn)

    def _invite_banter(self, turn: Turn) -> None:
        take, said = turn.take, turn.delivery.text
        if not self.scene.settings.banter or not said or take.outcome or take.interrupted:
            return
        if reply := self.company.retort(turn.cue, turn.performer, said):
            reply.opener = turn.opener
            reply.fresh_at += self._timeline.backlog()  # it stays fresh until she has finished
            self.submit(reply)

    def _fill_lull(self) -> None:
        busy = self.queue or self._timeline.takes or self._timeline.holders or self._timeline.killed
        if busy or not self.scene.settings.idle_chatter:
            self.company.restart_idle_timers()
        elif performer := self.company.restless():
            self.speak_up(performer)

    def _get_a_word_in(self) -> None:
        scene, performer = self.scene, next(iter(self.company))
        if scene.in_a_story or not scene.settings.idle_chatter:
            return
        routine = scene.inner.agenda.aside(scene.inner.minds[performer.name])
        if routine and performer.spend_a_remark():
            self._bring_up(routine, performer.name, Priority.MODERATOR)

    def _bring_up(self, routine: Routine, name: str, priority: Priority) -> Line:
        self._aside_at = now() + BETWEEN_ASIDES
        return self.submit(Cue("idle", routine.beats[0].task, priority, "", name, routine=routine))

    def _withdraw(self, turn: Turn) -> None:
        self._timeline.drop(turn.take, "withdrawn")
        self._retract(turn.opener if turn.cue.viewer else None, had_aired=False)

    def _retract(self, opener: Opener | None, had_aired: bool) -> None:
        """Even after it has aired, a message and all that came of it can leave the cast's mind."""
        if not opener:
            return
        opener.withdrawn = True
        self.scene.memory.retract(opener.turn)
        self.scene.inner.retract(opener.turn)
        if had_aired:
            self.queue.drop_banter()
            self._redo([each for each in self._turns if not each.take.started])

    def _redo(self, turns: Sequence[Turn]) -> None:
        """They were written by someone who had read a line that is lost."""
        for turn in reversed([each for each in turns if each.cue.improvised]):
            turn.to_be_redone = turn.cue.kind in {"chat", "direction", "narration"}
            self._timeline.drop(turn.take, "it followed a dropped line")

    def _on_dropped(self, event: Dropped) -> None:
        self.queue.drop_banter()
        if any(turn.take.id == event.turn for turn in self._turns):
            self._redo([turn for turn in self._turns if turn.take.id > event.turn])

    def _on_end(self, turn: Turn) -> None:
        self._turns.pop(turn).cancel()
        self.company.restart_idle_timers()
        self._changed.set()
        turn.over.set()
        turn.leave_its_mark()
        if now() > self._aside_at and turn.take.outcome == "aired":
            self._get_a_word_in()
        cue = turn.cue
        # Its owner may keep the line for hours, and must not keep the turn's sound with it.
        opener = turn.opener if cue.viewer else None
        cue.line.when_withdrawn(partial(self._retract, opener, bool(turn.take.aired)))
        if turn.to_be_redone:
            self.queue.put_back(cue)
        elif cue.otherwise and turn.take.outcome in {"blocked", "failed"}:
            self.submit(replace(cue, kind="script", text=cue.otherwise, otherwise=""))
        else:
            cue.line.end(turn.take.outcome or "dropped")
            if turn.delivery.condemned and cue.improvised and not cue.check:
                words = next(turn.performer.deflections)
                self.submit(Cue("authored", words, Priority.SCRIPT, "", turn.performer.name))

    def _forget(self, viewer: Viewer) -> None:
        for cue in [*(turn.cue for turn in self._turns), *self.queue]:
            if viewer.id in {cue.viewer and cue.viewer.id, cue.opener and cue.opener.viewer}:
                cue.line.withdraw()
        self.scene.history.forget_viewer(viewer.id)

    def _on_cleared(self, _: Cleared) -> None:
        self._notes.clear()
        for cue in self.queue:
            if self._timeline.killed or cue.priority != Priority.DONATION:  # it is still owed
                self.queue.remove(cue, "dropped")
