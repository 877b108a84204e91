"""UltraStar's text files."""

import re
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from statistics import median_low

from greenroom_karaoke.formats.files import SongError, beside, check_count, number
from greenroom_karaoke.formats.phrases import phrases_of
from greenroom_karaoke.formats.spelling import language_named
from greenroom_karaoke.formats.tempo import TempoMap
from greenroom_karaoke.formats.words import Sung
from greenroom_karaoke.score import Note, Phrase, Song, Word

MIDDLE_C = 60
#: The game ignores octaves, so a note further than this from its part's middle is a slip.
WIDEST_REACH = 15
#: Who sings the first voice, and the second. The game gives a third to both players.
SINGERS = ((0,), (1,), (0, 1))

_HEADER = re.compile(r"(?m)^[ \t]*#([^:\n]+):(.*)")
_GAP = r"[^\S\n]"
_NOTE = re.compile(
    rf"(?im)^{_GAP}*([:*FRG]){_GAP}*(-?\d{{1,9}}){_GAP}+(-?\d{{1,9}}){_GAP}+(-?\d{{1,3}})"
    rf"(?:{_GAP}|$)(.*)"
)
_END = re.compile(rf"(?im)^{_GAP}*E(?:ND)?{_GAP}*$")

Voices = dict[int, list[Sung]]


def is_ultrastar(text: str) -> bool:
    return bool(_NOTE.search(text) or {"BPM", "MP3", "GAP"} & _header(text).keys())


def read_ultrastar(text: str, path: Path) -> Song:
    text = _END.split(text, maxsplit=1)[0]
    header = _header(text)
    if header.get("VERSION", "1")[:1] not in ("0", "1"):
        raise SongError(f"is UltraStar version {header['VERSION']}. Save it as version 1.")
    if "BPM" not in header:
        raise SongError("has no #BPM line, so its notes have no timing. Add one.")
    voices, changes = _body(text, relative=header.get("RELATIVE", "").lower() == "yes")
    if not voices:
        raise SongError("has no notes. Is it the whole file?")
    tempo = TempoMap(changes, number(header["BPM"], "#BPM"))
    gap = number(header.get("GAP", 0), "#GAP") / 1000
    phrases: dict[tuple[Word, ...], Phrase] = {}
    for rank, (_, voice) in enumerate(sorted(voices.items())):
        parts = SINGERS[min(rank, len(SINGERS) - 1)]
        for phrase in phrases_of(_placed(voice, tempo, gap), parts):
            together = phrase.words in phrases
            phrases[phrase.words] = replace(phrase, parts=(0, 1)) if together else phrase
    audio = (beside(path, header[key]) for key in ("INSTRUMENTAL", "AUDIO", "MP3") if key in header)
    return Song(
        header.get("TITLE", path.stem),
        tuple(sorted(phrases.values(), key=lambda phrase: phrase.start)),
        audio=next(filter(None, audio), None),
        language=language_named(header.get("LANGUAGE", "")),
    )


def _header(text: str) -> dict[str, str]:
    pairs = _HEADER.findall(text)
    return {key.strip().upper(): value.strip() for key, value in pairs if value.strip()}


def _body(text: str, *, relative: bool) -> tuple[Voices, list[tuple[float, float]]]:
    """Each player's syllables and the tempo changes, timed in quarter notes of four steps."""
    rows = text.split("\n")
    check_count(len(rows))
    voices: Voices = {}
    changes = []
    origins: dict[int, float] = defaultdict(float)  # where each voice's relative times count from
    voice, line_break = 1, ""
    for n, row in enumerate(rows, 1):
        kind, fields = row.strip()[:1].upper(), row.strip()[1:].split()
        if note := _NOTE.match(row):
            start = origins[voice] + int(note[2])
            pitch = None if kind in "FRG" else MIDDLE_C + int(note[4])
            notes = [Note(start / 4, (start + int(note[3])) / 4, pitch)]
            voices.setdefault(voice, []).append(Sung(line_break + note[5], notes))
            line_break = ""
        elif kind == "-":
            line_break = "\n"
            origins[voice] += number(fields[-1], f"line {n}") if relative and fields else 0
        elif kind == "P" and re.fullmatch("[0-9]", "".join(fields)):
            voice, line_break = int(fields[0]), "\n"
        elif kind == "B" and len(fields) == 2:
            step, tempo = (number(value, f"line {n}") for value in fields)
            changes.append(((origins[voice] + step) / 4, tempo))
        elif kind not in ("", "#") and (voices or kind in ":*"):
            raise SongError(
                f"line {n} is {row[:40]!r}. A note is `: START LENGTH PITCH TEXT`, in integers."
            )
    return voices, changes


def _placed(voice: list[Sung], tempo: TempoMap, gap: float) -> list[Sung]:
    """The syllables in seconds, and in an octave that can be sung."""
    pitches = [note.midi for sung in voice for note in sung.notes if note.midi is not None]
    middle = median_low(pitches or [MIDDLE_C])
    shift = 0 if 48 <= middle <= 84 else 12 * round((MIDDLE_C - middle) / 12)

    def place(note: Note) -> Note:
        midi = note.midi
        if midi is not None:
            slip = 12 * round((midi - middle) / 12) if abs(midi - middle) > WIDEST_REACH else 0
            midi += shift - slip
        return Note(gap + tempo.seconds(note.start), gap + tempo.seconds(note.end), midi)

    # Spaces after every syllable part nothing, when others come before the words.
    padded = all(s.text.endswith(" ") for s in voice) and any(s.text[0] == " " for s in voice)
    return [
        Sung(sung.text.rstrip(" ") if padded else sung.text, [place(sung.notes[0])])
        for sung in sorted(voice, key=lambda sung: sung.notes[0].start)
    ]
