"""What a line of Twitch's chat means: who said what, and what came with it."""

import re
from dataclasses import dataclass, replace

from greenroom import Standing
from greenroom_twitch.irc import Message

_BOTS = frozenset({
    "blerp", "botrixoficial", "buttsbot", "coebot", "creatisbot", "fossabot", "frostytoolsdotcom",
    "kofistreambot", "lumiastream", "moobot", "nightbot", "own3d", "pokemoncommunitygame",
    "pretzelrocks", "restreambot", "sery_bot", "songlistbot", "soundalerts", "streamelements",
    "streamlabs", "streamstickers", "supibot", "tangiabot", "wizebot",
})  # fmt: skip
_STAFF = {"broadcaster", "lead_moderator", "moderator"}
_SUBSCRIPTIONS = {"sub", "resub", "giftpaidupgrade", "anongiftpaidupgrade", "primepaidupgrade"}
_ANONYMOUS = {"ananonymousgifter": "A secret gifter", "ananonymouscheerer": "A secret cheerer"}
# Chat clients add these to get past Twitch's check for repeats.
_PADDING = re.compile("[\u034f\U000e0000]")
_ACTION = re.compile("^\x01ACTION |\x01$")
_CHEER = re.compile(r"(?i)(?<!\S)cheer\d+(?: +|$)")


@dataclass(frozen=True, slots=True)
class Chatter:
    id: str
    login: str
    display_name: str

    @property
    def name(self) -> str:
        """The login stands in for a name in a script that the voices cannot read."""
        readable = self.display_name if self.display_name.isascii() else ""
        return _ANONYMOUS.get(self.login) or readable or self.login

    def is_the_same_as(self, other: "Chatter") -> bool:
        return self.id == other.id if self.id and other.id else self.login == other.login


@dataclass(frozen=True, slots=True)
class Remark:
    """Something for the cast to hear."""

    chatter: Chatter
    text: str = ""
    standing: Standing = "viewer"
    amount: int = 0
    id: str = ""  #: the message's, in this room
    source_id: str = ""  #: and in the room that it came from, if chat is shared

    @property
    def is_command(self) -> bool:
        return re.match(r"!\w", self.text) is not None


def sender_of(message: Message) -> Chatter:
    login = message.tag("login") or message.nick
    return Chatter(message.tag("user-id"), login, message.tag("display-name").strip())


def remark_in(message: Message) -> Remark:
    """As a plain viewer's words."""
    text = _PADDING.sub("", _ACTION.sub("", message.text)).strip()
    return Remark(
        sender_of(message), text, id=message.tag("id"), source_id=message.tag("source-id")
    )


def with_its_occasion(remark: Remark, message: Message) -> Remark | None:
    """The remark as a cheer, a subscription or a raid, if the message is one."""
    if bits := message.count("bits"):
        return replace(remark, text=_CHEER.sub("", remark.text), standing="bits", amount=bits)
    if message.tag("msg-id") in _SUBSCRIPTIONS:
        return replace(remark, standing="subscription")
    if message.tag("msg-id") == "raid":
        return replace(remark, standing="raid", amount=message.count("msg-param-viewerCount"))
    return None


def from_another_room(message: Message) -> bool:
    return message.tag("source-room-id") not in {"", message.tag("room-id")}


def from_staff(message: Message) -> bool:
    return message.tag("mod") == "1" or not _STAFF.isdisjoint(_badges(message.tag("badges")))


def from_a_bot(message: Message) -> bool:
    badges = _badges(f"{message.tag('badges')},{message.tag('source-badges')}")
    return message.nick in _BOTS or "bot-badge" in badges


def _badges(tag: str) -> list[str]:
    return [badge.partition("/")[0] for badge in tag.split(",")]
