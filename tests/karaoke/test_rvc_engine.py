"""The real rvc-next, installed as `greenroom rvc setup` does it, with random weights."""

import json
import os
import shutil
import struct
import subprocess
import sys
import time
import zipfile
from pathlib import Path

import numpy as np
import psutil
import pytest
import soundfile

import greenroom_karaoke
from greenroom import UserError, WorkerError, events, open_voice
from greenroom.testing import rehearsal
from greenroom_karaoke.rvc.conversion import open_converter
from greenroom_karaoke.rvc.engine import local_engine
from greenroom_karaoke.rvc.model import read_model
from greenroom_karaoke.rvc.settings import RvcSettings
from support import manual
from support.commands import greenroom
from support.rvc import make_index, make_model, real_engine, two_faced
from support.scenes import taped
from support.voicebanks import make_bank

pytestmark = pytest.mark.slow

RATE = 48_000


@pytest.fixture(scope="module")
def data():
    return real_engine()


def line(seconds):
    return 0.1 * np.sin(
        np.arange(round(seconds * RATE) + 1, dtype=np.float32) * (2 * np.pi * 220 / RATE)
    )


def workers():
    children = psutil.Process().children()
    return [each for each in children if each.cmdline()[-1].endswith("engine_worker.py")]


@pytest.mark.parametrize(("version", "lengths"), [("v2", [0.3, 1, 4]), ("v1", [0.3])])
def test_it_converts_lines_of_any_length(data, version, lengths):
    settings = RvcSettings(model=str(data / "random" / version), pitch=7)
    model = read_model(Path(settings.model))
    assert (model.version, model.index.vectors) == (version, 15_000)
    with open_converter(settings, data) as converter:
        for sent in map(line, lengths):
            sound = converter.convert(sent)
            assert sound.shape == sent.shape
            assert 0.2 * sent.std() < sound.std() < 1.1 * sent.std()
            # Even random weights sound the pitch that they are given, a fifth above 220 Hz.
            assert 150 + np.abs(np.fft.rfft(sound, 4 * RATE + 1))[
                600:2400
            ].argmax() / 4 == pytest.approx(330, abs=3)
        assert converter.convert(line(0.01)).shape == (481,)
    assert not workers()


def test_a_worker_that_dies_comes_back(data):
    settings = RvcSettings(model=str(data / "random" / "v2"))
    with open_converter(settings, data) as converter:
        workers()[0].kill()
        with pytest.raises(WorkerError):
            converter.convert(line(0.1))
        for _ in range(600):
            try:
                assert converter.convert(line(0.1)).any()
                return
            except WorkerError:
                time.sleep(1)
    pytest.fail("It never came back.")


def test_what_only_the_engine_can_find_wrong_is_named(data, tmp_path):
    model = str(data / "random" / "v2")
    for settings, message in [
        ({"index": str(make_index(tmp_path / "hollow.index"))}, r"hollow\.index: RVC cannot load"),
        ({"device": "cuda:99"}, "no device 'cuda:99'"),
        ({"device": "coreml" if os.name == "nt" else "directml"}, "no device '(coreml|directml)'"),
    ]:
        opening = open_converter(RvcSettings(model=model, **settings), data)
        with pytest.raises(UserError, match=message), opening:
            pass


def test_the_engine_runs_no_code_even_in_a_file_that_was_changed_after_its_check(data, tmp_path):
    with zipfile.ZipFile(path := make_model(tmp_path / "voice.pth")) as archive:
        shown = archive.read("voice/data.pkl")
    model, marker = read_model(path), os.fsencode(tmp_path / "ran")
    two_faced(path, shown, b"cos\nmkdir\nX" + struct.pack("<I", len(marker)) + marker + b"\x85R.")
    opening = local_engine(model, RvcSettings(model=str(path)), data, False)
    with pytest.raises(UserError, match=r"RVC cannot load it .*could run code"), opening:
        pass
    assert not (tmp_path / "ran").exists()


@pytest.mark.realtime
async def test_speech_goes_through_the_engine(data):
    shifted = {"kind": "rvc", "model": str(data / "random" / "v2"), "pitch": 12}
    voice = {"voice": "en_US-ljspeech-medium", "filter": shifted, "patience": 30}
    config = {"cast": [{"name": "Wren", "voice": "shifted"}], "voices": {"shifted": voice}}
    async with rehearsal(greenroom_karaoke, config=config, data=data) as show:
        with taped(show) as tape:
            assert await show.stage.say("Hello there.") == "aired"
    sound = tape.samples[:, 0]
    spectrum, hertz = np.abs(np.fft.rfft(sound)), np.fft.rfftfreq(len(sound), 1 / RATE)
    heard = hertz[(spectrum * (hertz > 150) * (hertz < 600)).argmax()]
    assert heard == pytest.approx(400, abs=3)  # the voice hums at 200
    assert not workers()


@pytest.mark.realtime
async def test_a_night_sings_through_a_bank_and_the_engine(data, tmp_path):
    shutil.rmtree(data / "cache", ignore_errors=True)
    (data / "songs").mkdir(exist_ok=True)
    (data / "songs" / "Moon.txt").write_text("#TITLE:Moon\n#BPM:120\n#GAP:500\n: 0 8 0 moon\nE\n")
    singing = {"singer": str(make_bank(tmp_path / "bank")), "rvc": str(data / "random" / "v2")}
    async with rehearsal(greenroom_karaoke, voice=open_voice(), data=data) as show:
        await show.start("karaoke", set_list=["moon"], ends_with_the_set=True, **singing)
        await show.show.activities.ended("karaoke")
    assert [event.what for event in show.events(events.Highlight)] == ["Wren sang Moon"]
    assert "covered" not in repr(show.events(events.Error))
    assert not workers()


@manual.covers("greenroom rvc train *")
def test_a_trained_voice_sings(example, data, tmp_path):
    shutil.rmtree(data / "rvc" / "training", ignore_errors=True)
    assert "RVC is ready" in greenroom(tmp_path, "rvc", "setup", "--data", data).stdout
    train = *example.arguments(), "--minutes=0.1", "--epochs=1", "--data", data
    trained = subprocess.run(  # with no time limit, since it trains on the CPU
        [sys.executable, "-m", "greenroom", *train],
        cwd=tmp_path,
        stdout=subprocess.PIPE,
        check=True,
    )
    model = read_model(Path(os.fsdecode(trained.stdout).strip()))
    assert (model.path.name, model.rate, model.index.version) == ("wren.pth", 32_000, "v2")

    options = "--lines=1", "--vocal-only", "--notes=out.json", "--rvc", model.path, "--data", data
    sung = greenroom(tmp_path, "sing", "twinkle", "-oout.wav", *options)
    assert sung.returncode == 0, sung.stderr
    sound = soundfile.read(tmp_path / "out.wav")[0]
    for note in json.loads((tmp_path / "out.json").read_text()):
        assert sound[round(note["start"] * RATE) : round(note["end"] * RATE)].std() > 0.01
