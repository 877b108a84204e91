"""Keeps replies off the air while their messages' deletion could go unseen."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable
from typing import NoReturn

from greenroom import Stage
from greenroom_twitch.irc import Message
from greenroom_twitch.network import DEADLINE
from greenroom_twitch.replies import Replies

PING_EVERY = 15.0
# While a reply waits. The first three come to less than the usual delay.
GLANCE, QUIET, DOUBT, LONGEST_HOLD = 0.25, 1.0, 1.0, 4.0


class Lookout:
    """A socket can stay open long after anyone is at the other end."""

    def __init__(self, stage: Stage, replies: Replies) -> None:
        self._stage = stage
        self._replies = replies
        self._clock = asyncio.get_running_loop().time
        self._heard_at = self._clock()
        self._answered = asyncio.Event()

    def saw(self, message: Message) -> None:
        self._heard_at = self._clock()
        # A pong comes after every deletion that was on its way. The room's state is a new socket's.
        if message.command in {"PONG", "ROOMSTATE"}:
            self._answered.set()

    def lost_sight(self) -> None:
        """Twitch never repeats what it sent in a gap."""
        self._replies.withdraw_the_deletable()

    async def watch(self, ping: Callable[[], Awaitable[object]]) -> NoReturn:
        while True:
            await asyncio.sleep(GLANCE)
            quiet = self._clock() - self._heard_at
            urgent = quiet >= QUIET and self._replies.at_stake
            if not urgent and quiet < PING_EVERY:
                continue
            self._answered.clear()
            await ping()
            if await self._answers_within(DOUBT if urgent else DEADLINE):
                continue
            if urgent:
                with self._stage.floor.held():
                    if await self._answers_within(LONGEST_HOLD):
                        continue
                    self.lost_sight()  # before anybody may speak again
            raise ConnectionError("it stopped answering")

    async def _answers_within(self, seconds: float) -> bool:
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self._answered.wait(), seconds)
        return self._answered.is_set()
