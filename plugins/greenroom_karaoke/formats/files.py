"""What every reader shares: the limits, bytes into text, and numbers as people write them."""

import contextlib
import math
import re
import unicodedata
from pathlib import Path

import regex

MAX_BYTES = 20_000_000
MAX_SECONDS = 20 * 60
MAX_NOTES = 100_000

#: What song files are saved in, after UTF-8 and Windows-1252. Rarer pages would only mislead.
ENCODINGS = ["utf_16", "utf_32", "cp1250", "cp1251", "cp932", "cp949", "gb18030", "big5"]
#: Marks of the wrong encoding: stray symbols, scripts mixed in a word, and strings of accents.
_GARBLED = regex.compile(
    r"[^\x01-\x7f\p{L}\p{M}\s¡¿«»‘’“”„–—…´♪♯♭\u3000-\u303f\uff01-\uff5e]|[\uff66-\uff9fªºµƒ]"
    r"|\p{Latin}[^\P{L}\p{Latin}]|[^\P{L}\p{Latin}]\p{Latin}|[À-ž]{3}|\p{Ll}[^\P{Lu}A-Z]"
    r"|\p{Han}(?=\P{Han}{0,80}\p{Hangul})"
)
#: How UltraStar, UTAU and XML files name an old encoding.
_DECLARED = re.compile(
    rb"""(?i)(?:#encoding:|charset=|<\?xml [^>]{0,40}encoding=["']) ?"""
    rb"((?:cp|windows-|iso-8859-|koi8-|shift.jis|euc-|gb|big5)\w{0,5})"
)


class SongError(Exception):
    """The cause and the fix. `read_song` adds the name of the file."""


def read_bytes(path: Path, limit: int = MAX_BYTES) -> bytes:
    with path.open("rb") as file:
        data = file.read(limit + 1)
    if not data:
        raise SongError("is empty, with no lyrics or notes. Save or download it again.")
    if len(data) > limit:
        raise SongError(f"larger than {limit // 1_000_000} MB. Is it the right file?")
    return data


def decode(data: bytes) -> str:
    try:
        text = data.decode()
    except UnicodeDecodeError:
        text = _in_old_encoding(data)
    if "\0" in (text := text.rstrip("\0")):
        raise SongError("is not text in a known encoding. Save it as UTF-8.")
    return text.removeprefix("\ufeff")


def _in_old_encoding(data: bytes) -> str:
    """Lyrics are short and cut into syllables, so the library's first guess is often wrong."""
    if declared := _DECLARED.search(data, endpos=4096):
        with contextlib.suppress(LookupError, UnicodeDecodeError):
            return data.decode(declared[1].decode("latin-1"))
    from charset_normalizer import from_bytes

    guesses = from_bytes(data, cp_isolation=ENCODINGS, threshold=100)
    readings = [data.decode("cp1252", "replace"), *map(str, guesses)]
    return min(readings, key=lambda reading: len(_GARBLED.findall(reading, endpos=100_000)))


def read_text(path: Path, limit: int = 2_000_000) -> str:
    text = unicodedata.normalize("NFC", decode(read_bytes(path, limit)))
    text = re.sub(r"[\x01-\x08\x0e-\x1f\x7f-\x9f]", "", text)  # a terminal would obey these
    return re.sub(r"\r\r?\n|\r", "\n", text).replace("\xa0", " ")


def number(text: object, name: str) -> float:
    """A finite number, with a decimal point or a decimal comma."""
    try:
        value = float(str(text).replace(",", "."))
    except ValueError:
        value = math.nan
    if not abs(value) < 1e12:
        raise SongError(f"{name} is {str(text)[:40]!r}. Write a number there.")
    return value


def check_length(seconds: float) -> None:
    if seconds > MAX_SECONDS:
        raise SongError(
            f"lasts {math.ceil(seconds / 60):,} minutes, and the limit is {MAX_SECONDS // 60}. "
            "Check its tempo, or cut it shorter."
        )


def check_count(notes: int) -> None:
    if notes > MAX_NOTES:
        raise SongError(f"has more than {MAX_NOTES:,} notes. Export one song, with fewer parts.")


def beside(path: Path, name: str) -> Path | None:
    """The file that a song names, in any letter case, if it is in the song's own folder."""
    found = path.parent
    for step in re.split(r"[/\\]", name.strip().removeprefix("./")):
        entries = sorted(found.iterdir()) if found.is_dir() else []
        alike = [entry for entry in entries if entry.name.casefold() == step.casefold()]
        if not alike:
            return None
        found = found / step if found / step in alike else alike[0]
    return found if found.is_file() else None
