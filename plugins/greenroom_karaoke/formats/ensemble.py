"""Who sings and who plays, in a file with several parts."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import replace
from itertools import accumulate

from greenroom_karaoke.score import Phrase, Played

MAX_VOICES = 8


def take_turns(voices: Iterable[list[Phrase]]) -> tuple[Phrase, ...]:
    """The top voice of any substance leads. A second singer takes lines sung while it rests."""
    voices = list(voices)
    sizes = [sum(len(phrase.syllables) for phrase in voice) for voice in voices]
    if not any(sizes):
        return ()
    lead = voices.pop(next(i for i, size in enumerate(sizes) if size >= max(sizes) / 2))
    kept = list(lead)
    for voice in voices:
        taken = sorted((phrase.start + 0.05, phrase.end - 0.05) for phrase in kept)
        free_from = [0.0, *accumulate((end for _, end in taken), max)]  # after so many have begun
        kept += [
            replace(phrase, parts=(1,))
            for phrase in voice
            if free_from[bisect_left(taken, (phrase.end,))] <= phrase.start
        ]
    return tuple(sorted(kept, key=lambda phrase: phrase.start))


def accompaniment(
    others: list[Played], of_singers: list[Played], phrases: tuple[Phrase, ...]
) -> tuple[Played, ...]:
    """All that is not sung; or nothing, if that is too little to back a song."""
    sung = {(round(note.start, 3), note.midi) for phrase in phrases for note in phrase.notes}
    unsung = [note for note in of_singers if (round(note.start, 3), note.midi) not in sung]
    if not others and len(unsung) < len(sung):
        return ()
    return tuple(sorted(others + unsung, key=lambda note: note.start))
