"""How a segment did, against the one before it.

Neighbours share the size of the channel, the mood of the night and the hour, so all three cancel.
"""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from pydantic import BaseModel, Field

from greenroom_director.logbook import Sample
from greenroom_director.settings import Weights

PSEUDO_EVENTS = 4  # shared evenly between the two, so that one lone gift proves little
GROWTH_WORTH = 30.0  # an audience that grows 1% a minute faster counts as 30% more chat would
SMALL_ROOM = 10  # added to the viewers, since one of three leaving is no trend
RAID = 0.25  # a jump in the log of the viewers that no segment has earned
LARGEST_LIFT = 1.0

Lift = Annotated[float, Field(ge=-LARGEST_LIFT, le=LARGEST_LIFT)]


@dataclass
class Tally:
    """What the audience did while the show was on air."""

    minutes: float = 0.0
    viewer_minutes: float = 0.0
    messages: int = 0
    support: int = 0
    growth: float = 0.0
    counted: bool = True  #: the viewers were known throughout

    @classmethod
    def of(cls, samples: Sequence[Sample]) -> "Tally":
        tally = cls()
        for before, after in itertools.pairwise(samples):
            if before.killed:
                continue
            tally.minutes += (minutes := (after.at - before.at) / 60)
            tally.messages += after.messages - before.messages
            tally.support += after.support - before.support
            if before.viewers is None or after.viewers is None:
                tally.counted = False
                continue
            tally.viewer_minutes += minutes * max(1, (before.viewers + after.viewers) / 2)
            step = math.log((after.viewers + SMALL_ROOM) / (before.viewers + SMALL_ROOM))
            tally.growth += step if abs(step) < RAID else 0
        return tally


class Comparison(BaseModel):
    """Each lift is a log ratio. They are kept apart, so that new weights apply to old streams."""

    segment: str
    against: str
    chat: Lift
    support: Lift
    viewers: Lift

    def reward(self, weights: Weights) -> float:
        total = weights.chat * self.chat + weights.support * self.support
        total += weights.viewers * self.viewers
        return total / (weights.chat + weights.support + weights.viewers)


def compare(segment: str, now: Tally, against: str, then: Tally) -> Comparison:
    counted = now.counted and then.counted
    exposures = [each.viewer_minutes if counted else each.minutes for each in (now, then)]
    share = exposures[0] / sum(exposures)

    def lift(ours: int, theirs: int) -> float:
        return _capped(
            math.log((ours / share + PSEUDO_EVENTS) / (theirs / (1 - share) + PSEUDO_EVENTS))
        )

    growth = now.growth / now.minutes - then.growth / then.minutes
    return Comparison(
        segment=segment,
        against=against,
        chat=lift(now.messages, then.messages),
        support=lift(now.support, then.support),
        viewers=_capped(GROWTH_WORTH * growth) if counted else 0.0,
    )


def _capped(lift: float) -> float:
    return max(-LARGEST_LIFT, min(LARGEST_LIFT, lift))
