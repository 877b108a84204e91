import zipfile

import pytest

from greenroom import UserError
from greenroom_karaoke.formats import read_song
from greenroom_karaoke.score import Chord
from support.song_files import lines, saved, sung, times

FORWARD = '<barline><repeat direction="forward"/></barline>'
BACKWARD = '<barline><repeat direction="backward"/></barline>'
TWO_FOUR = "<attributes><time><beats>2</beats><beat-type>4</beat-type></time></attributes>"


def note(step, *verses, length=1, extra=""):
    lyrics = "".join(
        f'<lyric number="{n}"><syllabic>{"begin" if text.endswith("-") else "end"}</syllabic>'
        f"<text>{text.rstrip('-')}</text></lyric>"
        for n, text in enumerate(verses, 1)
        if text
    )
    pitch = f"<pitch><step>{step}</step><octave>4</octave></pitch>" if step else "<rest/>"
    return f"<note>{extra}{pitch}<duration>{length}</duration>{lyrics}</note>"


def ending(number, content):
    start, stop = (
        f'<barline><ending number="{number}" type="{kind}"/></barline>'
        for kind in ("start", "stop")
    )
    return start + content + stop


def score(*parts):
    written = ("".join(f"<measure>{measure}</measure>" for measure in part) for part in parts)
    body = "".join(f'<part id="P{n}">{part}</part>' for n, part in enumerate(written))
    return f"<score-partwise>{body}</score-partwise>"


@pytest.fixture
def read(tmp_path):
    return lambda *parts: read_song(saved(tmp_path, "song.musicxml", score(*parts)))


def test_pickup_ties_melisma_and_tempo(read):
    song = read(
        [
            TWO_FOUR + '<sound tempo="60"/>' + note("C", "A-"),
            note("D") + note("E", "men"),
            note("E", extra='<tie type="stop"/>') + '<sound tempo="120"/>' + note("F", "now"),
        ]
    )
    assert sung(song) == [("A", 60, 62), ("men", 64), ("now", 65)]
    assert times(song) == [(1, 2), (2, 3), (3, 5), (5, 5.5)]
    assert (song.beats, song.beats_per_bar) == ((0, 1, 2, 3, 4, 5), 2)


def test_chords_voices_and_other_parts_accompany_the_top_note(read):
    melody = TWO_FOUR + note("C", "hi", length=2) + note("G", length=2, extra="<chord/>")
    melody += "<backup><duration>2</duration></backup><forward><duration>1</duration></forward>"
    melody += note("E", extra="<voice>2</voice>")
    clarinet = "<attributes><transpose><chromatic>-2</chromatic></transpose></attributes>"
    song = read([clarinet + note("C") + note("C", extra='<tie type="stop"/>')], [melody])
    assert sung(song) == [("hi", 67)]
    played = sorted((n.midi, n.start, n.end) for n in song.accompaniment)
    assert played == [(58, 0, 1), (60, 0, 1), (64, 0.5, 1)]


def test_a_lead_sheet_has_chords_and_no_accompaniment(read):
    harmony = (
        "<harmony><root><root-step>B</root-step><root-alter>-1</root-alter></root>"
        "<kind>minor-seventh</kind></harmony>"
    )
    song = read([note("G", length=2) + note("C", "la") + harmony + note("D", "di")])
    assert (song.chords, song.accompaniment) == ((Chord(1.5, 10, (0, 3, 7, 10)),), ())


def test_a_repeat_takes_each_verse_and_its_ending(read):
    song = read(
        [
            note("C", "so"),
            FORWARD + note("D", "1. red", "2. blue"),
            ending(1, note("E", "rose") + BACKWARD),
            ending(2, note("F", "", "sky")),
            note("G", "end"),
        ]
    )
    assert sung(song) == [
        ("so", 60),
        ("red", 62),
        ("rose", 64),
        ("blue", 62),
        ("sky", 65),
        ("end", 67),
    ]


