"""Viewers' `!commands`."""

import contextlib
import math
from collections.abc import Callable

from greenroom.core.clock import now
from greenroom.core.errors import UserError
from greenroom.core.viewer import Viewer
from greenroom.floor.chat import FORGET_ME
from greenroom.floor.cue import Cue, Priority
from greenroom.floor.floor import Floor
from greenroom.safety.gate import ANONYMOUS
from greenroom.stage.props import Spawn

#: Takes the viewer and the rest of her message, and may return a way to undo what it did.
CommandHandler = Callable[[str, str], Callable[[], object] | None]

FORGOTTEN = "As you asked, I have forgotten all about you."
FORGOTTEN_INTERVAL = 60.0  # so that it is no way to hold up the show


class Commands:
    def __init__(self, floor: Floor, spawn: Spawn) -> None:
        self.handlers: dict[str, CommandHandler] = {}
        self._floor = floor
        self._spawn = spawn
        self._said_forgotten_at = -math.inf

    def obey(self, cue: Cue) -> None:
        """If the message is a command, it goes to its handler and needs no answer."""
        word, _, rest = cue.text.partition(" ")
        if word == FORGET_ME and (viewer := cue.viewer):
            self._spawn(word, lambda: self._forget(viewer))
            cue.line.end("command")
        elif word.startswith("!") and (handler := self.handlers.get(word[1:].lower())):

            async def hand_over() -> None:
                # All whose names are refused would share one seat and one ballot, so they get none.
                name = await self._floor.scene.path.gate.judge_name(cue.source)
                cue.line.undone_by(handler(name, rest.strip()) if name != ANONYMOUS else None)

            cue.line.undone_by(self._spawn(word, hand_over).cancel)
            if not cue.occasion:  # a gift is still thanked for
                cue.line.end("command")

    async def _forget(self, viewer: Viewer) -> None:
        """The answer leaves her name out, or the log would have it again."""
        with contextlib.suppress(UserError):  # the operator has been told
            await self._floor.scene.memory.forget(viewer)
            if now() - self._said_forgotten_at > FORGOTTEN_INTERVAL:
                self._said_forgotten_at = now()
                self._floor.submit(Cue("authored", FORGOTTEN, Priority.MODERATOR, ""))
