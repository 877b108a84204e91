import mido
import pytest

from greenroom import UserError
from greenroom_karaoke.formats import read_song
from support.song_files import lines, midi_file, midi_notes, midi_words, saved, sung, times

TUNE = midi_notes([60, 62, 64, 65])


@pytest.fixture
def read(tmp_path):
    return lambda *tracks: read_song(saved(tmp_path, "song.KAR", midi_file(*tracks)))


def test_text_events_on_a_track_of_their_own_are_lyrics(read):
    tags = midi_words(["@KMIDI KARAOKE FILE", "@LDEUT", "@TMorgen", "@TAnon"], "text")
    song = read(tags, midi_words(["\\Gu", "ten", "/Mor", "gen"], "text"), TUNE)
    assert (song.title, song.language, lines(song)) == ("Morgen", "de", ["Guten", "Morgen"])
    assert sung(song) == [("Gu", 60), ("ten", 62), ("Mor", 64), ("gen", 65)]


@pytest.mark.parametrize("encoding", ["utf-8", "latin-1"])
def test_lyrics_read_the_same_in_any_encoding(read, encoding):
    song = read(TUNE + midi_words(["Ver", "däch", "tig ", "du"], encoding=encoding))
    assert lines(song) == ["Verdächtig du"]


@pytest.mark.parametrize(
    "texts",
    [
        ["Hel", "lo ", "there\r", "friend"],
        ["Hel", "lo", " there", "\nfriend"],
        ["Hel-", "lo", "there\r\n", "friend"],
        ["Hel", "-lo", "there", "/friend"],
        ["<Hel", "lo ", "there ", "<friend"],
    ],
)
def test_each_way_of_marking_words_and_lines(read, texts):
    assert lines(read(TUNE + midi_words(texts))) == ["Hello there", "friend"]


def test_a_line_break_in_an_event_of_its_own_takes_no_note(read):
    song = read(TUNE + midi_words(["a ", "b ", "c ", "d"]) + midi_words(["\r"], start=1.9))
    assert lines(song) == ["a b", "c d"]


def test_the_melody_is_found_among_busier_parts_which_then_accompany_it(read):
    organ = [(0, mido.Message("program_change", channel=1, program=19))]
    organ += midi_notes([72, 76] * 4, channel=1, length=0.5)
    song = read(organ, midi_notes([36] * 4, channel=9), TUNE, midi_words(["a ", "b ", "c ", "d"]))
    assert sung(song) == [("a", 60), ("b", 62), ("c", 64), ("d", 65)]
    assert {(n.midi, n.program) for n in song.accompaniment} == {(72, 19), (76, 19), (36, None)}


def test_one_track_with_several_channels_and_lyrics_shown_early(read):
    melody = midi_notes([None, 60, 62, 64, 65], channel=3)
    song = read(midi_notes([40, 43], length=2) + melody + midi_words("abcd", start=0.7))
    assert times(song) == [(0.5, 1.0), (1.0, 1.5), (1.5, 2.0), (2.0, 2.5)]


def test_the_top_note_of_a_chord_is_sung(read):
    song = read(midi_notes([55, 55, 55, 55]) + TUNE + midi_words("abcd"))
    assert sung(song) == [("a", 60), ("b", 62), ("c", 64), ("d", 65)]
    assert [note.midi for note in song.accompaniment] == [55] * 4


def test_a_melisma_ends_at_a_rest(read):
    tune = midi_notes([60, 62, 64, 65, None, 72, 74])
    song = read(tune + midi_words(["A", None, "men ", "-"]))
    assert sung(song) == [("A", 60, 62), ("men", 64, 65)]


def test_whole_words_are_shared_over_their_notes(read):
    song = read(midi_notes([60, 62, 64, 65, 67]) + midi_words(["little ", None, "yellow bird"]))
    assert sung(song) == [("lit", 60), ("tle", 62), ("yel", 64), ("low", 65), ("bird", 67)]


def test_a_lyric_with_no_note_of_its_own_is_kept(read):
    song = read(TUNE + midi_words("abcd") + midi_words(["and"], start=1.5))
    assert sung(song) == [("a", 60), ("b", 62), ("and", 62), ("c", 64), ("d", 65)]


