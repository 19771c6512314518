"""The results that systems have in common."""

from collections.abc import Callable, Sequence
from typing import TypedDict

from tussle.engine.dice.notation import Dice
from tussle.engine.dice.throw import Modifier
from tussle.engine.grapple.system import Attempt, Bout
from tussle.engine.model.creature import Creature
from tussle.engine.model.labels import brief
from tussle.engine.model.state import POSITIONS, Position, State
from tussle.engine.model.stats import SIZES
from tussle.engine.model.status import cannot_hold
from tussle.engine.rules import holds
from tussle.engine.rules.table import Table, modifiers
from tussle.engine.rules.wounds import disturb

HOLDERS, HELD, NEITHER = "hold", "resist", "tie"
"""The ends of a contest. They are also the purposes of its rolls, so `amend` keeps each end's dice."""


def sizes_larger(creature: Creature, than: Creature) -> int:
    return SIZES.index(creature.size) - SIZES.index(than.size)


def too_big(grabber: Creature, target: Creature) -> str | None:
    if target.size == "huge" and grabber.size != "huge":
        return f"{target.label} is huge, and {grabber.label} is not"
    if sizes_larger(target, grabber) >= 2:
        return f"{target.label} is two sizes larger than {grabber.label}"
    return None


def whole_pile(state: State, attempt: Attempt) -> list[Creature]:
    """The grabbers, with those who already hold their target."""
    return list({c.label: c for c in (*attempt.grabbers, *state.pile_on(attempt.target.label))}.values())


def seize(table: Table, grabbers: Sequence[Creature], target: Creature, system: str) -> None:
    """Put the grabbers on the pile, those not on it already."""
    state = table.state
    for grabber in grabbers:
        holding = any(hold.holder == grabber.label for hold in state.holds_on(target.label))
        if reason := cannot_hold(state, state[grabber.label]):
            table.remark(f"{reason}, and cannot keep a hold", grabber)
        elif not holding and state[target.label].hp:
            holds.add_hold(table, grabber, target, system)
    disturb(table, target)


def succeed(table: Table, attempt: Attempt, position: Position = "holding") -> None:
    """A grab ends at `position` or better; a pull ends the target's holds and leaves it held."""
    if attempt.pull:
        holds.let_go(table, attempt.target)
    seize(table, attempt.grabbers, attempt.target, attempt.system)
    if not attempt.pull:
        tighten_to(table, attempt.target, position)


def tighten_to(table: Table, held: Creature, position: Position) -> None:
    present = table.state.position_of(held.label)
    if present and POSITIONS.index(present) < POSITIONS.index(position):
        holds.move_pile(table, held, position)


def step(ladder: Sequence[Position], position: Position, *, up: bool) -> Position | None:
    """Return the next rung; the same one at the top, and None below the bottom."""
    place = POSITIONS.index(position)
    if up:
        return next((rung for rung in ladder if POSITIONS.index(rung) > place), position)
    return next((rung for rung in reversed(ladder) if POSITIONS.index(rung) < place), None)


def move_to(table: Table, bout: Bout, position: Position | None) -> None:
    if position:
        holds.move_pile(table, bout.held, position)
    else:
        break_free(table, bout, over="over" in bout.words)


def break_free(table: Table, bout: Bout, *, over: bool) -> None:
    """Free the one held. Turning a pile over holds its first member."""
    holds.set_free(table, bout.held)
    if not over:
        return
    state, first = table.state, bout.pile[0]
    full = len({bout.held.label, *(c.label for c in state.pile_on(first.label))}) > state.rules.pile_max
    reason = f"the pile on {first.label} is full" if full else too_big(bout.held, first)
    if reason:
        table.remark(f"{reason}, so the hold is not turned over", bout.held, first)
    else:
        seize(table, [bout.held], first, bout.system)


def holders_first(bout: Bout) -> bool:
    return not bout.is_held(bout.named)


def contest(
    table: Table,
    pile: Sequence[Creature],
    held: Creature,
    entry: Callable[[Sequence[Creature]], tuple[Creature, Dice, tuple[Modifier, ...]]],
    bonus: int,
    *,
    pile_first: bool,
) -> str:
    """Roll the first named end, then the other, and return the end with the higher total."""
    ends = [(HOLDERS, pile), (HELD, [held])]
    (first_end, first), (second_end, second) = ends if pile_first else reversed(ends)
    roller, dice, bonuses = entry(first)
    bonuses += modifiers(("GM", bonus))
    target = table.roll(dice, first_end, roller, modifiers=bonuses, **_parties(first, second))

    def reading(natural: int, total: int) -> str:
        if total == target:
            return "ties"
        return "wins" if total > target else "loses"

    roller, dice, bonuses = entry(second)
    result = table.read(
        dice, second_end, roller, reading, modifiers=bonuses, needs=target + 1, **_parties(second, first)
    )
    return {"wins": second_end, "ties": NEITHER, "loses": first_end}[result]


class _Parties(TypedDict):
    against: str
    note: str


def _parties(end: Sequence[Creature], other: Sequence[Creature]) -> _Parties:
    note = f"for a pile of {len(end)}" if len(end) > 1 else ""
    return {"against": brief(creature.label for creature in other), "note": note}
