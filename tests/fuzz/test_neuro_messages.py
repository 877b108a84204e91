"""A game whose messages are spoilt keeps its connection, and can still be played."""

import asyncio
import json
import random

import pytest

from fuzz.mutation import JSON, spoilt
from fuzz.samples import SCHEMA
from support.neuro import table

SPEECH = {"id": "1", "speaker": "Bo", "text": "Hi", "expected_duration_ms": 900, "reply": "always"}
SESSION = {
    "startup": {},
    "context": {"message": "You are dealt two cards.", "silent": False},
    "actions/register": {
        "actions": [{"name": "play", "description": "Play.", "schema": json.loads(SCHEMA)}]
    },
    "speech/started": SPEECH,
    "speech/ended": {"id": "1"},
    "actions/force": {"action_names": ["play"], "query": "Go.", "state": "A", "priority": "high"},
    "action/result": {"id": "1", "success": False, "message": "No."},
    "actions/unregister": {"action_names": ["play"]},
}


@pytest.mark.parametrize(
    ("sessions", "run"),
    [
        (10, 3),
        pytest.param(200, 3, marks=pytest.mark.slow),
        pytest.param(60, 5000, marks=pytest.mark.slow),
    ],
)
async def test_spoilt_messages_do_not_end_the_game(sessions, run):
    async with table() as (_, game):
        for seed in range(sessions):
            chance = random.Random(seed)
            for command, data in SESSION.items():
                message = json.dumps({"command": command, "game": "Cards", "data": data}).encode()
                if chance.random() < 0.5:
                    message = spoilt(message, JSON, chance, run)
                await game.socket.send_bytes(message)
                await asyncio.sleep(0.1)
            await game.send("startup")
            await game.register(f"wait{seed}")
            await game.force(f"wait{seed}", priority="critical")
            while (action := await game.action(60)) and action["name"] != f"wait{seed}":
                pass
            assert action, f"The seed is {seed}"
            await game.result(action)
