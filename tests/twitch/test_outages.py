"""Each service can drop out and come back, and the operator hears of it once each way."""

import asyncio
import itertools

import pytest

from greenroom_twitch import service
from live_show import until
from support.twitch import CHANNEL, FOLLOW, REDEMPTION, clearmsg, privmsg, usernotice
from support.twitch_show import stream


def once_each_way(part):
    return [(f"twitch {part}", "down"), (f"twitch {part}", "up")]


async def test_chat_comes_back_after_growing_waits():
    async with stream() as live:
        chat = live.twitch.chat
        await chat.go_down()
        await asyncio.sleep(30)
        waits = [later - sooner for sooner, later in itertools.pairwise(chat.attempts[1:])]
        assert waits == pytest.approx([1, 2, 4, 8, 10], abs=0.5)
        assert not live.panel.state()["joined"]
        chat.working = True
        await until(lambda: chat.sockets)
        await live.chat(privmsg("Ana", "welcome back"), then=5)
        assert live.answered == ["welcome back"]
        assert live.ups_and_downs == once_each_way("chat")


async def test_the_watchdog_rejoins_when_an_open_socket_goes_deaf():
    async with stream() as live:
        live.twitch.chat.freeze()
        await until(lambda: live.twitch.chat.sockets, seconds=27)
        await live.chat(privmsg("Ana", "can you hear me"), then=5)
        assert live.answered == ["can you hear me"]
        assert live.ups_and_downs == once_each_way("chat")
        assert "stopped answering" in live.errors[0]


async def test_a_quiet_room_is_not_taken_for_a_dead_one():
    async with stream() as live:
        await live.chat("PING :tmi.twitch.tv", then=80)
        assert "PONG :tmi.twitch.tv" in live.twitch.chat.received
        assert live.twitch.chat.joins == 1 and not live.errors


@pytest.mark.parametrize("hangs_up", [False, True])
async def test_being_sent_to_another_server_is_no_fault_and_misses_no_deletion(hangs_up):
    async with stream() as live:
        chat = live.twitch.chat
        await live.chat(privmsg("Ana", "rude", id="m1"), ":tmi.twitch.tv RECONNECT")
        await live.chat(clearmsg("m1"), then=0.1)
        if hangs_up:
            await chat.hang_up()
        await asyncio.sleep(1)
        assert (chat.joins, len(chat.sockets)) == (2, 1)
        await live.chat(privmsg("Bo", "still here"), then=6)
        assert live.answered == ["still here"] and not live.errors


@pytest.mark.parametrize("fault", ["closed", "deaf", "closed while moving"])
async def test_a_message_that_could_be_deleted_unseen_is_never_answered(fault):
    async with stream() as live:
        chat = live.twitch.chat
        await live.chat(privmsg("Ana", "rude"), privmsg("Bo", "ruder"))
        if fault == "closed while moving":
            await live.chat(":tmi.twitch.tv RECONNECT", then=0.1)
        if fault == "deaf":
            chat.freeze()
        else:
            await chat.hang_up()
        await asyncio.sleep(8)
        assert live.show.said == []
        await live.chat(privmsg("Cy", "hello"), then=5)
        assert live.answered == ["hello"]


async def test_support_is_thanked_without_its_words_when_chat_is_lost():
    async with stream() as live:
        raid = usernotice("Di", "raid", msg_param_viewerCount=9)
        await live.chat(raid, privmsg("Ana", "cheer100 rude", bits=100))
        await live.twitch.chat.go_down()
        await asyncio.sleep(10)
        assert live.answered == [""]
        assert live.show.said == ["Okay.", "Thank you, Ana!"]
        assert live.show.stage.audience.support == 1


async def test_only_fresh_commands_are_undone_when_chat_is_lost():
    async with stream() as live:
        songs = live.take_requests()
        await live.chat(privmsg("Ana", "!sing old"), then=21)
        await live.chat(privmsg("Bo", "!sing new"))
        live.twitch.chat.freeze()
        await asyncio.sleep(7)
        assert songs == ["old"]


