"""What holds for every format."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from greenroom import UserError, bundled
from greenroom_karaoke.formats import read_song
from greenroom_karaoke.score import Song
from support.song_files import assert_singable, lines, midi_file, midi_notes, midi_words, saved

SAMPLES = {
    "a.song": (bundled("songs") / "twinkle.song").read_bytes(),
    "a.kar": midi_file(midi_words(["A", "ve ", "/me a", "-"]), midi_notes([60, 62, 64, 65])),
    "a.txt": b"#BPM:120\n#GAP:10\nP1\n: 0 4 0 Hel\n* 4 4 2 lo\n- 9\nF 16 4 0 my ~\nB 20 90\nE",
    "a.lrc": b"[offset:5]\n[00:01.00]Hello\n[00:02.00][00:03.00]there",
    "a.ust": b"[#SETTING]\nTempo=120\n[#0000]\nLength=480\nLyric=la[l aa]\nNoteNum=60\n",
    "a.ustx": b"bpm: 90\nvoice_parts:\n- notes:\n  - {position: 0, duration: 9, tone: 6, lyric: a}",
    "a.xml": b"<score-partwise><part><measure><attributes><divisions>2</divisions><time><beats>3"
    b"</beats><beat-type>4</beat-type></time></attributes><sound tempo='90'/><note><pitch><step>C"
    b"</step></pitch><duration>2</duration><lyric number='1'><text>la</text></lyric></note>"
    b"<barline><repeat direction='backward' times='2'/></barline></measure></part>"
    b"</score-partwise>",
}
PIECES = [b"", b"0", b"-", b"99999999", b"nan", b" ", b"\n", b"~", b"[", b"|", "²".encode()]
EDITS = st.tuples(
    st.floats(0, 1), st.integers(0, 2), st.sampled_from(PIECES) | st.binary(max_size=2)
)


@pytest.mark.parametrize("name", SAMPLES)
@settings(max_examples=100)
@given(edits=st.lists(EDITS, max_size=3))
def test_a_damaged_file_is_singable_or_refused(tmp_path_factory, name, edits):
    data = bytearray(SAMPLES[name])
    for place, length, piece in edits:
        start = int(place * len(data))
        data[start : start + length] = piece
    try:
        song = read_song(saved(tmp_path_factory.getbasetemp(), name, bytes(data)))
    except UserError as error:
        assert edits
        assert name in str(error)
    else:
        if isinstance(song, Song):
            assert_singable(song)


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        ("latin-1", "Verdächtig"),
        ("cp1252", "Où est le café déjà"),
        ("cp1252", "El niño cantó ¿qué? don’t"),
        ("cp1252", "blåbær søt"),
        ("cp1250", "Wlazł kotek na płotek"),
        ("cp1251", "Во поле берёза стояла"),
        ("shift_jis", "さ く ら"),
        ("gbk", "两 只 老 虎 跑 得 快"),
        ("euc-kr", "아 리 랑 고 개 로 넘 어 간 다"),
        ("utf-16", "Verdächtig"),
        ("utf-8-sig", "Verdächtig"),
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_encodings_and_line_endings(tmp_path, encoding, words, newline):
    rows = ["#BPM:120", *(f": {n} 1 0  {word}" for n, word in enumerate(words.split()))]
    song = read_song(saved(tmp_path, "SONG.TXT", newline.join(rows).encode(encoding)))
    assert lines(song) == [words]


def test_a_folder_stands_for_its_one_song(tmp_path):
    saved(tmp_path, "license.txt", "All rights reversed")
    with pytest.raises(UserError, match="holds no song file"):
        read_song(tmp_path)
    saved(tmp_path, "a.lrc", SAMPLES["a.lrc"])
    saved(tmp_path, "a.txt", SAMPLES["a.txt"])
    assert lines(read_song(tmp_path)) == ["Hello", "my"]
    saved(tmp_path, "a.kar", SAMPLES["a.kar"])
    with pytest.raises(UserError, match=r"holds 2 song files \(a.kar, a.txt\)"):
        read_song(tmp_path)


@pytest.mark.parametrize(
    ("name", "size", "message"),
    [
        ("a.mid", None, "cannot be read"),
        ("a.mid", 0, "is empty"),
        ("a.mid", 10, "is not a MIDI file"),
        ("a.txt", 10, "has no lyrics"),
        ("a.txt", 3_000_000, "larger than 2 MB"),
        ("a.mp3", 10, "is not a kind of song file"),
    ],
)
def test_the_wrong_file(tmp_path, name, size, message):
    if size is not None:
        saved(tmp_path, name, bytes(size))
    with pytest.raises(UserError, match=f"{name}: {message}"):
        read_song(tmp_path / name)


def test_a_strangers_song_cannot_command_the_terminal(tmp_path):
    lyrics = read_song(saved(tmp_path, "a.txt", "Title: \x1bcTea\nPour\x07 it\n\x1a"))
    assert (lyrics.title, lyrics.stanzas) == ("cTea", (("Pour it",),))
