"""Windows and macOS, by pynput."""

import re
import sys
from collections.abc import Callable, Collection

from pynput import keyboard

from greenroom import UserError
from greenroom_mic.keys import OnKey, require_among
from greenroom_mic.keys.chords import CHARACTERS


def require_permission() -> None:
    if sys.platform == "darwin":
        import HIServices  # type: ignore[import-not-found, import-untyped, unused-ignore]

        if not HIServices.AXIsProcessTrusted():
            raise UserError(
                "macOS hides the keys from Greenroom. Under System Settings, Privacy & Security, "
                "allow your terminal in Accessibility and in Input Monitoring, and restart it."
            )


def watch(wanted: Collection[str], on_key: OnKey) -> Callable[[], bool]:
    require_permission()
    require_among(wanted, [*keyboard.Key.__members__, *CHARACTERS])
    # On macOS a key goes by what it types, which Shift or Option may change before it is let go.
    pressed_as: dict[int | None, str] = {}

    def report(key: keyboard.Key | keyboard.KeyCode | None, down: bool) -> None:
        if isinstance(key, keyboard.Key):
            on_key(re.sub("_(l|r|gr)$", "", key.name), down)
        elif key and (character := getattr(listener.canonical(key), "char", None)):
            on_key(pressed_as.setdefault(key.vk, character), down)
            if not down:
                del pressed_as[key.vk]

    listener = keyboard.Listener(lambda key: report(key, True), lambda key: report(key, False))
    listener.start()
    listener.wait()
    return listener.is_alive
