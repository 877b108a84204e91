"""Keys that are noticed whichever window has the focus, and still reach that window."""

import os
import sys
from collections.abc import Callable, Collection

from greenroom import UserError

#: Gets a key's name, as in chords.py, and whether it is now down.
OnKey = Callable[[str, bool], object]


def watch_keyboard(wanted: Collection[str], on_key: OnKey) -> Callable[[], bool]:
    """Calls `on_key` from a thread. Returns a test of whether it still does."""
    if sys.platform == "linux":
        from greenroom_mic.keys.x11 import watch
    else:
        from greenroom_mic.keys.pynput_keys import watch
    return watch(wanted, on_key)


def require_among(wanted: Collection[str], present: Collection[str]) -> None:
    """A kill key that can never be pressed must not be found out on air."""
    if missing := sorted(set(wanted) - set(present)):
        raise UserError(
            f"This keyboard has no {missing[0]} key. Choose another under [plugins.hotkey], or as "
            "the talk_key under [plugins.mic]."
        )


def check_keyboard() -> str:
    """Raises UserError unless every key can be seen. It watches none."""
    if sys.platform == "linux":
        from greenroom_mic.keys.x11 import connect

        connect().close()
    else:
        from greenroom_mic.keys.pynput_keys import require_permission

        require_permission()
    if limit := wayland_limit():
        raise UserError(limit)
    return "can be seen"


def wayland_limit() -> str | None:
    if not os.environ.get("WAYLAND_DISPLAY"):
        return None
    return (
        "Under Wayland, keys are seen only while an X11 window, such as most games, has the focus. "
        "Bind a desktop shortcut to the HTTP API as well: see docs/microphone.md."
    )
