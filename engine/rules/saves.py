"""Saving throws, and the riders that wait on them."""

from collections.abc import Sequence

from tussle.engine.dice.notation import D20, parse_dice
from tussle.engine.model.creature import Creature
from tussle.engine.model.events import SaveSettled
from tussle.engine.model.stats import Rider, SaveKind
from tussle.engine.rules.conditions import mark, roll_duration
from tussle.engine.rules.table import Table, modifiers
from tussle.engine.rules.wounds import disturb, slay, wound

_MAGICAL = ("wands", "spells")


def saving_throw(
    table: Table,
    who: Creature,
    kind: SaveKind,
    bonus: int = 0,
    *,
    rider: Rider | None = None,
    why: str = "save",
    twenty: str | None = None,
) -> str:
    """Return "pass" or "fail", or `twenty` where a natural 20 means something more."""
    needs = who.save(kind)
    bonuses = modifiers(
        ("WIS", who.modifier(who.stats.abilities.wisdom) if kind in _MAGICAL else 0),
        (rider.name, rider.bonus) if rider else ("", 0),
        ("GM", bonus),
    )

    def reading(natural: int, total: int) -> str:
        if twenty and natural == 20:
            return twenty
        return "pass" if total >= needs else "fail"

    result = table.read(D20, why, who, reading, modifiers=bonuses, needs=needs, note=kind)
    if result == "fail":
        disturb(table, who)
    return result


def save_against_damage(
    table: Table, victims: Sequence[Creature], kind: SaveKind, bonus: int, damage: int
) -> None:
    def save(table: Table, who: Creature) -> None:
        passed = saving_throw(table, who, kind, bonus) == "pass"
        wound(table, who, damage // 2 if passed else damage)

    table.in_turn(victims, save)


def save(table: Table, victims: Sequence[Creature], kind: SaveKind, bonus: int = 0) -> None:
    """Roll a save each. It answers that creature's oldest due save of the kind, if it has one."""
    if not table.state.saves_due:
        table.in_turn(victims, lambda table, who: saving_throw(table, who, kind, bonus))
        return
    failed = []
    for who in victims:
        rider = next((r for label, r in table.state.saves_due if label == who.label and r.save == kind), None)
        result = saving_throw(table, who, kind, bonus, rider=rider)
        if rider:
            table.emit(SaveSettled(who.label, rider))
            if result == "fail":
                failed.append((who, rider))
    # Durations come last, so that typed d20s stay side by side.
    for who, rider in failed:
        _succumb(table, who, rider)


def _succumb(table: Table, who: Creature, rider: Rider) -> None:
    for _ in range(table.state.saves_due.count((who.label, rider))):
        table.emit(SaveSettled(who.label, rider))
    if rider.condition == "dead":
        slay(table, who)
    elif rider.lasts:
        mark(table, who, rider.condition, roll_duration(table, parse_dice(rider.lasts), rider.unit))
    else:
        mark(table, who, rider.condition)
