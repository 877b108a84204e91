"""Finds a misspelt title among thousands, in the time that a chat message may take."""

from collections import Counter
from collections.abc import Iterable
from difflib import SequenceMatcher

ALIKE = 0.75


class NearMisses:
    """Answers as `difflib.get_close_matches` does, but compares few of the texts in full.

    Two texts are no more alike than the letters that they share allow. Each text's letters are
    the bits of a number, with one bit for its first `e` and another for its second, so that one
    AND counts them.
    """

    def __init__(self, texts: Iterable[str]) -> None:
        self._bits: dict[tuple[str, int], int] = {}
        self._texts = {
            text: sum(self._bits.setdefault(each, 1 << len(self._bits)) for each in _letters(text))
            for text in texts
        }

    def nearest(self, wish: str) -> str | None:
        wanted = sum(self._bits.get(each, 0) for each in _letters(wish))
        bounds = [
            (bound, text)
            for text, letters in self._texts.items()
            if (bound := 2 * (wanted & letters).bit_count() / (len(wish) + len(text))) >= ALIKE
        ]
        best, matcher = (ALIKE, ""), SequenceMatcher(b=wish)
        for bound, text in sorted(bounds, reverse=True):
            if bound < best[0]:
                break
            matcher.set_seq1(text)
            best = max(best, (matcher.ratio(), text))
        return best[1] or None


def _letters(text: str) -> list[tuple[str, int]]:
    return [(letter, place) for letter, count in Counter(text).items() for place in range(count)]
