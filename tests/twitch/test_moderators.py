"""What moderators take back is never answered, and they alone can stop the show."""

import asyncio

import pytest

from greenroom import events
from live_show import until
from support.twitch import CHANNEL, clearchat, clearmsg, privmsg, usernotice
from support.twitch_show import stream

LONG = "This reply goes on for a good long while, so that there is time to cut it short."


@pytest.mark.parametrize("after", [0, 0.5, 2.8])
@pytest.mark.parametrize(
    "removal", [clearmsg("m1"), clearchat("Ana", 600), clearchat("Ana"), clearchat()]
)
async def test_a_message_removed_during_the_delay_is_never_answered(removal, after):
    async with stream(lines=["About zebras, then."]) as live:
        await live.chat(privmsg("Ana", "tell me about zebras", id="m1"), then=after)
        assert bool(live.show.events(events.Queued)) == bool(after)
        await live.chat(removal, then=5)
        assert live.show.said == []
        await live.chat(privmsg("Bo", "hello"), then=5)
        assert live.answered == ["hello"]
        assert "zebras" not in repr(live.brain.prompts[-1])


async def test_a_deletion_cuts_a_reply_that_has_begun():
    async with stream(lines=[LONG]) as live:
        await live.chat(privmsg("Ana", "hi", id="m1"))
        await until(lambda: live.show.said)
        await live.chat(clearmsg("m1"))
        assert [each.cut for each in live.show.events(events.Ended)] == [True]


@pytest.mark.parametrize("removal", [clearmsg("m1"), clearchat("Ana", 600), clearchat()])
async def test_a_message_removed_after_its_answer_leaves_the_prompt(removal):
    async with stream(lines=["Stripes.", "Hello, Bo.", "Hello, Cy."]) as live:
        await live.chat(privmsg("Ana", "tell me about zebras", id="m1"), then=6)
        await live.chat(privmsg("Bo", "hello"), then=6)
        assert "zebras" in repr(live.brain.prompts[-1])
        await live.chat(removal, privmsg("Cy", "good evening"), then=6)
        assert "good evening" in repr(live.brain.prompts[-1])
        assert "zebras" not in repr(live.brain.prompts[-1])


async def test_a_timeout_that_gives_only_a_name_does_not_clear_the_room():
    async with stream() as live:
        await live.chat(privmsg("Ana", "rude"), privmsg("Bo", "innocent"), then=1)
        await live.chat(f"@ban-duration=60 :tmi.twitch.tv CLEARCHAT #{CHANNEL} :ana", then=10)
        assert live.answered == ["innocent"]


async def test_a_follow_that_a_ban_overtakes_is_not_welcomed():
    async with stream(login=CHANNEL) as live:
        await live.chat(clearchat("Ana"))
        for name in ("Ana", "Bo"):
            await live.twitch.events.follow(name)
        await asyncio.sleep(1)
        assert [name for name, *_ in live.heard] == ["Bo"]


async def test_a_deletion_that_comes_before_its_message_still_holds():
    async with stream() as live:
        await live.chat(clearmsg("m1"), privmsg("Ana", "too late", id="m1"))
        assert live.heard == []


async def test_a_timeout_that_overtakes_a_message_holds_and_then_ends():
    async with stream() as live:
        await live.chat(clearchat("Ana", 1), privmsg("Ana", "rude"), then=1.2)
        await live.chat(privmsg("Ana", "sorry"))
        assert [text for _, text, *_ in live.heard] == ["sorry"]


async def test_a_partners_deletion_holds_in_shared_chat():
    async with stream() as live:
        await live.chat(privmsg("Ana", "rude", source_room_id="777", source_id="theirs"), then=1)
        await live.chat(clearmsg("theirs"), then=5)
        assert live.heard and live.show.said == []


async def test_a_timeout_withdraws_that_viewers_messages_and_nobody_elses():
    async with stream() as live:
        await live.chat(
            privmsg("Ana", "first"), privmsg("Bo", "innocent"), privmsg("Ana", "second"), then=1
        )
        await live.chat(clearchat("Ana", 60), then=10)
        assert live.answered == ["innocent"]
        assert live.panel.state()["withdrawn"] == 2


async def test_a_ban_withdraws_the_thanks_for_a_gift():
    async with stream() as live:
        await live.chat(usernotice("Ana", "subgift"), clearchat("Ana"), then=8)
        assert live.show.said == []


async def test_clearing_the_room_leaves_a_raid_its_welcome():
    async with stream() as live:
        raid = usernotice("Di", "raid", msg_param_viewerCount=9)
        await live.chat(privmsg("Ana", "one"), raid, privmsg("Bo", "two"), then=1)
        await live.chat(clearchat(), then=10)
        assert live.answered == [""]


async def test_a_command_is_undone_by_a_ban_much_later_but_not_by_a_later_clear():
    async with stream() as live:
        songs = live.take_requests()
        await live.chat(privmsg("Ana", "!sing old"), privmsg("Bo", "!sing older"), then=61)
        await live.chat(privmsg("Cy", "!sing new"))
        await live.chat(clearchat())
        assert songs == ["old", "older"]
        await live.chat(clearchat("Ana"), clearchat("Ana"))
        assert songs == ["older"] and not live.errors


@pytest.mark.parametrize(
    ("name", "tags", "obeyed"),
    [
        ("Mo", {"mod": 1, "badges": "moderator/1"}, True),
        ("Mo", {"badges": "lead_moderator/1,subscriber/12"}, True),
        (CHANNEL, {"badges": "broadcaster/1"}, True),
        ("Mo", {"mod": 1, "source_room_id": "1000"}, True),
        ("Ana", {"badges": "vip/1,subscriber/3"}, False),
        ("Mo", {"source_room_id": "777", "source_badges": "moderator/1"}, False),
        ("Mo", {"source_room_id": "777", "mod": 1, "badges": "broadcaster/1"}, False),
        ("Nightbot", {"mod": 1}, False),
    ],
)
async def test_only_this_channels_moderators_can_kill(name, tags, obeyed):
    async with stream(answer_bots=True) as live:
        await live.chat(privmsg(name, "!KILL \U000e0000", **tags))
        assert live.show.stage.broadcast.killed == obeyed
        assert live.errors == [f"{name} killed the show from Twitch's chat."] * obeyed
        assert not live.brain.prompts


async def test_a_moderator_skips_what_is_playing_and_the_show_goes_on():
    async with stream(lines=[LONG]) as live:
        await live.chat(privmsg("Ana", "hi"))
        await until(lambda: live.show.said)
        await live.chat(privmsg("Bo", "!skip"), privmsg("Mo", "!skipper", mod=1))
        assert not live.show.events(events.Ended)
        await live.chat(privmsg("Mo", "!skip", mod=1), privmsg("Bo", "and now?"), then=6)
        assert [each.cut for each in live.show.events(events.Ended)] == [True, False]


async def test_paused_chat_lets_through_only_support_and_orders():
    async with stream() as live:
        await live.chat(privmsg("Ana", "waiting"), privmsg("Di", "paid", bits=100), then=1)
        live.panel.requests["pause"]({"paused": True})
        await live.chat(privmsg("Bo", "ignored"), usernotice("Cy", "resub", "thanks"), then=6)
        assert live.answered == ["paid", "thanks"]
        await live.chat(privmsg("Mo", "!kill", mod=1))
        assert live.show.stage.broadcast.killed
        live.show.arm()
        live.panel.requests["pause"]({"paused": False})
        await live.chat(privmsg("Bo", "back"))
        await asyncio.sleep(6)
        assert live.answered == ["paid", "thanks", "back"]
