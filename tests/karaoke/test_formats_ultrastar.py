import pytest

from greenroom import UserError
from greenroom_karaoke.formats import read_song
from support.song_files import lines, saved, sung, times

NOTES = ": 0 4 0 Hel\n* 4 4 2 lo\n: 8 4 4 ~\n- 14\nF 16 4 0 my \nR 20 4 0 friend\nE\n"


@pytest.fixture
def read(tmp_path):
    return lambda body, head="#BPM:120\n": read_song(saved(tmp_path, "song.txt", head + body))


def test_notes_lines_and_header(read):
    song = read(NOTES + "anything", "#title:Hi\n#Language:French\n#bpm:120\n#GAP:1000\n")
    assert (song.title, song.language, lines(song)) == ("Hi", "fr", ["Hello", "my friend"])
    assert sung(song) == [("Hel", 60), ("lo", 62, 64), ("my", None), ("friend", None)]
    assert times(song) == [(1, 1.5), (1.5, 2), (2, 2.5), (3, 3.5), (3.5, 4)]


@pytest.mark.parametrize("bpm", ["120,5", "120.5"])
def test_a_decimal_tempo_does_not_drift(read, bpm):
    assert times(read(": 2410 241 0 late\n", f"#BPM:{bpm}\n")) == [(300, 330)]


def test_a_song_with_no_line_break_is_one_line(read):
    assert lines(read(": 0 2 0 All\n: 2 2 0  in\n: 4 2 0  one")) == ["All in one"]


def test_a_long_song_with_no_line_break_is_split_at_rests_and_punctuation(read):
    verse = ["the kettle sings a quiet tune", "while rain comes tapping on the pane,"]
    verse += ["and all the cats have gone to sleep", "beside the fire again"]
    body, step = "", 0
    for line in verse:
        for word in line.split():
            body, step = body + f": {step} 3 0  {word}\n", step + 3
        step += 0 if line.endswith(",") else 6
    assert lines(read(body)) == verse


def test_relative_lines_count_from_the_last_break(read):
    song = read(": 0 4 0 a\n- 6 8\n: 0 4 0 b\n- 6 8\n: 4 4 0 c\n", "#BPM:120\n#RELATIVE:yes\n")
    assert times(song) == [(0, 0.5), (1, 1.5), (2.5, 3)]


def test_a_duet_shares_the_lines_that_both_sing(read):
    song = read("P1\n: 0 2 0 me\n- 3\n: 8 2 0 us\nP 2\n: 4 2 0 you\n- 7\n: 8 2 0 us\n")
    assert [(p.text, p.parts) for p in song.phrases] == [
        ("me", (0,)),
        ("you", (1,)),
        ("us", (0, 1)),
    ]


def test_a_closing_consonant_stays_with_its_syllable(read):
    assert sung(read(": 0 4 9 soo\n: 4 4 7 ~n,\n")) == [("soon,", 69, 67)]


def test_octaves_that_the_game_ignores_are_put_right(read):
    song = read(": 0 1 60 a \n: 1 1 62 b \n: 2 1 28 c \n: 3 1 65 d\n")
    assert sung(song) == [("a", 60), ("b", 62), ("c", 64), ("d", 65)]


def test_overlapping_and_empty_notes_are_tidied(read):
    assert times(read(": 0 9 0 a \n: 4 0 0 b\n")) == [(0, 0.5), (0.5, 0.52)]


def test_audio_is_the_instrumental_if_it_is_in_the_folder(read, tmp_path):
    head = "#BPM:120\n#MP3:full.mp3\n#INSTRUMENTAL:band.ogg\n"
    assert read(NOTES, head).audio is None
    full = saved(tmp_path, "Full.MP3", "sound")
    assert read(NOTES, head).audio == full
    band = saved(tmp_path, "band.ogg", "sound")
    assert read(NOTES, head).audio == band
    for outside in (band, f"../{tmp_path.name}/band.ogg"):
        assert read(NOTES, f"#BPM:120\n#AUDIO:{outside}\n").audio is None


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (NOTES, "has no #BPM line"),
        ("#BPM:fast\n" + NOTES, "#BPM is 'fast'"),
        ("#BPM:0\n" + NOTES, "has a tempo of 0"),
        ("#BPM:120\nE\n", "has no notes"),
        ("#BPM:120\n: 0 4 0 ~\n", "has no lyrics"),
        ("#BPM:120\n: 0 4 0 a\n: 4 x 0 b\n", "line 3 is ': 4 x 0 b'"),
        ("#BPM:120\n: 86000 4 0 a\n", "lasts 180 minutes"),
    ],
)
def test_mistakes_are_named(read, text, message):
    with pytest.raises(UserError, match=f"song.txt: {message}"):
        read(text, "")


def test_a_declared_encoding_is_not_guessed_at(tmp_path):
    text = "#ENCODING:CP1250\n#BPM:120\n: 0 4 0 řeka\n"
    assert lines(read_song(saved(tmp_path, "song.txt", text.encode("cp1250")))) == ["řeka"]


def test_headers_after_the_end_are_ignored(read):
    assert times(read(": 0 4 0 a\nE\n#BPM:60\n#GAP:500\n")) == [(0, 0.5)]


def test_any_white_space_parts_the_fields(read):
    assert sung(read(":\u30000\u20034\t2\u3000la\n")) == [("la", 62)]


def test_voice_numbers_only_give_an_order(read):
    song = read("P5\n: 4 2 0 you\nP3\n: 0 2 0 me\nP9\n: 8 2 0 us\n")
    assert [p.parts for p in song.phrases] == [(0,), (1,), (0, 1)]


def test_each_voice_keeps_its_own_relative_time(read):
    body = "P1\n: 0 4 0 a\n- 6 16\nP2\n: 8 4 0 b\nP1\n: 0 4 0 c\n"
    assert times(read(body, "#BPM:120\n#RELATIVE:yes\n")) == [(0, 0.5), (1, 1.5), (2, 2.5)]
