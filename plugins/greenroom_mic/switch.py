"""Mute and push-to-talk."""

import asyncio
from typing import Any

from greenroom_mic.messages import Mode

TAIL = 0.2  # people let go before the last word is out
LONGEST_PRESS = 120.0  # a key's release is lost if the screen locks, and must not be waited for


class Switch:
    def __init__(self, muted: bool) -> None:
        self.muted = muted
        self._now = asyncio.get_running_loop().time
        self._held_until: dict[str, float] = {}

    def mode(self, song: bool) -> Mode:
        """Singing along is not talking to the cast, so a song mutes all but the talk key."""
        if any(self._now() < until for until in self._held_until.values()):
            return "held"
        return "muted" if self.muted or song else "open"

    def key(self, down: bool) -> None:
        self._hold("key", LONGEST_PRESS if down else 0)

    def mute(self, request: dict[str, Any]) -> bool:
        """With no `muted`, it toggles. Muting ends any press."""
        if not isinstance(muted := request.get("muted", not self.muted), bool):
            raise ValueError("muted should be true or false")
        self.muted = muted
        if muted:
            self._held_until.clear()
        return muted

    def talk(self, request: dict[str, Any]) -> None:
        """A press lasts for its `seconds`, so that a closed page cannot leave it held."""
        seconds = request.get("seconds")
        if not (isinstance(seconds, int | float) and 0 <= seconds <= LONGEST_PRESS):
            raise ValueError(f"seconds should be from 0 to {LONGEST_PRESS:g}")
        self._hold("button", seconds)

    def _hold(self, by: str, seconds: float) -> None:
        until = self._now() + seconds + TAIL
        if seconds or until < self._held_until.get(by, until):
            self._held_until[by] = until
