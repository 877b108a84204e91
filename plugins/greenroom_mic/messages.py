"""What the show and its workers say to each other."""

import base64
from typing import Annotated, Literal

import numpy as np
from pydantic import BaseModel, PlainSerializer, PlainValidator

from greenroom_mic.audio import QUIETEST, Samples

#: "open" listens for a voice; "held" takes all that is said until the talk key is let go.
Mode = Literal["muted", "open", "held"]


def _unpacked(sound: str | Samples) -> Samples:
    return np.frombuffer(base64.b64decode(sound), np.float32) if isinstance(sound, str) else sound


def _packed(sound: Samples) -> str:
    return base64.b64encode(sound.tobytes()).decode()


Sound = Annotated[Samples, PlainValidator(_unpacked), PlainSerializer(_packed)]


class Request(BaseModel):
    mode: Mode
    #: The blocks played since the last request, each with its `time.perf_counter()`.
    programme: list[tuple[float, Sound]]


class Phrase(BaseModel):
    samples: Sound
    spoken: float  #: seconds from its first sound of speech to its last
    age: float  #: seconds since that first sound


class News(BaseModel):
    fault: str = ""
    device: str = ""
    level: float = QUIETEST
    talking: bool = False
    phrases: list[Phrase] = []
