"""The echo remover, the detector and the phrases, on recorded and simulated sound."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from greenroom_mic.audio import FRAME, RATE, from_programme
from greenroom_mic.ear.echo import HOP, EchoRemover
from greenroom_mic.ear.pitch import periodicity
from greenroom_mic.ear.track import Track
from support import mic_sounds as sounds
from support.mic_pc import starved, talking_times
from support.mic_sounds import hiss, listen, mix_in, open_ear, silence, talk_with_echo

ROOMS = {
    "a cable": {},
    "a headset": {"gain": -120},
    "a stuttering device": {"slip": 0.1},
    "a room": {"slip": 0.02, "reverberation": 0.4},
    "a loud, late and live room": {"gain": 6, "delay": 0.7, "slip": 0.02, "reverberation": 0.8},
}


@pytest.fixture
def chance():
    return np.random.default_rng(1)


@pytest.fixture
def remark():
    return sounds.people()[1][0]


def among(chance, *parts):
    sound = np.concatenate([silence(p) if isinstance(p, int | float) else p for p in parts])
    return sound + hiss(len(sound) / RATE, chance)


@pytest.mark.parametrize("room", ROOMS)
def test_the_cast_alone_is_never_taken_for_the_streamer(room, chance):
    programme, echo, _ = talk_with_echo(sounds.cast_lines(4), chance, **ROOMS[room])
    assert listen(open_ear(), echo, programme) == ([], [])


def test_the_same_sound_is_speech_when_we_did_not_play_it(chance):
    _, echo, _ = talk_with_echo(sounds.cast_lines(4), chance)
    assert listen(open_ear(), echo)[1]


@pytest.mark.slow
@pytest.mark.parametrize("room", ROOMS)
def test_nor_is_she_in_five_minutes(room, chance):
    programme, echo, _ = talk_with_echo(sounds.cast_lines() * 3, chance, **ROOMS[room])
    assert listen(open_ear(), echo, programme) == ([], [])


@pytest.mark.parametrize("room", list(ROOMS)[:4])
def test_the_streamer_is_heard_to_the_end_over_her(room, chance):
    programme, heard, starts = talk_with_echo(sounds.cast_lines(4), chance, **ROOMS[room])
    remark = sounds.people()[2][0]
    mix_in(heard, remark, at := starts[2] + 1)
    (onset,), (phrase,) = listen(open_ear(), heard, programme)
    assert at < onset < at + 0.35
    assert phrase.spoken > len(remark) / RATE - 1


@pytest.mark.parametrize("at", [3.6, 3.8, 4.0])
def test_a_gruff_voice_in_short_syllables_is_noticed_in_its_first_words(at, chance):
    programme, heard, _ = talk_with_echo(sounds.cast_lines(4)[:2], chance)
    mix_in(heard, sounds.people()[9][0][:RATE], at)
    (onset,), _ = listen(open_ear(), heard, programme)
    assert at < onset < at + 0.35


@pytest.mark.parametrize("into_her_line", [0.5, 0.9, 1.3])
def test_a_soft_opening_is_told_from_her_echo_by_its_pitches(into_her_line, chance):
    programme, heard, starts = talk_with_echo(sounds.cast_lines(7)[2::2], chance, gain=-10)
    mix_in(heard, sounds.people()[0][0][:RATE], at := starts[1] + into_her_line)
    (onset,), _ = listen(open_ear(), heard, programme)
    assert at < onset < at + 0.35


def test_a_gliding_voice_has_a_pitch_and_a_rumble_has_none(chance):
    turns = np.cumsum(np.linspace(130, 100, 3 * FRAME)) / RATE
    assert periodicity(turns % 1 - 0.5) > 0.8
    assert periodicity(np.cumsum(chance.standard_normal(3 * FRAME))) < 0.7
    assert periodicity(np.zeros(3 * FRAME)) == 0


@pytest.mark.parametrize("drops", ["oldest", "newest"])
def test_a_busy_pc_does_not_make_her_the_streamer_or_leave_it_deaf(drops, remark):
    programme = np.concatenate(sounds.cast_lines(4))
    stalls = [("ear", 3, 0.9), ("host", 6, 0.3), ("ear", 7, 2.5), ("speakers", 11.5, 0.2)]
    streamer = np.concatenate([silence(12), remark[:RATE]])
    assert 12 < talking_times(programme, stalls, streamer, drops)[0] < 12.5


def test_a_show_that_stutters_from_its_start_still_learns_the_room(remark, chance):
    stalls = [*starved("host", 0.1, 16, chance), *starved("speakers", 0.1, 16, chance)]
    streamer = np.concatenate([silence(10), remark[:RATE]])
    assert 10 < talking_times(np.concatenate(sounds.cast_lines(4)[:2]), stalls, streamer)[0] < 11


def test_turning_the_loudspeakers_up_makes_no_phrase(chance):
    programme, echo, starts = talk_with_echo(sounds.cast_lines(4), chance, gain=0, slip=0.02)
    echo[: round(starts[2] * RATE)] /= 30
    onsets, phrases = listen(open_ear(), echo, programme)
    assert not phrases
    assert all(onset < starts[3] for onset in onsets)


def test_with_nothing_playing_the_sound_is_untouched(remark):
    sound = remark[: 40 * FRAME]
    kept = EchoRemover().remove(sound, np.zeros_like(sound))
    assert kept[HOP:] == pytest.approx(sound[:-HOP], abs=1e-6)


def test_silence_noise_hum_breaths_and_typing_are_nobody(chance):
    hum = 0.1 * np.sin(2 * np.pi * 100 * np.arange(2 * RATE, dtype=np.float32) / RATE)
    breaths = np.concatenate([sounds.breath(chance) for _ in range(6)])
    for sound in (silence(2), 200 * hiss(2, chance), hum, breaths, sounds.typing(6, chance)):
        assert listen(open_ear(), np.concatenate([silence(1), sound])) == ([], [])


def test_a_voice_across_the_room_is_below_the_gate(remark, chance):
    far = among(chance, 1, remark / 8, 1)
    assert listen(open_ear(quietest=-30), far) == ([], [])
    assert listen(open_ear(quietest=-60), far)[1]


def test_a_short_pause_stays_in_the_phrase_and_a_long_one_ends_it(remark, chance):
    sound = among(chance, 1, remark, 1, remark, 2.5)
    assert len(listen(open_ear(), sound)[1]) == 2
    assert len(listen(open_ear(pause=2), sound)[1]) == 1


def test_a_monologue_is_cut_to_what_whisper_can_read(remark, chance):
    _, phrases = listen(open_ear(pause=2), among(chance, *[remark] * 12, 3))
    lengths = [len(phrase.samples) / RATE for phrase in phrases]
    assert len(lengths) == 2 and max(lengths) < 30
    assert sum(lengths) > 12 * len(remark) / RATE - 1


def test_the_talk_key_keeps_pauses_and_nothing_from_before_it(remark, chance):
    (ear := open_ear()).switch("muted")
    assert listen(ear, remark) == ([], [])
    ear.switch("held")
    assert not listen(ear, held := among(chance, remark, 2, remark))[1]
    assert len(held) - RATE < len(ear.switch("muted").samples) <= len(held)


def test_a_silent_press_and_a_muted_remark_give_nothing(remark, chance):
    (ear := open_ear()).switch("held")
    listen(ear, hiss(2, chance))
    assert ear.switch("open") is None
    assert listen(ear, remark[:RATE])[0]
    assert ear.switch("muted") is None and not ear.talking
    ear.switch("open")
    assert listen(ear, hiss(2, chance)) == ([], [])


@given(st.lists(st.floats(0, 0.07), min_size=4, max_size=30))
def test_blocks_that_come_a_little_late_join_without_a_seam(lateness):
    track, ramp = Track(), np.arange(1, 320 * len(lateness) + 1, dtype=np.float32)
    track.add(99.98, silence(0.02))
    for number, (late, block) in enumerate(zip(lateness, ramp.reshape(-1, 320), strict=True)):
        track.add(100 + number * 0.02 + late, block)
    assert list(track.frame(100 + 2 * FRAME / RATE)) == list(ramp[FRAME : 2 * FRAME])


def test_a_stall_leaves_a_gap_and_the_distant_past_is_silent():
    track, sound = Track(), np.ones(FRAME, np.float32)
    track.add(100, sound)
    track.add(101, sound)
    assert [track.frame(end).mean() for end in (50, 100.032, 100.5, 101.032)] == [0, 1, 0, 1]


def test_the_programme_is_brought_to_mono_at_our_rate():
    block = np.tile(np.array([16384, 0], "<i2"), 960).tobytes()
    assert list(from_programme(block)) == [0.25] * 320


def test_an_echo_that_drops_out_for_a_line_is_still_expected(chance):
    programme, echo, starts = talk_with_echo(sounds.cast_lines(4), chance)
    echo[round(starts[1] * RATE) : round(starts[2] * RATE)] = 0
    assert listen(open_ear(), echo, programme) == ([], [])
