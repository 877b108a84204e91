"""Keys that are held together, written as "ctrl+shift+f12"."""

import string
from collections.abc import Mapping

from greenroom import suggest

MODIFIERS = ("ctrl", "shift", "alt", "cmd")
EDITING = ("space", "tab", "enter", "esc", "insert", "delete", "home", "end")
SPARE = ("page_up", "page_down", "pause", "scroll_lock", "menu", *(f"f{n}" for n in range(1, 21)))
CHARACTERS = (*string.ascii_lowercase, *string.digits)
KEYS = (*MODIFIERS, *EDITING, *SPARE, *CHARACTERS)


def checked_chord(text: str) -> str:
    keys = [key.strip() for key in text.lower().split("+")]
    for key in keys:
        if key not in KEYS:
            raise ValueError(f"there is no key called {key[:20]!r}. {suggest(key[:20], KEYS)}")
    return "+".join(keys)


def keys_of(chord: str) -> set[str]:
    return set(chord.split("+"))


class Chords:
    """Other keys may be down as well, as they are in the middle of a game."""

    def __init__(self, chords: Mapping[str, str]) -> None:
        self._chords = {name: keys_of(chord) for name, chord in chords.items()}
        self.keys = {key for keys in self._chords.values() for key in keys}
        self._down: set[str] = set()

    def change(self, key: str, down: bool) -> list[tuple[str, bool]]:
        """The chords that this completes or breaks."""
        before = self._down
        self._down = before | {key} if down else before - {key}
        return [
            (name, down)
            for name, keys in self._chords.items()
            if (keys <= before) != (keys <= self._down)
        ]
