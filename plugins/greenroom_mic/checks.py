"""Lines of `greenroom doctor`. They record nothing and download nothing."""

from pathlib import Path

from greenroom_mic.settings import HotkeySettings, MicSettings, require_keys, require_whisper


def device(settings: MicSettings, data: Path) -> str:
    from greenroom_mic.ear.capture import find_device

    if settings.talk_key:
        _keyboard()
    return find_device(settings.device)[0]


async def transcription(settings: MicSettings, data: Path) -> str:
    require_whisper()
    from greenroom_mic.words.server import try_server
    from greenroom_mic.words.whisper import model_folder

    if settings.base_url:
        await try_server(settings)
        return f"{settings.model} answers"
    if (folder := model_folder(settings, data)).exists():
        return f"{folder.name} is ready"
    return f"{settings.model_name} will be downloaded when mic first starts"


def keys(settings: HotkeySettings, data: Path) -> str:
    return _keyboard()


def _keyboard() -> str:
    require_keys()
    from greenroom_mic.keys import check_keyboard

    return check_keyboard()
