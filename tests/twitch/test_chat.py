"""Reading chat, with no login."""

import asyncio

import pytest

from greenroom import events
from support.twitch import CHANNEL, ROOM_ID, privmsg, user_id, usernotice
from support.twitch_show import stream

ELSEWHERE = {"source_room_id": "777"}


def gift(name, **tags):
    return usernotice(name, "subgift", msg_param_recipient_user_name="lucky", **tags)


def mass_gift(name, count, **tags):
    return usernotice(name, "submysterygift", msg_param_mass_gift_count=count, **tags)


async def test_a_channels_name_is_enough_to_answer_its_chat():
    async with stream(lines=["Hello, Ana!"]) as live:
        await live.chat(privmsg("Ana", "hi Wren"), then=6)
        assert (live.answered, live.show.said) == (["hi Wren"], ["Hello, Ana!"])
        cap, password, nick, join, *_ = live.twitch.chat.received
        assert password.startswith("PASS ") and nick.startswith("NICK justinfan")
        assert (cap[:7], join) == ("CAP REQ", f"JOIN #{CHANNEL}")
        assert not live.errors and not live.twitch.api.attempts


async def test_viewers_are_keyed_by_id_and_named_so_that_she_can_say_it():
    async with stream() as live:
        await live.chat(
            privmsg("Ana", "one"),
            privmsg("Ana_Renamed", "two", user_id=user_id("Ana")),
            privmsg("", "three", login="no_display"),
            privmsg("さくら", "four", login="sakura"),
        )
        assert [each[0] for each in live.heard] == ["Ana", "Ana_Renamed", "no_display", "sakura"]
        assert live.ids[:2] == [f"twitch:{user_id('Ana')}"] * 2


async def test_repeats_and_lines_that_are_not_this_rooms_chat_are_passed_over():
    async with stream() as live:
        twice, astray = privmsg("Ana", "once"), privmsg("Bo", "hm").replace(CHANNEL, "other")
        notice = f"@msg-id=slow_on :tmi.twitch.tv NOTICE #{CHANNEL} :Slow mode."
        await live.chat(
            twice, "", "@", ":", "PRIVMSG", f"PRIVMSG #{CHANNEL}", astray, notice, twice
        )
        assert live.heard == [("Ana", "once", "viewer", 0)] and not live.errors


async def test_brackets_in_chat_are_words_and_set_no_face():
    async with stream(lines=["Nice one."]) as live:
        await live.chat(privmsg("Ana", "[angry] [Cat Dance GIF]", gifs="0-22|id|url"), then=6)
        assert live.answered == ["[angry] [Cat Dance GIF]"]
        assert "angry" not in [face.name for face in live.show.events(events.Expression)]


async def test_emote_ranges_past_the_end_do_no_harm():
    async with stream() as live:
        await live.chat(privmsg("Ana", "hé Kappa", emotes="25:3-8"), then=6)
        await live.chat(privmsg("Bo", "\x01ACTION waves\x01", emotes="25:40-90"), then=6)
        assert live.answered == ["hé Kappa", "waves"]


@pytest.mark.parametrize("padding", ["", " \u034f", " \U000e0000"])
async def test_the_shows_own_commands_get_through_without_a_clients_padding(padding):
    async with stream() as live:
        rolls = []
        live.show.stage.on_command("roll", lambda user, text: rolls.append((user, text)))
        await live.chat(privmsg("Ana", f"!roll d20{padding}"), privmsg("Mo", "!roll d6", mod=1))
        assert rolls == [("Ana", "d20"), ("Mo", "d6")]


async def test_chat_votes_in_a_poll():
    async with stream(config={"broadcast": {"delay": 0}}) as live:
        poll = asyncio.create_task(live.show.stage.vote("Which?", ["left", "right"], 5))
        await asyncio.sleep(1)
        await live.chat(privmsg("Ana", "!vote 2"))
        assert await poll == 1