def test_tempo_changes_move_notes_and_beats(read):
    conductor = [
        (0, mido.MetaMessage("time_signature", numerator=3, denominator=4)),
        (2, mido.MetaMessage("set_tempo", tempo=1_000_000)),
    ]
    song = read(conductor, TUNE + midi_words("abcd"))
    assert times(song) == [(0, 0.5), (0.5, 1), (1, 2), (2, 3)]
    assert (song.beats, song.beats_per_bar, song.accompaniment) == ((0, 0.5, 1, 2), 3, ())


def test_tracks_that_take_turns_make_a_duet(read):
    answer = midi_notes([None] * 4 + [55, 53], channel=1) + midi_words(["oh", "yes"], start=4)
    song = read(TUNE + midi_words("abcd"), answer)
    assert [(p.text, p.parts) for p in song.phrases] == [("a b c d", (0,)), ("oh yes", (1,))]


def test_an_impossible_key_signature_does_no_harm(tmp_path):
    data = midi_file([(0, mido.MetaMessage("key_signature", key="C")), *TUNE, *midi_words("abcd")])
    data = data.replace(b"\xff\x59\x02\x00\x00", b"\xff\x59\x02\x10\xff")
    assert lines(read_song(saved(tmp_path, "old.mid", data))) == ["a b c d"]


@pytest.mark.parametrize(
    ("track", "message"),
    [
        (TUNE, "has no lyrics"),
        (TUNE + midi_words(["Sequenced by A. Nonymous"], "text"), "has no lyrics"),
        (TUNE + midi_words(["C", "Am", "F", "G7"], "text"), "has no lyrics"),
        (midi_words("abcd"), "has no notes"),
        (
            midi_notes([60], length=14_400) + midi_words("a"),
            "lasts 120 minutes, and the limit is 20",
        ),
    ],
)
def test_what_cannot_be_sung_is_refused(read, track, message):
    with pytest.raises(UserError, match=f"song.KAR: {message}"):
        read(track)


def chunk(name, body):
    return name + len(body).to_bytes(4) + body


def smf(*chunks, layout=0, tracks=1):
    return chunk(b"MThd", bytes([0, layout, 0, tracks, 0, 96])) + b"".join(chunks)


LA = b"\0\xff\x05\x02la\0\x90\x3c\x40\x60\x3c\0"  # a beat long, and let go by running status
END = b"\0\xff\x2f\0"


@pytest.mark.parametrize(
    "data",
    [
        smf(chunk(b"XFIH", b"Yamaha"), chunk(b"MTrk", LA + END)),
        smf(chunk(b"MTrk", LA.replace(b"\x40\x60", b"\x40\0\xf0\x02\x7e\xf7\x60") + END)),
        smf(chunk(b"MTrk", b"\0\xff\x54\x05\xff\xff\xff\xff\xff" + LA + END)),
        smf(chunk(b"MTrk", b"\0\xf9\0\xf2\1\1" + LA + END)),
        smf(chunk(b"MTrk", LA + END + bytes(3))),
        smf(chunk(b"MTrk", LA + END))[:-1],
    ],
    ids=["alien chunk", "sysex in a run", "odd SMPTE", "cable bytes", "padded", "a byte short"],
)
def test_what_players_put_up_with(tmp_path, data):
    song = read_song(saved(tmp_path, "old.mid", data))
    assert (sung(song), times(song)) == ([("la", 60)], [(0, 0.5)])


def test_an_unknown_meta_event_keeps_its_time(tmp_path):
    data = smf(chunk(b"MTrk", LA + b"\x60\xff\x4b\x01\0" + LA + END))
    assert times(read_song(saved(tmp_path, "a.mid", data))) == [(0, 0.5), (1, 1.5)]


def test_format_2_plays_its_tracks_in_turn(tmp_path):
    data = smf(*[chunk(b"MTrk", LA + END)] * 2, layout=2, tracks=2)
    assert times(read_song(saved(tmp_path, "a.mid", data))) == [(0, 0.5), (0.5, 1)]


def test_half_a_download_is_not_sung(tmp_path):
    with pytest.raises(UserError, match="cut short"):
        read_song(saved(tmp_path, "a.mid", smf(chunk(b"MTrk", LA * 2 + END))[: -len(LA + END)]))
