"""Watches the keyboard. Only the chords that were asked for ever leave this process.

It has a process to itself because Windows makes every program's keys wait for a slow hook.
"""

import contextlib
import queue
import sys
from collections.abc import Callable

from greenroom import answer_calls
from greenroom_mic.keys import watch_keyboard
from greenroom_mic.keys.chords import Chords


def prepare(wanted: dict[str, str]) -> Callable[[float], object]:
    chords, changes = Chords(wanted), queue.SimpleQueue[list[tuple[str, bool]]]()

    def on_key(key: str, down: bool) -> None:
        if changed := chords.change(key, down):
            changes.put(changed)

    watching = watch_keyboard(chords.keys, on_key)

    def next_changes(patience: float) -> list[tuple[str, bool]]:
        with contextlib.suppress(queue.Empty):
            return changes.get(timeout=patience)
        if not watching():
            sys.exit("The keyboard can no longer be seen.")
        return []

    return next_changes


if __name__ == "__main__":
    answer_calls(prepare)