@pytest.mark.parametrize(
    ("settings", "answered"),
    [
        ({}, ["!!! wow", "bleep"]),
        ({"ignore": ["@Home_Bot"]}, ["!!! wow"]),
        ({"answer_commands": True}, ["!!! wow", "!uptime", "bleep"]),
        ({"answer_bots": True}, ["!!! wow", "Follow us", "New in the shop", "bleep"]),
    ],
)
async def test_bots_and_their_commands_are_not_answered_unless_asked_for(settings, answered):
    async with stream(**settings) as live:
        await live.chat(
            privmsg("Nightbot", "Follow us", mod=1),
            privmsg("ShopHelper", "New in the shop", badges="bot-badge/1"),
            privmsg("Home_Bot", "bleep"),
            privmsg("Ana", "!uptime"),
            privmsg("Bo", "!!! wow"),
            then=10,
        )
        assert sorted(live.answered) == answered
        assert len(live.brain.prompts) == len(answered)


async def test_each_kind_of_support_has_its_standing():
    async with stream(smallest_raid=2) as live:
        await live.chat(
            privmsg("Ana", "Cheer100 cheer50 cheers to you", bits=150),
            usernotice("Bo", "sub"),
            usernotice("Cy", "resub", "a year already"),
            usernotice("Di", "raid", msg_param_viewerCount=85),
            usernotice("Ed", "raid", msg_param_viewerCount=1),
            usernotice("Flo", "viewermilestone", "five streams"),
            privmsg("Gus", "my question", custom_reward_id="r-ask"),
            privmsg("Mo", "behave", badges="moderator/1"),
            gift("AnAnonymousGifter"),
            then=3,
        )
        assert live.heard == [
            ("Ana", "cheers to you", "bits", 150),
            ("Bo", "", "subscription", 0),
            ("Cy", "a year already", "subscription", 0),
            ("Di", "", "raid", 85),
            ("Gus", "my question", "redemption", 0),
            ("Mo", "behave", "moderator", 0),
            ("A secret gifter", "", "gift", 1),
        ]


async def test_a_raid_is_welcomed_ahead_of_the_chat_that_it_brings():
    async with stream(lines=["Well, hello there, and welcome in, whoever you may be."] * 3) as live:
        crowd = [privmsg(f"Raider{n}", f"hello number {n}") for n in range(200)]
        await live.chat(*crowd, usernotice("Di", "raid", msg_param_viewerCount=200), then=12)
        assert "Di" in [each.user for each in live.show.events(events.Heard)][:3]


@pytest.mark.parametrize("total_at", [0, 7, 20])
async def test_a_gift_of_twenty_gets_one_thank_you_in_any_order(total_at):
    notices = [gift("Ana") for _ in range(20)]
    notices.insert(total_at, mass_gift("Ana", 20))
    async with stream(lines=["Thank you, Ana!"]) as live:
        for notice in notices:
            await live.chat(notice, then=0.4)
        await asyncio.sleep(8)
        assert live.heard == [("Ana", "", "gift", 20)]
        assert live.show.said == ["Thank you, Ana!"]


async def test_gifts_beyond_a_mass_gift_and_from_others_are_thanked_too():
    async with stream() as live:
        await live.chat(mass_gift("Ana", 2), gift("Bo"), gift("Ana"), gift("Ana"), then=5)
        await live.chat(gift("Ana"), then=5)
        thanks = sorted((name, amount) for name, _, _, amount in live.heard)
        assert thanks == [("Ana", 1), ("Ana", 2), ("Bo", 1)]


async def test_a_mass_gift_whose_notices_were_lost_does_not_swallow_a_later_gift():
    async with stream() as live:
        await live.chat(mass_gift("Ana", 5), then=61)
        await live.chat(gift("Ana"), then=3)
        assert [amount for *_, amount in live.heard] == [5, 1]


async def test_support_for_a_partner_in_shared_chat_is_not_thanked_as_ours():
    async with stream() as live:
        await live.chat(
            mass_gift("Ana", 5, **ELSEWHERE),
            usernotice("Bo", "sharedchatnotice", source_msg_id="subgift", **ELSEWHERE),
            privmsg("Cy", "Cheer500 hi", bits=500, **ELSEWHERE),
            gift("Di", source_room_id=ROOM_ID, id="same", source_id="same"),
            then=3,
        )
        assert live.heard == [("Cy", "Cheer500 hi", "viewer", 0), ("Di", "", "gift", 1)]


async def test_a_partners_chat_can_be_left_out():
    async with stream(shared_chat=False) as live:
        await live.chat(privmsg("Ana", "there", **ELSEWHERE), privmsg("Bo", "here"))
        assert [text for _, text, *_ in live.heard] == ["here"]
