"""Each sample of a file goes through its real reader, or is compared with a real one."""

import asyncio
import json

import pytest

from docs.studio import furnish
from greenroom import events, read_yaml
from greenroom.cast.picture_set import read_folder
from greenroom.testing import Choice, ScriptedBrain
from greenroom_director.run_of_show import RunOfShow
from greenroom_karaoke.formats import read_song
from greenroom_novel.profile import load_profile
from support import manual
from support.minds import CALM, Thinker, chat, shift, stream
from support.neuro import table
from support.obs import PASSWORD, with_obs


@pytest.fixture
def saved(example, tmp_path):
    (path := tmp_path / "sample.yaml").write_text(example.text, encoding="utf-8")
    return path


@manual.covers("name:*", kind="yaml")
async def test_a_character_answers_chat_as_written(example, saved):
    brain = Thinker(appraisal=lambda _: CALM | {"shifts": [shift("ann")]})
    async with stream(brain, cast=[{"file": str(saved)}]) as show:
        await chat(show, "ann", "Good evening!", times=40)  # enough to pay for an appraisal
        assert show.events(events.Aired)[0].character == "Mo"
    assert ("A stowaway." if "heart:" in example.text else "retired pirate") in str(brain.prompts)


@manual.covers("segments:*", kind="yaml")
def test_a_run_of_show(example, saved):
    assert len(read_yaml(RunOfShow, saved).segments) == example.text.count("- segment:")


@manual.covers("game:*", kind="yaml")
async def test_a_neuro_game_is_played_as_written(example, saved, tmp_path):
    (tmp_path / "neuro").mkdir()
    saved.rename(tmp_path / "neuro/game.yaml")
    brain = ScriptedBrain(moves=[Choice("open_shop"), Choice("shoot")])
    async with table(brain, data=tmp_path) as (_, game):
        game.name = "Buckshot Roulette"
        await game.register("open_shop", "quit", "shoot", "smoke")
        await game.force("open_shop", "quit", "shoot", "smoke")
        assert (await game.action())["name"] == "shoot"
    asked = brain.prompts[0].message
    assert all(each in asked for each in ("You are Earl", "the Dealer", "Count the shells"))


@manual.covers("window:*", kind="yaml")
def test_a_novels_profile(example, saved):
    assert load_profile(saved).names.corrections == {"Sy1vie": "Sylvie"}


@manual.covers("version:*", kind="text")
def test_a_song(example, saved):
    song = read_song(saved.rename(saved.with_suffix(".song")))
    assert [phrase.text for phrase in song.phrases] == ["Good morning, chat!", "I read your notes."]


def keys(value):
    if isinstance(value, list):
        return keys(value[0])
    return {key: keys(each) for key, each in value.items()} if isinstance(value, dict) else None


@manual.covers('*"clips"*', kind="json")
async def test_a_list_of_clips(example, tmp_path, monkeypatch):
    monkeypatch.setenv("OBS_PASSWORD", PASSWORD)
    async with with_obs(tmp_path) as (show, _):
        await show.start("obs")
        await asyncio.sleep(30)
        show.stage.highlight("A natural 20")
        await show.stage.say("Never in doubt.")
        await asyncio.sleep(30)
    [real] = (tmp_path / "clips").glob("*.json")
    assert keys(json.loads(example.text)) == keys(json.loads(real.read_text(encoding="utf-8")))


@manual.covers("art/*", kind="plain")
def test_a_folder_of_pictures(example, tmp_path):
    furnish(tmp_path)
    found = read_folder(tmp_path / "art/mo")
    assert (len(found.pictures), found.unused) == (len(example.text.split()), [])
