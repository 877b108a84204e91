"""The chat socket. It reads as a guest, so it needs no account and carries no token."""

import asyncio
import contextlib
import secrets
from collections.abc import Callable

import aiohttp

from greenroom import background
from greenroom_twitch import irc
from greenroom_twitch.lookout import Lookout
from greenroom_twitch.network import DEADLINE, open_session
from greenroom_twitch.settings import TwitchSettings

MOVING_PAUSE = 0.5  # so that a server which keeps sending us on is not hammered

Socket = aiohttp.ClientWebSocketResponse
Listener = Callable[[irc.Message], object]


class Chat:
    def __init__(self, settings: TwitchSettings, deliver: Listener, lookout: Lookout) -> None:
        self.joined = False
        self._settings = settings
        self._deliver = deliver
        self._lookout = lookout

    async def read(self, on_joined: Callable[[], object]) -> None:
        """Deliver the room's messages until the connection fails."""

        async def ping() -> None:
            with contextlib.suppress(ConnectionError):  # its reader finds that it has closed
                await socket.send_str("PING :greenroom\r\n")

        try:
            async with open_session() as session:  # which drops whatever socket is left
                socket = await join(session, self._settings, self._receive)
                self.joined = True
                on_joined()
                async with background(self._lookout.watch(ping)):
                    while True:
                        await _read_until(socket, self._receive, "RECONNECT")
                        # The old socket is read until the new one has joined, to miss no deletion.
                        async with socket, background(self._read_to_the_end(socket)):
                            await asyncio.sleep(MOVING_PAUSE)
                            socket = await join(session, self._settings, self._receive)
        finally:
            self.joined = False
            self._lookout.lost_sight()

    async def _read_to_the_end(self, socket: Socket) -> None:
        with contextlib.suppress(OSError):
            await _read_until(socket, self._receive)
        self._lookout.lost_sight()

    def _receive(self, message: irc.Message) -> None:
        self._lookout.saw(message)
        if message.params[:1] == [f"#{self._settings.channel}"]:
            self._deliver(message)


async def join(session: aiohttp.ClientSession, settings: TwitchSettings, hear: Listener) -> Socket:
    """Only the room's state shows that there is such a room. The echo of a JOIN does not."""
    socket = await session.ws_connect(settings.url, timeout=aiohttp.ClientWSTimeout(ws_close=0.2))
    for line in (
        "CAP REQ :twitch.tv/tags twitch.tv/commands",
        "PASS guest",
        f"NICK justinfan{10_000 + secrets.randbelow(80_000)}",
        f"JOIN #{settings.channel}",
    ):
        await socket.send_str(f"{line}\r\n")
    try:
        async with asyncio.timeout(DEADLINE):
            await _read_until(socket, hear, "ROOMSTATE")
    except TimeoutError:  # Twitch gives no error for a channel that does not exist
        advice = "Check `channel` under [plugins.twitch]"
        raise ConnectionError(f"#{settings.channel} did not let us in. {advice}") from None
    return socket


async def _read_until(socket: Socket, hear: Listener, *commands: str) -> None:
    arrived = False
    while not arrived:
        if (frame := await socket.receive()).type is not aiohttp.WSMsgType.TEXT:
            raise ConnectionError("it closed the connection")
        for message in irc.parse_frame(frame.data):
            arrived |= message.command in commands
            if message.command == "PING":
                await socket.send_str(f"PONG :{' '.join(message.params)}\r\n")
            hear(message)
            await asyncio.sleep(0)  # a flood never has to be waited for, and would hog the loop
