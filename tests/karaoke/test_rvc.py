import asyncio
import os
import sys
import venv
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import psutil
import pytest
import soundfile

import greenroom_karaoke
from greenroom import Helper, UserError, WorkerError, events
from greenroom.testing import rehearsal
from greenroom_karaoke.rvc import training
from greenroom_karaoke.rvc.conversion import ConvertedSinger, open_converter
from greenroom_karaoke.rvc.settings import RvcSettings
from greenroom_karaoke.rvc.sound import convert
from greenroom_karaoke.score import Note, Phrase, Syllable, Word
from greenroom_karaoke.singers import hum
from live_show import to_toml
from speech_server import SpeechServer
from support.rvc import RATE, hertz, make_model, tone
from support.rvc_server import rvc_server
from support.scenes import taped


@pytest.fixture
def server(tmp_path):
    with rvc_server() as running:
        running.data = tmp_path
        yield running


def on(server, model="Wren", **settings):
    settings = RvcSettings(server=server.url, model=model, **settings)
    return open_converter(settings, server.data)


@pytest.mark.parametrize("frames", [0, 7, 14_401, 48_000, 192_013, 61 * RATE])
def test_the_length_is_exact(server, frames):
    with on(server) as converter:
        sound = converter.convert(tone(frames))
    assert (sound.shape, sound.dtype) == ((frames,), np.float32)


def test_a_sound_keeps_its_place_and_its_loudness_and_silence_is_not_sent(server):
    sent = np.concatenate([np.zeros(RATE, np.float32), tone(RATE)])
    with on(server, pitch=12, index_rate=0.4, protect=0.2) as converter:
        assert not converter.convert(sent[:RATE]).any()
        sound = converter.convert(sent)
    assert np.flatnonzero(np.abs(sound) > 0.06)[0] == pytest.approx(RATE, abs=100)
    assert (hertz(sound), sound.std()) == pytest.approx((440, sent.std()), rel=0.01)
    [(model, params)] = server.converted
    assert (model, params["index_rate"], params["protect"]) == ("Wren", 0.4, 0.2)


