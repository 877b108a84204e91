"""UTAU's .ust files and OpenUtau's .ustx projects."""

import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import regex
import yaml
from pydantic import BaseModel, Field, ValidationError

from greenroom_karaoke.formats.ensemble import MAX_VOICES, take_turns
from greenroom_karaoke.formats.files import SongError, check_count, number
from greenroom_karaoke.formats.phrases import phrases_of
from greenroom_karaoke.formats.plain_yaml import load_yaml
from greenroom_karaoke.formats.spelling import divide, take_hint
from greenroom_karaoke.formats.tempo import TempoMap
from greenroom_karaoke.formats.words import Sung
from greenroom_karaoke.score import Note, Song

TICKS = 480  #: to a quarter note
UNNAMED = ("", "New Project", "新規プロジェクト")

_NOT_A_PROJECT = "is not an OpenUtau project. Save it again from OpenUtau."
_SILENT = re.compile(r"(?:[aiueon] )?(?:[Rr]|br\d*|AP|SP|pau|sil|[息吸].*)|[aiueon] -|")
#: A voicebank's alias for a kana: the vowel before it, and a pitch or a tone after it.
_ALIAS = regex.compile(r"(?:[aiueonN*-] )?([\p{Hiragana}\p{Katakana}ー]+).*")


class _Note(BaseModel):
    position: int = Field(ge=-(2**31), lt=2**31)
    duration: int = Field(ge=0, lt=2**31)
    tone: int = Field(ge=0, le=127)
    lyric: str = ""


class _Part(BaseModel):
    track_no: int = 0
    position: int = Field(0, ge=0, lt=2**31)
    notes: list[_Note] = Field([], max_length=10_000)


class _Track(BaseModel):
    mute: bool = False
    solo: bool = False


class _Tempo(BaseModel):
    position: int = Field(0, ge=0, lt=2**31)
    bpm: float = 120


class _Meter(BaseModel):
    beat_per_bar: int = Field(4, ge=1, le=64)
    beat_unit: int = Field(4, ge=1, le=64)


class _Project(_Meter):
    name: str = ""
    bpm: float = 120  #: with the meter, this moved into a list in version 0.6
    tempos: list[_Tempo] = []
    time_signatures: list[_Meter] = []
    tracks: list[_Track] = []
    voice_parts: list[_Part] = Field([], max_length=200)


def read_ustx(text: str, path: Path) -> Song:
    try:
        project = load_yaml(text)
    except yaml.YAMLError:
        raise SongError(_NOT_A_PROJECT) from None
    return _song(project, path)


def read_ust(text: str, path: Path) -> Song:
    _, *blocks = re.split(r"(?m)^[ \t]*\[#(\w+)\]", text)
    project: dict[str, object] = {}
    notes, tempos = [], []
    start = end = 0
    for name, block in zip(blocks[::2], blocks[1::2], strict=True):
        pairs = (line.partition("=") for line in block.split("\n"))
        keys = {key.strip().lower(): value.strip() for key, _, value in pairs if value.strip()}
        if name.upper() == "SETTING":
            project["name"] = keys.get("projectname", "")
        elif name.isdigit():
            ticks = {
                key: round(number(keys[key], f"{key} in [#{name}]"))
                for key in ("length", "delta", "duration", "notenum")
                if key in keys
            }
            # Version 2 places each note after the last one's start, and needs no rests.
            start = start + ticks["delta"] if {"delta", "duration"} <= ticks.keys() else end
            end = start + ticks.get("duration", ticks.get("length", 0))
            note = {"position": start, "duration": end - start, "tone": ticks.get("notenum", 60)}
            notes.append(note | {"lyric": keys.get("lyric", "")})
        # Some exporters write a nonsense tempo in the settings, and the true one on a note.
        if 0 < (bpm := number(keys.get("tempo", 0), f"the tempo in [#{name}]")) <= 1000:
            tempos.append({"position": start, "bpm": bpm})
    return _song(project | {"tempos": tempos, "voice_parts": [{"notes": notes}]}, path)


def _song(fields: object, path: Path) -> Song:
    try:
        project = _Project.model_validate(fields)
    except ValidationError as error:
        problem = error.errors(include_input=False)[0]
        if not (place := ".".join(map(str, problem["loc"]))):
            raise SongError(_NOT_A_PROJECT) from None
        raise SongError(f"{place} is wrong ({problem['msg']}). Save it again.") from None
    check_count(sum(len(part.notes) for part in project.voice_parts))
    solo = any(track.solo for track in project.tracks)
    muted = {n for n, track in enumerate(project.tracks) if (track.mute or solo) and not track.solo}
    tracks: dict[int, list[_Note]] = {}
    for part in project.voice_parts:
        if part.notes and part.track_no not in muted:
            tracks.setdefault(part.track_no, []).extend(
                note.model_copy(update={"position": part.position + note.position})
                for note in part.notes
            )
    if not tracks:
        raise SongError("has no notes to sing. Add the melody, or unmute its track.")
    tempo = TempoMap(((t.position / TICKS, t.bpm) for t in project.tempos), project.bpm)
    meter = (project.time_signatures or [project])[0]
    end = max(note.position + note.duration for notes in tracks.values() for note in notes)
    voices = (phrases_of(_voice(tracks[track], tempo)) for track in sorted(tracks)[:MAX_VOICES])
    return Song(
        path.stem if project.name in UNNAMED else project.name,
        beats=tempo.beats(end / TICKS, meter.beat_unit),
        beats_per_bar=meter.beat_per_bar,
        phrases=take_turns(voices),
    )


def _voice(notes: Iterable[_Note], tempo: TempoMap) -> list[Sung]:
    """A word stands on its first note. `+` takes its next syllable, and `+~` holds this one."""
    words: list[tuple[Sung, list[list[Note]]]] = []
    for written in sorted(notes, key=lambda note: note.position):
        lyric = written.lyric.strip().lstrip("?!")  # these only steer UTAU's choice of sample
        start, end = written.position / TICKS, (written.position + written.duration) / TICKS
        note = Note(tempo.seconds(start), tempo.seconds(end), written.tone)
        if _SILENT.fullmatch(lyric):
            continue
        if not (lyric.startswith("+") or lyric in ("-", "ー")):
            words.append((_word(lyric), [[note]]))
        elif words and re.fullmatch(r"\+\d*", lyric):
            words[-1][1].append([note])
        elif words:
            words[-1][1][-1].append(note)
    voice = []
    for word, groups in words:
        texts = divide(word.text, len(groups))
        voice += [replace(word, text=t, notes=g) for t, g in zip(texts, groups, strict=False)]
        voice[-1].notes += [note for group in groups[len(texts) :] for note in group]
    return voice


def _word(lyric: str) -> Sung:
    text, hint = take_hint(lyric)
    if alias := _ALIAS.fullmatch(text):
        text = alias[1]
    text = text or (hint or "").replace(" ", "")
    return Sung(text[:-1] if text.endswith("-") else f"{text} ", hint=hint)
