from greenroom import Action, Choice
from greenroom.safety.blocklist import Blocklist
from greenroom.stage.schemas import Parameters
from greenroom.testing import ScriptedBrain, rehearsal


async def test_a_second_move_does_not_read_the_actions_again(monkeypatch):
    actions = [
        Action(f"use_{n}", f"Number {n}", {"properties": {"at": {"enum": [f"place {n}"]}}})
        for n in range(1000)
    ]
    async with rehearsal(brain=ScriptedBrain(moves=[Choice("use_7", {})] * 2)) as show:
        await show.stage.choose("What now?", actions)
        read = []
        monkeypatch.setattr(Blocklist, "find", lambda _, text: read.append(text) or [])
        monkeypatch.setattr(Parameters, "__init__", lambda _, schema: read.append(schema))
        assert (await show.stage.choose("What now?", actions)).name == "use_7"
    assert read == []
