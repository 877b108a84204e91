"""What `greenroom doctor` asks of VTube Studio. It opens no pop-up and moves nothing."""

import asyncio
from pathlib import Path

import aiohttp

from greenroom import FACE_WORDS, UserError
from greenroom_vts.access import Keyring
from greenroom_vts.client import connected
from greenroom_vts.settings import ModelSettings, VtsSettings
from greenroom_vts.wardrobe import Wardrobe


async def examine(settings: VtsSettings, data: Path) -> str:
    keyring = await asyncio.to_thread(Keyring, data)
    if not (settings.model_fields_set or keyring.grants):
        return "Not tried, since it has never run and nothing is set under [plugins.vts]."
    models = settings.models.values() or [ModelSettings()]
    return "\n".join([await _report(model, keyring) for model in models])


async def _report(model: ModelSettings, keyring: Keyring) -> str:
    try:
        async with connected(model.url) as vts:
            if not ((grant := keyring.grants.get(model.url)) and await grant.admits(vts)):
                return f"{model.url} answers. Press Allow in it when the show starts."
            wardrobe = await Wardrobe.of(vts, model.expressions)
    except (OSError, aiohttp.ClientError):
        raise UserError(
            f"VTube Studio does not answer at {model.url}. Start it, turn on Allow Plugin API "
            "access in its settings, and give the port shown there under [plugins.vts.models.NAME]."
        ) from None
    if not wardrobe.model:
        raise UserError(f"VTube Studio at {model.url} has no model loaded. Load one.")
    if mistakes := wardrobe.mistakes():
        raise UserError("\n".join(mistakes))
    found = dict.fromkeys(FACE_WORDS, "none") | {
        face: look.name for face, look in wardrobe.faces.items()
    }
    faces = ", ".join(f"{face}: {name}" for face, name in found.items())
    return f"{model.url} shows {wardrobe.model} ({faces})."
