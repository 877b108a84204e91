"""Twitch on loopback, written from its docs: chat, logins, the web API and EventSub."""

import asyncio
import collections
import contextlib
import itertools
import random
import string
import zlib

from aiohttp import web

CHANNEL, ROOM_ID, CLIENT_ID = "wrens_nest", "1000", "client1d"
ACCOUNTS = {CHANNEL: ROOM_ID, "nest_bot": "2000", "stranger": "3000"}
MODERATORS = {ROOM_ID, "2000"}
FOLLOW, REDEMPTION = "channel.follow", "channel.channel_points_custom_reward_redemption.add"
SCOPES = {FOLLOW: "moderator:read:followers", REDEMPTION: "channel:read:redemptions"}
REWARDS = {"r-ask": "Ask a question", "r-water": "Drink some water"}
TOKEN_LIFE = 4 * 3600
STAMP = "2026-07-19T14:56:51.634234626Z"

_ESCAPES = str.maketrans({"\\": "\\\\", ";": "\\:", " ": "\\s", "\r": "\\r", "\n": "\\n"})
_serial = itertools.count(1)


def now():
    return asyncio.get_running_loop().time()


def user_id(name):
    return ACCOUNTS.get(name.lower()) or str(zlib.crc32(name.lower().encode()))


def written(tags):
    return "@" + ";".join(f"{key}={str(value).translate(_ESCAPES)}" for key, value in tags.items())


def _tags(name, more):
    tags = {"badge-info": "", "badges": "", "color": "#0D4200", "display-name": name, "emotes": ""}
    tags |= {"id": f"m-{next(_serial)}", "mod": 0, "room-id": ROOM_ID, "subscriber": 0}
    tags |= {"tmi-sent-ts": 1507246572675, "user-id": user_id(name), "user-type": ""}
    return written(tags | {key.replace("_", "-"): value for key, value in more.items()})


def privmsg(name, text, login=None, **tags):
    nick = login or name.lower()
    return f"{_tags(name, tags)} :{nick}!{nick}@{nick}.tmi.twitch.tv PRIVMSG #{CHANNEL} :{text}"


def usernotice(name, kind, text="", **tags):
    head = _tags(name, {"login": name.lower(), "msg_id": kind} | tags)
    return f"{head} :tmi.twitch.tv USERNOTICE #{CHANNEL}" + (f" :{text}" if text else "")


def clearmsg(id):
    return f"@login=x;room-id=;target-msg-id={id} :tmi.twitch.tv CLEARMSG #{CHANNEL} :gone"


def clearchat(name=None, seconds=None):
    tags = {"room-id": ROOM_ID} | ({"target-user-id": user_id(name)} if name else {})
    tags |= {"ban-duration": seconds} if seconds else {}
    target = f" :{name.lower()}" if name else ""
    return f"{written(tags)} :tmi.twitch.tv CLEARCHAT #{CHANNEL}{target}"


def refusal(status, message):
    return web.json_response({"status": status, "message": message}, status=status)


class Server:
    def __init__(self):
        self.working = True
        self.sockets = []
        self.attempts = []  # the time of each request
        self._frozen = set()

    async def hang_up(self):
        for socket in list(self.sockets):
            await socket.close()

    async def go_down(self):
        self.working = False
        await self.hang_up()

    def freeze(self):
        """The open sockets stay open, and nothing more comes down them."""
        self._frozen.update(self.sockets)
        self.sockets = []

    async def _texts(self, socket):
        try:
            async for frame in socket:
                if socket in self._frozen:
                    continue
                if frame.type is web.WSMsgType.PING:
                    await socket.pong(frame.data)
                elif frame.type is web.WSMsgType.TEXT:
                    yield frame.data
        finally:
            self.sockets = [each for each in self.sockets if each is not socket]


class ChatServer(Server):
    def __init__(self):
        super().__init__()
        self.received = collections.deque(maxlen=100)
        self.joins = 0
        self.lag = 0  # before each pong

    async def send(self, *lines):
        for socket in self.sockets:
            await socket.send_str("".join(f"{line}\r\n" for line in lines))

    async def serve(self, request):
        await (socket := web.WebSocketResponse(autoping=False)).prepare(request)
        nick, tagged = None, False
        async for text in self._texts(socket):
            self.received.append(line := text.removesuffix("\r\n"))
            match line.split(" ", 1):
                case ["CAP", wanted]:
                    tagged = "twitch.tv/tags" in wanted and "twitch.tv/commands" in wanted
                    await socket.send_str(f":tmi.twitch.tv CAP * ACK {wanted[4:]}\r\n")
                case ["NICK", nick]:
                    await socket.send_str(f":tmi.twitch.tv 001 {nick} :Welcome, GLHF!\r\n")
                case ["JOIN", room] if room == f"#{CHANNEL}" and nick and tagged:
                    self.sockets = [*self.sockets, socket]
                    self.joins += 1
                    joined = f":{nick}!{nick}@{nick}.tmi.twitch.tv JOIN {room}\r\n"
                    state = f"@room-id={ROOM_ID};slow=0 :tmi.twitch.tv ROOMSTATE {room}\r\n"
                    await socket.send_str(joined + state)
                case ["JOIN", room]:
                    await socket.send_str(f":{nick}!{nick}@{nick}.tmi.twitch.tv JOIN {room}\r\n")
                case ["PING", words]:
                    await asyncio.sleep(self.lag)
                    await socket.send_str(f":tmi.twitch.tv PONG tmi.twitch.tv {words}\r\n")
        return socket


