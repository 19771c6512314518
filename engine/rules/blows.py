"""One blow: the roll to hit, then its damage and its rider."""

from functools import cache
from typing import Literal

from msgspec import Struct

from tussle.engine.dice.notation import D20, parse_dice
from tussle.engine.dice.throw import Modifier, Reading
from tussle.engine.model import tables
from tussle.engine.model.creature import Creature
from tussle.engine.model.events import DistanceSet, Hit, SaveFellDue
from tussle.engine.model.house_rules import HouseRules
from tussle.engine.model.state import Distance
from tussle.engine.model.stats import Attack, Rider
from tussle.engine.model.status import is_helpless
from tussle.engine.model.weapons import FIST
from tussle.engine.rules.conditions import mark
from tussle.engine.rules.edges import edge_over
from tussle.engine.rules.table import Table, modifiers
from tussle.engine.rules.wounds import disturb, subdue, wound

Range = Literal["short", "medium", "long"]
_NO_SAVE = "energy drain"
RANGE_MODIFIERS: dict[Range, int] = {"short": 1, "medium": 0, "long": -1}
MISSED_WHIP = "missed whip"


class Blow(Struct, frozen=True):
    """An attack as it is made this time."""

    attack: Attack
    bonus: int = 0
    range: Range | None = None
    subdual: bool = False
    at_length: bool = False
    """A melee blow that does not close the distance, such as a whip's."""

    @property
    def is_missile(self) -> bool:
        return self.range is not None or not self.attack.melee


PUNCH = Blow(FIST)


def number_needed(rules: HouseRules, attacker: Creature, target: Creature) -> int:
    stats = attacker.stats
    if rules.attack == "throw" and stats.character_class and stats.thac0 is None:
        return tables.class_attack_throw(stats.character_class, stats.level) + 9 - target.stats.ac
    needed = attacker.thac0 - target.stats.ac
    return min(20, max(2, needed)) if rules.attack == "matrix" else needed


def strike(table: Table, attacker: Creature, target: Creature, blow: Blow) -> None:
    if to_hit(table, attacker, target, blow) != "miss":
        land(table, attacker, target, blow)


def to_hit(
    table: Table,
    attacker: Creature,
    target: Creature,
    blow: Blow,
    why: str = "attack",
    *,
    twenty: str = "hit",
    note: str = "",
) -> str:
    """Return "miss", "hit", or `twenty` for a natural 20. The helpless are hit in melee with no roll."""
    if not blow.is_missile:
        if not blow.at_length:
            close_in(table)
        if is_helpless(table.state, target):
            return "hit"
    needs = number_needed(table.state.rules, attacker, target)
    return table.read(
        D20,
        why,
        attacker,
        _hit_reading(needs, twenty),
        against=target.label,
        modifiers=_attack_modifiers(table, attacker, target, blow),
        needs=needs,
        note=note or blow.attack.name,
        damage=blow.attack.damage,
    )


def land(table: Table, attacker: Creature, target: Creature, blow: Blow) -> None:
    """Deal a hit's damage, and make its rider's save due."""
    state, attack = table.state, blow.attack
    table.emit(Hit(attacker.label, target.label, not blow.is_missile and is_helpless(state, target)))
    if attack.damage:
        target = state[target.label]
        bonuses = _damage_modifiers(state.rules, attacker, blow)
        rolled = table.roll(
            parse_dice(attack.damage),
            "damage",
            attacker,
            against=target.label,
            modifiers=bonuses,
            enough=target.hp,
        )
        if blow.subdual:
            subdue(table, target, max(1, rolled))
        else:
            wound(table, target, max(1, rolled), attacker)
    disturb(table, target)
    if attack.rider:
        _afflict(table, attacker, state[target.label], attack.rider)


def _afflict(table: Table, attacker: Creature, target: Creature, rider: Rider) -> None:
    if not target.hp or target.has(rider.condition):
        return
    if target.stats.character_class in rider.spares:
        table.remark(f"{target.label} is immune to its {rider.name}", attacker, target)
    elif rider.name == _NO_SAVE:
        mark(table, target, rider.condition)
        table.remark(f"no save: lower {target.label}'s level and hit points with 'set'", target)
    else:
        table.emit(SaveFellDue(target.label, rider))


def close_in(table: Table) -> None:
    if (distance := table.state.distance) and distance.amount:
        table.emit(DistanceSet(Distance(0, distance.unit)))


@cache
def _hit_reading(needs: int, twenty: str) -> Reading:
    def reading(natural: int, total: int) -> str:
        if natural == 20:
            return twenty
        return "hit" if natural > 1 and total >= needs else "miss"

    return reading


def _attack_modifiers(table: Table, attacker: Creature, target: Creature, blow: Blow) -> tuple[Modifier, ...]:
    if blow.is_missile:
        aim: tuple[Modifier, ...] = (
            ("DEX", attacker.dexterity_modifier),
            ("halfling", 1 if attacker.stats.character_class == "halfling" else 0),
            ("range", RANGE_MODIFIERS[blow.range or "medium"]),
        )
    else:
        aim = (("STR", attacker.strength_modifier),)
    return modifiers(
        *aim,
        ("magic", blow.attack.plus),
        ("retreating", 2 if target.has("retreating") else 0),
        (MISSED_WHIP, edge_over(table, attacker, target, MISSED_WHIP)),
        ("GM", blow.bonus),
    )


def _damage_modifiers(rules: HouseRules, attacker: Creature, blow: Blow) -> tuple[Modifier, ...]:
    trained = rules.damage_bonus and rules.is_fighter_type(attacker)
    return modifiers(
        ("STR", 0 if blow.is_missile else attacker.strength_modifier),
        ("magic", blow.attack.plus),
        ("fighter", 1 + attacker.stats.level // 3 if trained else 0),
    )
