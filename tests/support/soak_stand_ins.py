"""What takes the place of Node and of Piper's speech, on the virtual clock."""

import asyncio
import contextlib
import json
from collections import Counter
from unittest.mock import patch

import numpy as np

from greenroom import WorkerError, events, hookimpl, open_voice
from greenroom.broadcast.audio import BLOCK, RATE
from greenroom.core.clock import now
from greenroom.speech.voice import Speech
from greenroom_karaoke.singers import SingerProvider, hum
from greenroom_minecraft import body, installing

PITCHES = (9000, 13000)  # a voice each, far above any tune
PLANK, LOG, STICK, COBBLE = "oak_planks", "oak_log", "stick", "cobblestone"
RECIPES = [
    [PLANK, 4, [[LOG]]],
    [STICK, 4, [[PLANK], [PLANK]]],
    ["crafting_table", 1, [[PLANK] * 2] * 2],
    ["wooden_pickaxe", 1, [[PLANK] * 3, *[[None, STICK, None]] * 2]],
    ["stone_pickaxe", 1, [[COBBLE] * 3, *[[None, STICK, None]] * 2]],
    ["stone_sword", 1, [[COBBLE], [COBBLE], [STICK]]],
]
DROPS = {LOG: LOG, "stone": COBBLE, "crafting_table": "crafting_table", PLANK: PLANK}
BOOK = {
    "items": dict.fromkeys([LOG, COBBLE, *(item for item, *_ in RECIPES)], 64),
    "foods": {},
    "blocks": [[b, drop, 2, ["wooden_pickaxe"] * (b == "stone")] for b, drop in DROPS.items()],
    "recipes": RECIPES,
}
QUICK = {"survey", "find", "recall", "chat", "sync"}


class Node:
    """Answers as node/body/index.cjs does, for a world of wood and stone that resets on joining."""

    def __init__(self, chance):
        self._chance = chance
        self.dead = False

    @contextlib.contextmanager
    def standing_in(self):
        with (
            patch.object(body, "Helper", self._launch),
            patch.object(installing, "node", lambda: "node"),
            patch.object(installing, "modules", lambda data, view: data),
        ):
            yield self

    def _launch(self, part, script, settings, news, timeout):
        self._events, self.dead = news, False
        self._jobs, self._news, self._pockets, self._sought = {}, [], Counter(), LOG
        self._playing, self._sent = False, None
        return self

    def running(self):
        return contextlib.nullcontext()

    def kill(self):
        self._events.emit(events.Error("Minecraft worker", "Node was ended by signal 9."))

    async def call(self, request, deadline):
        await asyncio.sleep(0.05)
        if self.dead:
            raise WorkerError("The Minecraft worker stopped before it answered.")
        for order in json.loads(request):
            if "cancel" in order:
                self._jobs.pop(order["cancel"], None)
            elif order["primitive"] != "stay":
                self._jobs[order["job"]] = now() + (order["primitive"] not in QUICK), order
        due = [job for job, (at, _) in self._jobs.items() if at <= now()]
        reply = {"done": [self._finish(**self._jobs.pop(job)[1]) for job in due]}
        if self._playing and self._chance.random() < 0.002:
            self._news.append(["chat", "Alex", "Greenroom, what are you making?"])
        reply["news"], self._news = self._news, []
        if self._playing and self._sent != self._pockets:
            self._sent, reply["world"] = self._pockets.copy(), self._world()
        return json.dumps(reply)

    def _finish(self, job, primitive, given):
        answer = None
        match primitive:
            case "join":
                self._playing = True
                self._news.append(["book", BOOK])
            case "survey":
                answer = {LOG: 3, "stone": 4}
            case "find":
                self._sought = given["blocks"][0]
                answer = [] if given.get("skip") or self._sought not in DROPS else [[2, 64, 0]]
            case "approach":
                answer = given["blocks"][0]
            case "dig" if self._chance.random() < 0.95:
                self._pockets[DROPS.get(self._sought, LOG)] += 1
                answer = True
            case "craft":
                used = [cell for row in given["rows"] for cell in row if cell] * given["times"]
                made = next(count for item, count, _ in RECIPES if item == given["item"])
                self._pockets -= Counter(used)
                self._pockets[given["item"]] += made * given["times"]
            case "face" | "walk" | "recall" | "chat" | "sync" | "halt":
                pass
            case _:
                return {"job": job, "setback": "Could not get there."}
        return {"job": job, "answer": answer}

    def _world(self):
        body = {"health": 20, "food": 20, "hotbar": [None] * 9, "held_slot": 0, "worn": []}
        place = {"position": [0, 64, 0], "dimension": "overworld", "time_of_day": 1000}
        others = {"entities": [], "players": ["Alex"]}
        return body | place | others | {"inventory": +self._pockets, "free_slots": 20}


class Tones:
    """Each voice speaks as a tone of its own, so that two at once can be heard in the mix.

    Some lines are far too loud, to work the limiter. Piper still gives karaoke its phonemes.
    """

    identity, centre = "hummer", 57.0

    def __init__(self):
        self._pitches = iter(PITCHES)
        self._wanted = np.exp(2j * np.pi * np.outer(PITCHES, np.arange(BLOCK) / RATE))
        self._wanted = np.vstack([self._wanted.real, self._wanted.imag]).astype(np.float32)

    def voice(self, name):
        voice = open_voice()
        voice.speak = self.speaker()
        return voice

    def speaker(self):
        def speak(utterance):
            spans = [(n / 4, (n + 1) / 4) for n in range(len(utterance.words))]
            sound = (8 if len(spans) == 4 else 1) * word
            return Speech(len(spans) / 4, spans, [(0.0, "open")], (sound for _ in spans))

        word = 0.2 * np.cos(np.arange(RATE // 4) * (2 * np.pi * next(self._pitches) / RATE))
        word = word.astype(np.float32)
        return speak

    def heard_in(self, block):
        """How many of the voices."""
        left = np.frombuffer(block, "<i2")[::2].astype(np.float32)
        levels = np.hypot(*(self._wanted @ left).reshape(2, -1)) * 2 / BLOCK / 32767
        return int((levels > 0.05).sum())

    def sing(self, phrase, language):
        return hum(phrase)

    @hookimpl
    def register_providers(self):
        return [SingerProvider("hummer", lambda voice: self)]
