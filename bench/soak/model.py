"""A model server with an answer for every kind of prompt, and spells in which it misbehaves."""

import itertools
import json
import re
from pathlib import Path

from greenroom.cast.layers import FACES
from greenroom.core.clock import now
from greenroom.stage.defaults import proposals
from scripted_model import Reply, ScriptedModel

FORBIDDEN = "zorblat"  # on the soak's blocklist
REPLIES = (Path(__file__).parents[1] / "replies.txt").read_text(encoding="utf-8").splitlines()
KINDS = ["rusty", "golden", "sleepy", "ancient", "tiny", "frozen", "noisy", "purple", "polite"]
THINGS = ["lantern", "goose", "bridge", "teapot", "tower", "wizard", "barrel", "violin", "sock"]
DEEDS = ["admired", "borrowed", "painted", "followed", "counted", "mended", "outwitted", "lost"]
TAGS = [*(f"[{face}] " for face in FACES), "[whispers] ", "[shouts] ", "{bit:tease} ", *[""] * 9]
GARBAGE = [
    "",
    "<think>Let me see" + ", and then" * 40,
    "\x00\ufffd\u202e " + "🦆" * 50,
    '{"move": {"action": ["what"], "data": ' + "[" * 200,
    "a" * 600,
    "[[[[{do:nothing}{{{ *** ``` <b> 1e999 $9,999,999,999,999.99 http://example.com/x",
    "これは日本語です。 Это по-русски.",
    "and so on " * 150,
]
SPELLS = ("stalls", "fails", "cuts off", "writes garbage", "writes blocked words")


def thing(chance):
    return f"{chance.choice(KINDS)} {chance.choice(THINGS)}"


def sentence(chance):
    return f"The {thing(chance)} {chance.choice(DEEDS)} {chance.randint(2, 99)} {thing(chance)}s."


class Model(ScriptedModel):
    def __init__(self, chance):
        super().__init__(first_token=0.3, rate=50)
        self._chance = chance
        self._spell, self._until = "", 0.0

    def misbehave(self, spell, seconds):
        self._spell, self._until = spell, now() + seconds

    async def _openai(self, request):
        text = self._answer(await request.json())
        self.requests.clear()
        self.thoughts.clear()
        self.otherwise = self.thought = self._spoilt(text) if now() < self._until else Reply(text)
        return await super()._openai(request)

    def _spoilt(self, text):
        pick, part = self._chance.choice, text[: self._chance.randint(0, len(text))]
        match self._spell:
            case "stalls":
                return Reply(pick(["", part]), then="stall")
            case "fails":
                return Reply("Out of order.", pick([400, 429, 500, 503]), {"Retry-After": "3"})
            case "cuts off":
                return Reply(part, then=pick(["close", "reset", "length"]))
            case "writes garbage":
                return Reply(pick(GARBAGE))
        return Reply(f"{text} You are a {FORBIDDEN}, and so is the goose.")

    def _answer(self, body):
        chance, system = self._chance, body["messages"][0]["content"]
        message = body["messages"][-1]["content"]
        if form := body.get("response_format"):
            return json.dumps(self._data(form["json_schema"]["schema"], message))
        if "songs for a live stream" in system:
            lines = (f"I {chance.choice(DEEDS)} a {thing(chance)} today" for _ in range(4))
            return "\n".join(lines)
        if "keep the minutes" in system:
            return f"The hosts talked about {' and '.join(re.findall('[a-z]{6,}', message)[:4])}."
        more = f" {chance.choice(REPLIES)}" if chance.random() < 0.4 else ""
        return chance.choice(TAGS) + sentence(chance) + more

    def _data(self, schema, message):
        chance, fields = self._chance, schema.get("properties", {})
        if "shifts" in fields:
            return self._appraisal(re.findall(r'Viewer "(\w+)"', message) or ["Earl"])
        for key in {"because", "pattern", "dream", "entry"} & fields.keys():
            return {key: sentence(chance), "yes": chance.random() < 0.5, "moments": [1, 2]}
        moves = list(itertools.islice(proposals(schema), 12))
        return moves[0] if chance.random() < 0.5 else chance.choice(moves)

    def _appraisal(self, names):
        pick, said = self._chance.choice, sentence(self._chance)
        shift = {"toward": pick(names), "feeling": "irritation", "direction": pick(["up", "down"])}
        kind = pick(["opinion", "want", "question", "prediction", "goal", "joke", "debate"])
        return {
            "mood": pick(FACES),
            "because": said,
            "shifts": [shift | {"because": said}],
            "thought": {"kind": kind, "text": sentence(self._chance)},
            "settled": [{"number": 1, "outcome": pick(["right", "met"]), "because": said}],
        }
