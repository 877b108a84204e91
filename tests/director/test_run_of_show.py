import pytest
from hypothesis import given
from hypothesis import strategies as st

from greenroom import UserError
from greenroom_director.durations import LONGEST, SHORTEST, seconds_in, spelled
from greenroom_director.repertoire import HARMLESS
from greenroom_director.run_of_show import find_show, read_show
from support.commands import greenroom


@pytest.mark.parametrize(
    ("typed", "seconds"),
    [
        ("90s", 90),
        ("10 Minutes", 600),
        ("10\u00a0mins.", 600),
        ("1h30", 5400),
        ("1 hr, 5 min and 3 sec", 3903),
        ("1.5 hours", 5400),
        ("2,5 min", 150),
        ("0:12:30", 750),
    ],
)
def test_lengths_are_read_as_people_type_them(typed, seconds):
    assert seconds_in(typed) == seconds


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("1:30", '"1 min 30 s" or "1 h 30 min"'),
        ("10", "a number and a unit"),
        ("", "a number and a unit"),
        ("-5 min", "a number and a unit"),
        ("1,000 s", "a number and a unit"),
        ("5 months", "a number and a unit"),
        ("0 min", "between 10 s and 24 h"),
        ("9" * 400 + " h", "between 10 s and 24 h"),
    ],
)
def test_a_length_is_never_guessed(typed, advice):
    with pytest.raises(ValueError, match=advice):
        seconds_in(typed)


@given(st.integers(SHORTEST, LONGEST))
def test_a_length_that_is_printed_can_be_typed(seconds):
    assert seconds_in(spelled(seconds)) == seconds


def test_the_bundled_show_is_an_hour_of_everything(tmp_path):
    slots = list(read_show(find_show("Variety", tmp_path), HARMLESS).slots())
    assert {slot.segment for slot in slots} == set(HARMLESS)
    assert sum(slot.shortest for slot in slots) == 3600
    with pytest.raises(UserError, match="Did you mean 'variety'"):
        find_show("veriety", tmp_path)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("segments: [{segment: talk, length: 5}]", r"segments\[1\].length is '5'. Give a number"),
        ("segments: [{segment: talk, lenght: 5m}]", "Did you mean 'length'"),
        ("segments: [talk]", r"segments\[1\] should have `segment:` and `length:`"),
        ("segments: [{segment: karoke, length: 5m}]", "Did you mean 'karaoke'"),
        ("segments: [{segment: talk, length: 5m}]\nthen: stop", "'repeat' or 'stay'"),
        ("then: repeat", "segments is missing"),
    ],
)
def test_a_mistake_names_its_file_and_its_place(tmp_path, text, message):
    (path := tmp_path / "friday.yaml").write_text(text)
    with pytest.raises(UserError, match=f"friday.yaml: .*{message}"):
        read_show(path, HARMLESS)


def test_the_command_prints_when_each_segment_is_due(tmp_path):
    result = greenroom(tmp_path, "director", "check", "variety", "--data", tmp_path)
    assert result.stdout.splitlines()[-2:] == [
        "30 min\ttabletop\tfor 30 min",
        "1 h\tthen: autopilot",
    ]


@pytest.mark.parametrize(
    ("item", "message"),
    [
        ("segment: karoke", "Did you mean 'karaoke'"),
        ("segment: twitch", "'twitch' is not a segment"),
        ("segment: talk, settings: {topik: Geese}", "settings.topik is not a key of talk"),
    ],
)
def test_the_command_knows_the_segments_and_their_keys(tmp_path, item, message):
    (path := tmp_path / "friday.yaml").write_text(f"segments: [{{{item}, length: 5m}}]")
    result = greenroom(tmp_path, "director", "check", path, "--data", tmp_path)
    assert result.returncode == 2
    assert message in result.stderr