def test_verses_with_no_repeat_sign_are_all_sung_with_their_chorus(read):
    verse = note("C", "one", "two") + note("D", "more", "") + note("E", "day,", "nights,", length=2)
    song = read([verse, "".join(note("G", word) for word in ("we", "sing", "a-", "long"))])
    assert lines(song) == ["one more day, we sing along two nights, we sing along"]
    assert sung(song)[7] == ("two", 60, 62)


@pytest.mark.parametrize(
    ("signs", "words"),
    [
        (["", 'fine="yes"', 'dacapo="yes"', ""], "a b c a b"),
        (["", 'segno="s" tocoda="c"', 'dalsegno="s"', 'coda="c"'], "a b c b d"),
    ],
)
def test_jumps(read, signs, words):
    measures = [note("C", w) + f"<sound {s}/>" for w, s in zip("abcd", signs, strict=True)]
    assert lines(read(measures)) == [words]


def test_a_fermata_ends_a_line_but_not_a_word(read):
    held = "<notations><fermata/></notations>"
    measure = note("C", "a-", extra=held) + note("D", "men", extra=held) + note("E", "again")
    assert lines(read([measure])) == ["amen", "again"]


def test_a_timewise_score(tmp_path):
    text = (
        f'<score-timewise><measure><part id="P">{note("C", "hi")}</part></measure></score-timewise>'
    )
    assert sung(read_song(saved(tmp_path, "song.xml", text))) == [("hi", 60)]


def test_a_zip_is_read_unless_it_is_a_bomb(tmp_path):
    def zipped(padding):
        with zipfile.ZipFile(tmp_path / "song.mxl", "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("score.xml", score([note("C", "hi")]) + " " * padding)
        return tmp_path / "song.mxl"

    assert lines(read_song(zipped(0))) == ["hi"]
    with pytest.raises(UserError, match="unpacks to over 20 MB"):
        read_song(zipped(21_000_000))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('<!DOCTYPE x [<!ENTITY a "aaaa">]>' + score([note("C", "&a;")]), "declares XML entities"),
        ("<html/>", "is XML, but not a MusicXML score"),
        ("<score-partwise>", "is not well-formed XML"),
        (score([note("C")]), "has no lyrics"),
        (score([note(None)]), "has no notes"),
        (score([note("C", "oh", length=14_400)]), "lasts 120 minutes"),
    ],
)
def test_mistakes_are_named(tmp_path, text, message, encoding):
    with pytest.raises(UserError, match=f"song.xml: {message}"):
        read_song(saved(tmp_path, "song.xml", text.encode(encoding)))


def test_a_repeat_may_open_without_a_sign(read):
    implied = '<sound forward-repeat="yes"/>'
    song = read([note("C", "a"), implied + note("D", "b") + BACKWARD])
    assert " ".join(lines(song)) == "a b b"


@pytest.mark.parametrize(("again", "words"), [("no", "a a b a b"), ("yes", "a a b a a b")])
def test_a_repeat_is_taken_after_a_jump_if_it_says_so(read, again, words):
    repeat = BACKWARD.replace("/>", f' after-jump="{again}"/>')
    song = read([note("C", "a") + repeat, note("D", "b") + '<sound dacapo="yes"/>'])
    assert " ".join(lines(song)) == words


def test_a_lyric_may_say_which_times_it_is_sung(read):
    both = note("C", "a", "b").replace('"1"', '"1" time-only="1, 3"')
    song = read([both + BACKWARD.replace("/>", ' times="3"/>')])
    assert " ".join(lines(song)) == "a b a"


def test_a_declared_encoding_is_not_guessed_at(tmp_path):
    text = '<?xml version="1.0" encoding="ISO-8859-2"?>' + score([note("C", "šťastný")])
    assert lines(read_song(saved(tmp_path, "a.xml", text.encode("iso-8859-2")))) == ["šťastný"]
