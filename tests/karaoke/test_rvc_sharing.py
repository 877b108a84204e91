"""One rvc-python server, shared by speech, baking and other programs."""

import contextlib
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from filelock import FileLock, Timeout

from greenroom import UserError
from greenroom_karaoke.rvc import turns
from greenroom_karaoke.rvc.conversion import open_converter
from greenroom_karaoke.rvc.settings import RvcSettings
from support.rvc import RATE, hertz, tone
from support.rvc_server import rvc_server


@pytest.fixture
def server():
    with rvc_server() as running:
        yield running


@pytest.fixture
def voice(server, tmp_path):
    with contextlib.ExitStack() as stack:

        def opened(model="Wren", *, baking=False, **settings):
            settings = RvcSettings(server=server.url, model=model, **settings)
            return stack.enter_context(open_converter(settings, tmp_path, baking=baking)).convert

        yield opened


def before(server, route, act, times=1):
    """The server acts just before it answers the next posts to that route."""
    answer, left = server.answer, iter(range(times))

    def answering(method, path, body):
        if (method, path) == ("POST", route) and next(left, None) is not None:
            act(answer)
        return answer(method, path, body)

    server.answer = answering


def is_held(path):
    try:
        with FileLock(path, blocking=False):
            return False
    except Timeout:
        return True


def test_speech_waits_for_one_piece_of_a_long_line(server, voice, tmp_path):
    bake, speak, begun = voice("Old Earl", baking=True), voice(), threading.Event()

    def until_speech_waits(_):
        begun.set()
        while not any(map(is_held, tmp_path.rglob("*-speech.lock"))):
            time.sleep(0.01)

    before(server, "/convert", until_speech_waits)
    with ThreadPoolExecutor(1) as thread:
        baking = thread.submit(bake, tone(20 * RATE))
        assert begun.wait(60)
        assert hertz(speak(tone(6 * RATE))) == pytest.approx(220)
        assert len(baking.result()) == 20 * RATE
    models = [model for model, _ in server.converted]
    assert (models.index("Wren"), models.count("Wren")) == (1, 1)
    assert max(server.seconds[:1] + server.seconds[2:]) < 4.6


def test_speech_does_not_wait_for_ever(voice, server, tmp_path, monkeypatch):
    monkeypatch.setattr(turns, "SPEECH_PATIENCE", 0.05)
    speak = voice()
    with turns.Turns(server.url, tmp_path).to_bake(), pytest.raises(UserError, match="busy"):
        speak(tone(RATE))
    assert speak(tone(RATE)).any()


@pytest.mark.parametrize("pitch", [-12, -5, 3, 7])
def test_a_held_note_is_level_across_the_joins(server, voice, pitch):
    sound = voice(baking=True, pitch=pitch)(tone(9 * RATE + 7))
    assert (len(sound), len(server.converted) > 2) == (9 * RATE + 7, True)
    peaks = np.abs(sound[RATE : 8 * RATE]).reshape(-1, RATE // 200).max(axis=1)
    assert peaks == pytest.approx(0.1, rel=0.05)
    steepest = 0.1 * 2 * np.pi * 220 * 2 ** (pitch / 12) / RATE
    assert np.abs(np.diff(sound[RATE:-RATE])).max() < 1.1 * steepest


def test_a_line_is_cut_in_its_rests_and_its_notes_keep_their_place_and_level(server, voice):
    levels = [1, 0.2, 0.6, 1]
    notes = [np.pad(level * tone(5 * RATE // 2), RATE // 4) for level in levels]
    sound = voice(baking=True)(sent := np.concatenate(notes))
    assert server.seconds[0] == pytest.approx(3.05, abs=0.02)
    for found, right in zip(np.split(sound, 4), np.split(sent, 4), strict=True):
        assert np.flatnonzero(np.abs(found) > 0.01)[0] / RATE == pytest.approx(0.25, abs=0.015)
        assert found.std() == pytest.approx(right.std(), rel=0.02)


def takes_over(answer):
    answer("POST", "/params", {"params": {"filter_radius": 3}})
    answer("POST", "/models/Old Earl", {})


def test_a_model_that_was_switched_between_lines_is_loaded_again(server, voice):
    convert = voice()
    convert(tone(RATE))
    server.answer("POST", "/models/Old Earl", {})
    convert(tone(RATE))
    assert [model for model, _ in server.converted] == ["Wren", "Wren"]


@pytest.mark.parametrize("exclusive", [False, True])
def test_a_line_that_was_converted_in_another_voice_is_made_again(server, voice, exclusive):
    convert = voice(exclusive=exclusive)
    right = convert(tone(RATE))
    before(server, "/convert", takes_over)
    assert np.array_equal(convert(tone(RATE)), right)
    assert [model for model, _ in server.converted] == ["Wren", "Old Earl", "Wren"]


def test_a_server_that_is_fought_over_gives_no_line(server, voice):
    before(server, "/convert", takes_over, times=100)
    with pytest.raises(UserError, match="another program keeps changing its voice"):
        voice(baking=True)(tone(RATE))


def test_a_load_that_lands_on_another_program_s_model_takes_its_mark_away(server, voice):
    before(server, "/models/Wren", takes_over, times=100)
    with pytest.raises(UserError, match="another program"):
        voice()(tone(RATE))
    assert (server.model, server.converted) == ("Wren", [])
    assert server.params["filter_radius"] != 3
