"""Saves as they are printed, and the classes they are given by: F2, Cleric: 3, NM, D12 W13 P14 B15 S16."""

import re
from typing import cast

from tussle.engine.model import tables
from tussle.engine.model.stats import CLASSES, CharacterClass, Saves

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
# F2, cleric: 3, 4th level thief, level 4 elf
_CALLING = re.compile(
    rf"(?:(?:level |lvl ?|l)?([0-9]{{1,2}})(?:st|nd|rd|th)?[ -](?:level )?)?"
    rf"({'|'.join(sorted(_CALLINGS, key=len, reverse=True))})(?![a-z])"
    r"(?:[ :.-]{0,3}(?:level |lvl ?)?([0-9]{1,2})(?![0-9]|d[0-9]))?"
)
_NORMAL = re.compile(r"n[mh]\b|normal (?:man|human)|(?:0|zero)[ -]level(?: human)?|(?:level |l)?0\b")
# 12/13/14/15/16, D12 W13 P14 B15 S16
_FIVE = re.compile(r"[ ,/;|]{1,3}".join([r"(?:([a-z]{1,9})[ :]{0,2})?([0-9]{1,2})(?![0-9])"] * 5))


# The "(F2)" after five numbers.
_SAVES_AS = re.compile(r"^ ?\([a-z0-9 -]{1,16}\)")


def take_calling(text: str) -> tuple[CharacterClass, int | None, str] | None:
    """Return the class and any level that plain text starts with (F2, 4th level thief), and the rest."""
    if not (found := _CALLING.match(text)):
        return None
    level = found[1] or found[3]
    return _CALLINGS[found[2]], int(level) if level else None, text[found.end() :]


def take_saves(text: str) -> tuple[Saves | None, str]:
    """Return the saves that plain text starts with, if it does, and the rest of it."""
    if five := _FIVE.match(text):
        letters = "".join((word or "?")[0] for word in five.groups()[::2])
        numbers = [int(number) for number in five.groups()[1::2]]
        if sorted(letters) == sorted("dwpbs"):
            numbers = [numbers[letters.index(letter)] for letter in "dwpbs"]
        if all(2 <= number <= 20 for number in numbers):
            return cast(Saves, tuple(numbers)), _SAVES_AS.sub("", text[five.end() :])
        return None, text
    bare = re.sub(r"^(?:as:? )?(?:an? )?", "", text)
    if normal := _NORMAL.match(bare):
        return tables.NORMAL_HUMAN_SAVES, bare[normal.end() :]
    calling, level, rest = take_calling(bare) or (None, None, "")
    if calling is None or level is None:
        return None, text
    # The monsters' table is the fighter's, carried on past its last level.
    saves = tables.monster_saves(level) if calling == "fighter" else tables.class_saves(calling, level)
    return saves, rest
