"""An avatar as a folder of pictures, whose names say what each one shows."""

import itertools
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from greenroom.core.errors import UserError
from greenroom.core.faces import FACE_WORDS

SUFFIXES = (".png", ".apng", ".gif", ".webp", ".jpg", ".jpeg")
MOST_FILES = 500

_SIGNATURE = re.compile(rb"(?s)\x89PNG|GIF8|\xff\xd8\xff|RIFF....WEBP")
_FACES = {word: face for face, words in FACE_WORDS.items() for word in words}
_NEUTRAL = {"neutral", "default", "normal", "base", "calm"}
_PARTS = {"mouth": "mouth", "eyes": "eyes", "eye": "eyes"}
_OPEN = {"open": True, "opened": True, "closed": False, "close": False, "shut": False}
_TALKING = {"talk", "talking", "speak", "speaking", "active"}
_SILENT = {"idle", "silent", "quiet", "rest", "mute", "muted", "inactive"}
_BLINKING = {"blink", "blinking"}
_NEGATIONS = {"no", "not"}
_KNOWN = {*_FACES, *_NEUTRAL, *_PARTS, *_OPEN, *_TALKING, *_SILENT, *_BLINKING, *_NEGATIONS, "and"}
_EXAMPLE = "Name them like neutral.png, neutral_open.png, happy.png and happy_open.png."


class Pose(NamedTuple):
    face: str = "neutral"
    talking: bool = False
    blinking: bool = False


@dataclass(frozen=True)
class PictureSet:
    pictures: Mapping[Pose, Path]
    unused: Sequence[Path] = ()  #: their names mean nothing here

    @property
    def faces(self) -> list[str]:
        return list(dict.fromkeys(pose.face for pose in self.pictures))

    def nearest(self, pose: Pose) -> Path:
        """The mouth matters most, or she would freeze as she speaks. The face comes next."""

        def likeness(other: Pose) -> tuple[bool, ...]:
            return (
                other.blinking <= pose.blinking,
                other.talking == pose.talking or (other.face == pose.face and not pose.talking),
                other.face == pose.face,
                other.face == "neutral",
                other.talking == pose.talking,
                other.blinking == pose.blinking,
            )

        return self.pictures[max(self.pictures, key=likeness)]


def still(file: Path) -> PictureSet:
    return PictureSet({Pose(): _checked(file)})


def read_folder(folder: Path) -> PictureSet:
    """A subfolder's name counts as a part of each name in it."""
    files = _pictures_in(folder)
    words = {file: _words(file.relative_to(folder).with_suffix("")) for file in files}
    # What most names have besides is her name or a version. "confused" is a face that we lack.
    besides = {file: frozenset(each) - _KNOWN for file, each in words.items()}
    counts = Counter(besides.values())
    usual = max(counts, key=lambda extra: (counts[extra], -len(extra)))
    pictures: dict[Pose, Path] = {}
    for file in (file for file in files if besides[file] == usual):
        if (twin := pictures.setdefault(pose := _pose(words[file]), _checked(file))) != file:
            mouth = "open" if pose.talking else "shut"
            raise UserError(
                f"{folder}: {twin.relative_to(folder)} and {file.relative_to(folder)} are both "
                f"{pose.face} with the mouth {mouth}. Rename or remove one."
            )
    for talking, mouth in ((True, "open"), (False, "shut")):
        if all(pose.talking != talking for pose in pictures):
            raise UserError(
                f"{folder}: no picture's name says that the mouth is {mouth}. {_EXAMPLE}"
            )
    return PictureSet(pictures, [file for file in files if besides[file] != usual])


def _pictures_in(folder: Path) -> list[Path]:
    found = list(itertools.islice(itertools.chain(*map(folder.glob, ("*", "*/*"))), MOST_FILES + 1))
    if len(found) > MOST_FILES:
        raise UserError(f"{folder}: it holds over {MOST_FILES} files. Is it the right folder?")
    pictures = [
        path
        for path in sorted(found)
        if path.suffix.lower() in SUFFIXES
        and not any(part.startswith((".", "__")) for part in path.relative_to(folder).parts)
    ]
    if not pictures:
        raise UserError(f"{folder}: there are no PNG, GIF, WebP or JPEG pictures in it. {_EXAMPLE}")
    return pictures


def _words(name: Path) -> list[str]:
    """Numbers only keep files in order, and are left out."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?i:(mouth|eyes))", r" \1 ", str(name))
    return re.findall(r"[^\W\d_]+", spaced.lower())


def _pose(words: Sequence[str]) -> Pose:
    meant = {word for before, word in itertools.pairwise(["", *words]) if before not in _NEGATIONS}
    is_open = {"mouth": bool(meant & _TALKING), "eyes": not meant & _BLINKING}
    states = [word for word in words if word in _PARTS or word in _OPEN]
    if states and states[-1] in _PARTS:  # "open mouth, closed eyes", and not "mouth open"
        states.reverse()
    for before, word in itertools.pairwise(["", *states]):
        if word in _OPEN:
            is_open[_PARTS.get(before, "mouth")] = _OPEN[word]
    face = next((_FACES[word] for word in words if word in _FACES), "neutral")
    return Pose(face, is_open["mouth"], not is_open["eyes"])


def _checked(file: Path) -> Path:
    with file.open("rb") as stream:
        if not _SIGNATURE.match(stream.read(12)):
            raise UserError(f"{file}: this is not a picture. Export it again, as a PNG.")
    return file
