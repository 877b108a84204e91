import pytest

from greenroom import UserError
from greenroom_karaoke.formats import read_song
from support.song_files import lines, saved, sung, times


def ust(*notes):
    blocks = (f"[#{n:04}]\nLength=480\nNoteNum={60 + n}\nLyric={x}\n" for n, x in enumerate(notes))
    return f"[#VERSION]\nUST Version1.2\n[#SETTING]\nTempo=60,00\n{''.join(blocks)}[#TRACKEND]\n"


def part(*lyrics, track=0, position=0):
    notes = (
        f"  - position: {480 * n}\n    duration: 480\n    tone: {60 + n}\n    lyric: {lyric}\n"
        for n, lyric in enumerate(lyrics)
    )
    return f"- track_no: {track}\n  position: {position}\n  notes:\n{''.join(notes)}"


@pytest.mark.parametrize("encoding", ["shift_jis", "utf-8"])
def test_ust_aliases_rests_and_tempo_changes(tmp_path, encoding):
    text = ust("- さ", "a くC4", "R", "ら\nTempo=120", "-", "息").replace("\n", "\r\n")
    song = read_song(saved(tmp_path, "sakura.ust", text.encode(encoding)))
    assert (song.title, song.language) == ("sakura", "ja")
    assert sung(song) == [("さ", 60), ("く", 61), ("ら", 63, 64)]
    assert times(song) == [(0, 1), (1, 2), (3, 3.5), (3.5, 4)]


def test_ust_version_2_places_notes_by_delta(tmp_path):
    text = ust("a\nDelta=480\nDuration=240", "read[r eh d]\nDelta=960\nDuration=480")
    song = read_song(saved(tmp_path, "song.ust", text))
    assert times(song) == [(1, 1.5), (3, 4)]
    assert [(w.text, w.hint) for w in song.phrases[0].words] == [("a", None), ("read", "r eh d")]


def test_ustx_words_take_their_plus_notes(tmp_path):
    text = "name: Fruit\nbpm: 60\nvoice_parts:\n"
    text += part("no", "tomato[t ah m aa t ow]", "+", "+~", "+", "time", "+")
    song = read_song(saved(tmp_path, "song.ustx", text))
    assert (song.title, lines(song)) == ("Fruit", ["no tomato time"])
    assert sung(song) == [("no", 60), ("to", 61), ("ma", 62, 63), ("to", 64), ("time", 65, 66)]
    assert [word.hint for word in song.phrases[0].words] == [None, "t ah m aa t ow", None]


def test_ustx_tracks_take_turns_and_harmonies_are_left_out(tmp_path):
    text = "tempos: [{position: 0, bpm: 60}, {position: 960, bpm: 120}]\n"
    text += "time_signatures: [{bar_position: 0, beat_per_bar: 3, beat_unit: 4}]\n"
    text += "tracks: [{mute: true}, {mute: false}, {}, {}]\nvoice_parts:\n" + part("muted", "one")
    text += (
        part("hi", "there", track=1) + part("ooh", track=2) + part("bye", track=3, position=1440)
    )
    song = read_song(saved(tmp_path, "song.ustx", text))
    assert [(p.text, p.parts, p.start) for p in song.phrases] == [
        ("hi there", (0,), 0),
        ("bye", (1,), 2.5),
    ]
    assert (song.beats, song.beats_per_bar) == ((0, 1, 2, 2.5), 3)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name: Empty", "has no notes"),
        ("voice_parts:\n" + part("R"), "has no lyrics"),
        ("voice_parts:\n" + part("a", position=10**7), "lasts 174 minutes"),
        ("voice_parts:\n" + part("a").replace("60", "high"), "voice_parts.0.notes.0.tone is wrong"),
        ("just words", "is not an OpenUtau project"),
        pytest.param("[" * 100_000, "is not an OpenUtau project", id="deep"),
    ],
)
def test_mistakes_are_named(tmp_path, text, message):
    with pytest.raises(UserError, match=f"song.ustx: {message}"):
        read_song(saved(tmp_path, "song.ustx", text))


def test_a_solo_track_silences_the_others_even_if_it_is_muted(tmp_path):
    text = "tracks: [{mute: false}, {mute: true, solo: true}]\nvoice_parts:\n"
    text += part("hi") + part("bye", track=1)
    assert lines(read_song(saved(tmp_path, "song.ustx", text))) == ["bye"]


def test_a_ust_names_its_charset_and_may_leave_its_tempo_to_a_note(tmp_path):
    text = "[#VERSION]\nCharset=windows-1250\n[#SETTING]\nTempo=0\n"
    text += "[#0000]\nLength=480\nLyric=!řek\nNoteNum=60\nTempo=60\n"
    song = read_song(saved(tmp_path, "song.ust", text.encode("cp1250")))
    assert (lines(song), times(song)) == (["řek"], [(0, 1)])
