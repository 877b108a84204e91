"""What the spelling of a lyric tells: its syllables, its phonetic hint and its language."""

import re
from itertools import pairwise

import regex

#: Scripts that leave no spaces between words, so that each sung syllable stands as a word.
UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}]")

_HINT = re.compile(r"(?<!\s)\s*+\[([^\[\]]*)\]")
_VOWELS = regex.compile(r"(?i)(?:[aeiouà-æè-ïò-öø-üаеёиоуыэюя]|y(?![aeiou]))+")
_SILENT_E = re.compile(r"(?i)(?:(?<![^aeiouyl]l)e|(?<![tdi])ed|(?<![scxzghi])es)\W*$")
_ONSET = re.compile(r"(?i)(?:[cstpw]h|[bcdfgkptz]l|[bcdfgpt]r|qu|.)?$")
_SCRIPTS = {"ja": r"\p{Hiragana}|\p{Katakana}", "ko": r"\p{Hangul}", "cmn": r"\p{Han}"}
#: Each language's espeak name, then the starts of its other names: .kar files cut them to four.
_LANGUAGES = """
    ca cata; cmn chin mand zh; cs czec; da dani dans; de germ deut; el gree; es span espa cast;
    fi finn suom; fr fren fran; hu hung magy; it ital; ja japa; ko kore; la lati; nb norw nors no;
    nl dutc nede; pl poli pols; pt port; ro roma; ru russ; sv swed sven; tr turk; uk ukra
"""


def take_hint(text: str) -> tuple[str, str | None]:
    """Parts `read[r eh d],` into `read,` and its sound."""
    match = _HINT.search(text)
    return (_HINT.sub("", text), match[1].strip() or None) if match else (text, None)


def bare(word: str) -> str:
    """A word as a dictionary lists it, without the punctuation around it."""
    return regex.sub(r"^\W+|\W+$", "", word).replace("’", "'")


def divide(word: str, most: int) -> list[str]:
    """A word's syllables by its vowel letters, for files that give a whole word several notes."""
    vowels = list(_VOWELS.finditer(word))
    silent = _SILENT_E.search(word)
    if silent and vowels and vowels[-1].start() == silent.start():
        vowels.pop()
    cuts = [
        onset.start()
        for before, after in pairwise(vowels[:most])
        if (onset := _ONSET.search(word, before.end(), after.start()))
    ]
    return [word[start:end] for start, end in pairwise([0, *cuts, len(word)])]


def language_named(name: str) -> str | None:
    """The espeak name for "German", "DEUT" or "de-AT". English is left to the voice's accent."""
    start = re.split(r"[\W_]", name.strip().lower())[0][:4]
    return next((row[0] for row in map(str.split, _LANGUAGES.split(";")) if start in row), None)


def language_written(text: str) -> str | None:
    """The language of a text whose script gives it away."""
    if len(regex.findall("|".join(_SCRIPTS.values()), text)) <= len(re.findall("[a-z]", text)):
        return None
    return next(name for name, script in _SCRIPTS.items() if regex.search(script, text))
