"""`pools`: each end rolls a d6 for every rank it has, and the higher total wins."""

from collections.abc import Sequence

from tussle.engine.dice.notation import Dice, parse_dice
from tussle.engine.dice.throw import Modifier
from tussle.engine.grapple import moves
from tussle.engine.grapple.system import Attempt, Bout
from tussle.engine.model.creature import Creature
from tussle.engine.model.state import Position, State
from tussle.engine.rules import holds
from tussle.engine.rules.table import Table, modifiers

LADDER: tuple[Position, ...] = ("holding", "pinning")
OPTIONS: tuple[str, ...] = ()


def grab(table: Table, attempt: Attempt) -> None:
    pile = moves.whole_pile(table.state, attempt)
    winner = moves.contest(table, pile, attempt.target, _pool, attempt.words.bonus, pile_first=True)
    if winner == moves.HOLDERS:
        moves.succeed(table, attempt, "pinning")
    elif winner == moves.HELD:
        holds.set_free(table, attempt.target)
    else:
        moves.seize(table, attempt.grabbers, attempt.target, attempt.system)


def struggle(table: Table, bout: Bout) -> None:
    winner = moves.contest(
        table, bout.pile, bout.held, _pool, bout.words.bonus, pile_first=moves.holders_first(bout)
    )
    if winner != moves.NEITHER:
        moves.move_to(table, bout, "pinning" if winner == moves.HOLDERS else None)


def deadlock(state: State, bout: Bout) -> str | None:
    return None


def _pool(end: Sequence[Creature]) -> tuple[Creature, Dice, tuple[Modifier, ...]]:
    dice = parse_dice(f"{sum(creature.rank for creature in end)}d6")
    return end[0], dice, modifiers(("STR", sum(creature.strength_modifier for creature in end)))
