"""Global keys, pressed by xdotool on a display of the test's own."""

import asyncio
import contextlib
import enum
import subprocess
import sys
from types import SimpleNamespace as Bag
from unittest.mock import MagicMock

import pytest

import greenroom_mic
from greenroom import UserError, background, events
from greenroom.testing import rehearsal
from greenroom_mic.keys import check_keyboard, watch_keyboard
from greenroom_mic.keys.chords import KEYS, Chords
from greenroom_mic.keys.following import follow_keys
from live_show import until
from support import needs, renpy
from support.x_windows import XClient


@pytest.fixture
def screen(monkeypatch):
    needs.program("xdotool")
    with renpy.display((320, 200)) as name:
        monkeypatch.setenv("DISPLAY", name)
        monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
        yield name


def xdotool(*arguments):
    subprocess.run(["xdotool", *arguments], check=True)


def use_layout(name):
    subprocess.run([needs.program("setxkbmap"), name], check=True)


def test_a_chord_fires_once_in_any_order_and_among_other_keys():
    chords = Chords({"kill": "ctrl+k"})
    presses = [("w", True), ("k", True), ("ctrl", True), ("k", True), ("w", False), ("k", False)]
    changes = [chords.change(*press) for press in presses]
    assert changes == [[], [], [("kill", True)], [], [], [("kill", False)]]


@pytest.mark.realtime
async def test_the_hotkey_kills_with_no_microphone_while_a_game_holds_the_keyboard(screen):
    config = {"plugins": {"hotkey": {"dump": "Alt + D"}}}
    async with rehearsal(greenroom_mic, config=config) as show:
        await show.start("hotkey")
        await until(lambda: "hotkey worker" in show.show.events.health)
        with contextlib.closing(XClient(screen)) as game:
            window = game.open("Game", (0, 0, 320, 200), 0, kind="popup")
            assert window.grab_keyboard(False, 1, 1, 0) == 0
            xdotool("key", "F12", "ctrl+F12", "d", "alt+d")
            await until(lambda: show.events(events.Cleared))
            assert not show.stage.broadcast.killed
            xdotool("key", "ctrl+shift+F12")
            await until(lambda: show.stage.broadcast.killed)
            assert game.received()


@pytest.mark.realtime
async def test_a_key_that_repeats_is_one_press_and_every_key_of_a_keyboard_is_known(screen):
    spelt = {"enter": "Return", "esc": "Escape", "cmd": "super", "space": "space"}
    keys = [key for key in KEYS if key not in {f"f{number}" for number in range(13, 21)}]
    changes = []
    async with rehearsal() as show:
        chords = {key: key for key in keys}
        async with background(follow_keys(show.stage, chords, lambda *each: changes.append(each))):
            await until(lambda: "test worker" in show.show.events.health)
            await asyncio.to_thread(xdotool, "keydown", "F9", "sleep", "1", "keyup", "F9")
            xdotool("key", *(spelt.get(key, key.title() if key[1:] else key) for key in keys))
            await until(lambda: changes[-1:] == [(keys[-1], False)])
    assert changes == [(key, down) for key in ["f9", *keys] for down in (True, False)]


@pytest.mark.realtime
async def test_a_macro_key_is_known_and_a_letter_is_the_first_layouts(screen):
    changes, chords = [], {key: key for key in ("y", "z", "f13")}
    with contextlib.closing(XClient(screen)):  # or the display forgets its layout
        use_layout("us,de")
        async with rehearsal() as show:
            following = follow_keys(show.stage, chords, lambda *each: changes.append(each))
            async with background(following):
                await until(lambda: "test worker" in show.show.events.health)
                xdotool("key", "29", "52", "191")  # Linux's codes for the three
                await until(lambda: ("f13", False) in changes)
    assert [key for key, down in changes if down] == list(chords)


def test_a_key_that_the_layout_lacks_is_refused(screen):
    with contextlib.closing(XClient(screen)):
        use_layout("ru")
        with pytest.raises(UserError, match="has no k key"):
            watch_keyboard({"ctrl", "k"}, print)


@pytest.mark.realtime
async def test_with_no_display_the_hotkey_says_so(monkeypatch):
    monkeypatch.setenv("DISPLAY", "")
    async with rehearsal(greenroom_mic) as show:
        with contextlib.suppress(UserError):
            await show.start("hotkey")
        assert "need an X display" in (await until(lambda: show.events(events.Error)))[0].message


def test_the_doctor_warns_of_wayland(screen, monkeypatch):
    assert check_keyboard() == "can be seen"
    monkeypatch.setenv("WAYLAND_DISPLAY", "wayland-0")
    with pytest.raises(UserError, match="desktop shortcut"):
        check_keyboard()


def test_pynputs_keys_get_our_names_and_macos_must_trust_us(monkeypatch):
    keyboard = MagicMock(Key=enum.Enum("Key", "ctrl_l alt_gr f12 scroll_lock"))
    keyboard.Listener().canonical = lambda key: Bag(char=key.plain)
    monkeypatch.setitem(sys.modules, "pynput", Bag(keyboard=keyboard))
    from greenroom_mic.keys.pynput_keys import watch

    seen = []
    watch({"f12", "1"}, lambda *each: seen.append(each))
    press, release = keyboard.Listener.call_args.args
    for key in [*keyboard.Key, None, Bag(plain=None)]:
        press(key)
    assert seen == [(key, True) for key in ("ctrl", "alt", "f12", "scroll_lock")]
    press(Bag(plain="1", vk=18))
    release(Bag(plain="!", vk=18))  # on macOS, with Shift down by now
    assert seen[-2:] == [("1", True), ("1", False)]
    with pytest.raises(UserError, match="has no pause key"):
        watch({"pause"}, print)

    monkeypatch.setitem(sys.modules, "HIServices", Bag(AXIsProcessTrusted=lambda: False))
    monkeypatch.setattr(sys, "platform", "darwin")
    with pytest.raises(UserError, match="Input Monitoring"):
        watch({"f12"}, print)
