"""From a stat block's fields, as text, to a creature. Every format that Tussle reads ends here."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar, cast

from msgspec.structs import replace

from tussle.engine.bestiary import numbers
from tussle.engine.bestiary.armour import WORN, Scale, take_ac
from tussle.engine.bestiary.entries import ABILITIES
from tussle.engine.bestiary.heading import LONGEST_NAME
from tussle.engine.bestiary.loose import take_loose
from tussle.engine.bestiary.reading import Margin, Reading
from tussle.engine.bestiary.riders import WELL_KNOWN, read_rider
from tussle.engine.bestiary.routines import read_attacks
from tussle.engine.bestiary.scanning import lowered
from tussle.engine.bestiary.values import take_calling, take_hit_dice, take_saves
from tussle.engine.errors import Refusal
from tussle.engine.model import tables
from tussle.engine.model.stats import SAVE_KINDS, Abilities, HitDice, Routine, Saves, Size, StatBlock
from tussle.engine.text import quoted

T = TypeVar("T")

LONGEST_NOTE = 1500
_LABELS = {"save": "SV", "morale": "ML", "move": "MV", "bonus": "AB", "size": "SZ", "alignment": "AL", "special": "SA"}
_SIZES: dict[str, Size] = {
    **dict.fromkeys(("t", "tiny", "s", "small"), "small"),
    **dict.fromkeys(("m", "medium", "man", "human"), "human"),
    **dict.fromkeys(("l", "large"), "large"),
    **dict.fromkeys(("h", "huge", "g", "gargantuan"), "huge"),
}
_UNDEAD = re.compile(r"(?:\b(not|non|turns?|turning|vs|versus|against|becomes?|controls?|as an?|as|to|of|by)\W{1,2})?\bundead\b")
_YES = ("yes", "y", "true", "x", "1", "undead", "✓", "✔")


class _Sheet:
    """Hands each field to its reader, and sees that whatever a reader leaves is kept."""

    def __init__(self, fields: dict[str, str], margin: Margin) -> None:
        self.fields, self.margin = fields, margin
        self.loose: list[str] = []

    def take(self, field: str, reader: Callable[[str], tuple[T, str]]) -> T | None:
        if not (text := self.fields.get(field)):
            return None
        value, rest = reader(lowered(text))
        rest = text[len(text) - len(rest) :]
        if rest == text or rest.lstrip().startswith(("(", "[", "/", "or ", "to ", "-", "+")):
            self.margin.keep(f"{_LABELS.get(field, field.upper())} {text}" if text.strip("-–—") else "")
        else:
            self.loose.append(rest.lstrip("* "))
        return value

    def number(self, field: str, low: int, high: int) -> int | None:
        number = self.take(field, partial(numbers.take_number, low=low, high=high))
        if number is None and re.search("[1-9]", text := self.fields.get(field, "")):
            self.margin.chose(f"{field} {quoted(text)} is not from {low} to {high}: left out")
        return number

    def says_yes(self, field: str) -> bool:
        return lowered(self.fields.get(field, "")) in _YES


def read_block(name: str, fields: dict[str, str], scale: Scale, margin: Margin, loose: list[str] | None = None) -> Reading:
    """Read fields, under the names that `keys` gives them. `loose` is any text that stood under no key."""
    if not 0 < len(name) <= LONGEST_NAME:
        raise Refusal(f"A creature needs a name, of at most {LONGEST_NAME} characters.")
    sheet = _Sheet({field: text for field, text in fields.items() if text}, margin)
    everything = lowered("; ".join((name, *fields.values(), *(loose or ()), *margin.kept)))
    ac = _armour_class(sheet, scale)
    values: dict[str, Any] = {
        "thac0": _thac0(sheet, scale),
        "morale": sheet.number("morale", 2, 12),
        "move": sheet.take("move", partial(numbers.take_move, margin=margin, by_the_round=scale.base == 11)),
        "xp": sheet.take("xp", numbers.take_experience),
        "armour": sheet.take("armour", _take_armour),
        "retainer": sheet.says_yes("retainer"),
        "undead": sheet.says_yes("undead") or any(not found[1] for found in _UNDEAD.finditer(everything)),
    }
    _take_loose(sheet, loose or [])
    stats, hit_points = _calling_or_hit_dice(sheet, name, ac)
    given = sheet.take("hp", numbers.take_hit_points)
    saves = _saves(sheet, stats)
    _take_loose(sheet, [])
    hit_points = given or sheet.take("hp", numbers.take_hit_points) or hit_points
    values |= {"saves": saves or _saves(sheet, stats), "size": sheet.take("size", _take_size)}
    values["routines"] = _routines(sheet, name, everything)
    most = sheet.number("max-hp", 1, 999_999)
    for field in ("special", "alignment", "race"):
        sheet.take(field, lambda text: (None, text))
    for text in (*sheet.loose, sheet.fields.get("note", "")):
        margin.keep(text)
    if stats.character_class:
        values["xp"] = None
        if len(hit_points) == 2:
            hit_points, most = hit_points[:1], hit_points[1]
    note = "; ".join(margin.kept)
    stats = replace(stats, note=note if len(note) <= LONGEST_NOTE else f"{note[:LONGEST_NOTE]}…", **values)
    hit_points = hit_points or ((most,) if most else ())
    if 0 in hit_points and not most:
        margin.chose("hp 0: hit points will be rolled")
        hit_points = ()
    return Reading(stats, None, hit_points, tuple(margin.choices), most if most and most > hit_points[0] else None)


def _take_loose(sheet: _Sheet, more: list[str]) -> None:
    texts, sheet.loose = sheet.loose + more, []
    take_loose(texts, sheet.fields, sheet.margin)


def _missing(what: str) -> Refusal:
    return Refusal(f"A stat block needs {what}, as in: Orc: AC 6, HD 1, D 1-6")


def _armour_class(sheet: _Sheet, scale: Scale) -> int:
    field = "ac" if "ac" in sheet.fields else "aac"
    scale = scale if field == "ac" else Scale(scale.base, -99)
    if (ac := sheet.take(field, partial(take_ac, scale=scale, margin=sheet.margin))) is None:
        raise _missing("AC" if sheet.fields.keys() & {"hd", "class", "level"} else "AC and HD")
    return ac


def _calling_or_hit_dice(sheet: _Sheet, name: str, ac: int) -> tuple[StatBlock, tuple[int, ...]]:
    """A class makes a character. Failing hit dice, a level or the dice of its hit points will do for them."""
    fields, margin = sheet.fields, sheet.margin
    written = lowered(fields.get("class") or fields.get("race", ""))
    calling = next(filter(None, (take_calling(written[word.start() :]) for word in re.finditer(r"\w+", written[:80]))), None)
    if calling and ("hd" not in fields or "level" in fields or calling[1] is not None):
        level = sheet.number("level", 0, 36) if "level" in fields else calling[1]
        if not written.lstrip("0123456789 ").startswith((calling[0][:3], calling[0][0] + str(level))) or calling[2].strip():
            margin.chose(f"{fields.get('class') or fields['race']}: took {calling[0]}")
        if level is None or level > 36:
            margin.chose("no level is given: took 1")
            level = 1
        scores = {ability: sheet.number(word, 1, 25) or 10 for word, ability in ABILITIES.items()}
        return StatBlock(name, ac, None, calling[0], level, Abilities(**scores)), ()
    for field in ("class", *ABILITIES):
        sheet.take(field, lambda text: (None, text))
    if "hd" not in fields and "level" in fields:
        margin.chose(f"level {fields['level']} read as hit dice")
        fields["hd"] = fields.pop("level")
    elif "hd" not in fields and re.match(r"[0-9]*d[0-9]|1-[2-8]$", lowered(fields.get("hp", ""))):
        fields["hd"] = fields.pop("hp") + " hp"
    if not (taken := sheet.take("hd", partial(_take_hit_dice, margin=margin))):
        raise _missing("HD, or a B/X class and a level" if written else "HD")
    return StatBlock(name, ac, taken[0]), taken[1]


def _take_hit_dice(text: str, margin: Margin) -> tuple[tuple[HitDice, tuple[int, ...]], str]:
    hd, rest = take_hit_dice(text, margin)
    hit_points, rest = numbers.take_average(rest, hd)
    return (hd, hit_points), re.sub(r"^ ?hd\b", "", rest)


def _thac0(sheet: _Sheet, scale: Scale) -> int | None:
    thac0 = sheet.take("thac0", numbers.take_thac0)
    bonus = sheet.number("bonus", -5, 25)
    return tables.UNARMOURED + scale.base - bonus if thac0 is None and bonus is not None else thac0


def _saves(sheet: _Sheet, stats: StatBlock) -> Saves | None:
    if all(kind in sheet.fields for kind in SAVE_KINDS):
        sheet.fields["save"] = " ".join(sheet.fields[kind] for kind in SAVE_KINDS)

    def take(text: str) -> tuple[Saves | None, str]:
        saves, rest = take_saves(text)
        number, after = numbers.take_number(text, 1, 36)
        if saves or not number or re.match(r"[ ,/]+[0-9]", after):
            if not saves and text.strip("-") and not text.startswith("by hd"):
                sheet.margin.chose(f"save {quoted(text)} is not understood: went by the tables")
            return saves, rest
        # One number is a level to save as when it is near the hit dice, and otherwise a single saving throw.
        if number <= (stats.hd.count if stats.hd else stats.level) + 1 and number != 17 - (stats.hd.count if stats.hd else 0) or not 6 < number <= 20 and (stats.hd.count if stats.hd else 0) < 9 or number > 20:
            sheet.margin.chose(f"save {number} read as a fighter's of that level")
            return tables.monster_saves(number), after
        sheet.margin.chose(f"save {number} read as one saving throw for everything")
        return cast(Saves, (max(2, number),) * 5), after.removeprefix("+")

    return sheet.take("save", take)


def _take_size(text: str) -> tuple[Size | None, str]:
    word = re.match(r"([a-z]+)(?:-sized?)?", text)
    return (_SIZES[word[1]], text[word.end() :]) if word and word[1] in _SIZES else (None, text)


def _take_armour(text: str) -> tuple[int | None, str]:
    worn = re.search("|".join(WORN), text)
    return (WORN[worn[0]], "") if worn else numbers.take_number(text, -9, 10)


def _routines(sheet: _Sheet, name: str, everything: str) -> tuple[Routine, ...]:
    """A special attack that is plainly a rider is put on the blows, and a ghoul's touch spares elves."""
    fields, margin = sheet.fields, sheet.margin
    routines = read_attacks(fields.get("attacks", ""), fields.get("damage", ""), margin, carried="class" in fields)
    special = lowered(fields.get("special", ""))
    plainly = re.search(rf"(?:^|, ){WELL_KNOWN.pattern}(?: (bite|sting|touch))? ?(?:\([^()]*\)|(?=,|$))", special)
    if plainly and routines and not any(blow.rider for routine in routines for blow in routine):
        rider, first = read_rider(plainly[0])[0], routines[0]
        named = [blow for blow in first if plainly[2] and plainly[2] in blow.name]
        carriers = named or (first if plainly[1] == "paraly" else first[-1:])
        routines = (tuple(replace(blow, rider=rider) if blow in carriers else blow for blow in first), *routines[1:])
        margin.chose(f"{rider.name if rider else ''} goes with its {carriers[-1].name if len(set(carriers)) == 1 else 'attacks'}")
    if not re.search(r"\b[gt]houls?\b", lowered(name)) and not re.search(r"elves (are )?(immune|unaffected)|except elves", everything):
        return routines
    return tuple(
        tuple(
            replace(blow, rider=replace(blow.rider, spares=("elf",))) if blow.rider and blow.rider.name == "paralysis" else blow
            for blow in routine
        )
        for routine in routines
    )
