"""Noughts and crosses on the `neuro-api` client. Prints each move it was sent, then the ending.

Usage: tic_tac_toe.py ws://HOST:PORT
"""

import json
import sys

import trio
from neuro_api.command import Action
from neuro_api.trio_ws import TrioNeuroAPI
from trio_websocket import open_websocket_url

CELLS = [column + row for row in "123" for column in "abc"]
LINES = ["012", "345", "678", "036", "147", "258", "048", "246"]


class TicTacToe(TrioNeuroAPI):
    def __init__(self, connection):
        super().__init__("Noughts and Crosses", connection)
        self.marks = {}
        self.her_turn = False

    @property
    def free(self):
        return [cell for cell in CELLS if cell not in self.marks]

    @property
    def ending(self):
        for mark in "XO":
            if any(all(self.marks.get(CELLS[int(n)]) == mark for n in line) for line in LINES):
                return f"{mark} wins"
        return None if self.free else "draw"

    async def handle_startup_acknowledgement(self, *_):
        pass

    async def handle_unknown_command(self, command, data):
        assert command == "speech_finished"  # the specification has it, and this client does not

    async def handle_action(self, action):
        data = json.loads(action.data or "{}")
        valid = action.name == "mark" and data.get("cell") in self.free
        valid = valid and data.get("confidence") in range(1, 6)
        print(json.dumps({"valid": valid, "data": data}))
        if valid:
            self.marks[data["cell"]] = "X"
            self.her_turn = False
            await self.unregister_actions(["mark"])
        await self.send_action_result(action.id_, valid, f"We draw a cross on {data.get('cell')}.")

    async def play(self):
        await self.send_startup_command()
        await self.send_context("We are the crosses. Three in a row wins.", silent=True)
        while not self.ending:
            properties = {
                "cell": {"type": "string", "enum": self.free},
                "confidence": {"type": "integer", "minimum": 1, "maximum": 5},
            }
            schema = {"type": "object", "properties": properties, "required": list(properties)}
            await self.register_actions([Action("mark", "Mark a free cell.", schema)])
            await self.send_force_action(json.dumps(self.marks), "Your turn.", ["mark"])
            self.her_turn = True
            while self.her_turn:
                await self.read_message()
            if not self.ending:
                self.marks[self.free[-1]] = "O"
        await self.send_context(f"The game is over: {self.ending}.", silent=False)
        print(json.dumps({"ending": self.ending}))


async def main(url):
    async with open_websocket_url(url) as connection:
        await TicTacToe(connection).play()


if __name__ == "__main__":
    trio.run(main, sys.argv[1])
