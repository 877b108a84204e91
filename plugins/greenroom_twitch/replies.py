"""Hands remarks to the stage, and remembers them for as long as a moderator can take them back."""

import asyncio
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace

from greenroom import Line, Stage
from greenroom_twitch.remarks import Chatter, Remark

COMMANDS_KEPT = 5000  # a song may wait long after the message that asked for it
ANSWERS_KEPT = 100  # what has been answered is still in her prompts and her memory
JUST_NOW = 60.0  # clearing the room undoes what is this new, and leaves older seats and requests
FRESH = 20.0  # a command is at stake for as long as an ordinary message can wait
FREE = {"viewer", "moderator", "follow"}


@dataclass(frozen=True, slots=True)
class _Heard:
    remark: Remark
    line: Line
    at: float


class Replies:
    def __init__(self, stage: Stage, on_withdrawn: Callable[[Line], object]) -> None:
        self.heard = 0
        self.withdrawn = 0
        self._stage = stage
        self._on_withdrawn = on_withdrawn
        self._clock = asyncio.get_running_loop().time
        self._waiting: list[_Heard] = []
        self._answered: deque[_Heard] = deque(maxlen=ANSWERS_KEPT)
        self._commands: deque[_Heard] = deque(maxlen=COMMANDS_KEPT)

    @property
    def at_stake(self) -> bool:
        """Whether a deletion could still change what airs."""
        newest_command = [self._commands[-1]] if self._commands else []
        return any(map(self._is_at_stake, [*self._waiting, *newest_command]))

    def hear(self, remark: Remark) -> Line:
        who = remark.chatter
        key = f"twitch:{who.id or who.login}"
        line = self._stage.hear(
            who.name, remark.text, remark.standing, id=key, amount=remark.amount
        )
        heard = _Heard(remark, line, self._clock())
        self.heard += 1
        self._answered += (e for e in self._waiting if e.line.outcome in {"aired", "interrupted"})
        self._waiting = [each for each in [*self._waiting, heard] if not each.line.outcome]
        if line.outcome == "command" or (remark.is_command and remark.standing != "viewer"):
            self._commands.append(heard)
        return line

    def withdraw_message(self, id: str) -> None:
        self._withdraw(lambda heard: id in (heard.remark.id, heard.remark.source_id))

    def withdraw_chatter(self, banned: Chatter) -> None:
        self._withdraw(lambda heard: heard.remark.chatter.is_the_same_as(banned))

    def withdraw_all_words(self) -> None:
        """Thanks for a gift or a raid quote nobody, and are still owed."""

        def goes(heard: _Heard) -> bool:
            owed = not heard.remark.text and heard.remark.standing != "follow"
            settled = heard.line.outcome and self._clock() - heard.at > JUST_NOW
            return not (owed or settled)

        self._withdraw(goes)

    def withdraw_chatting(self) -> None:
        """Whatever waits that cost its sender nothing."""
        self._withdraw(lambda heard: not heard.line.outcome and heard.remark.standing in FREE)

    def withdraw_the_deletable(self) -> None:
        """Whoever paid for her words is thanked without them."""
        unanswered = [each for each in self._waiting if self._is_at_stake(each)]
        self._withdraw(self._is_at_stake)
        for remark in (each.remark for each in unanswered if each.remark.standing not in FREE):
            thanks = self._stage.say(f"Thank you, {remark.chatter.name}!")
            self._waiting.append(_Heard(replace(remark, text=""), thanks, self._clock()))

    def _is_at_stake(self, heard: _Heard) -> bool:
        fresh_command = heard.line.outcome == "command" and self._clock() - heard.at < FRESH
        return bool(heard.remark.id and heard.remark.text) and (
            fresh_command or not heard.line.outcome
        )

    def _withdraw(self, goes: Callable[[_Heard], bool]) -> None:
        kept = [*self._commands, *self._answered, *self._waiting]
        going = dict.fromkeys(each.line for each in kept if goes(each))
        if not going:
            return
        self._commands = deque((c for c in self._commands if c.line not in going), COMMANDS_KEPT)
        self.withdrawn += sum(not line.outcome for line in going)
        for line in reversed(going):
            line.withdraw()
            self._on_withdrawn(line)
