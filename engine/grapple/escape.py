"""Getting away from a huge monster, which no system's struggle covers."""

from tussle.engine.grapple import chance
from tussle.engine.grapple.system import Bout
from tussle.engine.model.creature import Creature
from tussle.engine.rules import holds
from tussle.engine.rules.table import Table


def giant_in(bout: Bout) -> Creature | None:
    """Return the mightiest huge holder of a smaller creature."""
    if bout.held.size == "huge":
        return None
    giants = [holder for holder in bout.pile if holder.size == "huge"]
    return max(giants, key=lambda giant: giant.rank, default=None)


def struggle(table: Table, bout: Bout, giant: Creature) -> None:
    percent = table.state.rules.escape_table.chance(giant.rank, bout.held.stats.abilities.strength)
    if chance.check(table, percent + bout.words.bonus, "struggle", bout.held, giant.label, "escape table"):
        holds.set_free(table, bout.held)
