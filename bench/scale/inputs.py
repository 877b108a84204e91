"""A streamer's folder at one size. Each part is written when it is first asked for."""

import json
import math
from functools import cached_property
from random import Random

import cv2
import yaml

from novel_styles import scenes, styles
from scale import records, songs, words

SIZES = {"Small": 0.1, "Usual": 1, "Tenfold": 10}

#: Ten times the song and the log are as much as Greenroom takes.
USUAL = {
    "seconds of song": 116,
    "songs in the set": 2,
    "songs": 500,
    "lore entries": 500,
    "memories": 10_000,
    "viewers": 2000,
    "MB of log": 5,
    "lines": 50,
    "rolls": 1000,
    "screenshots": 2,
    "scenes": 30,
    "campaigns": 10,
    "log entries": 2000,
    "segments": 20,
    "hours": 4,
    "actions": 50,
    "messages a second": 50,
    "clients": 4,
    "minutes of events": 24,
}


class Inputs:
    def __init__(self, folder, size, seed):
        self.folder, self.data = folder, folder / "data"
        self.data.mkdir(parents=True)
        self.size, self._seed = size, seed

    def count(self, what):
        return math.ceil(round(USUAL[what] * self.size, 6))

    def chance(self, purpose):
        return Random(f"{self._seed} {self.size} {purpose}")

    def song(self, suffix):
        lines = self.count("seconds of song") // songs.SECONDS_A_LINE
        path = self.folder / f"long{suffix}"
        songs.WRITERS[suffix](path, songs.tune(self.chance("song"), lines))
        return path

    @cached_property
    def titles(self):
        lines = USUAL["seconds of song"] // songs.SECONDS_A_LINE
        chance = self.chance("library")
        return songs.write_library(self.data / "songs", chance, self.count("songs"), lines)

    @property
    def library(self):
        """The data folder, with those songs in it."""
        return self.titles and self.data

    @cached_property
    def set_list(self):
        chance, count = self.chance("set"), self.count("songs in the set")
        return songs.write_library(self.data / "songs", chance, count, lines=3)

    @cached_property
    def card(self):
        chance = self.chance("card")

        def entry(number):
            keys = [words.name(chance), words.thing(chance)]
            if number % 20 == 0:
                keys.append(f"/{words.name(chance)}(ish|ian)?/i")
            return {"keys": keys, "content": words.paragraph(chance, 8), "insertion_order": number}

        entries = [*map(entry, range(self.count("lore entries")))]
        book = {"recursive_scanning": True, "entries": entries}
        card = {"name": "Wren", "description": words.paragraph(chance, 20), "character_book": book}
        return self._saved("card.json", json.dumps({"spec": "chara_card_v2", "data": card}))

    @cached_property
    def viewers(self):
        """Those who are in the memories and the log."""
        chance = self.chance("memories")
        names = [f"{words.name(chance)}{n}" for n in range(self.count("viewers"))]
        records.write_memories(self.data, chance, self.count("memories"), names)
        records.write_log(self.data, chance, round(USUAL["MB of log"] * self.size * 1e6), names)
        return names

    @cached_property
    def chat(self):
        chance = self.chance("chat")
        return "".join(f"{words.message(chance)}\n" for _ in range(self.count("lines")))

    @cached_property
    def screenshots(self):
        chance = self.chance("screenshots")
        paths = [self.folder / f"shot-{n}.png" for n in range(self.count("screenshots"))]
        for path in paths:
            frame, _ = scenes.still(styles.renpy, 3 * chance.randrange(10**6))
            cv2.imwrite(path, cv2.resize(frame, None, None, *[720 / len(frame)] * 2))
        return paths

    @cached_property
    def adventure(self):
        chance, count = self.chance("adventure"), self.count("scenes")

        def approach():
            outcomes = {key: words.sentence(chance) for key in ("success", "failure")}
            return {"to": f"lift the {words.thing(chance)}", "ability": "might"} | outcomes

        def scene(number):
            told = {"title": words.name(chance), "read": words.paragraph(chance, 4)}
            ends = {
                key: {"text": words.sentence(chance), "go": f"scene {number + 1}"}
                for key in ("success", "failure")
            }
            played = ends | {"approaches": [approach() for _ in range(4)]}
            return told | (played if number < count else {})

        hero = {"hp": 10, "abilities": {"might": 2}, "attack": {"name": "axe", "damage": "1d8"}}
        all_scenes = {f"scene {n}": scene(n) for n in range(1, count + 1)}
        adventure = {"title": "The Long Way", "heroes": {"knight": hero}, "scenes": all_scenes}
        return self._saved("adventure.yaml", yaml.safe_dump(adventure, sort_keys=False))

    @cached_property
    def run_of_show(self):
        chance = self.chance("show")
        segments = [
            {"segment": "talk", "length": "5 min", "say": words.sentence(chance)}
            for _ in range(self.count("segments"))
        ]
        return self._saved("show.yaml", yaml.safe_dump({"segments": segments}))

    @cached_property
    def campaigns(self):
        """The data folder, with them in it."""
        counts = self.count("campaigns"), self.count("log entries")
        records.write_campaigns(self.data, self.chance("campaigns"), *counts)
        return self.data

    @cached_property
    def stream(self):
        """The data folder, with a stream's logbook in it."""
        seconds = round(3600 * USUAL["hours"] * self.size)
        records.write_stream(self.data, self.chance("stream"), seconds)
        return self.data

    @cached_property
    def renpy_game(self):
        (self.folder / "novel" / "game").mkdir(parents=True)
        return self._saved("novel/game/script.rpy", "label start:\n    return\n").parents[1]

    def _saved(self, name, text):
        (path := self.folder / name).write_text(text)
        return path
