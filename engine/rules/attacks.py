"""Whole attacks: choosing the weapon, and dealing routines out over targets."""

from collections.abc import Sequence
from itertools import cycle
from typing import NamedTuple

from tussle.engine.errors import Refusal
from tussle.engine.model.creature import Creature
from tussle.engine.model.labels import brief
from tussle.engine.model.state import State
from tussle.engine.model.stats import Routine
from tussle.engine.model.weapons import (
    ANY_WEAPON,
    FIST,
    WEAPON_SPELLINGS,
    is_dagger,
    is_wielded,
    weapon_named,
)
from tussle.engine.rules.acting import take_action
from tussle.engine.rules.blows import MISSED_WHIP, RANGE_MODIFIERS, Blow, Range, strike
from tussle.engine.rules.edges import spend_edges
from tussle.engine.rules.holds import PINS
from tussle.engine.rules.table import Table
from tussle.engine.text import listed, quoted


class Orders(NamedTuple):
    """How the GM said to attack."""

    weapon: str | None = None
    bonus: int = 0
    range: Range | None = None
    subdual: bool = False


class _Swing(NamedTuple):
    attacker: str
    target: str
    blow: Blow


def blows_of(attacker: Creature, orders: Orders) -> list[Blow]:
    return [Blow(attack, orders.bonus, orders.range, orders.subdual) for attack in _routine(attacker, orders)]


def pin_limit(state: State, attacker: Creature, targets: Sequence[Creature], orders: Orders) -> str | None:
    """A pinner can attack only the one it pins, unarmed or with a dagger."""
    pinned = [hold.held for hold in state.holds_by(attacker.label) if hold.position in PINS]
    if not pinned:
        return None
    if any(target.label not in pinned for target in targets):
        return f"{attacker.label} is pinning {brief(dict.fromkeys(pinned))} and can attack nobody else"
    for attack in _routine(attacker, orders):
        armed = attack != FIST and (attacker.is_character or is_wielded(attack))
        if armed and not is_dagger(attack):
            return f"{attacker.label} is pinning, and can only attack 'unarmed' or with a 'dagger'"
    return None


def attack(table: Table, attackers: Sequence[Creature], targets: Sequence[Creature], orders: Orders) -> None:
    """Deal attackers out over targets in turn. One attacker alone deals out its blows instead."""
    swings = []
    dealt = cycle(targets)
    for attacker in attackers:
        blows = blows_of(attacker, orders)
        victims = [next(dealt) for _ in blows] if len(attackers) == 1 else [next(dealt)] * len(blows)
        table.forbid(pin_limit(table.state, attacker, victims, orders))
        table.forbid(_not_for_throwing(attacker, blows[0]))
        if len(attackers) > 1 and victims[0].label == attacker.label:
            table.forbid(f"{attacker.label} would attack itself")
        swings += [
            _Swing(attacker.label, victim.label, blow) for victim, blow in zip(victims, blows, strict=True)
        ]
    _advise_range(table, swings[0].blow)
    table.attacks = len(swings)
    take_action(table, attackers)
    standing = {target.label for target in targets if target.hp}

    def swing(table: Table, swing: _Swing) -> None:
        target = table.state[swing.target]
        beaten = not target.hp or (swing.blow.subdual and target.subdual >= target.hp)
        if not (beaten and swing.target in standing):
            strike(table, table.state[swing.attacker], target, swing.blow)

    table.in_turn(swings, swing)
    if table.state.edges:
        for attacker in attackers:
            spend_edges(table, attacker, MISSED_WHIP)


def _routine(attacker: Creature, orders: Orders) -> Routine:
    if orders.weapon:
        routine = _named(attacker, orders.weapon)
    elif attacker.has("disarmed"):
        routine = (FIST,)
    else:
        routine = attacker.in_hand
    if orders.range is None or routine[0].missile or routine[0] == ANY_WEAPON:
        return routine
    if not orders.weapon:
        for other in attacker.stats.routines:
            if other[0].missile:
                return other
    return routine


def _not_for_throwing(attacker: Creature, blow: Blow) -> str | None:
    weapon = blow.attack
    if blow.range and attacker.is_character and not weapon.missile and weapon != ANY_WEAPON:
        return f"{attacker.label} needs a missile weapon, such as 'sling', for {blow.range} range"
    return None


def _named(attacker: Creature, weapon: str) -> Routine:
    """A routine that opens with that attack, else those blows alone, else the weapon from the table."""
    if weapon == FIST.name:
        return (FIST,)
    known = list(dict.fromkeys(attack.name for routine in attacker.stats.routines for attack in routine))
    meant = [name for name in known if name in (weapon, WEAPON_SPELLINGS.get(weapon))]
    meant = meant or [name for name in known if name.endswith(f" {weapon}")]
    for routine in attacker.stats.routines:
        if routine is not attacker.in_hand and routine[0].name in meant:
            return routine
        if blows := tuple(attack for attack in routine if attack.name in meant):
            return blows
    if weapon in WEAPON_SPELLINGS:
        return (weapon_named(weapon),)
    raise Refusal(f"{attacker.label} has no {quoted(weapon)}. Try {listed([*known, FIST.name])}.")


def _advise_range(table: Table, blow: Blow) -> None:
    """The recorded distance is between sides, not this pair, so it only prompts the GM."""
    distance, weapon = table.state.distance, blow.attack
    if not (distance and distance.amount and blow.is_missile and weapon.ranges) or blow.range:
        return
    reaches = zip(RANGE_MODIFIERS, weapon.ranges, strict=False)
    band = next((band for band, reach in reaches if distance.amount <= reach), None)
    if band != "medium":
        verdict = f"{band} range: add '{band}' to count it" if band else "out of range"
        table.notes.append(f"For a {weapon.name}, {distance.amount} {distance.unit} is {verdict}.")
