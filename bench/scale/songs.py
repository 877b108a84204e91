"""Invented songs in each kind of file, and a library of them."""

import mido

from scale import words

SECONDS_A_LINE = 4  # seven beats and a rest, at 120 a minute
SCALE = {"C": 60, "D": 62, "E": 64, "F": 65, "G": 67, "A": 69}


def tune(chance, lines):
    """No line comes twice, so the cache of sung lines is no help."""
    return [
        [(chance.choice(words.PLAIN), chance.choice([*SCALE])) for _ in range(7)]
        for _ in range(lines)
    ]


def write_notation(path, lines):
    rows = [f"title: {path.stem}", "tempo: 120", ""]
    for line in lines:
        rows.append(" ".join(word for word, _ in line))
        rows.append(f"> {' '.join(f'{step}4' for _, step in line)} r")
    path.write_text("\n".join(rows))


def write_ultrastar(path, lines):
    rows = [f"#TITLE:{path.stem}", "#BPM:120", "#GAP:0"]
    for place, line in enumerate(lines):
        for beat, (word, step) in enumerate(line, 8 * place):
            rows.append(f": {4 * beat} 4 {SCALE[step] - 60} {word} ")
        rows.append(f"- {32 * place + 30}")
    path.write_text("\n".join([*rows[:-1], "E"]))


def write_midi(path, lines):
    track, beat = mido.MidiTrack(), 480
    for line in lines:
        for place, (word, step) in enumerate(line):
            text, rest = (f" {word}", 0) if place else (f"/{word}", beat)
            track.append(mido.MetaMessage("lyrics", text=text, time=rest))
            track.append(mido.Message("note_on", note=SCALE[step]))
            track.append(mido.Message("note_off", note=SCALE[step], time=beat))
    mido.MidiFile(ticks_per_beat=beat, tracks=[track]).save(path)


def write_musicxml(path, lines):
    def measure(line):
        notes = "".join(
            f"<note><pitch><step>{step}</step><octave>4</octave></pitch><duration>1</duration>"
            f"<lyric><text>{word}</text></lyric></note>"
            for word, step in line
        )
        return (
            '<measure><attributes><divisions>1</divisions></attributes><sound tempo="120"/>'
            f"{notes}<note><rest/><duration>1</duration></note></measure>"
        )

    path.write_text(
        '<score-partwise><part-list><score-part id="P1"/></part-list>'
        f'<part id="P1">{"".join(map(measure, lines))}</part></score-partwise>'
    )


WRITERS = {
    ".song": write_notation,
    ".txt": write_ultrastar,
    ".kar": write_midi,
    ".musicxml": write_musicxml,
}


def write_library(folder, chance, count, lines):
    """Most are UltraStar folders, with a recording and a cover; a fifth are `.song` files."""
    titles = []
    for number in range(count):
        titles.append(title := f"{words.name(chance)} - The {words.thing(chance)}".title())
        (home := folder / title if number % 5 else folder).mkdir(parents=True, exist_ok=True)
        if number % 5:
            write_ultrastar(home / f"{title}.txt", tune(chance, lines))
            for suffix in (".mp3", ".jpg"):
                (home / f"{title}{suffix}").touch()
        else:
            write_notation(home / f"{title}.song", tune(chance, lines))
    return titles
