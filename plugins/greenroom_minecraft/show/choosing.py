"""What the chooser is shown and offered."""

from collections.abc import Iterable, Sequence

from greenroom import Action, Choice, Stage
from greenroom_minecraft.player import Player
from greenroom_minecraft.show.account import account
from greenroom_minecraft.show.goals import Goals
from greenroom_minecraft.world import Outcome

PURPOSE = "Work toward the goal in the question, and stay alive."
DEADLINE = 20.0  # reflexes keep her alive meanwhile
_TEXT = {"type": "string", "minLength": 1, "maxLength": 200}

#: It comes first and needs no data, so that a small model can find it.
SHORTCUT = Action("get_the_goal", "Gather and craft all that the goal needs.")
DONE = Action("goal_done", "The goal has been reached, or cannot be.")
TYPE = Action(
    "type",
    "Write to the other players.",
    {"type": "object", "properties": {"text": _TEXT}, "required": ["text"]},
)


def goal_move(actions: Iterable[Action], goals: Goals) -> Choice | None:
    """The move that is the goal itself, if the goal is an item."""
    schemas = (each.schema for each in actions if each.name == "obtain" and each.schema)
    item = goals.item(next((each["properties"]["item"]["enum"] for each in schemas), ()))
    return Choice("obtain", {"item": item}) if item else None


async def choose(
    stage: Stage, name: str, player: Player, goals: Goals, past: Sequence[tuple[Choice, Outcome]]
) -> Choice | None:
    sights = await player.sights()
    if not (world := player.world):
        return None
    goals.carrying([*world.inventory, *world.worn])
    moves, goal = [choice for choice, _ in past], goals.current
    avoid = [choice for choice, outcome in past if not outcome.success]
    if len(moves) > 1 and moves[-1] == moves[-2]:
        avoid.append(moves[-1])  # twice in a row is enough

    actions = {action.name: action for action in player.actions() if action.name != "stop"}
    if (move := goal_move(actions.values(), goals)) and move not in avoid:
        actions = {SHORTCUT.name: SHORTCUT} | actions
    if goal and goal.moves:
        actions[DONE.name] = DONE
    if stage.settings.types and world.players and all(each.name != TYPE.name for each in moves):
        actions[TYPE.name] = TYPE

    lately = " ".join(outcome.text for _, outcome in past) or "nothing yet."
    choice = await stage.choose(
        f"The goal{f', from {goal.by}' if goal else ''}: {goals.words}. What now?",
        list(actions.values()),
        state=f"{account(world, sights)} Lately: {lately}",
        player=name,
        goal=PURPOSE,
        default=actions.get(SHORTCUT.name) or actions.get("explore"),
        avoid=avoid,
        deadline=DEADLINE,
        report=False,
    )
    return (
        Choice(move.name, move.data, choice.by) if move and choice.name == SHORTCUT.name else choice
    )
