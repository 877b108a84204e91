"""MusicXML as it is performed: repeats taken, and each verse sung in turn."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path

from greenroom_karaoke.formats.ensemble import MAX_VOICES, accompaniment, take_turns
from greenroom_karaoke.formats.files import SongError, check_count, read_bytes
from greenroom_karaoke.formats.musicxml_measures import Measure, Written, measures_of, parse, value
from greenroom_karaoke.formats.phrases import phrases_of
from greenroom_karaoke.formats.spelling import language_named
from greenroom_karaoke.formats.tempo import TempoMap
from greenroom_karaoke.formats.words import Sung
from greenroom_karaoke.score import Note, Played, Song

#: A verse that skips this many syllables in a row shares them, as a chorus. Fewer are a melisma.
SHARED_RUN = 4
_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"


@dataclass
class _Performed:
    written: Written
    note: Note
    verse: int
    in_ending: bool


def read_musicxml(path: Path) -> Song:
    root = parse(read_bytes(path))
    measures = measures_of(root)
    if not any(measure.notes for measure in measures):
        raise SongError("has no notes. Export the whole score.")
    bar = sum(map(int, re.findall(r"\d\d?", root.findtext(".//time/beats", "")))) or 4
    unit = max(int(value(root, ".//time/beat-type", 4)), 1)
    timeline = list(_timeline(measures, bar * 4 / unit))
    changes = [(start + at, rate) for start, m, _ in timeline for at, rate in m.tempos]
    tempo = TempoMap(changes, changes[0][1] if changes else 120)
    beats = tempo.beats(timeline[-1][0] + timeline[-1][1].length, unit)
    voices = _voices(timeline, tempo)
    singers = [voice for voice, notes in voices.items() if any(n.written.lyrics for n in notes)]
    phrases = take_turns(phrases_of(_sung(voices[voice])) for voice in singers[:MAX_VOICES])
    chords = {
        start + chord.start: replace(chord, start=tempo.seconds(start + chord.start))
        for start, measure, _ in timeline
        for chord in measure.chords
    }
    titles = (root.findtext(tag, "").strip() for tag in ("work/work-title", "movement-title"))
    tagged = root.find("defaults/lyric-language")
    return Song(
        next(filter(None, titles), path.stem),
        phrases,
        beats=beats,
        beats_per_bar=bar,
        accompaniment=accompaniment(
            [note for voice in voices if voice not in singers for note in _played(voices[voice])],
            [note for voice in singers for note in _played(voices[voice])],
            phrases,
        ),
        chords=tuple(chords[position] for position in sorted(chords)),
        language=None if tagged is None else language_named(tagged.get(_LANGUAGE, "")),
        rights=" ".join(root.findtext("identification/rights", "").split()),
    )


def _timeline(measures: list[Measure], bar: float) -> Iterator[tuple[float, Measure, int]]:
    """Each measure's position and verse. The piece starts over while a verse is unsung."""
    sizes = Counter(v for m in measures for note in m.notes for v in note.lyrics if note.lyrics[v])
    # A few words on a lower line are an alternative, and not a verse to go round again for.
    verses = {verse for verse, size in sizes.items() if size > max(sizes.values()) / 6}
    needed = [len(verses & {v for note in m.notes for v in note.lyrics}) for m in measures]
    visits = [0] * len(measures)
    position, notes = 0.0, 0
    while True:
        position += -round(position + measures[0].length, 6) % bar  # silence fills a pickup's bar
        for index in _order(measures, needed):
            visits[index] += 1
            notes += len(measures[index].notes) + len(measures[index].chords) + 1
            check_count(notes)
            yield position, measures[index], visits[index]
            position += measures[index].length
        if not any(0 < visited < count for visited, count in zip(visits, needed, strict=True)):
            return


