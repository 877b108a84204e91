import asyncio
import gc
import itertools
import weakref

from greenroom import events
from greenroom.cast.history import MOST_EXCHANGES
from greenroom.core.clock import now
from greenroom.floor.queue import MOST_CUES
from greenroom.testing import ScriptedBrain, rehearsal
from support.scenes import SOLO, ZORP, next_event, paced, stamps

LONG = "This reply goes on for quite a while. " * 4


def answered(show):
    return [event.user for event in show.events(events.Heard)]


async def test_chat_is_answered_by_standing_then_questions_then_age():
    async with rehearsal() as show:
        for user, text, standing in [
            ("old", "nice hat", "viewer"),
            ("new", "nice lid", "viewer"),
            ("asker", "why?", "viewer"),
            ("mod", "hello", "moderator"),
            ("sub", "", "subscription"),
            ("donor", "for cake", "donation"),
        ]:
            show.stage.hear(user, text, standing)
        await show.stage.aired()
        assert answered(show) == ["donor", "sub", "mod", "asker", "old", "new"]


async def test_a_viewer_who_was_just_answered_lets_others_go_first():
    async with rehearsal() as show:
        for user, text in [("ann", "one?"), ("ann", "two?"), ("bob", "three")]:
            show.stage.hear(user, text)
        await show.stage.aired()
        assert answered(show) == ["ann", "bob", "ann"]


async def test_duplicates_are_answered_once_but_gifts_never_merge():
    async with rehearsal() as show:
        lines = [show.stage.hear(text, text) for text in ("LOL", "lolll!!", "100", "1000")]
        lines += [show.stage.hear(user, "gg", "donation") for user in "ab"]
        assert await asyncio.gather(*lines) == ["aired", "merged", *["aired"] * 4]


async def test_a_flood_leaves_her_talking_about_fresh_things_and_a_donation_comes_next():
    brain, posted = ScriptedBrain([paced("A reply of about eight words or so.")] * 99), {}
    async with rehearsal(brain=brain) as show:
        aired = stamps(show, events.Aired)
        for number in range(3000):
            user = "donor" if number == 1500 else f"viewer{number}"
            posted[user] = now()
            show.stage.hear(user, f"hi {number}", "donation" if user == "donor" else "viewer")
            if user == "donor":
                picked_before = len(answered(show))
            if number % 100 == 0:
                show.stage.direct(f"Move {number}.")
            assert len(show.show.floor.queue) <= MOST_CUES + 2
            await asyncio.sleep(0.02)
        causes = {each.turn: each.cause.split(":")[0] for each in show.events(events.Queued)}
    assert answered(show)[picked_before] == "donor"
    assert max(at - posted.get(causes[piece.turn], at) for at, piece in aired) < 30
    assert max(b[0] - a[0] - a[1].duration for a, b in itertools.pairwise(aired)) < 0.4
    assert len(brain.prompts) <= len(aired) + 3  # calls are made only for what is about to air
    assert 0.3 < list(causes.values()).count("test") / len(causes) <= 0.55  # the game gets half


async def test_what_has_waited_too_long_expires_unanswered():
    async with rehearsal(brain=(brain := ScriptedBrain())) as show:
        show.stage.say(LONG * 4)
        await asyncio.sleep(1)
        late, gift = show.stage.hear("ann", "hi"), show.stage.hear("bob", "hi", "donation")
        assert (await late, await gift, len(brain.prompts)) == ("expired", "aired", 1)


async def test_a_burst_of_directions_is_one_turn_and_a_note_prompts_none():
    async with rehearsal(brain=(brain := ScriptedBrain())) as show:
        show.stage.brief("A cave game.")
        show.stage.note("It is night.")
        await asyncio.sleep(10)
        await asyncio.gather(show.stage.direct("A bat!"), show.stage.direct("Two bats!"))
    (prompt,) = brain.prompts
    assert prompt.conversation()[-1]["content"].splitlines() == [
        "The show is in full swing: be quick and punchy.",
        'On now: "A cave game."',
        'Earlier: "It is night."',
        r'This just happened: "A bat!\nTwo bats!"',
    ]


async def test_whoever_is_named_answers_and_otherwise_they_take_turns():
    async with rehearsal() as show:
        for text in ("hello", "and earl?", "EARL again", "pearls are nice"):
            await show.stage.hear("ann", text)
        speakers = [piece.character for piece in show.events(events.Aired)]
    assert speakers == ["Wren", "Earl", "Earl", "Wren"]


async def test_a_question_interrupts_idle_chatter_at_the_end_of_the_sentence():
    brain = ScriptedBrain(["First sentence of three. Second one. Third one.", "Yes?", "Later."])
    async with rehearsal(brain=brain, config=SOLO | {"floor": {"idle_chatter": True}}) as show:
        await next_event(show, events.Aired)
        await show.stage.hear("ann", "are you there?")
        assert show.said == ["First sentence of three.", "Yes?"]
        assert brain.prompts[1].history[-1]["content"] == "First sentence of three."


async def test_a_quiet_stage_makes_no_calls_when_idle_chatter_is_off():
    async with rehearsal(brain=(brain := ScriptedBrain())):
        await asyncio.sleep(200)
    assert brain.prompts == []


