"""Words with no tune: plain lyrics as people and models write them, and LRC."""

import re
import unicodedata

from greenroom_karaoke.formats.files import SongError, check_length
from greenroom_karaoke.score import Lyrics

MAX_LINES = 400
MAX_CHARACTERS = 20_000
MAX_REPEATS = 8

_SECTION = (
    r"(?:(?:final|last|first|second|third|\d(?:st|nd|rd|th)) )?"
    r"(?:verse|(?:pre|post)?[- ]?chorus|refrain|bridge|intro|outro|hook|interlude|instrumental"
    r"|coda|solo)(?: ?(?:\d+|[ivx]+|one|two|three|four)\b)?"
)
_TIMES = r"(?: ?[(\[]?(?:[x×] ?(?P<times>\d)|(?P<count>\d) ?[x×])[)\]]?)?"
_LABELS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"[(\[]?(?P<repeat>repeat )?(?P<name>{_SECTION})[)\]]?{_TIMES}[)\]]?[:.]?",
        rf"(?P<name>{_SECTION}){_TIMES}(?: ?\([^()]*\))? ?: ?(?P<words>.*)",
        rf"[(\[](?P<name>{_SECTION})(?:[:,-][^\[\]()]*)?[)\]]{_TIMES}:? ?(?P<words>.*)",
        rf"\[(?P<name>[^\[\]]*)\]{_TIMES}:?",
    )
]
_STAMP = r"\[(\d{1,4}):(\d\d?)(?:[.:,](\d{1,3}))?\]"
_LRC_LINE = re.compile(rf"(?m)^[ \t]*(?P<stamps>(?:{_STAMP}[ \t]*)+)(?P<words>.*)")
_LRC_TAG = re.compile(r"(?im)^[ \t]*\[(ti|offset):(.*)\]")


def read_plain(text: str, title: str) -> Lyrics:
    _check_size(text)
    sections: list[tuple[str, int, list[str]]] = [("", 1, [])]  # its label, its repeats, its lines
    for line in map(_plain, text.splitlines()):
        label = next(filter(None, (pattern.fullmatch(line) for pattern in _LABELS)), None)
        if (named := re.fullmatch(r"(?i)title ?: ?(.+)", line)) and not sections[0][2]:
            title = named[1].strip('"“”')
        elif label:
            found = label.groupdict()
            times = min(int(found["times"] or found["count"] or 1), MAX_REPEATS)
            sections.append((found["name"].lower(), times, []))
            if _has_words(found.get("words") or ""):
                sections[-1][2].append(found["words"])
        elif _has_words(line):
            sections[-1][2].append(line)
        elif sections[-1][2] or _sung_before(sections):
            sections.append(("", 1, []))
    known: dict[str, list[str]] = {}
    stanzas: list[tuple[str, ...]] = []
    for name, times, lines in sections:
        if name and lines:
            known[name] = known[_kind(name)] = lines
        if again := lines or known.get(name) or (_is_chorus(name) and known.get(_kind(name))):
            stanzas += [tuple(again)] * times
    return _checked(Lyrics(title, tuple(stanzas)))


def is_lrc(text: str) -> bool:
    return bool(_LRC_LINE.search(text))


def read_lrc(text: str, title: str) -> Lyrics:
    _check_size(re.sub(r"<[\d:.]+>", "", text))
    tags = {key.lower(): value.strip() for key, value in _LRC_TAG.findall(text)}
    offset = tags.get("offset", "")
    early = int(offset) / 1000 if re.fullmatch(r"[+-]?\d{1,7}", offset) else 0.0
    timed: list[tuple[float, str]] = []
    for line in _LRC_LINE.finditer(text):
        words = _plain(re.sub(rf"<[\d:.]+>|{_STAMP}", "", line["words"]))
        for minutes, seconds, fraction in re.findall(_STAMP, line["stamps"]):
            time = int(minutes) * 60 + float(f"{seconds}.{fraction}0") - early
            timed.append((round(max(time, 0.0), 3), words))
    stanzas: list[list[str]] = [[]]
    times: list[float] = []
    for time, words in sorted(timed, key=lambda entry: entry[0]):
        if not _has_words(words) or _LABELS[0].fullmatch(words):
            stanzas.append([])
        elif time not in times[-1:]:  # a second line at the same time is a translation
            stanzas[-1].append(words)
            times.append(time)
    check_length(max(times, default=0))
    kept = tuple(tuple(stanza) for stanza in stanzas if stanza)
    return _checked(Lyrics(tags.get("ti") or title, kept, tuple(times)))


def _plain(line: str) -> str:
    """A line without its Markdown. A heading is no lyric, so it becomes a label."""
    line = " ".join(re.sub(r"[*`]|(?<!\w)_+|(?<!_)_++(?!\w)", "", line).split())
    line = re.sub(r"^(?:[>•-]|\d{1,2}[.)]) ", "", unicodedata.normalize("NFC", line))
    heading = re.fullmatch(r"#+ (.*)", line)
    return f"[{heading[1].strip('[]:')}]" if heading else line


def _has_words(line: str) -> bool:
    return any(map(str.isalnum, line))


def _kind(name: str) -> str:
    return re.sub(r"^(?:final|last) | ?\d+$", "", name)


def _is_chorus(name: str) -> bool:
    return _kind(name) in ("chorus", "refrain", "hook")


def _sung_before(sections: list[tuple[str, int, list[str]]]) -> bool:
    """Whether the last label calls back a section, and so owns nothing past a blank line."""
    name = sections[-1][0]
    return _is_chorus(name) and any(_kind(n) == _kind(name) and lines for n, _, lines in sections)


def _check_size(text: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise SongError(f"has more than {MAX_CHARACTERS:,} characters. Give the words of one song.")


def _checked(lyrics: Lyrics) -> Lyrics:
    lines = sum(map(len, lyrics.stanzas))
    if not lines:
        raise SongError("has no lyrics. Write the words to sing, a line at a time.")
    if lines > MAX_LINES:
        raise SongError(f"has {lines:,} lines, and the limit is {MAX_LINES}. Cut it shorter.")
    return lyrics
