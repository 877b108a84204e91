import asyncio
import itertools
import random

import jiwer
import numpy as np
import pytest
import soundfile

import greenroom_demo
import greenroom_karaoke
import greenroom_neuro
import greenroom_tabletop
from greenroom import events, open_voice
from greenroom.core.events import Events
from greenroom.core.settings import SafetySettings
from greenroom.safety.gate import Gate
from greenroom.testing import rehearsal
from greenroom_demo.heist import Heist
from greenroom_demo.show import INVENTED_CHAT
from live_show import RATE, live_show, until
from null_sink import null_sink
from scripted_model import ScriptedModel
from support import manual, needs, whisper
from support.table import referee_in_process


def every_game():
    ways = ["sneak", "talk", *Heist(random.Random()).bag]
    for seed, plan in enumerate(itertools.product(ways, repeat=4)):
        heist, boards = Heist(random.Random(seed)), []
        for way in (*plan, ways[seed % 5]):
            if not heist.ending:
                boards += [
                    heist.look(),
                    heist.play(way if way in [*heist.bag, "talk"] else "sneak"),
                ]
        yield [*boards, heist.look()]


def test_every_game_ends_and_most_are_won():
    endings = [boards[-1]["ending"] for boards in every_game()]
    assert set(endings) == {"won", "lost"}
    assert endings.count("won") > endings.count("lost")


async def test_the_real_gate_passes_all_of_the_games_text():
    texts = {board["text"] for boards in every_game() for board in boards}
    texts |= {text for _, text in INVENTED_CHAT}
    async with (gate := Gate(SafetySettings(), [], Events())).running():
        assert [text for text in sorted(texts) if await gate.judge(text, "in", "demo")] == []


@pytest.fixture
def _referee():
    with referee_in_process():
        yield


@pytest.mark.usefixtures("_referee")
async def test_each_board_goes_up_before_its_comment_and_chat_is_answered():
    plugins = greenroom_demo, greenroom_neuro, greenroom_karaoke, greenroom_tabletop
    async with rehearsal(*plugins, voice=open_voice()) as show:
        await show.start("demo")
        await show.show.activities.ended("demo")
        causes = {each.turn: each.cause for each in show.events(events.Queued)}
        board, comments = None, 0
        for event in show.events(events.Shown | events.Aired):
            if isinstance(event, events.Shown) and event.name == "demo.board":
                board = event.data
            elif isinstance(event, events.Aired) and causes[event.turn].startswith("neuro"):
                assert causes[event.turn] == f"neuro: {board['text']}"
                comments += 1
        assert board["ending"]
        moves = [action for action in show.events(events.Action) if action.activity == "neuro"]
        assert comments == 2 * len(moves) + 1
        assert len(show.events(events.Heard)) >= 2
        shown = [event.name for event in show.events(events.Shown)]
        assert shown.index("karaoke.end") < shown.index("tabletop.throw")
        assert "They are home in time for breakfast. The end." in show.said
        assert show.said[-1].endswith("Thank you for watching!")
        assert not show.events(events.Error)


def stretches(sounding, gap=RATE // 4):
    """One that outlasts Whisper's 30 s is cut at shorter gaps, or it would skip a song in it."""
    for each in np.split(sounding, np.flatnonzero(np.diff(sounding) > gap) + 1):
        too_long = each[-1] - each[0] > 30 * RATE and gap > RATE // 10
        yield from stretches(each, gap // 2) if too_long else [each]


def word_errors(captions, samples):
    """Whisper hears each stretch of speech by itself, since it invents words for long silences."""
    parts = stretches(np.flatnonzero(samples))
    heard = " ".join(whisper.transcribe(samples[each[0] : each[-1]], RATE) for each in parts)
    print(f"Captions: {captions}\nHeard: {heard}")
    return jiwer.wer(whisper.words(captions), whisper.words(heard))


@pytest.mark.slow
@pytest.mark.realtime
@manual.covers("greenroom demo")
async def test_whisper_hears_the_captions_in_a_recording_and_the_speakers_get_the_same(
    example, tmp_path
):
    needs.program("pulseaudio")
    arguments = [*example.arguments(), "--record", tmp_path / "demo.wav"]
    with null_sink() as sink:
        tables = {"floor": {}, "broadcast": {"output": "speakers"}}
        async with (
            sink.listening(),
            live_show(tmp_path, *arguments, env=sink.env, **tables) as show,
        ):
            assert await show.process.wait() == 0
    print(show.terminal)
    recorded = soundfile.read(tmp_path / "demo.wav", dtype="int16")[0][:, 0]
    lines = [e for e in show.events if e["type"] == "aired" or e.get("name") == "karaoke.line"]
    errors = word_errors(" ".join(line.get("data", line)["text"] for line in lines), recorded)
    blocks = [block for block in np.split(recorded, len(recorded) // 960) if block.any()]
    arrived = np.mean([block.tobytes() in sink.heard for block in blocks])
    print(f"Word errors {errors:.1%}; {arrived:.1%} of blocks reached the sink unchanged")
    assert errors <= 0.10
    assert arrived > 0.98
    assert not show.of("error")


@pytest.mark.slow
@pytest.mark.realtime
async def test_whisper_hears_sentences_that_were_cut_up_for_speed(tmp_path):
    replies = (needs.REPOSITORY / "bench/replies.txt").read_text(encoding="utf-8").splitlines()
    async with (
        ScriptedModel(*replies, first_token=0.3, rate=50).running() as model,
        live_show(tmp_path, brain=model.settings, broadcast={"delay": 0}) as show,
    ):
        for number in range(len(replies)):
            await show.post("chat", user="ann", text=f"question {number}")
            await until(lambda number=number: len(show.of("ended")) > number)
            await asyncio.sleep(0.2)
    errors = word_errors(" ".join(replies), show.samples())
    print(f"Word errors {errors:.1%}")
    assert errors <= 0.10
