"""The streamer's microphone, and a kill key that works in any window."""

from pathlib import Path
from typing import TYPE_CHECKING

from greenroom import Activity, Check, Overlay, hookimpl
from greenroom_mic import checks
from greenroom_mic.settings import HotkeySettings, MicSettings, require_keys, require_whisper

if TYPE_CHECKING:
    from greenroom import Stage


async def mic(stage: "Stage") -> None:
    from greenroom_mic.listening import listen

    await listen(stage)


async def hotkey(stage: "Stage") -> None:
    from greenroom_mic.keys.following import obey_hotkeys

    await obey_hotkeys(stage)


@hookimpl
def register_activities() -> list[Activity]:
    return [
        Activity("mic", mic, MicSettings, segment=False, requires=require_whisper),
        Activity(
            "hotkey", hotkey, HotkeySettings, segment=False, requires=require_keys, announces=True
        ),
    ]


@hookimpl
def register_overlays() -> list[Overlay]:
    return [Overlay("mic", Path(__file__).with_name("overlay"))]


@hookimpl
def register_checks() -> list[Check]:
    return [
        Check("device", checks.device, "mic"),
        Check("transcription", checks.transcription, "mic"),
        Check("global keys", checks.keys, "hotkey"),
    ]
