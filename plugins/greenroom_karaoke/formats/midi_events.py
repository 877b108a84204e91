"""The bytes of a Standard MIDI File as events.

mido will not do: it loses the time of a meta event that it does not know, which shifts the rest of
the track, and refuses a whole file for an unknown chunk or one odd key signature.
"""

import io
import struct
from collections.abc import Iterator
from typing import NamedTuple

from greenroom_karaoke.formats.files import SongError

NOTE_OFF, NOTE_ON, CONTROL, PROGRAM, PRESSURE = 0x80, 0x90, 0xB0, 0xC0, 0xD0
#: A meta event's kind is its own type, which is below every status.
TEXT, TRACK_NAME, LYRIC, END_OF_TRACK, TEMPO, TIME_SIGNATURE = 0x01, 0x03, 0x05, 0x2F, 0x51, 0x58

_META, _SYSTEM = 0xFF, 0xF0
_EXCLUSIVE = (0xF0, 0xF7)
_SYSTEM_SIZES = {0xF1: 1, 0xF2: 2, 0xF3: 1}  # these belong on a cable, but are found in files
_ENDING = 4  # bytes of the event that closes a track, which some files cut short
_DAMAGED = "is damaged or cut short. Export or download it again."


class Event(NamedTuple):
    position: float  #: in quarter notes
    track: int
    kind: int
    channel: int
    data: bytes


def read_events(data: bytes) -> list[Event]:
    """Those of every track, in the order that they are played."""
    start = data.find(b"MThd", 0, 1024)  # RIFF and MacBinary wrappers come first
    if start < 0:
        raise SongError("is not a MIDI file. Check that it is the right file.")
    file = io.BytesIO(data[start + 4 :])
    size, layout, tracks, division = struct.unpack(">IHHh", _take(file, 10))
    file.seek(4 + size)
    # A negative division holds frames a second and ticks a frame, and then no tempo applies.
    per_quarter = division if division >= 0 else -(division >> 8) * (division & 0xFF) / 2
    if not per_quarter:
        raise SongError("has no time base. Export it again.")
    events, tick = [], 0
    for track in range(tracks):
        tick = tick if layout == 2 else 0  # format 2 plays its tracks one after another
        for delay, kind, channel, content in _messages(_next_track(file)):
            tick += delay
            if kind != TEMPO or division > 0:
                events.append(Event(tick / per_quarter, track, kind, channel, content))
    return sorted(events, key=lambda event: event.position)


def _next_track(file: io.BytesIO) -> bytes:
    while True:
        name, size = struct.unpack(">4sI", _take(file, 8))
        if len(chunk := file.read(size)) < size - _ENDING:
            raise SongError(_DAMAGED)
        if name == b"MTrk":
            return chunk


def _messages(track: bytes) -> Iterator[tuple[int, int, int, bytes]]:
    file, running = io.BytesIO(track), 0
    while file.tell() < len(track):
        delay, [status] = _quantity(file), _take(file, 1)
        if status == _META:
            [kind] = _take(file, 1)
            if kind == END_OF_TRACK:
                yield delay, kind, 0, b""
                return
            yield delay, kind if kind < NOTE_OFF else _SYSTEM, 0, _take(file, _quantity(file))
        elif status >= _SYSTEM:
            size = _quantity(file) if status in _EXCLUSIVE else _SYSTEM_SIZES.get(status, 0)
            yield delay, _SYSTEM, 0, _take(file, size)
        else:
            if status >= NOTE_OFF:
                running = status
            elif running:  # the status is left out, and that was the first byte of data
                file.seek(-1, io.SEEK_CUR)
            else:
                raise SongError(_DAMAGED)
            kind, channel = running & 0xF0, running & 0x0F
            values = _take(file, 1 if kind in (PROGRAM, PRESSURE) else 2)
            yield delay, kind, channel, bytes(min(value, 127) for value in values)


def _quantity(file: io.BytesIO) -> int:
    """A number of up to four bytes, seven bits in each."""
    value = 0
    for _ in range(4):
        [byte] = _take(file, 1)
        value = value << 7 | byte & 0x7F
        if byte < 0x80:
            return value
    raise SongError(_DAMAGED)


def _take(file: io.BytesIO, size: int) -> bytes:
    if len(data := file.read(size)) < size:
        raise SongError(_DAMAGED)
    return data
