"""Greenroom's own `.song` format: a header, then lines of words, each above its notes."""

import re
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from fractions import Fraction
from itertools import groupby
from math import ceil
from pathlib import Path

from greenroom_karaoke.formats.chords import ACCIDENTALS, QUALITIES, STEPS, chord_named
from greenroom_karaoke.formats.files import SongError, beside, check_length, number
from greenroom_karaoke.formats.phrases import phrases_of
from greenroom_karaoke.formats.spelling import language_named, take_hint
from greenroom_karaoke.formats.words import Sung
from greenroom_karaoke.score import Chord, Note, Song

VERSION = "1"
KEYS = ("version", "title", "rights", "tempo", "meter", "style", "language", "audio")
PARTS = {"1": (0,), "2": (1,), "both": (0, 1)}

_HEADER = re.compile(r"(?i)(?!both\b)([a-z]+)\s*:\s*(.*)")
_PART = re.compile(r"(?i)(1|2|both)\s*:\s*(.*)")
_WORD = re.compile(r"(?:\[[^\[\]]*\]|\S)+")
_TOKEN = re.compile(r"\||\[[^\[\]]*\]|~?[^\s|~\[]+|\S")
_NOTE = re.compile(
    r"(?i)(?P<held>~?)(?:(?P<step>[a-g])(?P<accidental>[#♯b♭]?)(?P<octave>\d?)|(?P<other>[rx]))"
    r"(?::(?P<beats>\d{1,4}/[1-9]\d?|\d{0,4}[.,]?\d{1,4}))?"
)


def read_notation(text: str, path: Path) -> Song:
    rows = [(n, line.strip()) for n, line in enumerate(text.split("\n"), 1)]
    rows = [(n, line) for n, line in rows if line and not line.startswith("#")]
    header, body = _header(rows)
    tempo = number(header.get("tempo", 100), "the tempo")
    if not 20 <= tempo <= 600:
        raise SongError(f"the tempo is {tempo:g}. Give 20 to 600 beats a minute.")
    meter = re.fullmatch(r"([1-9]\d?)(?:\s*/\s*\d+)?", header.get("meter", "4/4"))
    if not meter:
        raise SongError(f"the meter is {header['meter']!r}. Write it like 3/4.")
    tune = _Tune(60 / tempo, int(meter[1]))
    tune.read(body)
    phrases = [
        phrase
        for parts, run in groupby(tune.voice, key=lambda entry: entry[0])
        for phrase in phrases_of((sung for _, sung in run), parts)
    ]
    bars = ceil(tune.position / tune.bar)
    language = header.get("language", "").lower()
    return Song(
        header.get("title") or path.stem,
        tuple(phrases),
        beats=tuple(beat * tune.beat for beat in range(bars * tune.bar)),
        beats_per_bar=tune.bar,
        audio=_audio(path, header.get("audio")),
        chords=tuple(tune.chords),
        style=header.get("style", "").lower() or None,
        language=language_named(language) or (None if language == "english" else language or None),
        rights=header.get("rights", ""),
    )


def _header(rows: list[tuple[int, str]]) -> tuple[dict[str, str], list[tuple[int, str]]]:
    """The header ends at the first line that is no `key: value`, or that has notes under it."""
    header: dict[str, str] = {}
    for index, (n, line) in enumerate(rows):
        match = _HEADER.fullmatch(line)
        key = match[1].lower() if match else ""
        above_notes = any(below.startswith(">") for _, below in rows[index + 1 : index + 2])
        if not match or (key not in KEYS and above_notes):
            return header, rows[index:]
        if key not in KEYS:
            choices = ", ".join(get_close_matches(key, KEYS, n=1) or KEYS)
            raise SongError(f"line {n}: {key!r} is not a header key. Use {choices}.")
        if key == "version" and match[2] != VERSION:
            raise SongError(
                f"is in version {match[2]} of the format, and this reads version {VERSION}. "
                "Update Greenroom."
            )
        header[key] = match[2]
    return header, []


def _audio(path: Path, name: str | None) -> Path | None:
    found = beside(path, name) if name else None
    if name and not found:
        raise SongError(f"its audio, {name}, is not in its folder. Put it there, or drop the line.")
    return found


