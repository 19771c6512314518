"""`saves`: both ends save against paralysis, and if just one passes, it wins."""

from collections.abc import Sequence

from tussle.engine.grapple import moves
from tussle.engine.grapple.system import Attempt, Bout
from tussle.engine.model.creature import Creature
from tussle.engine.model.state import Position, State
from tussle.engine.rules.saves import saving_throw
from tussle.engine.rules.table import Table

LADDER: tuple[Position, ...] = ("holding", "pinning")
OPTIONS: tuple[str, ...] = ()


def grab(table: Table, attempt: Attempt) -> None:
    ends = [(moves.HOLDERS, _best(attempt.grabbers)), (moves.HELD, attempt.target)]
    if _winner(table, ends, attempt.words.bonus) == moves.HOLDERS:
        moves.succeed(table, attempt)


def struggle(table: Table, bout: Bout) -> None:
    ends = [(moves.HOLDERS, _best(bout.pile)), (moves.HELD, bout.held)]
    winner = _winner(table, ends if moves.holders_first(bout) else ends[::-1], bout.words.bonus)
    if winner != moves.NEITHER:
        moves.move_to(table, bout, moves.step(LADDER, bout.position, up=winner == moves.HOLDERS))


def deadlock(state: State, bout: Bout) -> str | None:
    return None


def _best(pile: Sequence[Creature]) -> Creature:
    return min(pile, key=lambda creature: creature.save("paralysis"))


def _winner(table: Table, ends: Sequence[tuple[str, Creature]], bonus: int) -> str:
    """The bonus goes to the end named first."""
    passed = [
        end
        for (end, creature), own in zip(ends, (bonus, 0), strict=True)
        if saving_throw(table, creature, "paralysis", own, why=end) == "pass"
    ]
    if len(passed) == 1:
        return passed[0]
    table.remark(f"both {'pass' if passed else 'fail'}, so nothing changes", *(c for _, c in ends))
    return moves.NEITHER
