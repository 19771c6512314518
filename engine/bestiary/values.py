"""The values of single fields. A `read_` function takes all its text or refuses; a `take_` one takes the start."""

import re
from typing import cast

from tussle.engine.bestiary.damage import read_damage
from tussle.engine.bestiary.reading import Margin
from tussle.engine.bestiary.routines import read_attacks
from tussle.engine.errors import Refusal
from tussle.engine.model import tables
from tussle.engine.model.stats import CLASSES, CharacterClass, HitDice, Routine, Saves
from tussle.engine.text import plain, quoted

__all__ = [
    "read_damage",
    "read_hit_dice",
    "read_routines",
    "read_saves",
    "take_calling",
    "take_hit_dice",
    "take_saves",
]

_MONTH = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_DATE = re.compile(
    rf"[0-9]+[-./ ]+(?:{_MONTH})|(?:{_MONTH})[a-z]*[-./ ]+[0-9]|[0-9]+([-./])[0-9]+\1[0-9]{{4}}|[0-9]{{4}}"
)
_POINTS = r" ?(?:hp|hit ?points?)\b(?![ :=]*[0-9])"
_PLUS = r"(?: ?(?P<plus>[+-] ?[0-9]{1,3})(?![0-9]|d[0-9]|-[0-9]))?"
_FRACTION = re.compile(
    rf"(?:(?P<half>½|1 ?/ ?2|0?[.,]5|half|1d8 ?/ ?2|< ?1|0)|¼|1/4|0?\.25|⅛|1/8)(?![0-9.]){_PLUS}"
)
_FIXED = re.compile(rf"(?:1 ?- ?(?P<die>[2-8])|(?P<points>[1-9][0-9]{{0,2}})){_POINTS}")
_ROLLED = re.compile(rf"(?P<count>[0-9]{{0,3}})d(?P<die>[1-9][0-9]?)(?![0-9]){_PLUS}(?P<points>{_POINTS})?")
_WHOLE = re.compile(rf"(?P<count>[1-9][0-9]{{0,2}})(?![0-9]|[.,]5\b|d[0-9])(?P<stars>\**){_PLUS}")
_OTHERS = re.compile(r"(?:\** ?(?:to|or|/) ?[0-9]{1,3}(?:\+[0-9]{1,2})?(?![0-9]| ?hp))+")

_CALLINGS: dict[str, CharacterClass] = {
    **{spelling: name for name in CLASSES for spelling in (name, name[0], name[:2], name[:3])},
    **dict.fromkeys(("magic user", "magicuser", "m-u", "mu", "mage", "wizard", "illusionist"), "magic-user"),
    **dict.fromkeys(
        ("ftr", "fighting man", "fighting-man", "paladin", "ranger", "knight", "barbarian"), "fighter"
    ),
    **dict.fromkeys(("clr", "druid", "priest"), "cleric"),
    **dict.fromkeys(("thf", "rogue", "assassin", "acrobat"), "thief"),
    "hobbit": "halfling",
}
_CALLING = re.compile(
    rf"(?:(?:level |lvl ?|l)?([0-9]{{1,2}})(?:st|nd|rd|th)?[ -](?:level )?)?"
    rf"({'|'.join(sorted(_CALLINGS, key=len, reverse=True))})(?![a-z])"
    r"(?:[ :.-]{0,3}(?:level |lvl ?)?([0-9]{1,2})(?![0-9]|d[0-9]))?"
)
_NORMAL = re.compile(r"n[mh]\b|normal (?:man|human)|(?:0|zero)[ -]level(?: human)?|(?:level |l)?0\b")
_FIVE = re.compile(r"[ ,/;|]{1,3}".join([r"(?:([a-z]{1,9})[ :]{0,2})?([0-9]{1,2})(?![0-9])"] * 5))


def read_hit_dice(text: str) -> HitDice:
    margin = Margin()
    hd, rest = take_hit_dice(plain(text).strip(), margin)
    if rest.strip() or margin.choices:
        raise Refusal(f"{quoted(text)} is not one number of hit dice. Try 2, 1-1, 3+1*, 1/2 or 2d8-3.")
    return hd


