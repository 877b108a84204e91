"""Picks the next segment. Code draws up a shortlist, and the model chooses from it."""

from collections.abc import Collection, Sequence

from greenroom import Action, Stage
from greenroom_director.bandit import Bandit
from greenroom_director.repertoire import Slot, billing
from greenroom_director.reward import Tally
from greenroom_director.settings import DirectorSettings

CLOSE_CALL = 0.03  # of sampled appeal, which bounds what a poor choice by the model can cost
CHAT_FOR_QUESTIONS = 1.0  # messages a minute
STILL_FRESH = 8  # segments, for which a play counts against another
GOAL = "You direct a live stream. Pick the segment that suits this audience now."


class Autopilot:
    def __init__(self, stage: Stage, bandit: Bandit, allowed: Sequence[str]) -> None:
        self._stage = stage
        self._settings: DirectorSettings = stage.settings
        self._bandit = bandit
        self._allowed = allowed

    async def pick(
        self, played: Sequence[str], resting: Collection[str], lately: Tally
    ) -> Slot | None:
        """`played` is tonight's segments so far, and `lately` the last few minutes."""
        if not (options := self._options(resting, lately)):
            return None
        appeal = self._bandit.sample()
        for name in played[-STILL_FRESH:]:  # or the two favourites would take turns all night
            if name in appeal:
                appeal[name] -= self._settings.variety
        options.sort(key=lambda name: -appeal[name])
        if untried := self._untried(options, played):
            shortlist, why = untried, "It has not been tried on this audience."
        else:
            shortlist = [each for each in options if appeal[each] > appeal[options[0]] - CLOSE_CALL]
            why = "The bandit's draw put it first." if len(options) > 1 else "Nothing else is free."
        actions = [Action(name, billing(name).pitch) for name in shortlist]
        state = f"{_described(lately)} So far: {', '.join(played[-6:]) or 'nothing'}."
        choice = await self._stage.choose(
            f"Which segment comes next? The figures favour {shortlist[0]}.",
            actions,
            state=state,
            goal=GOAL,
            default=actions[0],
        )
        if not untried and choice.name != shortlist[0]:
            why = f"The model preferred it to {billing(shortlist[0]).title}, in a close call."
        return Slot(choice.name, "autopilot", why, *self._settings.lengths_of(choice.name))

    def would_stay(self, played: Sequence[str], so_far: Tally) -> bool:
        """Whether the segment on stage has earned more than its shortest length."""
        curious = self._untried(self._options((), so_far), played)
        return not curious and self._bandit.is_going_well(played[-1], so_far)

    def _options(self, resting: Collection[str], lately: Tally) -> list[str]:
        taken = (*resting, self._stage.broadcast.segment)
        free = [name for name in self._allowed if name not in taken]
        if lately.messages <= CHAT_FOR_QUESTIONS * lately.minutes:
            return [name for name in free if name != "qa"] or free
        return free

    def _untried(self, options: Sequence[str], played: Sequence[str]) -> list[str]:
        return [each for each in options if not (each in played or self._bandit.has_tried(each))]


def _described(lately: Tally) -> str:
    if lately.minutes < 1:
        return "The stream has just begun."
    viewers = lately.viewer_minutes / lately.minutes
    trend = f"{viewers:.0f} viewers ({lately.growth:+.0%}), " if lately.counted else ""
    return (
        f"In the last {lately.minutes:.0f} minutes: {trend}"
        f"{lately.messages / lately.minutes:.1f} chat messages a minute, "
        f"and {lately.support} subscriptions, gifts or donations."
    )
