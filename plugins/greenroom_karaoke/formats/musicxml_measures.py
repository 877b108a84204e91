"""MusicXML as it is written: a file into measures of notes, lyrics, chords and repeat signs."""

import io
import re
import zipfile
import zlib
from collections import defaultdict
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element, ParseError, fromstring

from greenroom_karaoke.formats.chords import QUALITIES, STEPS
from greenroom_karaoke.formats.files import MAX_BYTES, SongError, decode, number
from greenroom_karaoke.score import Chord

_KINDS = {
    "minor": "m",
    "augmented": "aug",
    "augmented-seventh": "aug",
    "diminished": "dim",
    "diminished-seventh": "dim7",
    "half-diminished": "m7b5",
    "dominant": "7",
    "dominant-ninth": "9",
    "dominant-11th": "7",
    "dominant-13th": "7",
    "major-sixth": "6",
    "major-seventh": "maj7",
    "major-ninth": "maj7",
    "minor-sixth": "m6",
    "minor-seventh": "m7",
    "minor-ninth": "m7",
    "suspended-second": "sus2",
    "suspended-fourth": "sus4",
    "power": "5",
}
_QUARTERS = {"whole": 4.0, "half": 2.0, "quarter": 1.0, "eighth": 0.5, "16th": 0.25}


@dataclass
class Written:
    """A note. Its times are in quarter notes."""

    voice: tuple[int, str]  #: its part, and its voice within that
    start: float
    end: float
    midi: int | None
    program: int | None
    tied: bool  #: to the note before
    pause: bool  #: a fermata or a breath mark follows, as at the end of a hymn's line
    lyrics: dict[int, str]  #: by verse; one that ends a word ends with a space


@dataclass
class Measure:
    """One measure of every part. Times are in quarter notes from its start."""

    length: float = 0.0
    notes: list[Written] = field(default_factory=list)
    tempos: list[tuple[float, float]] = field(default_factory=list)
    chords: list[Chord] = field(default_factory=list)
    endings: set[int] = field(default_factory=set)  #: the passes that play it; empty for all
    #: Repeat signs and jumps by their MusicXML names, such as "backward" and "dalsegno".
    signs: dict[str, str] = field(default_factory=dict)


def parse(data: bytes) -> Element:
    root = _xml(_unzipped(data) if data.startswith(b"PK") else data)
    if root.tag not in ("score-partwise", "score-timewise"):
        raise SongError("is XML, but not a MusicXML score. Export it as MusicXML.")
    return root


def measures_of(root: Element) -> list[Measure]:
    parts: dict[str | None, list[Element]] = defaultdict(list)
    for part in root.findall("part"):
        parts[part.get("id")] += part.findall("measure")
    for part in root.findall("measure/part"):  # a timewise score nests them the other way
        parts[part.get("id")].append(part)
    listed = {part.get("id"): part for part in root.findall("part-list/score-part")}
    measures = [Measure() for _ in range(max(map(len, parts.values()), default=0))]
    for index, (name, elements) in enumerate(parts.items()):
        reader = _PartReader(index, listed.get(name, Element("score-part")))
        for element, measure in zip(elements, measures, strict=False):
            reader.read(element, measure)
    return measures


def value(element: Element, path: str, default: float = 0.0) -> float:
    return number((element.findtext(path) or "").strip() or default, f"a <{path}>")


def _xml(data: bytes) -> Element:
    text = decode(data).lstrip()
    if "<!ENTITY" in text:
        raise SongError("declares XML entities, which no score needs. Export it again.")
    try:
        return fromstring(text)
    except ParseError as error:
        raise SongError(f"is not well-formed XML ({error}). Export it again.") from None


def _unzipped(data: bytes) -> bytes:
    def member(name: str) -> bytes:
        # Only deflate can be unpacked a bounded piece at a time.
        if archive.getinfo(name).compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise zipfile.BadZipFile
        with archive.open(name) as file:
            content = file.read(MAX_BYTES + 1)
        if len(content) > MAX_BYTES:
            raise SongError(f"unpacks to over {MAX_BYTES // 1_000_000} MB. Export fewer parts.")
        return content

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            names = [n for n in archive.namelist() if re.fullmatch(r"(?i)[^/]*\.(music)?xml", n)]
            if (container := "META-INF/container.xml") in archive.namelist():
                listed = _xml(member(container)).iterfind(".//{*}rootfile")
                names = [file.get("full-path", "") for file in listed]
            return member(names[0])
    except (zipfile.BadZipFile, zlib.error, LookupError, EOFError, RuntimeError, ValueError):
        raise SongError("is damaged, or holds no score. Export it again.") from None