@pytest.mark.parametrize("marked", [32_000, 48_000])
def test_sound_that_comes_back_stretched_is_refused(marked):
    def engine(samples):
        return tone(len(samples) * 40 // 16), marked

    with pytest.raises(UserError, match=r"for 1\.05 s.*wrong sample rate"):
        convert(engine, tone(RATE))


def test_a_pitch_shift_moves_her_range_and_leaves_the_song_in_key(server):
    class Guide:
        identity, centre = "guide", 50

        def sing(self, phrase, language):
            return hum(phrase)

    phrase = Phrase((Word((Syllable("la", (Note(2, 3, 57),)),)),))
    with on(server, pitch=5) as raised, on(server) as level:
        singer = ConvertedSinger(Guide(), raised)
        vocal = singer.sing(phrase, None)
        assert singer.identity != ConvertedSinger(Guide(), level).identity
    assert (singer.centre, vocal.start) == (55, 2)
    assert hertz(vocal.samples) == pytest.approx(220, abs=1)


def test_two_voices_share_a_server_and_it_may_restart(server):
    with on(server, exclusive=True) as wren, on(server, "Old Earl", pitch=-12) as earl:
        with ThreadPoolExecutor(2) as threads:
            sounds = threads.map(lambda voice: voice.convert(tone(RATE)), [wren, earl] * 3)
        assert [hertz(sound) for sound in sounds] == [220, 110] * 3
        assert {(model, params["f0up_key"]) for model, params in server.converted} == {
            ("Wren", 0),
            ("Old Earl", -12),
        }
        wren.convert(tone(RATE))
        server.loads.clear()
        wren.convert(tone(RATE))
        server.restart()
        wren.convert(tone(RATE))
    assert server.loads == ["Wren"]


def test_a_server_s_faults_are_named(server):
    with pytest.raises(UserError, match="Did you mean 'Wren'"), on(server, "wren"):
        pass
    with on(server) as converter:
        server.fault = "CUDA out of memory"
        with pytest.raises(UserError, match=r"convert: answered 500 .*out of memory"):
            converter.convert(tone(RATE))
        server.answer = lambda *_: (200, b"<html>")
        with pytest.raises(UserError, match="does not answer as rvc-python does"):
            converter.convert(tone(RATE))
        server.shutdown()
        server.server_close()
        with pytest.raises(UserError, match="out of reach"):
            converter.convert(tone(RATE))


async def test_speech_goes_through_the_filter(server):
    shifted = {"kind": "rvc", "server": server.url, "model": "Wren", "pitch": 12}
    config = {
        "cast": [{"name": "Wren", "voice": "shifted"}],
        "voices": {"shifted": {"voice": "en_US-ljspeech-medium", "filter": shifted}},
    }
    async with rehearsal(greenroom_karaoke, config=config) as show:
        with taped(show) as tape:
            assert await show.stage.say("Hello there, my good friends.") == "aired"
    assert hertz(tape.samples[:, 0]) == pytest.approx(400, abs=2)  # the voice hums at 200


def test_a_model_here_needs_the_set_up(tmp_path):
    settings = RvcSettings(model=str(make_model(tmp_path / "voice.pth")))
    with (
        pytest.raises(UserError, match="greenroom rvc setup"),
        open_converter(settings, tmp_path),
    ):
        pass


def test_training_speech_is_varied_and_made_once(tmp_path):
    training.record(training.teacher(0, None), folder := tmp_path / "speech", 8)
    lengths = [soundfile.info(path).duration for path in sorted(folder.iterdir())]
    assert sum(lengths[:-1]) < 8 <= sum(lengths)
    assert len(set(lengths)) == len(lengths) > 1
    training.record(None, folder, 8)


def test_two_characters_never_share_a_model_or_its_speech():
    cast = [("hana/model.onnx", "はな"), ("yuki/model.onnx", "ゆき")]
    paths = {path for each in cast for path in training.places(Path(), *each, 5)}
    assert [str(path).isascii() for path in paths] == [True] * 4


GUEST = """
import os, sys
from greenroom import UserError, answer_calls

def prepare(settings):
    if settings:
        raise UserError(settings)
    return lambda request: [request, sys.prefix, os.getpid()]

answer_calls(prepare)
"""


def test_a_worker_runs_in_an_environment_that_has_no_greenroom(tmp_path):
    venv.create(home := tmp_path / "env")
    python = home / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    (script := tmp_path / "guest.py").write_text(GUEST)

    def worker(settings):
        options = {"python": python, "low_priority": True}
        return Helper("guest", script, settings, events.Events(), 120, **options).blocking()

    with worker(None) as call:
        with ThreadPoolExecutor(3) as threads:
            answers = list(threads.map(call, range(6), [60] * 6))
        pid = answers[0][2]
        assert answers == [[number, str(home), pid] for number in range(6)]
        assert os.name == "nt" or psutil.Process(pid).nice() >= 10
    assert not psutil.pid_exists(pid)
    with pytest.raises(WorkerError, match="not running"):
        call(0, 60)
    with pytest.raises(UserError, match="no good"), worker("no good"):
        pass


@pytest.mark.realtime
async def test_a_character_with_a_server_voice_is_learnt_from_the_server(tmp_path):
    async with SpeechServer().running() as server:
        voices = {"hers": server.settings}
        config = tmp_path / "greenroom.toml"
        config.write_text(f'cast = [{{name = "Mo", voice = "hers"}}]\nvoices = {to_toml(voices)}')
        await asyncio.to_thread(training.record, training.teacher("mo", config), tmp_path / "a", 8)
    assert len(server.requests) == len(list((tmp_path / "a").glob("*.wav"))) > 1
    with pytest.raises(UserError, match=r"voices\.hers did not speak"):
        await asyncio.to_thread(training.record, training.teacher("mo", config), tmp_path / "b", 8)
