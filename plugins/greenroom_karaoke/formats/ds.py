"""DiffSinger's .ds files: notes and words, with the phonemes and pitch that a voicebank takes."""

import json
import math
import re
from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate, pairwise
from pathlib import Path

from greenroom_karaoke.formats.files import SongError, check_count, check_length, number
from greenroom_karaoke.formats.phrases import phrases_of
from greenroom_karaoke.formats.spelling import language_named
from greenroom_karaoke.formats.words import Sung
from greenroom_karaoke.score import Note, Script, Song

SILENCE, BREATH = "SP", "AP"
PITCH_REACH = 1.0  # seconds from a word, beyond which the pitch curve is of no use to it

_NOTE = re.compile(r"([A-Ga-g])([#♯b♭]*)(-?\d)([+-]\d{1,3})?")


@dataclass
class _Word:
    """A note with its slurs. Times are from the start of its segment."""

    group: int  #: its place among the segment's notes that are no slurs, counting rests
    notes: list[Note]
    phonemes: list[str] = field(default_factory=list)
    lead: int = 0
    spans: list[tuple[float, float]] = field(default_factory=list)
    pitch: list[tuple[float, float]] = field(default_factory=list)

    def script(self) -> Script | None:
        start, midi = self.notes[0].start, self.notes[0].midi or 0
        spans = tuple((round(a - start, 4), round(b - start, 4)) for a, b in self.spans)
        pitch = tuple((round(time - start, 4), round(at - midi, 3)) for time, at in self.pitch)
        return Script(tuple(self.phonemes), self.lead, spans, pitch) if self.phonemes else None


def read_ds(text: str, path: Path) -> Song:
    try:
        content = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise SongError(f"is not valid JSON ({error}). Export it again.") from None
    segments = content if isinstance(content, list) else [content]
    sung: list[tuple[Sung, Script | None]] = []
    for index, segment in enumerate(segments, 1):
        try:
            sung += _segment(segment)
        except SongError as error:
            raise SongError(f"segment {index}: {error}") from None
        check_count(len(sung))
    sung.sort(key=lambda pair: pair[0].notes[0].start)
    scripts = (script for _, script in sung)
    phrases = tuple(
        replace(phrase, words=tuple(replace(word, script=next(scripts)) for word in phrase.words))
        for phrase in phrases_of(word for word, _ in sung)
    )
    named = next((str(each["lang"]) for each in segments if each.get("lang")), "")
    return Song(path.stem, phrases, language=language_named(named))


def _segment(fields: object) -> list[tuple[Sung, Script | None]]:
    if not isinstance(fields, dict) or not (fields.get("note_seq") and fields.get("note_dur")):
        raise SongError("has no note_seq and note_dur. Export it again from a current OpenUtau.")
    words, groups = _words(fields)
    if not words:
        return []
    if fields.get("ph_dur"):
        _share_by_time(fields, words)
    elif fields.get("ph_num"):
        _share_by_count(fields, words, groups)
    if fields.get("f0_seq"):
        _share_pitch(fields, words)
    offset = number(fields.get("offset") or 0, "offset")
    texts = _texts(" ".join(_items(fields, "text")), words, groups)
    texts[0] = f"\n{texts[0]}"
    return [
        (
            Sung(f"{text} ", [Note(n.start + offset, n.end + offset, n.midi) for n in word.notes]),
            word.script(),
        )
        for text, word in zip(texts, words, strict=True)
    ]


def _words(fields: dict[str, object]) -> tuple[list[_Word], int]:
    """The words, and how many groups of notes there are with the rests."""
    names = _items(fields, "note_seq")
    check_count(len(names))
    spans = _spans(fields, "note_dur", "note_seq")
    slurs = _numbers(fields, "note_slur", "note_seq") if fields.get("note_slur") else None
    words: list[_Word] = []
    groups = 0
    for name, span, slur in zip(names, spans, slurs or [0] * len(names), strict=True):
        groups += not (slur and groups)
        if name.lower() == "rest":
            continue
        if not words or words[-1].group != groups - 1:
            words.append(_Word(groups - 1, []))
        words[-1].notes.append(Note(*span, _midi(name)))
    return words, groups


