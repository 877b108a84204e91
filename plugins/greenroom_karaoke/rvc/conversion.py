"""RVC as a step after a singer, or after a speaking voice."""

import contextlib
import hashlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from greenroom import UserError
from greenroom_karaoke.rvc import sound
from greenroom_karaoke.rvc.engine import local_engine
from greenroom_karaoke.rvc.environment import Environment
from greenroom_karaoke.rvc.model import Model, read_model
from greenroom_karaoke.rvc.server import LONGEST_BAKED, ServerEngine
from greenroom_karaoke.rvc.settings import SOUND_KEYS, RvcSettings
from greenroom_karaoke.score import Phrase
from greenroom_karaoke.singer import Singer, Vocal

REVISION = 2  # raise it with any change to the sound, so that old bakes are made again


@dataclass(frozen=True)
class Converter:
    convert: Callable[[sound.Samples], sound.Samples]
    pitch: int
    identity: str


class ConvertedSinger:
    """The guide sings `pitch` semitones away and RVC brings it back, so the song stays in key."""

    def __init__(self, guide: Singer, converter: Converter) -> None:
        self._guide, self._converter = guide, converter
        self.centre = guide.centre + converter.pitch
        self.identity = f"{guide.identity}+{converter.identity}"

    def sing(self, phrase: Phrase, language: str | None) -> Vocal:
        vocal = self._guide.sing(phrase.transposed(-self._converter.pitch), language)
        return replace(vocal, samples=self._converter.convert(vocal.samples))


def model_of(settings: RvcSettings) -> Model:
    return read_model(Path(settings.model), Path(settings.index) if settings.index else None)


def check_for_singing(settings: RvcSettings, data: Path) -> None:
    """Raises UserError for what can be found wrong without loading the model."""
    if settings.server:
        ServerEngine(settings, data, baking=True)
    elif (model := model_of(settings)).sings:
        Environment(data).require()
    else:
        raise UserError(
            f"{model.path}: was trained without pitch, so it cannot sing. Use it for speech only."
        )


@contextlib.contextmanager
def open_converter(
    settings: RvcSettings, data: Path, *, baking: bool = False, low_priority: bool = False
) -> Iterator[Converter]:
    """On a server, one that is `baking` gives way to speech."""
    facts: list[object] = [settings.model_dump(include={"server", *SOUND_KEYS})]
    longest = LONGEST_BAKED if settings.server and baking else sound.LONGEST_PIECE
    with contextlib.ExitStack() as stack:
        engine: sound.Engine
        if settings.server:
            engine = ServerEngine(settings, data, baking=baking)
            facts.append(settings.model)
        else:
            model = model_of(settings)
            engine = stack.enter_context(local_engine(model, settings, data, low_priority))
            facts += [_digest(each.path) for each in (model, model.index) if each]
        identity = f"rvc-{REVISION}:{hashlib.sha256(repr(facts).encode()).hexdigest()[:16]}"
        yield Converter(partial(sound.convert, engine, longest=longest), settings.pitch, identity)


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
