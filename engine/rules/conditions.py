"""Conditions coming and going."""

from tussle.engine.model.creature import Creature
from tussle.engine.model.events import Marked, Unmarked
from tussle.engine.model.status import OUT_OF_ACTION
from tussle.engine.rules.holds import let_go
from tussle.engine.rules.table import Table


def mark(table: Table, who: Creature, condition: str, rounds: int | None = None) -> None:
    """Give a condition, for some rounds or until it is taken away."""
    if rounds is None and any(
        m.condition == condition and m.until is None for m in table.state[who.label].marks
    ):
        return
    table.emit(Marked(who.label, condition, rounds))
    if table.state.holds and (condition in OUT_OF_ACTION or condition == "pinned"):
        let_go(table, who)


def unmark(table: Table, who: Creature, condition: str) -> None:
    if table.state[who.label].has(condition):
        table.emit(Unmarked(who.label, condition))


def expire(table: Table) -> None:
    """End the conditions whose time is up."""
    for creature in list(table.state.creatures.values()):
        for timed in creature.marks:
            if timed.until is not None and timed.until <= table.state.clock:
                table.emit(Unmarked(creature.label, timed.condition))
