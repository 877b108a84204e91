import asyncio
import contextlib
import re
from pathlib import Path

import pytest

from greenroom import events
from support.obs import OUTPUTS, listed, panel, with_obs
from support.obs_vts_server import errors, now
from support.scenes import stamps

LONG = "This is the start. " + "And on it goes for a good while longer. " * 8


@contextlib.asynccontextmanager
async def buffering(folder, seconds=20, **settings):
    async with with_obs(folder, **settings) as (show, obs):
        obs.profile["SimpleOutput.RecRBTime"] = str(seconds)
        await show.start("obs")
        await asyncio.sleep(seconds + 3)
        yield show, obs


async def clip_that(show):
    panel(show).requests["clip"]({})
    await asyncio.sleep(2)


def said(clip):
    return " ".join(line["text"] for line in clip["transcript"])


async def test_a_highlight_is_saved_with_its_aftermath_and_subtitles_that_line_up(tmp_path):
    async with buffering(tmp_path) as (show, obs):
        obs.writing_time, aired = 3, stamps(show, events.Aired)
        await show.stage.say("Here goes nothing.")
        show.stage.highlight("A natural 20")
        moment = now()
        await show.stage.say("Zoë never doubted it.", speaker="Earl")
        await asyncio.sleep(30)

        ((video, start, end),), (clip,) = obs.saved, listed(tmp_path)
        assert start + 4 < moment < end - 4
        assert clip["video"] == str(video) and clip["subtitles"] == str(video.with_suffix(".srt"))
        assert clip["moments"][0]["what"] == "A natural 20"
        assert clip["moments"][0]["at"] == pytest.approx(moment - start, abs=0.1)
        subtitles = video.with_suffix(".srt").read_text("utf-8")
        cues = re.findall(r"\d\n00:00:(\d\d),(\d{3}) --> [\d:,]{12}\n(.+)\n\n", subtitles)
        assert [cue[2] for cue in cues] == [
            "Wren: Here goes nothing.",
            "Earl: Zoë never doubted it.",
        ]
        first, second = (at for at, piece in aired if piece.text.startswith(("Here", "Zoë")))
        times = [float(f"{whole}.{part}") for whole, part, _ in cues]
        assert times == pytest.approx([first - start, second - start], abs=0.1)
        assert panel(show).state()["clips"]["recent"] == [clip] and errors(show) == []


@pytest.mark.parametrize("seconds", [5, 20, 60])
async def test_the_moment_is_in_the_file_wherever_the_keyframes_fall(tmp_path, seconds):
    async with buffering(tmp_path, seconds) as (show, obs):
        for number in range(4):
            show.stage.highlight("A death")
            moment = now()
            await show.stage.say(LONG * 2)
            await asyncio.sleep(1.7)
            assert obs.saved[number][1] < moment < obs.saved[number][2]


async def test_the_save_waits_for_her_to_finish_and_reads_advanced_settings(tmp_path):
    async with with_obs(tmp_path) as (show, obs):
        obs.profile |= {"Output.Mode": "Advanced", "AdvOut.RecRBTime": "60"}
        await show.start("obs")
        show.stage.highlight("A death")
        await show.stage.say(LONG)
        assert obs.saved == []
        await asyncio.sleep(2)
        assert said(listed(tmp_path)[0]) == LONG.strip()


async def test_light_moments_add_up_and_close_ones_share_a_clip(tmp_path):
    async with buffering(tmp_path) as (show, _):
        for what, weight, pause in [("a", 0.6, 30), ("b", 0.6, 2), ("c", 0.6, 2), ("d", 1, 30)]:
            show.stage.highlight(what, weight)
            await asyncio.sleep(pause)
        (clip,) = listed(tmp_path)
        assert [moment["what"] for moment in clip["moments"]] == ["b", "c", "d"]
        assert clip["score"] == 2.2


async def test_a_burst_of_chat_is_one_clip_that_starts_before_it(tmp_path):
    async with buffering(tmp_path, 40) as (show, obs):
        began = now()
        for number in range(60):
            show.stage.hear(f"viewer{number}", "LUL")
            await asyncio.sleep(0.25)
        await asyncio.sleep(40)
        (clip,) = listed(tmp_path)
        assert clip["moments"][0]["source"] == "chat" and obs.saved[0][1] < began - 10


async def test_automatic_clips_are_rationed_and_the_button_is_not(tmp_path):
    async with buffering(tmp_path, clips_an_hour=2) as (show, _):
        for _ in range(4):
            show.stage.highlight("A song")
            await asyncio.sleep(15)
        await clip_that(show)
        reasons = [clip["moments"][-1]["what"] for clip in listed(tmp_path)]
        assert reasons == ["A song", "A song", "Clip that"]


@pytest.mark.parametrize("switch", ["kill", "dump"])
async def test_nothing_is_saved_while_the_buffer_holds_a_kill_or_a_dump(tmp_path, switch):
    async with buffering(tmp_path) as (show, obs):
        show.stage.highlight("Before")
        await show.stage.say("Something regrettable is said at length.").on_air()
        getattr(show, switch)()
        await asyncio.sleep(3)
        show.arm()
        show.stage.highlight("After")
        with pytest.raises(ValueError, match=r"Clips resume in \d+ s"):
            await clip_that(show)
        await asyncio.sleep(21)
        assert obs.saved == []
        await show.stage.say("All is well.")
        await clip_that(show)
        assert [said(clip) for clip in listed(tmp_path)] == ["All is well."]


