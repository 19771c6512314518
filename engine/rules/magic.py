"""Declaring and casting spells, sleep, and turning the undead."""

from collections.abc import Iterable, Sequence

from tussle.engine.dice.notation import TWO_D6, parse_dice
from tussle.engine.model import tables
from tussle.engine.model.creature import Creature
from tussle.engine.model.events import SpellCast
from tussle.engine.rules.acting import take_action
from tussle.engine.rules.conditions import mark, mark_each, roll_duration
from tussle.engine.rules.table import Table
from tussle.engine.rules.wounds import slay


def check_not_lost(table: Table, caster: Creature) -> None:
    declared = table.state.spells.get(caster.label)
    if declared and declared.lost:
        table.forbid(f"{caster.label} lost {declared.name} this round")


def cast(table: Table, caster: Creature, spell: str) -> None:
    check_not_lost(table, caster)
    take_action(table, [caster])
    table.emit(SpellCast(caster.label, spell))


def sleep(table: Table, caster: Creature, targets: Sequence[Creature]) -> None:
    cast(table, caster, "sleep")
    awake = [c for c in targets if not c.stats.undead and not c.has("asleep")]
    if len(targets) == 1 and awake and awake[0].hit_dice.worth == (4, 1):
        sleepers = awake
    elif weak := [creature for creature in awake if creature.hit_dice.worth <= (4, 0)]:
        sleepers = _weakest_first(weak, table.roll(parse_dice("2d8"), "sleep", caster, note="HD"))
    else:
        sleepers = []
    if not sleepers:
        table.remark("nobody falls asleep", caster)
        return
    mark_each(table, sleepers, "asleep", roll_duration(table, parse_dice("4d4"), "turns", caster))


def turn_undead(table: Table, cleric: Creature, targets: Sequence[Creature]) -> None:
    if cleric.stats.character_class != "cleric":
        table.forbid(f"{cleric.label} is not a cleric")
    undead = [c for c in targets if c.stats.undead]
    if not undead:
        table.forbid("nobody named is undead")
    take_action(table, [cleric])
    facing = [creature for creature in undead or targets if not creature.has("turned")]
    cells = {creature.label: tables.turning(cleric.rank, creature.hit_dice) for creature in facing}
    reached = _turning_roll(table, cleric, {cell for cell in cells.values() if isinstance(cell, int)})
    affected = [table.state[label] for label, cell in cells.items() if cell in ("T", "D", *reached)]
    if not affected:
        table.remark("nothing is turned", cleric)
        return
    hit_dice = table.roll(TWO_D6, "turned", cleric, note="HD")
    at_least_one = [min(affected, key=lambda creature: creature.hit_dice.worth)]
    for creature in _weakest_first(affected, hit_dice) or at_least_one:
        if cells[creature.label] == "D":
            slay(table, creature, cleric)
        else:
            mark(table, creature, "turned")


def _turning_roll(table: Table, cleric: Creature, numbers: set[int]) -> set[int]:
    """Roll once if the table asks for any numbers, and return those reached."""
    if not numbers:
        return set()
    names = {
        number: "succeeds" if number == max(numbers) else f"reaches {number}" for number in sorted(numbers)
    }

    def reading(natural: int, total: int) -> str:
        return next((name for number, name in reversed(names.items()) if total >= number), "fails")

    result = table.read(TWO_D6, "turn", cleric, reading, needs=min(numbers))
    best = next((number for number, name in names.items() if name == result), 0)
    return {number for number in numbers if number <= best}


def _weakest_first(creatures: Iterable[Creature], hit_dice: int) -> list[Creature]:
    """Return as many as `hit_dice` pays for, each at its rank."""
    taken = []
    for creature in sorted(creatures, key=lambda creature: creature.hit_dice.worth):
        hit_dice -= creature.rank
        if hit_dice < 0:
            break
        taken.append(creature)
    return taken