class _PartReader:
    def __init__(self, index: int, listing: Element) -> None:
        self.index = index
        self.program = int(value(listing, "midi-instrument/midi-program", 1) - 1) % 128
        self.drums = {
            instrument.get("id"): int(value(instrument, "midi-unpitched") - 1) % 128
            for instrument in listing.findall("midi-instrument[midi-unpitched]")
        }
        self.divisions = 1.0
        self.transposition = 0.0
        self.endings: set[int] = set()
        self.grace_lyrics: dict[int, str] = {}

    def read(self, element: Element, measure: Measure) -> None:
        start = position = 0.0
        for child in element:
            length = max(value(child, "duration"), 0) / self.divisions
            if child.tag == "note":
                if child.find("chord") is None:
                    start, position = position, position + length
                self._note(child, start, start + length, measure)
            elif child.tag in ("forward", "backup"):
                position = max(position + (length if child.tag == "forward" else -length), 0)
            elif child.tag == "attributes":
                self.divisions = max(value(child, "divisions"), 0) or self.divisions
                for shift in child.findall("transpose"):
                    octaves = value(shift, "octave-change")
                    self.transposition = value(shift, "chromatic") + 12 * octaves
            elif child.tag == "harmony":
                measure.chords += _chord(child, position + value(child, "offset") / self.divisions)
            else:
                _directions(child, position, measure)
            measure.length = max(measure.length, round(position, 9))
        for ending in element.findall("barline/ending[@type='start']"):
            self.endings = set(map(int, re.findall(r"\d\d?", ending.get("number", ""))))
        measure.endings |= self.endings
        stops = [end for end in element.findall("barline/ending") if end.get("type") != "start"]
        if stops or "backward" in measure.signs:
            self.endings = set()

    def _note(self, note: Element, start: float, end: float, measure: Measure) -> None:
        if note.find("rest") is not None or note.find("cue") is not None:
            return
        lyrics = _lyrics(note) | self.grace_lyrics
        self.grace_lyrics = {} if end > start else lyrics
        if end == start:
            return
        midi, program = None, None
        if step := note.findtext("pitch/step", "").strip().upper():
            if step not in STEPS:
                raise SongError(f"has a note named {step[:10]!r}. Export it again.")
            pitch = 12 * (value(note, "pitch/octave", 4) + 1) + value(note, "pitch/alter")
            midi = min(max(round(pitch + STEPS[step] + self.transposition), 0), 127)
            program = self.program
        elif not lyrics and (instrument := note.find("instrument")) is not None:
            midi = self.drums.get(instrument.get("id"))
        ties = [*note.findall("tie"), *note.findall("notations/tied")]
        tied = any(tie.get("type") == "stop" for tie in ties)
        pause = any(note.find(f".//{mark}") is not None for mark in ("fermata", "breath-mark"))
        voice = (self.index, note.findtext("voice", "1").strip())
        measure.notes.append(Written(voice, start, end, midi, program, tied, pause, lyrics))


def _lyrics(note: Element) -> dict[int, str]:
    lyrics: dict[int, str] = {}
    for place, lyric in enumerate(note.findall("lyric"), 1):
        pieces = [piece.text or "" if piece.tag == "text" else " " for piece in _texts(lyric)]
        text = " ".join(re.sub(r"[‿_]", " ", "".join(pieces)).split())
        text = re.sub(r"^\d\d?[.)] ?", "", text)  # the number of the verse
        kinds = [(kind.text or "").strip() for kind in lyric.findall("syllabic")]
        if kinds[-1:] in (["begin"], ["middle"]) or text.endswith("-"):
            text = text.removesuffix("-")
        elif text:
            text += " "
        if lyric.find("end-line") is not None or lyric.find("end-paragraph") is not None:
            text += "\n"
        passes = re.findall(r"[1-9]\d?", lyric.get("time-only", ""))
        for verse in passes or re.findall(r"[1-9]\d?$", lyric.get("number", "")) or [place]:
            lyrics.setdefault(int(verse), text)
    return lyrics


def _texts(lyric: Element) -> list[Element]:
    return [piece for piece in lyric if piece.tag in ("text", "elision")]


def _chord(harmony: Element, position: float) -> list[Chord]:
    step = harmony.findtext("root/root-step", "").strip().upper()
    kind = harmony.findtext("kind", "").strip()
    if step not in STEPS or kind == "none":
        return []
    root = STEPS[step] + round(value(harmony, "root/root-alter"))
    quality = _KINDS.get(kind, "m" if kind.startswith("minor") else "")
    return [Chord(position, root % 12, QUALITIES[quality])]


def _directions(element: Element, position: float, measure: Measure) -> None:
    for mark in element.iter("metronome"):
        if rate := re.search(r"[1-9]\d{1,2}", mark.findtext("per-minute", "")):
            dotted = 1.5 if mark.find("beat-unit-dot") is not None else 1
            unit = _QUARTERS.get(mark.findtext("beat-unit", ""), 1.0)
            measure.tempos.append((position, int(rate[0]) * unit * dotted))
    for sound in element.iter("sound"):
        measure.signs |= sound.attrib
        if sound.get("forward-repeat") == "yes":  # implied, and not printed
            measure.signs["forward"] = ""
        if tempo := number(sound.get("tempo") or 0, "a tempo"):
            measure.tempos.append((position, tempo))
    for repeat in element.findall("repeat"):
        measure.signs[repeat.get("direction", "")] = repeat.get("times", "")
        if repeat.get("after-jump") == "yes":
            measure.signs["after-jump"] = ""
