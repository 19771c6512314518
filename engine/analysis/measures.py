"""The outcomes that a GM cares about, read off the table once an action is over."""

from collections.abc import Callable, Hashable, Iterator
from typing import NamedTuple

from tussle.engine.analysis.branches import changed
from tussle.engine.analysis.outlook import FREE, PLACES
from tussle.engine.model.events import Chose, Hit, Rolled, Struggled
from tussle.engine.model.state import State
from tussle.engine.model.status import is_out
from tussle.engine.rules.table import Table
from tussle.engine.text import listed

Outcome = str | int


class Measure(NamedTuple):
    """One question about an action. `read` is given the state before it and the table after."""

    name: str
    read: Callable[[State, Table], Outcome]
    order: tuple[str, ...] = ()
    always: tuple[str, ...] = ()
    """The outcomes to list even where they cannot happen."""


class Effect(NamedTuple):
    """Something that may befall a creature: "g1", "dead"."""

    who: str
    what: str


def recall(table: Table) -> Hashable:
    """Return what the measures take from the events of blows and saves, and not from the state."""
    hit, chose, failed = False, False, 0
    for event in table.events:
        if type(event) is Hit:
            hit = True
        elif type(event) is Chose:
            chose = True
        elif type(event) is Rolled and event.result == "fail":
            failed += 1
    return hit, chose, failed


def effects(before: State, after: State) -> Iterator[Effect]:
    """Yield the conditions gained, the saves made due, and the holds made and ended."""
    for old, new in changed(before, after):
        yield from (Effect(new.label, m.condition) for m in new.marks if not old.has(m.condition))
    if after.saves_due is not before.saves_due:
        for who, rider in dict.fromkeys(after.saves_due):
            if after.saves_due.count((who, rider)) > before.saves_due.count((who, rider)):
                yield Effect(who, f"must save ({rider.name})")
    if after.holds is not before.holds:
        had, has = (dict.fromkeys((h.holder, h.held) for h in state.holds) for state in (before, after))
        yield from (Effect(holder, f"holding {held}") for holder, held in has if (holder, held) not in had)
        yield from (Effect(holder, f"off {held}") for holder, held in had if (holder, held) not in has)


def assumptions(table: Table) -> Iterator[Chose]:
    """Yield the choices that were left to their defaults."""
    return (event for event in table.events if type(event) is Chose and event.passed_over)


def hold_on(held: str | None = None) -> Measure:
    """Measure the position of the pile on a creature; by default, the one that was struggled over."""

    def read(before: State, table: Table) -> str:
        label = held or next(event.held for event in table.events if isinstance(event, Struggled))
        return table.state.position_of(label) or FREE

    return Measure("hold", read, PLACES, (FREE,))


def _rolls(table: Table) -> list[Rolled]:
    return [event for event in table.events if isinstance(event, Rolled)]


def _kills(before: State, table: Table) -> int:
    return sum(old.hp > 0 and new.hp == 0 for old, new in changed(before, table.state))


def _damage(before: State, table: Table) -> int:
    return sum(old.hp - new.hp + new.subdual - old.subdual for old, new in changed(before, table.state))


def _put_out(before: State, table: Table) -> int:
    return sum(
        is_out(table.state, new) and any(not old.has(mark.condition) for mark in new.marks)
        for old, new in changed(before, table.state)
    )


def _blow(before: State, table: Table) -> str:
    if _kills(before, table):
        return "kill"
    return "hit" if any(isinstance(event, Hit) for event in table.events) else "miss"


def _maneuver(before: State, table: Table) -> str:
    blow = _blow(before, table)
    resisted = any(type(event) is Chose and event.choice == "resist" for event in table.events)
    return "works" if blow == "hit" and not resisted else blow


def _readings(before: State, table: Table) -> str:
    read = [roll for roll in _rolls(table) if roll.result]
    if len(read) == 1:
        return read[0].result
    return ", ".join(f"{roll.by} {roll.result}".strip() for roll in read) or "done"


def _first(before: State, table: Table) -> str:
    acting = table.state.acting
    if len(acting) > 1:
        return "tie"
    return acting[0] if acting else "nobody"


ATTACK = Measure("attack", _blow, ("miss", "hit", "kill"), ("miss", "hit", "kill"))
MANEUVER = Measure("maneuver", _maneuver, ("miss", "hit", "kill", "works"), ("miss", "works"))
KILLS = Measure("kills", _kills)
DAMAGE = Measure("damage", _damage)
HEALING = Measure("healing", lambda before, table: -_damage(before, table))
AFFECTED = Measure("affected", _put_out)
FAILURES = Measure("failures", lambda _, table: sum(roll.result == "fail" for roll in _rolls(table)))
SAVE = Measure("save", _readings, ("pass", "fail"), ("pass", "fail"))
RESULT = Measure("result", _readings)
TOTAL = Measure("total", lambda _, table: sum(roll.total for roll in _rolls(table)))
FIRST = Measure("first", _first)
SURPRISED = Measure(
    "surprised", lambda _, table: listed(table.state.surprised, "and") or "nobody", ("nobody",)
)
TILE = Measure("tile", lambda _, table: "monsters" if table.state.dungeon.lurking else "quiet")
