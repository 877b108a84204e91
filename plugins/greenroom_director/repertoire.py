"""What the director knows of each segment, and a place for one in the running order."""

import random
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from greenroom import bundled

#: None of these needs setting up, sends input to another program, or joins a server.
HARMLESS = ("talk", "qa", "heist", "karaoke", "tabletop")
SONGS_IN_A_SET = 4

Picker = Literal["run of show", "autopilot", "operator"]


@dataclass(frozen=True)
class Slot:
    segment: str
    by: Picker
    why: str
    shortest: float
    longest: float
    say: str = ""
    settings: Mapping[str, object] = field(default_factory=dict)


@dataclass(frozen=True)
class Billing:
    title: str
    pitch: str  #: for the model that picks
    openers: tuple[str, ...]


_BILLINGS = {
    "talk": Billing(
        "Talk",
        "The cast chats. It needs nothing from the audience.",
        ("Let's sit back and just talk for a while.", "Now for some stories and opinions."),
    ),
    "qa": Billing(
        "Q&A",
        "The cast answers questions. It needs a lively chat.",
        ("It's question time! Ask us anything in chat.", "Over to you, chat. Any questions?"),
    ),
    "heist": Billing(
        "Midnight Snack",
        "The cast plays a short game. It suits a quiet chat.",
        ("Game time! We have a cake to steal from a dragon.", "Let's play Midnight Snack."),
    ),
    "karaoke": Billing(
        "Karaoke",
        "The cast sings, and takes requests. It suits a crowd, or a celebration.",
        ("It's karaoke time! Type !sing and a title to ask for a song.", "Let's have some songs."),
    ),
    "tabletop": Billing(
        "Tabletop",
        "An adventure with dice, which viewers can join. It suits a few keen viewers.",
        ("Get the dice out. It's time for an adventure!", "To the table! Adventure awaits."),
    ),
    "neuro": Billing("Game", "The cast plays the game that is connected.", ("Time for a game!",)),
    "novel": Billing("Visual novel", "The cast reads a story.", ("Settle in. It's story time.",)),
    "minecraft": Billing("Minecraft", "The cast plays Minecraft.", ("Off to Minecraft we go!",)),
}


def billing(segment: str) -> Billing:
    name = segment.replace("_", " ")
    return _BILLINGS.get(segment) or Billing(name.capitalize(), "", (f"Next up: {name}!",))


def unattended(segment: str, chance: random.Random) -> dict[str, object]:
    """Settings with which it keeps going when nobody joins in. The user's own win."""
    if segment == "karaoke":
        songs = sorted(path.stem for path in bundled("songs").glob("*.song"))
        return {"set_list": chance.sample(songs, SONGS_IN_A_SET), "ends_with_the_set": True}
    if segment == "tabletop":
        return {"lobby": 20, "patience": 20}
    return {}
