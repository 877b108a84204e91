"""The one-time links into the control room."""

import asyncio
import sys
import webbrowser
from pathlib import Path

import aiohttp
from yarl import URL

from greenroom.core.errors import UserError
from greenroom.core.files import data_folder
from greenroom.core.settings import WebSettings
from greenroom.web.access import operator_token


def local_address(host: str, port: int) -> str:
    everywhere = host in {"0.0.0.0", "::"}
    return str(URL.build(scheme="http", host="127.0.0.1" if everywhere else host, port=port))


def offer_link(link: str, browser: bool) -> None:
    """Blocks while the browser starts."""
    if not (browser and webbrowser.open(link)):
        # One write, or the terminal's thread could print between the link and its newline.
        sys.stderr.write(f"Open the control room (this link works once): {link}\n")


def request_link(web: WebSettings, data: Path | None, port: int | None, browser: bool) -> None:
    address = local_address(web.host, port or web.port)
    headers = {"Authorization": f"Bearer {operator_token(data_folder(data))}"}

    async def ask() -> str:
        async with (
            aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(5)) as session,
            session.post(f"{address}/api/link", headers=headers, raise_for_status=True) as answer,
        ):
            return str((await answer.json())["path"])

    try:
        offer_link(address + asyncio.run(ask()), browser)
    except (aiohttp.ClientError, TimeoutError):
        raise UserError(
            f"No show of yours answers at {address}. Start one, or give its --port and --data."
        ) from None
