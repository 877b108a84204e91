import asyncio
import itertools

import pytest

from greenroom import BrainError, Choice, UserError, events
from greenroom.testing import ScriptedBrain
from support.scenes import ZORP


def running_order(*items, then="stay"):
    rows = (f"  - {{segment: {name}, length: {length} s}}\n" for name, length in items)
    return f"then: {then}\nsegments:\n{''.join(rows)}"


async def test_a_run_of_show_is_played_in_order_with_its_own_words_and_settings(directed):
    show = """
        segments:
          - {segment: Talk, length: 15 s, say: Good evening!, settings: {topic: Geese}}
          - {segment: talk, length: 15 s, settings: {topic: Soup}}
          - {segment: Q&A, length: 15 s}
        then: stay
    """
    brain = ScriptedBrain()
    async with directed(show=show, brain=brain) as booth:
        await asyncio.sleep(100)
        assert (booth.played, booth.on_stage) == (["talk", "talk", "qa"], "qa")
        assert booth.show.said[0] == "Good evening!"
        titles = [each.data for each in booth.show.events(events.Shown) if each.data]
        assert [each["hint"] for each in titles] == ["Geese", "Soup", "Ask us anything in chat"]
        assert "Geese" in str(brain.prompts[0])
        assert "question time" in str(brain.prompts[-1])


async def test_the_hand_over_comes_at_a_break_and_before_the_next_round(directed):
    async with directed(show=running_order(("rounds", 20), ("brief", 10))) as booth:
        await asyncio.sleep(55)
        rounds = ["A round begins.", "The round is over."] * 2
        assert booth.show.said[1:7] == [*rounds, "Next up: brief!", "That is all."]


@pytest.mark.parametrize(("name", "overrun"), [("silent", 30), ("endless", 60)])
async def test_a_segment_that_marks_no_break_ends_once_it_is_well_overdue(directed, name, overrun):
    async with directed(show=running_order((name, 10), ("talk", 10))) as booth:
        await asyncio.sleep(100)
        (began, _), (ended, _) = booth.segments
        assert 10 + overrun <= ended - began < 25 + overrun
        assert not any(each.cut for each in booth.show.events(events.Ended))


@pytest.mark.parametrize("name", ["brief", "broken", "crashing"])
async def test_a_segment_that_ends_early_or_fails_is_replaced(directed, name):
    async with directed(show=running_order((name, 600), ("talk", 10))) as booth:
        await asyncio.sleep(40)
        assert booth.on_stage == "talk"
        assert booth.dead_air < 20


async def test_a_show_that_repeats_drops_what_cannot_start(directed):
    show = running_order(("talk", 10), ("broken", 10), ("qa", 10), then="repeat")
    async with directed(show=show) as booth:
        await asyncio.sleep(110)
        assert booth.played[:6] == ["talk", "broken", "qa", "talk", "qa", "talk"]
        assert "It has no board." in booth.warnings


async def test_a_bad_setting_in_the_run_of_show_costs_only_that_segment(directed):
    show = """
        segments:
          - {segment: rounds, length: 10 s}
          - {segment: talk, length: 1 h, settings: {topik: Geese}}
          - {segment: qa, length: 1 h}
    """
    async with directed(show=show) as booth:
        await asyncio.sleep(40)
        assert booth.played == ["rounds", "qa"]
        assert "Number 2 of 3" in booth.warnings
        assert "Did you mean 'topic'?" in booth.warnings


async def test_autopilot_follows_the_run_of_show_and_keeps_to_harmless_segments(directed):
    async with directed(show=running_order(("rounds", 10), then="autopilot")) as booth:
        await asyncio.sleep(120)
        assert set(booth.played[1:]) == {"talk", "qa"}
        assert all(one != other for one, other in itertools.pairwise(booth.played))


