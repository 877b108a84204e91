"""The formats that people type: `.song`, plain lyrics and LRC."""

import re

import pytest

from greenroom import UserError
from greenroom_karaoke.formats import parse_lyrics, read_song
from greenroom_karaoke.score import Chord, Lyrics
from support.song_files import lines, saved, sung, times


@pytest.fixture
def read(tmp_path):
    return lambda text: read_song(saved(tmp_path, "my.song", text))


def test_pickup_lengths_rests_ties_melisma_and_chords(read):
    song = read(
        "Tempo: 60\nMETER: 3/4\nstyle: Waltz\nlanguage: German\n# a comment\n"
        "A-maz-ing, hey!\n> [G] D4 | G:2 Bb:1/2 ~F#:0,5 | [Am7/E] ~F# r x |\n"
    )
    assert sung(song) == [("A", 62), ("maz", 67), ("ing,", 70, 66), ("hey!", None)]
    assert times(song) == [(2, 3), (3, 5), (5, 5.5), (5.5, 7), (8, 9)]
    assert song.chords == (Chord(2, 7), Chord(6, 9, (0, 3, 7, 10)))
    assert (song.title, song.style, song.language) == ("my", "waltz", "de")
    assert (song.beats, song.beats_per_bar) == (tuple(range(9)), 3)


def test_a_hint_is_kept_out_of_the_text(read):
    song = read("I read[r eh d] to-ma-to[təˈmɑːtoʊ].\n> C C C C C")
    assert lines(song) == ["I read tomato."]
    assert [word.hint for word in song.phrases[0].words] == [None, "r eh d", "təˈmɑːtoʊ"]


def test_a_part_holds_until_the_next(read):
    song = read("Look: me\n> C C\n2: you\n> C\ntoo\n> C\nBoth: us\n> C")
    assert lines(song) == ["Look: me", "you", "too", "us"]
    assert [phrase.parts for phrase in song.phrases] == [(0,), (1,), (1,), (0, 1)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("version: 2\n", "is in version 2 of the format"),
        ("tmepo: 90\n\nla\n> C", "line 1: 'tmepo' is not a header key. Use tempo."),
        ("tempo: 2\nla\n> C", "the tempo is 2"),
        ("meter: waltz\nla\n> C", "the meter is 'waltz'"),
        ("audio: band.ogg\nla\n> C", "its audio, band.ogg, is not in its folder"),
        ("la\n> C\nlittle star\n> C D E", "line 3: 2 syllables have 3 notes"),
        ("la la", "line 1: these words have no notes"),
        ("la\n> H4", "line 1: 'H4' is not a note"),
        ("la\n> C4:0", "line 1: 'C4:0' is not a note"),
        ("la\n> ~C4", "line 1: '~C4' has no syllable"),
        ("la\n> [Cwat] C4", "line 1: [Cwat] is not a known chord"),
        ("la la\n> C:4 | C:3 |", "line 1: a bar has 3 beats, and the meter has 4"),
        ("la\n> C:9000", "line 1: lasts 90 minutes"),
        ("> r:4", "has no lyrics"),
    ],
)
def test_mistakes_are_named(read, text, message):
    with pytest.raises(UserError, match=re.escape(f"my.song: {message}")):
        read(text)


@pytest.mark.parametrize(
    ("verse", "chorus", "again"),
    [
        ("Verse 1:", "Chorus:", "Chorus"),
        ("[Verse 1]", "[Chorus]", "[Chorus]"),
        ("**Verse One**", "**[Chorus]**", "*(Repeat Chorus)*"),
        ("## Verse 1\n", "(CHORUS)\n", "[Final Chorus]"),
        ("[Intro]\n\n[Verse 1: Nova]", "[Chorus: both]", "[Chorus]\n\n[Guitar solo]"),
    ],
)
def test_labels_are_not_sung_and_a_bare_chorus_repeats(verse, chorus, again):
    text = f"{verse}\nOne\nTwo\n\n{chorus}\nLa la\n\nThree\n\n{again}\n\nFour"
    stanzas = (("One", "Two"), ("La la",), ("Three",), ("La la",), ("Four",))
    assert parse_lyrics(text, "Counting") == Lyrics("Counting", stanzas)


def test_a_title_a_count_and_a_hint():
    text = 'Title: "Books"\nVerse: I read[r eh d] it\nBridge over the river\n[Chorus x2]\nYes\n'
    stanzas = (("I read[r eh d] it", "Bridge over the river"), ("Yes",), ("Yes",))
    assert parse_lyrics(text, "song") == Lyrics("Books", stanzas)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[Chorus]\n...", "has no lyrics"),
        ("la\n" * 401, "has 401 lines"),
        ("la" * 10_001, "has more"),
    ],
    ids=["none", "lines", "characters"],
)
def test_lyrics_out_of_bounds(text, message):
    with pytest.raises(UserError, match=f"Mine: {message}"):
        parse_lyrics(text, "Mine")


def test_lrc_is_put_in_time_order(tmp_path):
    text = "[ti:Echo]\n[ar:Me]\n[offset:+500]\n[00:02.00][01:00.5]Hey <00:02.50>you\n"
    text += "[00:04:25]there\n[00:08.00]\n"
    lyrics = read_song(saved(tmp_path, "a.LRC", text))
    assert lyrics == Lyrics("Echo", (("Hey you", "there"), ("Hey you",)), (1.5, 3.75, 60.0))
    with pytest.raises(UserError, match="lasts 180 minutes"):
        read_song(saved(tmp_path, "a.lrc", "[180:00.00]late"))