class LoginServer(Server):
    """For a public client: no secret, and each refresh token works once."""

    def __init__(self):
        super().__init__()
        self.approvals = ["authorization_pending", CHANNEL]  # for each poll: an error, or who
        self.interval = 5
        self.confidential = False
        self.issued = []
        self.validations = []
        self._access, self._refresh = {}, {}
        self._chance = random.Random(1)

    def issue(self, name, scopes):
        access, refresh = (
            "".join(self._chance.choices(string.ascii_lowercase, k=30)) for _ in "ar"
        )
        refresh += "%2B/="  # Twitch warns that these need encoding
        self._access[access] = (name, scopes, now() + TOKEN_LIFE)
        self._refresh[refresh] = (name, scopes)
        self.issued += [access, refresh]
        return {"access_token": access, "refresh_token": refresh, "expires_in": TOKEN_LIFE}

    def holder(self, request):
        found = self._access.get(request.headers.get("Authorization", "").partition(" ")[2])
        return found if found and found[2] > now() else None

    def expire(self, within=0):
        self._access = {key: (*held[:2], now() + within) for key, held in self._access.items()}

    def disconnect(self):
        """As when the user removes the application in her settings."""
        self._access, self._refresh = {}, {}

    @property
    def connected(self):
        return bool(self._refresh)

    async def device(self, request):
        if (await request.post())["client_id"] != CLIENT_ID:
            return refusal(400, "invalid client")
        link = "https://www.twitch.tv/activate?public=true&device-code=ABCDEFGH"
        return web.json_response(
            {"device_code": "d3vice", "user_code": "ABCDEFGH", "verification_uri": link}
            | {"expires_in": 900, "interval": self.interval}
        )

    async def token(self, request):
        form = await request.post()
        assert form["client_id"] == CLIENT_ID
        if form["grant_type"] == "refresh_token":
            if self.confidential:
                return refusal(400, "missing client secret")
            if not (grant := self._refresh.pop(form["refresh_token"], None)):
                return refusal(400, "Invalid refresh token")
            return web.json_response(self.issue(*grant))
        assert form["grant_type"] == "urn:ietf:params:oauth:grant-type:device_code"
        assert form["device_code"] == "d3vice"
        answer = self.approvals.pop(0) if self.approvals else "authorization_pending"
        if answer not in ACCOUNTS:
            return refusal(400, answer)
        return web.json_response(self.issue(answer, form["scopes"].split()))

    async def validate(self, request):
        self.validations.append(now())
        if not (held := self.holder(request)):
            return refusal(401, "invalid access token")
        name, scopes, ends = held
        return web.json_response(
            {"client_id": CLIENT_ID, "login": name, "user_id": ACCOUNTS[name], "scopes": scopes}
            | {"expires_in": int(ends - now())}
        )

    async def revoke(self, request):
        if (held := self._access.get((await request.post())["token"])) and held[2] > now():
            self.disconnect()
            return web.Response()
        return refusal(400, "Invalid token")


class EventServer(Server):
    def __init__(self):
        super().__init__()
        self.topics = {}  # by session
        self._sessions = {}  # by socket

    @property
    def subscribed(self):
        return {topic for each in self.sockets for topic in self.topics[self._sessions[each]]}

    async def serve(self, request):
        await (socket := web.WebSocketResponse(autoping=False)).prepare(request)
        session = self._sessions[socket] = request.query.get("moved") or f"s-{next(_serial)}"
        self.topics.setdefault(session, set())
        self.sockets = [*self.sockets, socket]
        state = {"id": session, "status": "connected", "keepalive_timeout_seconds": 10}
        await self._send(socket, "session_welcome", {"session": state | {"connected_at": STAMP}})
        keeping = asyncio.create_task(self._keep_alive(socket))
        try:
            async for _ in self._texts(socket):
                await socket.close(code=4001)
        finally:
            keeping.cancel()
        return socket

    async def move(self, url):
        for socket in list(self.sockets):
            session = self._sessions[socket]
            state = {"id": session, "reconnect_url": f"{url}?moved={session}"}
            await self._send(socket, "session_reconnect", {"session": state})

    async def revoke(self, topic):
        for socket in self.sockets:
            self.topics[self._sessions[socket]].discard(topic)
            gone = self._subscription(socket, topic) | {"status": "authorization_revoked"}
            await self._send(socket, "revocation", {"subscription": gone})

    async def follow(self, name):
        await self._notify(FOLLOW, name, {"followed_at": STAMP})

    async def redeem(self, name, reward, words="", id=None):
        prize = {"id": reward, "title": REWARDS[reward], "cost": 100, "prompt": ""}
        event = {"id": id or f"e-{next(_serial)}", "user_input": words, "status": "unfulfilled"}
        await self._notify(REDEMPTION, name, event | {"reward": prize, "redeemed_at": STAMP})

    async def _notify(self, topic, name, event):
        for role, who in (("user", name), ("broadcaster_user", CHANNEL)):
            event |= {f"{role}_id": user_id(who), f"{role}_login": who.lower(), f"{role}_name": who}
        for socket in self.sockets:
            if topic in self.topics[self._sessions[socket]]:
                payload = {"subscription": self._subscription(socket, topic), "event": event}
                await self._send(socket, "notification", payload, subscription_type=topic)

    def _subscription(self, socket, topic):
        transport = {"method": "websocket", "session_id": self._sessions[socket]}
        fixed = {"id": topic, "type": topic, "version": "1", "status": "enabled", "cost": 0}
        return fixed | {"condition": {}, "transport": transport, "created_at": STAMP}

    async def _keep_alive(self, socket):
        while socket in self.sockets:
            await self._send(socket, "session_keepalive", {})
            await asyncio.sleep(10)

    async def _send(self, socket, kind, payload, **more):
        metadata = {"message_id": str(next(_serial)), "message_type": kind, **more}
        message = {"metadata": metadata | {"message_timestamp": STAMP}, "payload": payload}
        with contextlib.suppress(ConnectionError):
            await socket.send_json(message)