async def test_the_model_sees_the_audience_and_picks_among_what_is_allowed(directed):
    brain = ScriptedBrain(moves=[Choice("neuro"), Choice("minecraft"), Choice("rounds")])
    allow = ["talk", "rounds", "minecraft"]
    async with directed(brain=brain, allow=allow, shortest="70 s", longest="70 s") as booth:
        await asyncio.sleep(35)
        booth.show.stage.hear("Pip", "hello", "donation")
        await asyncio.sleep(65)
        assert booth.played == ["minecraft", "rounds"]
        asked = [each.message for each in brain.prompts if "comes next" in each.message][-1]
        assert "chat messages a minute, and 1 subscriptions" in asked
        assert "40 viewers" in asked


async def test_questions_are_not_picked_while_chat_is_silent(directed):
    async with directed(allow=["talk", "qa", "rounds"]) as booth:
        await asyncio.sleep(110)
        assert set(booth.played) == {"talk", "rounds"}


async def test_a_neuro_game_that_never_connects_is_given_up(directed):
    async with directed(show=running_order(("neuro", 3600), ("talk", 10))) as booth:
        await asyncio.sleep(140)
        assert booth.on_stage == "talk"
        assert "No game is playing" in booth.warnings


@pytest.mark.parametrize("delay", [0, 3, 10])
@pytest.mark.parametrize("answer", ["Okay.", "", [BrainError("down")], [600.0]])
async def test_there_is_no_dead_air_whatever_the_model_does(directed, delay, answer):
    brain, config = ScriptedBrain(lines=[answer] * 100), {"broadcast": {"delay": delay}}
    async with directed(show=running_order(("silent", 600)), brain=brain, config=config) as booth:
        await asyncio.sleep(70)
        assert booth.dead_air < 20


async def test_nothing_happens_while_the_show_is_killed_and_that_time_does_not_count(directed):
    brain = ScriptedBrain()
    async with directed(show=running_order(("talk", 30), ("qa", 10)), brain=brain) as booth:
        await asyncio.sleep(12)
        booth.show.kill()
        asked = len(brain.prompts)
        await asyncio.sleep(60)
        assert len(brain.prompts) == asked
        booth.show.arm()
        await asyncio.sleep(15)
        assert booth.played == ["talk"]
        assert booth.show.show.props.scenery["director.title"].data["title"] == "Just chatting"
        await asyncio.sleep(25)
        assert booth.played == ["talk", "qa"]


async def test_a_hand_over_that_is_killed_starts_nothing_until_it_has_been_said_again(directed):
    async with directed(show=running_order(("rounds", 60))) as booth:
        await asyncio.sleep(5)
        assert booth.show.events(events.Queued)
        booth.show.kill()
        await asyncio.sleep(10)
        assert not booth.played
        booth.show.arm()
        await asyncio.sleep(10)
        assert booth.played == ["rounds"]
        assert booth.show.said[0].endswith("Next up: rounds!")


async def test_it_waits_for_the_streamer_and_she_is_answered_first(directed):
    async with directed(show=running_order(("silent", 600), ("talk", 10))) as booth:
        show = booth.show
        await asyncio.sleep(11)
        said = len(show.said)
        with show.stage.floor.held():
            await asyncio.sleep(45)
            assert len(show.said) == said
            show.stage.hear("Sam", "What do you think?", "streamer")
        await asyncio.sleep(5)
        assert show.events(events.Aired)[-1].turn == show.events(events.Heard)[-1].turn
        assert len(show.said) == said + 1
        with show.stage.floor.held():
            booth.ask("next")
            await asyncio.sleep(20)
            assert booth.on_stage == "silent"
        await asyncio.sleep(5)
        assert booth.on_stage == "talk"


async def test_the_operator_can_hold_pick_and_move_on(directed):
    async with directed(show=running_order(("talk", 10), ("qa", 600))) as booth:
        await asyncio.sleep(8)
        booth.ask("hold", held=True)
        booth.ask("pick", segment="rounds")
        await asyncio.sleep(45)
        assert booth.played == ["talk"]
        assert (booth.state["held"], booth.state["next"]["segment"]) == (True, "rounds")
        booth.ask("next")
        await asyncio.sleep(8)
        assert booth.state["now"]["why"] == "The operator picked it."
        assert booth.state["next"]["why"] == "Number 2 of 2 in the run of show."
        await asyncio.sleep(35)
        assert booth.played == ["talk", "rounds", "qa"]
        with pytest.raises(UserError, match="Did you mean 'talk'"):
            booth.ask("pick", segment="tlak")


