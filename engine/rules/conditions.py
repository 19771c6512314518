"""Conditions coming and going."""

from collections.abc import Sequence

from tussle.engine.dice.notation import Dice
from tussle.engine.model.creature import Creature, Mark
from tussle.engine.model.events import Marked, Unmarked
from tussle.engine.model.status import LETS_GO
from tussle.engine.model.tables import ROUNDS_IN
from tussle.engine.rules.holds import end_holds
from tussle.engine.rules.table import Roller, Table


def mark(table: Table, who: Creature, condition: str, rounds: int | None = None) -> None:
    mark_each(table, (who,), condition, rounds)


def mark_each(table: Table, creatures: Sequence[Creature], condition: str, rounds: int | None = None) -> None:
    """Give a condition, for some rounds or until it is taken away."""
    state = table.state
    for who in creatures:
        if rounds is not None or Mark(condition) not in state[who.label].marks:
            table.emit(Marked(who.label, condition, rounds))
    if state.holds and condition in LETS_GO:
        labels = {who.label for who in creatures}
        end_holds(table, [hold for hold in state.holds if hold.holder in labels])


def roll_duration(table: Table, dice: Dice, unit: str, by: Roller = "") -> int:
    """Return a length of time in rounds."""
    return max(1, table.roll(dice, "duration", by, note=unit, enough=0)) * ROUNDS_IN[unit]


def unmark(table: Table, who: Creature, condition: str) -> None:
    if table.state[who.label].has(condition):
        table.emit(Unmarked(who.label, condition))


def expire(table: Table) -> None:
    """End the conditions whose time is up."""
    for creature in list(table.state.creatures.values()):
        for timed in creature.marks:
            if timed.until is not None and timed.until <= table.state.clock:
                table.emit(Unmarked(creature.label, timed.condition))
