"""One performer's answer to one cue, from the inbound gate to the last clip."""

import asyncio
import contextlib
import math
from collections.abc import AsyncGenerator, Callable, Sequence
from dataclasses import replace

from greenroom.brain.base import BrainError, Prompt
from greenroom.broadcast.timeline import Take
from greenroom.cast import prompts
from greenroom.cast.editor import Editor
from greenroom.cast.history import Opener
from greenroom.cast.layers import FACES
from greenroom.cast.prompter import Situation
from greenroom.core.clock import now
from greenroom.core.events import Heard
from greenroom.core.tasks import cancel
from greenroom.core.viewer import Viewer, in_answer_to
from greenroom.floor.cue import Cue, Priority
from greenroom.floor.performer import Performer
from greenroom.floor.scene import Briefing, Scene
from greenroom.inner.mind import Person
from greenroom.memory import Exchange
from greenroom.speech.delivery import Delivery

FALLBACK_GRACE = 1.2  # after the brain's patience, the time that a fallback has to start
LONGEST_REPLY = 700  # characters, or about 45 s; nobody else can speak meanwhile
LINES_COMPARED = 12
HOLDING_INTERVAL = 20.0  # between holding lines that no viewer is waiting for


class Turn:
    def __init__(
        self, cue: Cue, performer: Performer, scene: Scene, on_end: Callable[["Turn"], object]
    ) -> None:
        self.cue = cue
        self.performer = performer
        self.take = Take(performer.name, "", cue.line.begin, lambda _: on_end(self))
        self.take.fiction = cue.fiction
        self.over = asyncio.Event()
        self.delivery = Delivery(self.take, performer.voice, FACES, scene.path)
        self.to_be_redone = False
        self.opener = Opener(self.take.id, cue.viewer.id) if cue.viewer else cue.opener
        talk = scene.in_a_story and cue.kind in {"chat", "idle", "banter"}
        self._fiction = cue.fiction or talk or bool(cue.routine and cue.routine.fiction)
        self._viewer: Viewer | None = None  # these two are as the gate passed them
        self._heard = ""
        self._scene = scene
        self._timeline = scene.path.timeline

    async def run(self, notes: Sequence[tuple[str, str]]) -> None:
        """Returns when the turn is on the timeline. `notes` are silent directions, by source."""
        cue, scene = self.cue, self._scene
        in_answer_to.set(self.opener.viewer if self.opener else "")
        if not cue.improvised:
            scene.history.add("", self.take)
            await self.delivery.speak(_once(cue.text), tags=cue.kind == "authored")
        elif situation := await self._situation(notes):
            told = "\n".join([*map(prompts.background, situation.notes[::-1]), situation.message])
            scene.history.add("" if cue.kind == "banter" else told, self.take, self.opener)
            await self._perform(situation)
            if (
                self.delivery.objected or self.delivery.slip
            ) and cue.otherwise not in self.delivery.text:
                await self.delivery.speak(_once(cue.otherwise), tags=False)
        else:
            self._timeline.drop(self.take, "blocked", "blocked")
        if not self.delivery.said_something:
            self._timeline.drop(self.take, "nothing to say", "failed")
        self.take.close()
        if not self.take.outcome:  # or the cue may be given another turn
            cue.line.queue()

    def leave_its_mark(self) -> None:
        """On memory and feelings, once it is over. A line that was pulled never happened."""
        cue, take, scene = self.cue, self.take, self._scene
        said = " ".join(clip.text for clip in take.aired).strip()
        refused = take.outcome in {"dropped", "blocked"} or self.delivery.slip
        if cue.routine and (said or refused):  # or every lull would bring it up again
            cue.routine.spend()
        withdrawn = self.opener and self.opener.withdrawn
        if not said or withdrawn or take.outcome not in {"aired", "interrupted"}:
            return
        source = self._viewer.name if self._viewer else cue.source
        follows = (cue.opener.turn, cue.opener.viewer) if cue.opener else None
        about = cue.kind, source, self._heard, self._viewer, self._fiction, follows
        scene.memory.witness(exchange := Exchange(take.id, take.character, said, *about))
        scene.inner.witness(exchange)
        if cue.priority == Priority.DONATION:
            scene.inner.sway("You are buzzing from a viewer's generosity.", 3)

    async def _situation(self, notes: Sequence[tuple[str, str]]) -> Situation | None:
        """None if the gate refuses the cue. She recalls while the gate reads, to save time."""
        cue, scene, name = self.cue, self._scene, self.performer.name
        gate = scene.path.gate
        recalling = scene.memory.recall(name, cue.text, cue.viewer)
        message, memories = await asyncio.gather(self._message(), recalling)
        if message is None:
            return None
        if self._viewer != cue.viewer:  # they would give her the name that the gate refused
            memories = []
        return Situation(
            message,
            scene.history.as_heard_by(name),
            [await gate.redact_closely(text, "in", source) for source, text in notes[::-1]],
            await scene.passed_briefing(),
            scene.memory.summary,
            memories,
            self._feelings(),
            scene.inner.minds[name].feeling,
            hangout=scene.hanging_out,
            quip=cue.kind != "chat",  # a viewer may be upset, or want a straight answer
            facts=gate.scrub(cue.otherwise),
        )

    def _feelings(self) -> list[str]:
        cue, performer = self.cue, self.performer
        toward, view = Person.cohost(cue.source) if cue.kind == "banter" else None, ""
        if viewer := self._viewer:
            toward = Person(viewer.id, viewer.name)
            if viewer.name.casefold() not in map(str.casefold, self._scene.inner.minds):
                view = performer.character.view_of(viewer.name)
        felt = self._scene.inner.sentences(performer.name, toward, self._heard)
        return [f"About this viewer: {view}", *felt] if view else felt

    async def _message(self) -> str | None:
        """What the model is told, once the gate has had its closest look. None if it refuses."""
        cue, gate = self.cue, self._scene.path.gate
        if cue.viewer and cue.priority == Priority.STREAMER:
            self._hear(cue.viewer, await gate.redact_closely(cue.text, "in", "streamer"))
            return prompts.streamer_says(cue.source, self._heard)
        if cue.viewer:
            user, reason = await asyncio.gather(
                gate.judge_name(cue.source), gate.judge(cue.text, "in", "chat")
            )
            if reason and not cue.occasion:  # a gift is still thanked for
                return None
            self._hear(Viewer(cue.viewer.id, user), "" if reason else cue.text)
            return prompts.viewer_says(user, self._heard, cue.occasion)
        if cue.kind in {"direction", "narration"}:
            self._heard = await gate.redact_closely(cue.text, "in", cue.source)
            self.take.cause = f"{cue.source}: {self._heard}"
            return prompts.happened(self._heard, cue.fiction, cue.task)
        if cue.kind == "banter":
            alone = cue.source == self.performer.name
            return (
                cue.task
                if alone
                else f"{prompts.cohost_says(cue.source, cue.text)}\n{cue.task}".strip()
            )
        return cue.text

    def _hear(self, viewer: Viewer, text: str) -> None:
        self._viewer, self._heard = viewer, text
        deed = self.cue.occasion.partition(";")[0]
        self._scene.path.events.emit(Heard(self.take.id, viewer.name, text, viewer.id, deed))
        self.take.cause = f"{viewer.name}: {f'({deed}) ' if deed else ''}{text}".strip()

    async def _perform(self, situation: Situation) -> None:
        """A line that the editor takes back is written once more, and then gives way."""
        cue, performer, delivery = self.cue, self.performer, self.delivery
        recent = [] if cue.kind == "narration" else self._scene.history.last_lines(LINES_COMPARED)
        await self._improvise(performer.prompter.prompt(situation), self._editor(recent))
        if delivery.slip and self.take.open and not delivery.said_something:
            again = replace(situation, message=f"{situation.message}\n{delivery.slip}")
            editor = self._editor([] if cue.occasion else recent)  # thanks are owed, however stale
            await self._improvise(performer.prompter.prompt(again), editor)
        if delivery.slip and cue.viewer and not delivery.said_something:
            # Not a deflection, which would blame the viewer.
            await delivery.speak(_once(next(performer.holding_lines)), tags=True)

    def _editor(self, recent: Sequence[str]) -> Editor | None:
        if not self._scene.settings.edit_lines:
            return None
        cohosts = [name for name in self._scene.inner.minds if name != self.performer.name]
        return Editor(self.performer.character, cohosts, recent)

    async def _improvise(self, prompt: Prompt, editor: Editor | None) -> None:
        scene = self._scene
        reply = asyncio.create_task(self._reply(scene.brain.stream(prompt), prompt.message, editor))
        started = now()

        def unbegun() -> bool:
            return self.delivery.begun_at is None and not reply.done()

        try:
            still_talking = self._timeline.backlog() - self._timeline.delay
            patience = max(scene.brain.patience + FALLBACK_GRACE, still_talking)
            await asyncio.wait([reply], timeout=patience)
            if held := unbegun():
                if self.cue.otherwise:
                    return
                await self._hold()
                # It may only be slow. Keep listening, unless that keeps someone else waiting.
                while unbegun():
                    if scene.queue and now() - started > 1.5 * scene.last_wait:
                        return
                    await asyncio.wait([reply], timeout=0.1)
            await reply
        finally:
            scene.last_wait = (self.delivery.begun_at or started) - started
            await cancel(reply)
        if not (held or self.delivery.said_something or self.delivery.slip or self.cue.otherwise):
            await self._hold()

    async def _reply(
        self, text: AsyncGenerator[str, None], heard: str, editor: Editor | None
    ) -> None:
        checking: list[Cue | Briefing] = [self.cue, *self._scene.briefings.values()]
        checks = [each.check for each in checking if each.check]
        told = self.cue.kind == "narration"
        sentences = math.inf if told else self.performer.character.speech.sentences
        # The chain has told the operator, and the audience gets a holding line.
        with contextlib.suppress(BrainError):
            await self.delivery.speak(
                text,
                tags=True,
                heard=heard,
                room=LONGEST_REPLY,
                sentences=sentences,
                checks=checks,
                editor=editor,
            )

    async def _hold(self) -> None:
        """An authored line in place of dead air. It stays out of the history, or she learns it."""
        scene, performer = self._scene, self.performer
        overdue = now() - scene.last_held > HOLDING_INTERVAL
        if self.take.outcome or not (self.cue.kind == "chat" or overdue):
            return
        scene.last_held = now()
        take = Take(performer.name, "no model is answering")
        self._timeline.add(take)
        try:
            delivery = Delivery(take, performer.voice, FACES, scene.path)
            await delivery.speak(_once(next(performer.holding_lines)), tags=True)
        except asyncio.CancelledError:
            self._timeline.drop(take, "its turn was dropped")
            raise
        take.close()


async def _once(text: str) -> AsyncGenerator[str, None]:
    yield text
