"""The values of single fields, as they are printed."""

import re

from tussle.engine.dice.notation import parse_dice
from tussle.engine.errors import Refusal
from tussle.engine.model import tables
from tussle.engine.model.stats import CLASSES, Attack, HitDice, Routine, Saves
from tussle.engine.model.weapons import rider_named
from tussle.engine.text import plain, quoted


def read_hit_dice(text: str) -> HitDice:
    found = re.match(r"(½|1/2|[0-9]{1,3})([+-][0-9]{1,3})?(\**)", plain(text).replace(" ", ""))
    if not found:
        raise Refusal(f"{quoted(text)} is not hit dice. Try 2, 1-1, 3+1* or 1/2.")
    half = found[1] in ("½", "1/2")
    return HitDice(0 if half else int(found[1]), int(found[2] or 0), len(found[3]), 4 if half else 8)


def read_saves(text: str) -> Saves:
    """Read a save-as level such as F2 or NM."""
    found = re.fullmatch(r"([a-z-]*) ?([0-9]{0,2})", plain(text))
    if found and found[1] in ("nm", "nh"):
        return tables.NORMAL_HUMAN_SAVES
    for character_class in CLASSES:
        if found and found[2] and character_class.startswith(found[1]):
            return tables.class_saves(character_class, int(found[2]))
    raise Refusal(f"{quoted(text)} is not a save. Try F2 or NM.")


def read_damage(text: str) -> str:
    """Return damage as dice: 2-8 is 2d4."""
    if found := re.fullmatch(r"([0-9]{1,3})-([0-9]{1,3})", plain(text).strip()):
        low, high = int(found[1]), int(found[2])
        text = f"{low}d{high // low}" if low and not high % low else f"1d{high - low + 1}{low - 1:+}"
    return parse_dice(text).text


def read_routines(text: str) -> tuple[Routine, ...]:
    """Read attacks such as "2 × claw (1d3), bite (1d6 + poison) or spit (1d4)"."""
    routines = []
    for option in plain(text).split(" or "):
        routine: list[Attack] = []
        for part in option.split(","):
            found = re.fullmatch(r"\s*(?:([0-9]) x )?([a-z ]+) \(([0-9d+-]+)(?: \+ ([a-z ]+))?\)\s*", part)
            if not found:
                raise Refusal(f"{quoted(part)} is not an attack. Try 2 x claw (1d3), bite (1d6 + poison).")
            rider = rider_named(found[4]) if found[4] else None
            routine += [Attack(found[2], read_damage(found[3]), rider=rider)] * int(found[1] or 1)
        routines.append(tuple(routine))
    return tuple(routines)