def _syllables(line: str) -> list[Sung]:
    syllables: list[Sung] = []
    for written in _WORD.findall(line):
        word, hint = take_hint(written)
        if any(map(str.isalnum, word)):
            first, *others = re.split(r"(?<=[\w'’])-(?=[\w'’])", word)
            syllables += [Sung(f" {first}", hint=hint), *map(Sung, others)]
        elif syllables:
            syllables[-1].text += word
    if syllables:
        syllables[0].text = f"\n{syllables[0].text}"
    return syllables


@dataclass
class _Tune:
    beat: float  #: seconds
    bar: int  #: beats
    position: Fraction = Fraction(0)
    last_bar_line: Fraction | None = None
    octave: int = 4
    parts: tuple[int, ...] = (0,)
    voice: list[tuple[tuple[int, ...], Sung]] = field(default_factory=list)
    chords: list[Chord] = field(default_factory=list)

    def read(self, rows: list[tuple[int, str]]) -> None:
        lines: list[tuple[int, str, list[str]]] = []  # its number, its words, and their notes
        for n, row in rows:
            if not row.startswith(">"):
                lines.append((n, row, []))
            elif lines:
                lines[-1][2].extend(_TOKEN.findall(row[1:]))
            else:
                lines.append((n, "", _TOKEN.findall(row[1:])))
        for n, words, tokens in lines:
            try:
                self._line(words, tokens)
            except SongError as error:
                raise SongError(f"line {n}: {error}") from None

    def _line(self, words: str, tokens: list[str]) -> None:
        if label := _PART.fullmatch(words):
            self.parts, words = PARTS[label[1].lower()], label[2]
        syllables = _syllables(words)
        if syllables and not tokens:
            raise SongError("these words have no notes. Put a line like `> C4 D4 E4:2` under them.")
        notes: list[Sung] = []
        for token in tokens:
            if token == "|":
                self._bar_line(notes)
            elif token.startswith("["):
                self._chord(token.strip("[ ]"))
            else:
                self._note(token, notes)
        if len(notes) != len(syllables):
            raise SongError(
                f"{len(syllables)} syllables have {len(notes)} notes under them. Part syllables "
                "with hyphens (lit-tle), and put ~ before a note that carries one on."
            )
        for syllable, sung in zip(syllables, notes, strict=True):
            self.voice.append((self.parts, replace(syllable, notes=sung.notes)))

    def _note(self, token: str, line: list[Sung]) -> None:
        match = _NOTE.fullmatch(token)
        beats = Fraction((match["beats"] or "1").replace(",", ".")) if match else 0
        if not match or not beats:
            raise SongError(f"{token!r} is not a note. Write it like C4, F#4:2, Bb3:1/2 or r:2.")
        start, self.position = self.position, self.position + beats
        check_length(self.position * self.beat)
        if (match["other"] or "").lower() == "r":
            return
        midi = None
        if match["step"]:
            self.octave = int(match["octave"] or self.octave)
            midi = 12 * (self.octave + 1) + STEPS[match["step"].upper()]
            midi += ACCIDENTALS[match["accidental"].lower()]
            if midi > 127:
                raise SongError(f"{token!r} is not a note. The highest is G9.")
        note = Note(start * self.beat, self.position * self.beat, midi)
        if not match["held"]:
            line.append(Sung("", [note]))
        elif line:
            line[-1].hold(note, tied=abs(line[-1].notes[-1].end - note.start) < 1e-6)
        else:
            raise SongError(f"{token!r} has no syllable to carry on. Move it to the line above.")

    def _chord(self, symbol: str) -> None:
        chord = chord_named(symbol, self.position * self.beat)
        if not chord:
            kinds = ", ".join(f"C{quality}" for quality in QUALITIES)
            raise SongError(f"[{symbol}] is not a known chord. The kinds are {kinds}.")
        self.chords.append(chord)

    def _bar_line(self, line: list[Sung]) -> None:
        if self.last_bar_line is None and self.position < self.bar:
            self._delay(-self.position % self.bar, line)
        elif self.position % self.bar:
            beats = float(self.position - (self.last_bar_line or 0))
            raise SongError(
                f"a bar has {beats:g} beats, and the meter has {self.bar}. Check its lengths."
            )
        self.last_bar_line = self.position

    def _delay(self, beats: Fraction, line: list[Sung]) -> None:
        """A short first bar is a pickup: silence fills it, so that the song starts on a bar."""
        self.position += beats
        late = beats * self.beat
        self.chords = [replace(chord, start=chord.start + late) for chord in self.chords]
        for sung in [*(sung for _, sung in self.voice), *line]:
            sung.notes = [Note(n.start + late, n.end + late, n.midi) for n in sung.notes]
