"""`chance`: the GM names a percentage, and d100 decides."""

from tussle.engine.dice.notation import D100
from tussle.engine.errors import Unfinished
from tussle.engine.grapple import moves
from tussle.engine.grapple.system import Attempt, Bout, Words
from tussle.engine.model.state import Position, State
from tussle.engine.rules.table import Roller, Table

LADDER: tuple[Position, ...] = ("holding", "pinning")
OPTIONS: tuple[str, ...] = ()


def check(
    table: Table, percent: int, why: str = "check", by: Roller = "", against: str = "", note: str = ""
) -> bool:
    """Roll d100, equal or under."""

    def reading(natural: int, total: int) -> str:
        return "success" if total <= percent else "failure"

    result = table.read(D100, why, by, reading, against=against, needs=percent, under=True, note=note)
    return result == "success"


def grab(table: Table, attempt: Attempt) -> None:
    if check(table, _percent(attempt.words), "grab", attempt.grabbers[0], attempt.target.label):
        moves.succeed(table, attempt)


def struggle(table: Table, bout: Bout) -> None:
    if check(table, _percent(bout.words), "struggle", bout.named, bout.opponent(bout.named).label):
        moves.move_to(table, bout, None if bout.is_held(bout.named) else "pinning")


def deadlock(state: State, bout: Bout) -> str | None:
    return None


def _percent(words: Words) -> int:
    if words.percent is None:
        raise Unfinished("The chance system needs a percentage, such as 30%.")
    return words.percent + words.bonus
