import difflib

from hypothesis import given
from hypothesis import strategies as st

from greenroom import bundled
from greenroom_karaoke import near_misses
from greenroom_karaoke.formats import read_song
from greenroom_karaoke.library import Library
from greenroom_karaoke.near_misses import NearMisses

TITLES = st.text("abc é", min_size=1, max_size=8)


@given(st.lists(TITLES, max_size=30), TITLES)
def test_a_near_miss_is_the_one_that_difflib_finds(titles, wish):
    close = difflib.get_close_matches(wish, titles, n=1, cutoff=near_misses.ALIKE)
    assert NearMisses(titles).nearest(wish) == next(iter(close), None)


def test_few_titles_are_compared_in_full(monkeypatch):
    class Counting(difflib.SequenceMatcher):
        def ratio(self):
            compared.append(self.a)
            return super().ratio()

    compared = []
    monkeypatch.setattr(near_misses, "SequenceMatcher", Counting)
    titles = NearMisses(f"song number {number}" for number in range(5000))
    assert titles.nearest("snog number 4444") == "song number 4444"
    assert titles.nearest("something else") is None
    assert len(compared) < 100


def test_a_song_is_listed_by_its_title_without_its_notes_being_read(tmp_path):
    (folder := tmp_path / "songs").mkdir()
    (folder / "a.song").write_text(
        "# title: No\r\n Title :  Good Day \r\nla\n> not notes", "utf-16"
    )
    (folder / "b_b.song").write_text("title:\nla\n> C4")
    (folder / "empty.song").touch()
    own = {title for title, path in Library(tmp_path).songs.items() if path.parent == folder}
    assert own == {"Good Day", read_song(folder / "b_b.song").title, "empty"}


def test_each_bundled_song_is_listed_by_the_title_that_it_is_sung_under(tmp_path):
    sung = {read_song(path).title: path for path in bundled("songs").glob("*.song")}
    assert Library(tmp_path).songs == sung