def _texts(remark: str, words: Sequence[_Word], groups: int) -> list[str]:
    """The text is only a remark to DiffSinger, so it may not match the notes."""
    pauses = (SILENCE, BREATH)
    # OpenUtau writes a lyric with its hint, which has spaces in it.
    texts = re.sub(r"\[[^\[\]]*\]", "[]", remark).split()
    if len(texts) == groups:
        texts = [texts[word.group] for word in words]
    elif len(texts := [text for text in texts if text not in pauses]) != len(words):
        texts = [""] * len(words)
    texts = [re.sub(r"\[.*|[\x00-\x1f]", "", text) for text in texts]
    return [text if any(map(str.isalnum, text)) and text not in pauses else "la" for text in texts]


def _share_by_time(fields: dict[str, object], words: Sequence[_Word]) -> None:
    borders, ends = _borders(words), [word.notes[-1].end for word in words[:-1]]
    spans = _spans(fields, "ph_dur", "ph_seq")
    for phoneme, (start, end) in zip(_items(fields, "ph_seq"), spans, strict=True):
        if phoneme != SILENCE:
            middle = (start + end) / 2
            word = words[bisect(ends if phoneme == BREATH else borders, middle)]
            word.phonemes.append(phoneme)
            word.spans.append((start, end))
            word.lead += middle < word.notes[0].start


def _share_by_count(fields: dict[str, object], words: Sequence[_Word], groups: int) -> None:
    phonemes, counts = _items(fields, "ph_seq"), list(map(int, _numbers(fields, "ph_num")))
    if len(counts) != groups or sum(counts) != len(phonemes):
        raise SongError(
            f"ph_num should share {len(phonemes)} phonemes among {groups} notes that are no slurs. "
            "Correct it, or give ph_dur."
        )
    edges, taken = list(accumulate(counts, initial=0)), 0
    for word in words:
        first, last = edges[word.group : word.group + 2]
        lead = [phoneme for phoneme in phonemes[taken:first] if phoneme != SILENCE]
        word.phonemes, word.lead, taken = lead + phonemes[first:last], len(lead), last


def _share_pitch(fields: dict[str, object], words: Sequence[_Word]) -> None:
    step, borders = number(fields.get("f0_timestep"), "f0_timestep"), _borders(words)
    if step <= 0:
        raise SongError(f"f0_timestep is {step:g}. Give the seconds between two values of f0_seq.")
    for index, hertz in enumerate(_numbers(fields, "f0_seq")):
        word = words[bisect(borders, time := index * step)]
        if (
            hertz > 1
            and word.notes[0].start - PITCH_REACH < time < word.notes[-1].end + PITCH_REACH
        ):
            word.pitch.append((time, 69 + 12 * math.log2(hertz / 440)))


def _borders(words: Sequence[_Word]) -> list[float]:
    return [(one.notes[-1].end + other.notes[0].start) / 2 for one, other in pairwise(words)]


def _items(fields: dict[str, object], key: str) -> list[str]:
    value = fields.get(key) or ""
    return (" ".join(map(str, value)) if isinstance(value, list) else str(value)).split()


def _numbers(fields: dict[str, object], key: str, one_for: str | None = None) -> list[float]:
    values = [number(item, f"a value of {key}") for item in _items(fields, key)]
    if min(values, default=0) < 0:
        raise SongError(f"{key} holds {min(values):g}. Give no value below zero.")
    if one_for and len(values) != (wanted := len(_items(fields, one_for))):
        raise SongError(f"{key} has {len(values)} values, and {one_for} {wanted}. Give one each.")
    return values


def _spans(fields: dict[str, object], key: str, one_for: str) -> list[tuple[float, float]]:
    edges = list(accumulate(_numbers(fields, key, one_for), initial=0.0))
    check_length(edges[-1])
    return list(pairwise(edges))


def _midi(name: str) -> int:
    if match := _NOTE.fullmatch(name):
        letter, accidentals, octave, cents = match.groups("0")
        sharps = sum(1 if sign in "#♯" else -1 for sign in accidentals)
        step = "C D EF G A B".index(letter.upper()) + sharps + round(int(cents) / 100)
        if 0 <= (midi := 12 * (int(octave) + 1) + step) <= 127:
            return midi
    raise SongError(f"{name[:20]!r} is not a note. Write one such as C#4, or rest.")
