"""The play itself: a model picks what to do next, the player does it, and the cast is told."""

import asyncio
from collections import deque
from typing import Any

from greenroom import Choice, Line, Stage, background, events
from greenroom_minecraft.player import Player
from greenroom_minecraft.settings import MinecraftSettings
from greenroom_minecraft.show.account import hud
from greenroom_minecraft.show.choosing import DONE, TYPE, choose, goal_move
from greenroom_minecraft.show.commentary import Commentary
from greenroom_minecraft.show.goals import CHAT, Goals
from greenroom_minecraft.show.suggestions import Suggestions
from greenroom_minecraft.show.talk import Talk
from greenroom_minecraft.world import Outcome

REMEMBERED = 6
PAUSE = 1.0  # between moves, so that one that fails at once cannot spin
REDRAW, SURVEY = 0.25, 5.0


class Session:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._settings: MinecraftSettings = stage.settings
        self._name = stage.character(self._settings.player, "`player` under [plugins.minecraft]")
        self.goals = Goals(self._settings.milestones, self._goal_changed)
        self._suggestions = Suggestions(stage, self.goals)
        self._commentary = Commentary(stage, self._name, self.goals.milestones)
        self._talk = Talk(stage, lambda text: self.player.chat(text), self.goals.set)
        self.player: Player = Player(
            self._settings, stage.data, self._commentary.tell, self._talk.hear, stage.warn
        )
        self.paused = False
        self.ordered: Choice | None = None  #: the operator's next move
        self.past: deque[tuple[Choice, Outcome]] = deque(maxlen=REMEMBERED)
        self._moving: asyncio.Task[None] | None = None
        self._obeying = False  # the move in hand is the operator's
        self._goal_line: Line | None = None
        self._goal_reached = asyncio.Event()
        self._shown: dict[str, object] = {}

    async def run(self) -> None:
        stage = self._stage
        stage.on(events.Event, self._talk.follow)
        stage.on(events.Cleared, self._start_afresh)
        stage.on(events.Armed, self._start_afresh)
        if self._settings.vote_every:
            stage.on_command("goal", self._suggestions.add)
        jobs = self._commentary.run, self._suggestions.hold_votes, self._draw, self._look_about
        async with self.player.running(), background(self._mark_breaks(), *(job() for job in jobs)):
            stage.announce()
            while True:
                await self.player.joined()
                self._moving = asyncio.create_task(self._move())
                try:
                    await asyncio.wait([self._moving])
                finally:
                    self._moving.cancel()
                if not self._moving.cancelled():
                    self._moving.result()
                    await asyncio.sleep(PAUSE)

    def interrupt(self) -> None:
        if self._moving:
            self._moving.cancel()

    def _goal_changed(self, by: str) -> None:
        if not (by == CHAT and self._obeying):
            self.interrupt()

    async def _move(self) -> None:
        choice, self.ordered = self.ordered, None
        self._obeying = bool(choice)
        if not (choice or self.paused or (self.goals.current and self.goals.current.is_to_halt)):
            choice = await choose(self._stage, self._name, self.player, self.goals, self.past)
        if not choice:
            return
        is_the_goal = choice == goal_move(self.player.actions(), self.goals)
        outcome = await self._carry_out(choice)
        self.past.append((choice, outcome))
        self._stage.report(choice, outcome.success, outcome.text)
        finished = choice.name == DONE.name or (is_the_goal and outcome.success)
        self.goals.moved(finished, choice.data["item"] if is_the_goal and not finished else None)
        if finished:
            self._goal_reached.set()

    async def _carry_out(self, choice: Choice) -> Outcome:
        if choice.name == DONE.name:
            return Outcome(True, "Finished with that goal.")
        if choice.name == TYPE.name:
            typed = await self._stage.post(choice.data["text"]) == "aired"
            return Outcome(typed, "Wrote in the chat." if typed else "That did not go out.")
        self._commentary.began(choice)
        outcome = await self.player.perform(choice)
        self._commentary.ended(outcome)
        return outcome

    async def _mark_breaks(self) -> None:
        while True:
            await self._goal_reached.wait()
            await asyncio.sleep(PAUSE)
            await self._stage.aired()  # so that she gets to enjoy it
            self._goal_reached.clear()
            self._stage.intermission()

    async def _look_about(self) -> None:
        while True:
            await asyncio.sleep(SURVEY)
            self._commentary.saw(await self.player.sights())
            if self._goal_line and self._goal_line.outcome == "blocked":  # the gate was down
                self._shown.clear()

    async def _draw(self) -> None:
        while True:
            world, goal = self.player.world, self.goals.current
            if world:
                self.goals.carrying(list(world.inventory))
                self._commentary.met(world.players)
            if self._is_new("hud", numbers := hud(world)):
                await self._stage.gauge("minecraft.hud", numbers)
            words = {"goal": self.goals.words, "by": goal and goal.by}
            if self._is_new("goal", words | {"votes": bool(self._settings.vote_every)}):
                if self._goal_line:
                    self._goal_line.withdraw()  # it may still be in the delay
                self._goal_line = self._stage.show(
                    "minecraft.goal", self._shown["goal"], lasting=True
                )
                self._stage.brief(f"{self._name} is playing Minecraft. The goal: {words['goal']}.")
            await asyncio.sleep(REDRAW)

    def _is_new(self, name: str, data: Any) -> bool:
        was, self._shown[name] = self._shown.get(name), data
        return bool(was != data)

    def _start_afresh(self, _: events.Event) -> None:
        self._commentary.forget()
        self._suggestions.withdraw_all()
        self._shown.clear()
