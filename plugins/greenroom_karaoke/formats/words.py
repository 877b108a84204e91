"""From a file's run of syllables to whole words on notes that never overlap."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import accumulate, pairwise

from greenroom_karaoke.formats.files import SongError
from greenroom_karaoke.formats.spelling import UNSPACED, divide
from greenroom_karaoke.score import Note, Syllable, Word

SHORTEST_NOTE = 0.02
LONGEST_LYRIC = 300
MOST_SYLLABLES = 40  #: in a word

_CONSONANTS = re.compile(r"(?i)['’]?[b-df-hj-np-tv-xzß]+\W*")


@dataclass
class Sung:
    """A syllable as karaoke files write it: a space parts words, and a newline parts lines."""

    text: str
    notes: list[Note] = field(default_factory=list)
    hint: str | None = None

    def hold(self, note: Note, *, tied: bool = False) -> None:
        """Carries the syllable on to another note, or lengthens the one that it is tied to."""
        if tied and self.notes and self.notes[-1].midi == note.midi:
            self.notes[-1] = replace(self.notes[-1], end=note.end)
        else:
            self.notes.append(note)


def lines_of(voice: Iterable[Sung]) -> list[list[Word]]:
    """The words of each line that the file marks."""
    lines: list[list[Word]] = [[]]
    gap = "\n"
    pieces = [piece for sung in _lettered(voice) for piece in _pieces(sung)]
    for sung in _one_at_a_time(pieces):
        text = sung.text.strip()
        before, _, after = sung.text.partition(text)
        gap += before
        if "\n" in gap:
            lines.append([])
        syllables, hint = (Syllable(text, tuple(sung.notes)),), sung.hint
        if gap or UNSPACED.match(text):
            lines[-1].append(Word(syllables, hint))
        else:
            word = lines[-1][-1]
            if len(word.syllables) == MOST_SYLLABLES:
                raise SongError(f"its lyrics run on, as in {word.text[:30]!r}. Put spaces in.")
            lines[-1][-1] = Word(word.syllables + syllables, word.hint or hint)
        gap = after
    return [line for line in lines if line]


def _lettered(voice: Iterable[Sung]) -> list[Sung]:
    """Folds what is no syllable into the one before: `~`, a lone comma, the `n` of `soo n`."""
    kept: list[Sung] = []
    for sung in voice:
        text = unicodedata.normalize("NFC", sung.text)
        text = re.sub(r"[~\x00-\x08\x0e-\x1f\x7f\ud800-\udfff]", "", text)
        if len(text) > LONGEST_LYRIC:
            raise SongError(f"one note has the lyric {text[:30]!r}... Give each note a syllable.")
        if kept and _CONSONANTS.fullmatch(text) and not kept[-1].text[-1].isspace():
            kept[-1].text += text
            kept[-1].notes += sung.notes
        elif any(map(str.isalnum, text)):
            kept.append(Sung(text, list(sung.notes), sung.hint))
        elif kept:
            last = kept[-1]
            marks, spaces = re.sub(r"[\s_+*-]", "", text), re.sub(r"\S", "", text)
            stem = last.text.rstrip()
            last.text = stem + marks + last.text[len(stem) :] + spaces
            last.notes += sung.notes
    return kept


def _pieces(sung: Sung) -> Iterator[Sung]:
    """Shares the notes out when several words stand on them, as in the elision `me a`."""
    words = [word.text for word in _lettered(map(Sung, re.findall(r"\s*\S+\s*", sung.text)))]
    if len(words) < 2:
        yield replace(sung, text=words[0])
        return
    texts = [text for word in words for text in divide(word, len(word))]
    notes = sung.notes
    if len(notes) < len(texts):
        shares = [len(range(index, len(texts), len(notes))) for index in range(len(notes))]
        notes = [part for note, n in zip(notes, shares, strict=True) for part in _cut(note, n)]
    for index, text in enumerate(texts):
        yield Sung(text, notes[index:] if index == len(texts) - 1 else [notes[index]])


def _cut(note: Note, parts: int) -> list[Note]:
    edges = accumulate([(note.end - note.start) / parts] * (parts - 1), initial=note.start)
    return [Note(start, end, note.midi) for start, end in pairwise([*edges, note.end])]


def _one_at_a_time(voice: list[Sung]) -> list[Sung]:
    """Ends each note by the time the next starts, and gives every one some length."""
    notes = [note for sung in voice for note in sung.notes]
    starts = list(
        accumulate(
            (max(note.start, 0.0) for note in notes),
            lambda last, start: max(start, last + SHORTEST_NOTE),
        )
    )
    tidy = (
        Note(start, min(max(note.end, start + SHORTEST_NOTE), following), note.midi)
        for note, (start, following) in zip(notes, pairwise([*starts, float("inf")]), strict=True)
    )
    return [replace(sung, notes=[next(tidy) for _ in sung.notes]) for sung in voice]