async def test_a_clip_is_withdrawn_if_the_line_that_it_ends_in_is_then_killed(tmp_path):
    async with buffering(tmp_path) as (show, obs):
        await show.stage.say("All is well.")
        await show.stage.say(LONG).on_air()
        await asyncio.sleep(3)
        await clip_that(show)
        (clip,) = listed(tmp_path)
        assert said(clip) == "All is well."
        show.kill()
        await asyncio.sleep(1)
        assert listed(tmp_path) == panel(show).state()["clips"]["recent"] == []
        assert not list(tmp_path.glob("*.srt")) and obs.saved[0][0].exists()
        assert clip["video"] in errors(show)[0]


async def test_the_line_that_a_clip_ends_in_joins_it_once_it_has_aired(tmp_path):
    async with buffering(tmp_path) as (show, _):
        await (line := show.stage.say(LONG)).on_air()
        await asyncio.sleep(2)
        await clip_that(show)
        await line
        show.kill()
        await asyncio.sleep(1)
        (clip,) = listed(tmp_path)
        assert said(clip).startswith("This is the start.") and len(said(clip)) < 100
        assert clip["transcript"][-1]["end"] == clip["seconds"]


async def test_a_withdrawn_line_is_left_out(tmp_path):
    async with buffering(tmp_path) as (show, _):
        await (line := show.stage.say(LONG)).on_air()
        await asyncio.sleep(3)
        line.withdraw()
        await show.stage.say("Moving on.")
        await clip_that(show)
        assert said(listed(tmp_path)[0]) == "Moving on."


async def test_a_file_that_reaches_further_back_than_obs_said_is_checked_too(tmp_path):
    async with buffering(tmp_path, 5) as (show, obs):
        show.dump()
        await asyncio.sleep(6)
        await clip_that(show)
        assert obs.saved and listed(tmp_path) == [] and "killed or dumped" in errors(show)[0]


async def test_a_buffer_that_was_running_before_the_show_must_first_fill_anew(tmp_path):
    async with with_obs(tmp_path) as (show, obs):
        obs.buffering_since = now() - 100
        await show.start("obs")
        assert "resume in 20 s" in panel(show).state()["clips"]["obstacle"]
        await asyncio.sleep(21)
        await clip_that(show)
        assert len(listed(tmp_path)) == 1


async def test_a_buffer_that_is_off_or_stopped_is_explained_and_left_so(tmp_path):
    async with with_obs(tmp_path) as (show, obs):
        obs.replays_enabled = False
        await show.start("obs")
        with pytest.raises(ValueError, match="Settings > Output"):
            await clip_that(show)
        obs.replays_enabled = True
        obs.start_replay_buffer()
        await asyncio.sleep(3)
        await clip_that(show)
        obs.stop_replay_buffer()
        await asyncio.sleep(10)
        assert "Press Start" in panel(show).state()["clips"]["obstacle"]
        assert len(listed(tmp_path)) == len(errors(show)) == 1 and obs.buffering_since is None


@pytest.mark.parametrize(
    ("fault", "told"),
    [({"paused": True}, "paused.*restart OBS"), ({"buffering_since": None}, "501")],
)
async def test_a_save_that_fails_is_reported_and_the_next_works(tmp_path, fault, told):
    async with buffering(tmp_path) as (show, obs):
        vars(obs).update(fault)
        await clip_that(show)
        await asyncio.sleep(61)
        obs.paused, obs.buffering_since = False, now() - 5
        await clip_that(show)
        (error,) = errors(show)
        assert re.search(told, error) and len(listed(tmp_path)) == 1


async def test_a_file_on_another_machine_is_listed_without_subtitles(tmp_path):
    async with buffering(tmp_path) as (show, obs):
        path = str(tmp_path / "elsewhere" / "Replay.mkv")
        obs.save_replay_buffer = lambda: obs.emit(
            OUTPUTS, "ReplayBufferSaved", savedReplayPath=path
        )
        await show.stage.say("All is well.")
        await clip_that(show)
        (clip,) = listed(tmp_path)
        assert (clip["subtitles"], clip["measured"], said(clip)) == (None, False, "All is well.")
        assert "no subtitles" in errors(show)[0] and not Path(path).parent.exists()


async def test_a_file_that_will_not_open_is_listed_too(tmp_path):
    (path := tmp_path / "Replay.mkv").mkdir()
    async with buffering(tmp_path) as (show, obs):
        saved = {"savedReplayPath": str(path)}
        obs.save_replay_buffer = lambda: obs.emit(OUTPUTS, "ReplayBufferSaved", **saved)
        await clip_that(show)
        assert [clip["measured"] for clip in listed(tmp_path)] == [False]


async def test_a_list_that_cannot_be_written_is_reported_and_kills_still_work(tmp_path):
    (tmp_path / "clips").write_text("a file where the folder should be")
    async with buffering(tmp_path) as (show, obs):
        await clip_that(show)
        show.kill()
        await asyncio.sleep(1)
        assert "could not be written" in errors(show)[0] and obs.on_air == "BRB"


async def test_with_clips_off_the_buffer_is_left_alone(tmp_path):
    async with buffering(tmp_path, clips=False) as (show, obs):
        show.stage.highlight("A song")
        await asyncio.sleep(20)
        assert not [request for request in obs.requests if "Replay" in request]
        assert panel(show).state()["clips"] is None
