"""The songs that can be asked for by name: the bundled ones, and the user's own."""

import contextlib
import itertools
import os
import re
import unicodedata
from pathlib import Path

from greenroom import UserError, bundled
from greenroom_karaoke.formats import SUFFIXES, is_song_file
from greenroom_karaoke.formats.files import SongError, read_text
from greenroom_karaoke.near_misses import NearMisses

MOST_FILES = 100_000
_WORDS_ONLY = {".txt": 1, ".lrc": 2}  # or perhaps so: UltraStar's are .txt too
_TITLE_LINE = re.compile(r"(?im)^[^\S\n]*title[^\S\n]*:(.*)")


class Library:
    """No song's notes are read, so that a large library costs little more than listing it."""

    def __init__(self, data: Path) -> None:
        self.folder = data / "songs"
        self.songs: dict[str, Path] = {}
        for root in (bundled("songs"), self.folder):
            found: dict[str, Path] = {}
            files = sorted(filter(is_song_file, itertools.islice(root.rglob("*"), MOST_FILES)))
            # Of two files in one folder with one name, the tune beats the loose words.
            for path in sorted(files, key=lambda path: _WORDS_ONLY.get(path.suffix.lower(), 0)):
                if (title := _title(path)) in found and found[title].parent != path.parent:
                    title = f"{title} ({path.parent.relative_to(root)})"
                found.setdefault(title, path)
            self.songs |= found  # the user's own win
        self._exact = {" ".join(_words(title)): title for title in self.songs}
        self._near_misses = NearMisses(self._exact)
        self._words = {
            title: {*_words(title), *_words(path.stem)} for title, path in self.songs.items()
        }

    def exact(self, wish: str) -> str | None:
        return self._exact.get(" ".join(_words(wish)))

    def find(self, wish: str) -> str | None:
        """That very title; else the shortest with all of those words in it; else a near miss."""
        if not (words := _words(wish)):
            return None
        whole = [title for title, known in self._words.items() if known.issuperset(words)]
        if whole:
            return self.exact(wish) or min(whole, key=len)
        close = self._near_misses.nearest(" ".join(words))
        return self._exact[close] if close else None


def find_song(name: str, data: Path) -> Path:
    """A file or a folder; else the song in the library that goes by that name."""
    path = Path(name)
    if os.path.exists(name) or path.suffix.lower() in SUFFIXES or len(path.parts) > 1:  # noqa: PTH110
        return path
    library = Library(data)
    if not (title := library.find(name)):
        raise UserError(f"{name}: no such file or song. `greenroom songs list` shows the library.")
    return library.songs[title]


def _title(path: Path) -> str:
    if path.suffix.lower() == ".song":
        with contextlib.suppress(SongError, OSError):  # it is reported if it is ever asked for
            line = _TITLE_LINE.search(read_text(path))
            return (line and line[1].strip()) or path.stem
    return (path.parent.name if path.stem.lower() == "song" else path.stem).replace("_", " ")


def _words(text: str) -> list[str]:
    plain = re.sub(r"['’\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold()))
    return re.findall(r"[^\W_]+", plain)