async def test_replies_wait_out_a_stall_and_its_late_deletions_hold():
    async with stream() as live:
        live.twitch.chat.lag = 4
        await live.chat(privmsg("Ana", "rude", id="m1"), privmsg("Bo", "innocent"), then=4.5)
        assert live.show.said == []
        live.twitch.chat.lag = 0
        await live.chat(clearmsg("m1"), then=8)
        assert live.answered == ["innocent"] and not live.errors


async def test_a_room_with_nothing_at_stake_is_seldom_pinged():
    async with stream() as live:
        await live.chat(privmsg("Ana", "hello"), then=6)
        live.twitch.chat.received.clear()
        await asyncio.sleep(35)
        assert list(live.twitch.chat.received) == ["PING :greenroom"] * 2


async def test_a_channel_that_does_not_exist_is_named_though_our_join_is_echoed():
    async with stream(channel="wrens_nets") as live:
        await asyncio.sleep(25)
        [error] = live.errors
        assert "#wrens_nets" in error and "`channel`" in error


async def test_stopping_leaves_no_socket_and_no_task():
    async with stream(post=True, login=CHANNEL) as live:
        await live.chat(privmsg("Ana", "hi"))
        await live.show.stop("twitch")
        await asyncio.sleep(1)
        assert not (live.twitch.chat.sockets or live.twitch.events.sockets)
        files = [task.get_coro().cr_code.co_filename for task in asyncio.all_tasks()]
        assert not [file for file in files if "twitchio" in file or "greenroom_twitch" in file]
        assert live.show.stage.audience.viewers is None


@pytest.mark.parametrize("fault", ["outage", "deafness", "pongs alone", "revocation", "no api"])
async def test_eventsub_comes_back_with_its_subscriptions(fault):
    async with stream(login=CHANNEL) as live:
        events, api = live.twitch.events, live.twitch.api
        if fault == "outage":
            await events.go_down()
        elif fault == "deafness":
            events.freeze()
        elif fault == "pongs alone":
            events.sockets = []
        elif fault == "revocation":
            await events.revoke(FOLLOW)
        else:
            api.working = False
            await events.hang_up()
        await asyncio.sleep(10)
        events.working = api.working = True
        await until(lambda: events.subscribed == {FOLLOW, REDEMPTION}, seconds=60)
        await events.follow("Ana")
        await asyncio.sleep(1)
        assert live.heard == [("Ana", "", "follow", 0)] and len(events.sockets) == 1
        assert live.ups_and_downs == once_each_way("events")


async def test_eventsub_moves_to_a_new_address_with_no_gap():
    async with stream(login=CHANNEL) as live:
        events, asked = live.twitch.events, len(live.twitch.api.attempts)
        for name in ("Ana", "Bo"):
            await events.move(live.twitch.settings["events_url"])
            await events.follow(f"{name}_during")
            await asyncio.sleep(1)
            await events.follow(name)
            await asyncio.sleep(1)
        assert [each[0] for each in live.heard] == ["Ana_during", "Ana", "Bo_during", "Bo"]
        assert len(events.sockets) == 1 and len(live.twitch.api.attempts) == asked
        assert not live.errors


async def test_the_viewer_count_is_unknown_while_the_api_is_down(monkeypatch):
    monkeypatch.setattr(service, "COUNT_EVERY", 2)
    async with stream(login=CHANNEL) as live:
        api, audience = live.twitch.api, live.show.stage.audience
        api.working = False
        await asyncio.sleep(10)
        assert audience.viewers is None
        api.working = True
        await until(lambda: audience.viewers == 42)
        assert live.ups_and_downs == once_each_way("viewers")


async def test_the_login_server_going_down_costs_nothing_while_the_token_lasts(monkeypatch):
    monkeypatch.setattr(service, "CHECK_EVERY", 2)
    async with stream(login=CHANNEL) as live:
        live.twitch.logins.working = False
        await asyncio.sleep(10)
        await live.twitch.events.follow("Ana")
        live.twitch.logins.working = True
        await asyncio.sleep(11)
        assert live.heard == [("Ana", "", "follow", 0)]
        assert live.ups_and_downs == once_each_way("login server")
