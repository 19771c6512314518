"""Who may act. Each check returns the reason against, or None."""

from collections.abc import Iterable

from tussle.engine.model.creature import Creature
from tussle.engine.model.events import Acted
from tussle.engine.model.state import State
from tussle.engine.model.status import OUT_OF_ACTION, conditions, is_pinned
from tussle.engine.rules.table import Table


def cannot_act(state: State, creature: Creature) -> str | None:
    present = conditions(state, creature)
    if not present:
        return None
    for condition in OUT_OF_ACTION:
        if condition in present and not (condition in ("dead", "down") and _last_blow(state, creature)):
            return f"{creature.label} is {condition}"
    return None


def cannot_fight(state: State, creature: Creature) -> str | None:
    """The pinned can still struggle, but not attack, cast or move."""
    return cannot_act(state, creature) or (
        f"{creature.label} is pinned" if is_pinned(state, creature) else None
    )


def take_action(table: Table, actors: Iterable[Creature]) -> None:
    """Tick these creatures off the list of those yet to act this round."""
    if table.state.in_round and (fresh := tuple(c.label for c in actors if c.label not in table.state.acted)):
        table.emit(Acted(fresh))


def _last_blow(state: State, creature: Creature) -> bool:
    """A creature killed in a tied turn still acts in that turn."""
    if not state.turns or creature.label not in state.just_fallen:
        return False
    turn = state.turns[0]
    tied = len(turn.who if state.rules.initiative == "individual" and turn.who else turn.sides) > 1
    return tied and (creature.label in turn.who if turn.who else creature.side in turn.sides)
