"""Greenroom's plugin API. A plugin imports these names and `greenroom.testing`, and no others."""

from importlib import import_module
from typing import TYPE_CHECKING

from greenroom.brain.base import Brain, BrainError, Prompt, Usage
from greenroom.brain.providers import BrainProvider
from greenroom.core import events
from greenroom.core.answering import answer_calls
from greenroom.core.content import game_files, read_yaml
from greenroom.core.environment import require_extra
from greenroom.core.errors import UserError, suggest
from greenroom.core.faces import FACE_WORDS
from greenroom.core.files import atomically, bundled, data_folder, save_private
from greenroom.core.models import download, open_onnx
from greenroom.core.settings import (
    BrainSettings,
    KeyVariable,
    NameOrFile,
    Port,
    ServiceSettings,
    Settings,
    SocketSettings,
    WebAddress,
)
from greenroom.core.tasks import background
from greenroom.core.viewer import Standing
from greenroom.core.workers import Helper, WorkerError
from greenroom.hookspecs import hookimpl
from greenroom.speech.filters import VoiceFilter
from greenroom.speech.providers import VoiceProvider
from greenroom.stage.actions import Action, Choice, NoValidActionError
from greenroom.stage.activities import Activity
from greenroom.stage.offstage import (
    Check,
    Command,
    cast_names,
    installed_activities,
    open_voice,
    plugin_settings,
    providers,
    server_voice,
)
from greenroom.stage.plugins import Overlay

# These bring in numpy or aiohttp, which most commands never need, so they load on first use.
_HEAVY = {
    "Line": "floor.cue",
    "Performance": "stage.performance",
    "PhoneticVoice": "speech.voice",
    "Stage": "stage.stage",
    "serve": "core.network",
}
if TYPE_CHECKING:
    from greenroom.core.network import serve
    from greenroom.floor.cue import Line
    from greenroom.speech.voice import PhoneticVoice
    from greenroom.stage.performance import Performance
    from greenroom.stage.stage import Stage
else:

    def __getattr__(name):
        if name not in _HEAVY:
            raise AttributeError(f"module 'greenroom' has no attribute {name!r}")
        return getattr(import_module(f"greenroom.{_HEAVY[name]}"), name)


__all__ = [
    "FACE_WORDS",
    "Action",
    "Activity",
    "Brain",
    "BrainError",
    "BrainProvider",
    "BrainSettings",
    "Check",
    "Choice",
    "Command",
    "Helper",
    "KeyVariable",
    "Line",
    "NameOrFile",
    "NoValidActionError",
    "Overlay",
    "Performance",
    "PhoneticVoice",
    "Port",
    "Prompt",
    "ServiceSettings",
    "Settings",
    "SocketSettings",
    "Stage",
    "Standing",
    "Usage",
    "UserError",
    "VoiceFilter",
    "VoiceProvider",
    "WebAddress",
    "WorkerError",
    "answer_calls",
    "atomically",
    "background",
    "bundled",
    "cast_names",
    "data_folder",
    "download",
    "events",
    "game_files",
    "hookimpl",
    "installed_activities",
    "open_onnx",
    "open_voice",
    "plugin_settings",
    "providers",
    "read_yaml",
    "require_extra",
    "save_private",
    "serve",
    "server_voice",
    "suggest",
]
