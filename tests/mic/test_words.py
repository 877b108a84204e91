"""Transcription by Whisper and by a server, and what is made of a transcript."""

import jiwer
import numpy as np
import pytest
from aiohttp import web

from greenroom import UserError
from greenroom_mic import checks
from greenroom_mic.audio import RATE
from greenroom_mic.messages import Phrase
from greenroom_mic.settings import MicSettings
from greenroom_mic.words.server import open_server
from greenroom_mic.words.vetting import hint_for, real_words, repeats
from greenroom_mic.words.whisper import Whisper, model_folder
from support import mic_sounds, whisper
from support.mic_server import TranscriptionServer

CAST = ["Wren", "Earl"]
HINT = hint_for(CAST)
KEY = "sk-made-up-for-this-test"
TONE = Phrase(samples=np.sin(np.arange(RATE, dtype=np.float32) / 9) / 2, spoken=1, age=1)

PHANTOMS = ["", " . . .", "you", "Thanks for watching!", "Thank you so much for watching, bye!"]
PHANTOMS += ["Please like and subscribe.", "Subtitles by the Amara.org community", "[BLANK_AUDIO]"]
PHANTOMS += ["(keyboard clicking)", "*coughs*", "♪ la la la ♪", "Hahaha!", "Um, hmm.", "Ahem."]
PHANTOMS += [HINT, "I'm sorry. " * 40, "[" * 1_000_000, "* Music *"]


@pytest.mark.parametrize("transcript", PHANTOMS, ids=lambda text: text[:20])
def test_what_whisper_makes_up_is_dropped(transcript):
    assert real_words(transcript, 2, CAST) == ""


@pytest.mark.parametrize(
    "text", ["No.", "Thank you.", "Wren?", "Um, do you subscribe to that?", "Oh no.", "こんにちは"]
)
def test_what_people_say_is_kept(text):
    assert real_words(f" [laughs] {text}", 1, CAST) == text


@pytest.mark.parametrize(
    "text", ["Thanks for watching. Say goodbye, Wren.", "What the f*** is that s**t, you a**?"]
)
def test_a_sign_off_that_names_her_and_starred_words_are_kept_whole(text):
    assert real_words(f"*sighs* {text}", 2, CAST) == text


def test_more_words_than_the_sound_could_hold_are_made_up():
    assert real_words("Thank you.", 0.15, CAST) == ""


@pytest.mark.parametrize(
    ("text", "hers"),
    [
        ("Oh dear.", True),
        ("the bridge is on fire again I only", True),
        ("Oh deer, the bridge is on fire.", True),
        ("Fire?", False),
        ("Why is the bridge on fire?", False),
        ("The bridge is fine, leave it alone.", False),
    ],
)
def test_a_transcript_is_hers_if_it_follows_her_words(text, hers):
    assert repeats(text, ["Oh dear,", "the bridge is on fire again.", "I only left it."]) == hers


@pytest.mark.realtime
async def test_a_server_gets_a_wav_with_the_names_and_the_key(monkeypatch):
    monkeypatch.setenv("EARS_KEY", KEY)
    async with TranscriptionServer("Grüß dich.", key=KEY).running() as server:
        settings = MicSettings(**server.settings, api_key_env="EARS_KEY", language="de")
        async with open_server(settings, HINT) as transcribe:
            assert await transcribe(TONE) == "Grüß dich."
    (request,) = server.requests
    assert (request["prompt"], request["language"], request["rate"]) == (HINT, "de", RATE)
    assert request["samples"] == pytest.approx(TONE.samples, abs=1e-4)


@pytest.mark.realtime
@pytest.mark.parametrize(
    ("answers", "changes", "message"),
    [
        ([], {"api_key_env": "WRONG_KEY"}, "401. Check the key"),
        ([], {"model": "other"}, "404. Check model"),
        ([web.Response(status=503)], {}, "status 503.$"),
        ([web.Response(text="<html>")], {}, "did not answer with a transcription"),
        ([web.json_response({"text": None})], {}, "did not answer with a transcription"),
        ([None], {"timeout": 0.1}, "no answer within 0.1 s"),
    ],
)
async def test_the_doctor_names_a_servers_fault(answers, changes, message, monkeypatch, tmp_path):
    monkeypatch.setenv("EARS_KEY", KEY)
    monkeypatch.setenv("WRONG_KEY", f"{KEY}-not")
    async with TranscriptionServer(*answers, key=KEY).running() as server:
        settings = MicSettings(**server.settings | {"api_key_env": "EARS_KEY"} | changes)
        with pytest.raises(UserError, match=message) as raised:
            await checks.transcription(settings, tmp_path)
    assert KEY not in str(raised.value)


@pytest.mark.realtime
async def test_a_server_that_returns_is_used_again():
    server = TranscriptionServer("One.", "Two.")
    async with server.running():
        session = open_server(MicSettings(**server.settings), HINT)
    async with session as transcribe:
        for expected in ("One.", "Two."):
            with pytest.raises(UserError, match="cannot be reached"):
                await transcribe(TONE)
            async with server.running():
                assert await transcribe(TONE) == expected


@pytest.mark.slow
@pytest.mark.parametrize("model", [None, "openai/whisper-tiny"])
def test_a_converted_model_understands_people(model, tmp_path):
    settings = MicSettings(model=model, threads=1)
    Whisper(settings, tmp_path)
    listener = Whisper(MicSettings(folder=model_folder(settings, tmp_path), threads=1), tmp_path)
    sounds, said = zip(*mic_sounds.people()[:5], strict=True)
    heard = [whisper.words(listener.transcribe(sound)) for sound in sounds]
    assert jiwer.wer(list(said), heard) < 0.25


@pytest.mark.slow
def test_the_wrong_model_is_explained(tmp_path):
    with pytest.raises(UserError, match="not a Whisper model"):
        Whisper(MicSettings(model="unitary/toxic-bert"), tmp_path)
    assert not list((tmp_path / "whisper").iterdir())
    with pytest.raises(UserError, match="does not know the language 'de'"):
        Whisper(settings := MicSettings(model="openai/whisper-base.en", language="de"), tmp_path)
    (model_folder(settings, tmp_path) / "model.bin").write_bytes(b"")
    with pytest.raises(UserError, match="cannot be loaded"):
        Whisper(settings, tmp_path)
