"""Standard MIDI files and .kar."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from greenroom_karaoke.formats.ensemble import MAX_VOICES, accompaniment, take_turns
from greenroom_karaoke.formats.files import SongError, check_count, decode, read_bytes
from greenroom_karaoke.formats.midi_events import (
    CONTROL,
    LYRIC,
    NOTE_OFF,
    NOTE_ON,
    PROGRAM,
    TEMPO,
    TEXT,
    TIME_SIGNATURE,
    TRACK_NAME,
    Event,
    read_events,
)
from greenroom_karaoke.formats.midi_lyrics import Lyric, Part, melody_for, pair, spelled
from greenroom_karaoke.formats.phrases import phrases_of
from greenroom_karaoke.formats.spelling import language_named
from greenroom_karaoke.formats.tempo import TempoMap
from greenroom_karaoke.score import Played, Song

MAX_BYTES = 2_000_000
DRUMS = 9
VOLUME = 7  # its controller
#: Text events also hold credits and cues, so a track needs this many to count as lyrics.
FEWEST_TEXTS = 4
LONGEST_TEXT = 1000  #: bytes; more is a remark, and no lyric
MOST_PARTS = 64  #: that may lend the melody a note

_CHORD = re.compile(r"[A-G][#b]?(?:m|maj|min|dim|aug|sus)?\d*(?:/[A-G][#b]?)?")


@dataclass
class _Texts:
    tags: list[str] = field(default_factory=list)  #: a .kar file's lines, such as "@TTitle"
    names: dict[int, str] = field(default_factory=dict)
    tracks: dict[tuple[int, int], list[Lyric]] = field(default_factory=dict)  #: by kind and track

    def tag(self, letter: str) -> str:
        return next((tag[2:].strip() for tag in self.tags if tag[1:2].upper() == letter), "")


def read_midi(path: Path) -> Song:
    events = read_events(read_bytes(path, MAX_BYTES))
    notes = [event for event in events if event.kind in (NOTE_ON, NOTE_OFF)]
    check_count(len(notes) // 2)
    if not notes:
        raise SongError("has no notes, so there is no tune to sing. Use a file with the melody.")
    tempo = _tempo(events)
    bar, unit, first_bar = _meter(events)
    beats = tempo.beats(notes[-1].position, unit, first_bar)
    texts = _texts(events, tempo)
    parts = _parts(events, tempo, texts.names)
    voices, singers = [], []
    for track, lyrics in _lyric_tracks(texts):
        if melody := melody_for(lyrics, track, parts):
            voices.append(phrases_of(pair(lyrics, melody, parts[:MOST_PARTS])))
            singers.append(melody)
    if not voices:
        raise SongError(
            "has no lyrics that fall on its notes. Use a karaoke file (.kar), "
            "or add lyrics to the melody in a score editor."
        )
    phrases = take_turns(voices)
    return Song(
        texts.tag("T") or path.stem,
        phrases,
        beats=beats,
        beats_per_bar=bar,
        accompaniment=accompaniment(
            [note for part in parts if part not in singers for note in part.notes],
            [note for part in parts if part in singers for note in part.notes],
            phrases,
        ),
        language=language_named(texts.tag("L")),
    )


def _tempo(events: list[Event]) -> TempoMap:
    paces = (
        (each.position, int.from_bytes(each.data[:3])) for each in events if each.kind == TEMPO
    )
    return TempoMap((position, 60e6 / pace) for position, pace in paces if pace)  # microseconds


def _meter(events: list[Event]) -> tuple[int, int, float]:
    """The time signature that holds longest, and the position of its first bar line."""
    signs = [event for event in events if event.kind == TIME_SIGNATURE and len(event.data) >= 2]
    signs = [sign for sign in signs if sign.data[0] and 2 ** sign.data[1] <= 32]
    if not signs:
        return 4, 4, 0.0
    ends = [event.position for event in [*signs[1:], events[-1]]]
    sign, _ = max(zip(signs, ends, strict=True), key=lambda span: span[1] - span[0].position)
    bar, unit = sign.data[0], 2 ** sign.data[1]
    return bar, unit, sign.position % (bar * 4 / unit)


def _texts(events: list[Event], tempo: TempoMap) -> _Texts:
    texts = _Texts()
    raw: dict[tuple[int, int], list[Event]] = defaultdict(list)
    for event in events:
        if event.kind == TRACK_NAME:
            texts.names.setdefault(event.track, event.data.decode("latin-1"))
        elif event.kind in (LYRIC, TEXT) and len(event.data) <= LONGEST_TEXT:
            raw[event.kind, event.track].append(event)
    # They are decoded as one, since a syllable is too short to judge.
    pieces = (event.data.translate(None, b"\t\0") for group in raw.values() for event in group)
    decoded = iter(decode(b"\t".join(pieces)).split("\t"))
    for key, group in raw.items():
        for event, text in zip(group, decoded, strict=False):
            if text.startswith("@"):
                texts.tags.append(text)
            elif not text.startswith(("%", "{", "$")):  # chords and tags of other dialects
                texts.tracks.setdefault(key, []).append(Lyric(tempo.seconds(event.position), text))
    return texts


def _lyric_tracks(texts: _Texts) -> list[tuple[int, list[Lyric]]]:
    """Every track of lyric events, or else the fullest track of text events."""
    found: dict[int, list[tuple[int, list[Lyric]]]] = {LYRIC: [], TEXT: []}
    for (kind, track), events in sorted(texts.tracks.items()):
        lyrics = spelled(events)
        chords = sum(bool(_CHORD.fullmatch(event.text.strip())) for event in events)
        fewest = 1 if kind == LYRIC or texts.tags else FEWEST_TEXTS
        if len(lyrics) >= fewest and chords < 0.8 * len(events):
            found[kind].append((track, lyrics))
    fullest = max(found[TEXT], key=lambda entry: len(entry[1]), default=(0, []))
    if len(fullest[1]) > 2 * max((len(lyrics) for _, lyrics in found[LYRIC]), default=0):
        return [fullest]
    return found[LYRIC][:MAX_VOICES]


def _parts(events: list[Event], tempo: TempoMap, names: dict[int, str]) -> list[Part]:
    notes: dict[tuple[int, int], list[Played]] = defaultdict(list)
    programs: dict[int, int] = defaultdict(int)
    volumes: dict[int, int] = defaultdict(lambda: 100)
    held: dict[tuple[int, int, int], tuple[float, int, int | None]] = {}
    restruck: dict[tuple[int, int, int], float] = {}

    def release(key: tuple[int, int, int], end: float) -> None:
        start, velocity, program = held.pop(key)
        if end > start or program is None:  # drum hits often have no length
            notes[key[:2]].append(Played(start, max(end, start + 0.01), key[2], velocity, program))

    now = 0.0
    for position, track, kind, channel, data in events:
        if kind == PROGRAM:
            programs[channel] = data[0]
        elif kind == CONTROL and data[0] == VOLUME:
            volumes[channel] = data[1]
        elif kind in (NOTE_ON, NOTE_OFF):
            key, now = (track, channel, data[0]), tempo.seconds(position)
            if kind == NOTE_ON and data[1]:
                if key in held:
                    release(key, now)
                    restruck[key] = now
                velocity = min(round(data[1] * volumes[channel] / 100), 127)
                program = None if channel == DRUMS else programs[channel]
                held[key] = (now, velocity, program)
            # When a repeated note starts before the last is let go, that release is not its own.
            elif key in held and now - restruck.pop(key, -1.0) > 0.05:
                release(key, now)
    for key in list(held):
        release(key, max(now, held[key][0] + 0.5))
    return [
        Part(track, names.get(track, ""), sorted(played, key=lambda note: note.start))
        for (track, _), played in sorted(notes.items())
    ]