def _order(measures: list[Measure], verses: list[int]) -> Iterator[int]:
    """Once through the piece, by its repeats, endings, D.C., D.S., coda and fine."""
    marks = {sign: index for index, measure in enumerate(measures) for sign in measure.signs}
    index, opening, turn, jumped = 0, 0, 1, False
    while index < len(measures):
        signs, endings = measures[index].signs, measures[index].endings
        after_endings = index > 0 and measures[index - 1].endings and not endings
        if index > opening and ("forward" in signs or after_endings):
            opening, turn = index, 1
        if endings and (_leads_back(measures, index) if jumped else turn not in endings):
            index += 1
            continue
        yield index
        if "backward" in signs and (not jumped or "after-jump" in signs):
            written = signs["backward"][:2]
            times = int(written) if written.isdecimal() else max(2, *verses[opening : index + 1])
            if endings or turn < times:
                index, turn = opening, turn + 1
                continue
            opening, turn = index + 1, 1
        if jumped and "fine" in signs:
            return
        if jumped and "tocoda" in signs and marks.get("coda", 0) > index:
            index = marks["coda"]
        elif not jumped and ("dalsegno" in signs or signs.get("dacapo") == "yes"):
            index, jumped = marks.get("segno", 0) if "dalsegno" in signs else 0, True
            opening, turn = index, 1
        else:
            index += 1


def _leads_back(measures: list[Measure], index: int) -> bool:
    """Whether a measure is in an ending that repeats, which is left out after a D.C. or D.S."""
    _, ending = next(groupby(measures[index : index + 32], key=lambda measure: measure.endings))
    return any("backward" in measure.signs for measure in ending)


def _voices(
    timeline: list[tuple[float, Measure, int]], tempo: TempoMap
) -> dict[tuple[int, str], list[_Performed]]:
    voices = defaultdict(list)
    for start, measure, verse in timeline:
        for written in sorted(measure.notes, key=lambda note: (note.start, -(note.midi or 0))):
            times = tempo.seconds(start + written.start), tempo.seconds(start + written.end)
            note = Note(*times, written.midi)
            voices[written.voice].append(_Performed(written, note, verse, bool(measure.endings)))
    return dict(sorted(voices.items()))


def _sung(voice: list[_Performed]) -> list[Sung]:
    tune = []
    for _, chord in groupby(voice, key=lambda performed: performed.note.start):
        top, *lower = chord
        lyrics = next((p.written.lyrics for p in [top, *lower] if p.written.lyrics), {})
        tune.append(replace(top, written=replace(top.written, lyrics=lyrics)))
    texts = iter(_texts([performed for performed in tune if performed.written.lyrics]))
    sung: list[Sung] = []
    for performed in tune:
        if performed.written.lyrics and (text := next(texts)):
            sung.append(Sung(text, [performed.note]))
        elif sung:
            mid_word = not sung[-1].text[-1].isspace()
            joined = performed.note.start - sung[-1].notes[-1].end < 1e-6
            if joined or mid_word:
                sung[-1].hold(performed.note, tied=joined and performed.written.tied)
        if sung and performed.written.pause and sung[-1].text.endswith(" "):
            sung[-1].text += "\n"
    return sung


def _texts(notes: list[_Performed]) -> Iterator[str]:
    """What each note has to sing this time round."""
    written = {verse for note in notes for verse in note.written.lyrics}
    for own, group in groupby(notes, key=lambda note: note.verse in note.written.lyrics):
        run = list(group)
        for note in run:
            shared = len(run) >= SHARED_RUN or note.in_ending or note.verse not in written
            lyrics = note.written.lyrics
            verse = max((verse for verse in lyrics if verse <= note.verse), default=min(lyrics))
            yield lyrics[verse] if own or shared else ""


def _played(voice: list[_Performed]) -> list[Played]:
    notes: list[Played] = []
    latest: dict[int, int] = {}  # where each pitch last is in `notes`
    for performed in voice:
        note = performed.note
        if note.midi is None:
            continue
        if performed.written.tied and note.midi in latest:
            before = notes[latest[note.midi]]
            if note.start - before.end < 1e-6:
                notes[latest[note.midi]] = replace(before, end=note.end)
                continue
        latest[note.midi] = len(notes)
        notes.append(Played(note.start, note.end, note.midi, program=performed.written.program))
    return notes