async def test_a_segment_started_by_hand_stays_and_one_stopped_by_hand_stays_off(directed):
    async with directed(allow=["talk", "rounds", "minecraft"]) as booth:
        await asyncio.sleep(5)  # a hand-over is in the delay
        booth.ask("pick", segment="rounds")
        await asyncio.sleep(1)
        await booth.show.start("rounds")
        await asyncio.sleep(70)
        assert booth.played == ["rounds"]
        assert booth.show.said[0] == "A round begins."
        await booth.show.stop("rounds")
        await asyncio.sleep(100)
        assert len(booth.played) > 3
        assert set(booth.played[1:]) == {"talk", "minecraft"}


async def test_a_hold_keeps_an_empty_stage_empty(directed):
    async with directed() as booth:
        booth.ask("hold", held=True)
        await booth.show.start("brief")
        await asyncio.sleep(40)
        assert (booth.played, booth.on_stage) == (["brief"], None)


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ({"allow": ["tlak"]}, "`allow` under .*Did you mean 'talk'"),
        ({"lengths": {"tlak": {}}}, "`lengths` under .*Did you mean 'talk'"),
        ({"shortest": 5}, "shortest is '5'. Give a number and a unit"),
        ({"shortest": "1 h"}, "`longest` below its `shortest`"),
        ({"reward": {"chat": 0, "support": 0, "viewers": 0}}, "a weight above 0"),
        ({"show": running_order(("talk", 10), ("qq", 10))}, r"show.yaml: segments\[2\]: 'qq'"),
    ],
)
async def test_a_mistake_in_the_set_up_is_named(directed, table, message):
    with pytest.raises(UserError, match=message):
        async with directed(**table):
            pass


async def test_it_takes_over_the_segment_that_is_on_when_it_is_started(directed):
    async with directed(allow=["talk"]) as booth:
        await booth.show.stop("director")
        await booth.show.start("rounds")
        await booth.show.start("director")
        await asyncio.sleep(45)
        assert booth.played == ["rounds", "talk"]


async def test_a_segment_that_hangs_while_it_holds_the_floor_is_stopped(directed):
    async with directed(show=running_order(("jammed", 10), ("talk", 10))) as booth:
        await asyncio.sleep(125)
        assert booth.on_stage == "talk"
        assert "The jammed segment is stopped" in booth.warnings


async def test_the_only_segment_allowed_comes_back_after_its_rest(directed, monkeypatch):
    monkeypatch.setattr("greenroom_director.planner.REST", 30)
    async with directed(allow=["brief"]) as booth:
        await asyncio.sleep(60)
        assert booth.played == ["brief", "brief"]


async def test_a_show_that_stays_on_its_last_segment_goes_on_if_that_fails(directed):
    async with directed(show=running_order(("broken", 10))) as booth:
        await asyncio.sleep(25)
        assert booth.played == ["broken", "talk"]


async def test_next_leaves_the_segment_that_a_show_stays_on(directed):
    async with directed(show=running_order(("rounds", 600))) as booth:
        await asyncio.sleep(10)
        booth.ask("next")
        await asyncio.sleep(10)
        assert booth.played == ["rounds", "talk"]


async def test_a_hand_over_that_the_gate_refuses_gives_way_to_a_plain_one(directed):
    show = running_order(("endless", 600)) + "  - {segment: talk, length: 1 h, say: You zorp!}"
    async with directed(show=show, config=ZORP) as booth:
        await asyncio.sleep(14)
        booth.ask("next")
        await asyncio.sleep(15)
        assert booth.on_stage == "talk"
        assert "On with the show!" in booth.show.said
        assert not any(each.cut for each in booth.show.events(events.Ended))