async def test_banter_ends_by_itself_however_they_goad_each_other():
    brain = ScriptedBrain(["Right, Earl and Wren?"] * 20)
    async with rehearsal(brain=brain, config={"floor": {"banter": True}}) as show:
        await show.stage.hear("ann", "hi")
        await show.stage.lull(10)
        assert [piece.character for piece in show.events(events.Aired)] == ["Wren", "Earl"] * 4


async def test_withdrawing_a_message_takes_its_reply_and_the_retort_to_that():
    brain = ScriptedBrain(["Look, Earl!", "I see it."])
    async with rehearsal(brain=brain, config={"floor": {"banter": True}}) as show:
        line = show.stage.hear("ann", "regrettable")
        await asyncio.sleep(2)
        assert [each.character for each in show.events(events.Queued)][:2] == ["Wren", "Earl"]
        line.withdraw()
        await show.stage.lull(5)
        assert (line.outcome, show.said) == ("dropped", [])


async def test_a_reply_written_after_a_dropped_line_is_written_again_without_it():
    brain = ScriptedBrain(["Secret line.", "As I said, secret.", "Hello Bob."])
    async with rehearsal(brain=brain, config=SOLO) as show:
        first, second = show.stage.hear("ann", "regrettable"), show.stage.hear("bob", "hi")
        await asyncio.sleep(2)
        assert "Secret line." in repr(brain.prompts[1])
        first.withdraw()
        assert (await second, show.said) == ("aired", ["Hello Bob."])
        assert brain.prompts[2].history == []


async def test_a_dump_drops_what_waits_and_the_show_goes_on():
    async with rehearsal(brain=ScriptedBrain([paced(LONG), "Next."])) as show:
        line = show.stage.hear("ann", "one")
        await asyncio.sleep(0.5)  # the model is still writing
        show.dump()
        await show.stage.hear("ann", "two")
        assert (line.outcome, show.said) == ("dropped", ["Next."])


async def test_the_history_is_bounded():
    async with rehearsal(brain=(brain := ScriptedBrain())) as show:
        for number in range(100):
            await show.stage.hear("ann", f"message {number}")
    assert max(len(prompt.history) for prompt in brain.prompts) <= 80
    assert "message 98" in repr(brain.prompts[-1].history)


async def test_a_dump_empties_the_queue_of_all_but_donations():
    async with rehearsal() as show:
        lines = [show.stage.say(LONG), show.stage.say(LONG), show.stage.direct("A bat.")]
        lines += [show.stage.hear("ann", "hi"), show.stage.hear("bob", "gg", "donation")]
        await asyncio.sleep(1)
        show.dump()
        assert await asyncio.gather(*lines) == [*["dropped"] * 4, "aired"]


async def test_a_message_withdrawn_after_its_answer_leaves_the_history():
    async with rehearsal(brain=(brain := ScriptedBrain())) as show:
        await (line := show.stage.hear("ann", "regrettable"))
        line.withdraw()
        await show.stage.hear("bob", "hi")
    assert "regrettable" not in repr(brain.prompts[1])


async def test_a_message_deleted_after_its_answer_takes_that_and_what_was_written_from_it():
    brain = ScriptedBrain(["Zebras have stripes.", "Ann asked about zebras.", "Hello, Bob."])
    async with rehearsal(brain=brain, config=SOLO) as show:
        first = show.stage.hear("ann", "zebras")
        await asyncio.sleep(2)
        second = show.stage.hear("bob", "what did she say")
        await first
        first.withdraw()
        assert (await second, show.said[1:]) == ("aired", ["Hello, Bob."])
    assert "ebras" not in repr(brain.prompts[2])


async def test_a_block_is_logged_as_its_viewers_and_a_gift_with_its_deed():
    async with rehearsal(brain=ScriptedBrain(["Zorp!"]), config=ZORP) as show:
        show.stage.hear("ann", "zorp")
        await show.stage.hear("bob", "", "gift", amount=5)
        show.stage.direct("zorp")
        assert [each.viewer for each in show.events(events.Blocked)] == ["name:ann", "name:bob", ""]
        assert show.events(events.Heard)[0].deed == "gifted 5 subscriptions"


async def test_a_reply_that_runs_on_is_ended_at_a_sentence():
    sentence = "It goes on, " + "and on, " * 17 + "for a while. "
    async with rehearsal(brain=ScriptedBrain([paced(sentence * 20)])) as show:
        assert await show.stage.hear("ann", "hi") == "aired"
        assert 700 < len(show.said[0]) < 700 + len(sentence)
        assert show.said[0].endswith("while.")


async def test_a_loop_of_lines_in_a_killed_show_does_not_hang_it():
    async with rehearsal() as show:
        show.kill()
        asyncio.get_running_loop().call_soon(show.arm)
        assert "aired" in [await show.stage.say("Hello.") for _ in range(3)]


async def test_a_line_that_is_kept_does_not_keep_its_turn():
    async with rehearsal() as show:
        line = show.stage.hear("ann", "hello")
        await line.on_air()
        turn = weakref.ref(show.show.floor.speaking)
        await line
        for _ in range(MOST_EXCHANGES):
            await show.stage.say("Next.")
        gc.collect()
        assert line.outcome == "aired" and turn() is None