def take_hit_dice(text: str, margin: Margin) -> tuple[HitDice, str]:
    """Return the hit dice that plain text starts with, and the rest of it."""
    if _DATE.match(text):
        raise Refusal(
            f"HD {quoted(text)} looks like a date, which is what a spreadsheet makes of 1-1 and 1/2."
        )
    count, die, stars, ranged = 0, 8, 0, False
    if found := _FIXED.match(text):
        die, plus = int(found["die"] or 0), int(found["points"] or 0)
    elif found := _FRACTION.match(text):
        die, plus = 4 if found["half"] else 2, _plus(found)
    elif (found := _ROLLED.match(text)) and int(found["count"] or 1):
        count, die, plus = int(found["count"] or 1), int(found["die"]), _plus(found)
        count = 0 if count == 1 and (die < 8 or found["points"]) else count
    elif found := _WHOLE.match(text):
        count, plus, stars = int(found["count"]), _plus(found), len(found["stars"])
        if ranged := -plus > count:
            plus = 0
    else:
        raise Refusal(f"{quoted(text)} is not hit dice. Try 2, 1-1, 3+1* or 1/2.")
    others = _OTHERS.match(text, found.end())
    end = others.end() if others else found.end()
    rest = text[end:].lstrip(" ") if re.match(r" \*+(?!\w)", text[end:]) else text[end:]
    hd = HitDice(count, plus, min(9, stars or len(rest) - len(rest.lstrip("*"))), die)
    if others or ranged:
        margin.chose(f"HD {text[:end]}: took {hd}")
    return hd, rest.lstrip("*")


def _plus(found: re.Match[str]) -> int:
    return int((found["plus"] or "0").replace(" ", ""))


def take_calling(text: str) -> tuple[CharacterClass, int | None, str] | None:
    """Return the class and any level that plain text starts with (F2, Cleric: 3, 4th level thief), and the rest."""
    if not (found := _CALLING.match(text)):
        return None
    level = found[1] or found[3]
    return _CALLINGS[found[2]], int(level) if level else None, text[found.end() :]


def read_saves(text: str) -> Saves:
    """Read a save-as level such as F2 or NM, or the five numbers."""
    saves, rest = take_saves(plain(text).strip())
    if not saves or rest.strip():
        raise Refusal(f"{quoted(text)} is not a save. Try F2, NM or 12/13/14/15/16.")
    return saves


def take_saves(text: str) -> tuple[Saves | None, str]:
    """Return the saves that plain text starts with, if it does, and the rest of it."""
    if five := _FIVE.match(text):
        letters = "".join((word or "?")[0] for word in five.groups()[::2])
        numbers = [int(number) for number in five.groups()[1::2]]
        if sorted(letters) == sorted("dwpbs"):
            numbers = [numbers[letters.index(letter)] for letter in "dwpbs"]
        if all(2 <= number <= 20 for number in numbers):
            return cast(Saves, tuple(numbers)), re.sub(r"^ ?\([a-z0-9 -]{1,16}\)", "", text[five.end() :])
        return None, text
    bare = re.sub(r"^as:? (?:an? )?", "", text)
    if normal := _NORMAL.match(bare):
        return tables.NORMAL_HUMAN_SAVES, bare[normal.end() :]
    if (calling := take_calling(bare)) and (level := calling[1]) is not None:
        # The monsters' table is the fighter's, carried on past its last level.
        return tables.monster_saves(level) if calling[0] == "fighter" else tables.class_saves(
            calling[0], level
        ), calling[2]
    return None, text


def read_routines(text: str) -> tuple[Routine, ...]:
    """Read attacks such as "2 × claw (1d3), bite (1d6 + poison) or spit (1d4)"."""
    margin = Margin()
    routines = read_attacks(text, "", margin)
    if plain(text).strip() != "special" and (margin.kept or margin.choices or not routines):
        raise Refusal(
            f"{quoted(text)} is not a list of attacks. Try 2 x claw (1d3), bite (1d6 + poison) or sword."
        )
    return routines
