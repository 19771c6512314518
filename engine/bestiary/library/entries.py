"""Tussle's own bestiary format: TOML with a table a creature.

A file is cut at its tables' headings and each is parsed only when it is wanted. So thousands load at once,
a slip in one entry spoils no other, and a rewrite keeps the GM's comments.
"""

import json
import re
from collections.abc import Callable
from typing import Any, NamedTuple

from msgspec.structs import asdict

from tussle.engine.bestiary import values
from tussle.engine.bestiary.grammar.armour import Scale, take_ac
from tussle.engine.bestiary.grammar.routines import routines_text
from tussle.engine.bestiary.reading import Margin, Reading
from tussle.engine.errors import Refusal
from tussle.engine.files import by_toml_key, parse_toml, toml_key
from tussle.engine.model import limits
from tussle.engine.model.limits import MOST_HP
from tussle.engine.model.stats import ABILITIES, CLASSES, SIZES, Abilities, HitDice, StatBlock
from tussle.engine.text import pick, plain, quoted, tidy, unknown, whole_number

FORMAT = "tussle-bestiary"
VERSION = 1
# ["Orc"], ['Orc'] or [Orc], alone on a line but for a comment.
_HEADING = re.compile(
    r"^[ \t\u00a0]*\[(?:"
    r'[ \t]*+["“]((?:[^"\\\n]|\\.)*)["”]'
    r"|[ \t]*+['‘]([^\n]*)['’]"
    r'|([^\[\]\n"]++)'
    r")[ \t]*\][ \t\u00a0]*(?:#.*)?$",
    re.MULTILINE,
)


class Entry(NamedTuple):
    name: str
    heading: str
    body: str
    line: int


def split_entries(text: str) -> tuple[str, list[Entry]]:
    """Return what comes before a file's first entry, and its entries. Joined, they are the file again."""
    headings = list(_HEADING.finditer(text))
    starts = [found.start() for found in headings] + [len(text)]
    entries, line, seen = [], 1, 0
    for found, end in zip(headings, starts[1:], strict=True):
        line, seen = line + text.count("\n", seen, found.start()), found.start()
        name = re.sub(r'\\(["\\])', r"\1", found[1]) if found[1] else found[2] or found[3] or ""
        entries.append(Entry(tidy(name), found[0], text[found.end() : end], line))
    return text[: starts[0]], entries


def check_version(preamble: str) -> None:
    table = by_toml_key(parse_toml(preamble, "its start"))
    name, version = plain(str(table.get("format", FORMAT))), str(table.get("version", VERSION))
    if name != FORMAT or not re.fullmatch("[0-9]{1,6}", version) or int(version) > VERSION:
        raise Refusal(
            f"it is {quoted(name)} version {version[:9]}, and this Tussle reads {FORMAT} {VERSION}."
        )


def _ac(text: str) -> int:
    ac, rest = take_ac(plain(text), Scale(), Margin())
    if rest.strip():
        raise Refusal(f"{quoted(text)} is not one armour class.")
    return ac


def _number(what: str, low: int, high: int) -> Callable[[str], int]:
    return lambda text: whole_number(text, what, low, high)


def _yes(text: str) -> bool:
    return pick(text, ("true", "yes", "false", "no"), "true or false") in ("true", "yes")


_READERS: dict[str, Callable[[str], Any]] = {
    "ac": _ac,
    "hd": values.read_hit_dice,
    "class": lambda text: pick(text, CLASSES, "a class"),
    "level": _number("level", *limits.LEVEL),
    "hp": _number("hp", 0, MOST_HP),
    "max-hp": _number("max-hp", 1, MOST_HP),
    **{word: _number(word, *limits.ABILITY) for word in ABILITIES},
    "attacks": values.read_routines,
    "thac0": _number("thac0", *limits.THAC0),
    "save": values.read_saves,
    "morale": _number("morale", *limits.MORALE),
    "xp": _number("xp", *limits.XP),
    "move": _number("move", *limits.MOVE),
    "size": lambda text: pick(text, SIZES, "a size"),
    "armour": _number("armour", *limits.ARMOUR),
    "undead": _yes,
    "retainer": _yes,
    "note": str,
}
_RENAMED = {"class": "character_class", "attacks": "routines", "save": "saves"}
_SPELLINGS = {"armor": "armour", "saves": "save", "thaco": "thac0", "loyalty": "morale"}


def read_entry(entry: Entry) -> Reading:
    given: dict[str, Any] = {}
    for typed, value in parse_toml(entry.body, "it", first_line=entry.line).items():
        key = _SPELLINGS.get(toml_key(typed), toml_key(typed))
        if key not in _READERS:
            raise unknown(typed, _READERS, "a field")
        given[_RENAMED.get(key, key)] = _READERS[key](tidy(str(value)))
    if "ac" not in given or ("hd" in given) == ("character_class" in given):
        raise Refusal("it needs ac, and either hd or class.")
    if "character_class" in given:
        given.setdefault("level", 1)
    most = given.pop("max-hp", None)
    hp = given.pop("hp", most)
    abilities = Abilities(**{name: given.pop(word) for word, name in ABILITIES.items() if word in given})
    stats = StatBlock(entry.name, abilities=abilities, **given)
    return Reading(stats, hit_points=() if hp is None else (min(hp, most or hp),), max_hp=most)


def write_entry(reading: Reading) -> Entry:
    stats = reading.stats
    scores = asdict(stats.abilities)
    fields = {
        "ac": stats.ac if stats.ac <= 10 else f"{stats.ac} descending",
        "hd": stats.hd and _hit_dice_text(stats.hd),
        "class": stats.character_class,
        "level": stats.level if stats.character_class else None,
        "hp": reading.hit_points[0] if reading.hit_points else None,
        "max-hp": reading.max_hp,
        **{word: scores[name] for word, name in ABILITIES.items() if scores[name] != 10},
        "attacks": routines_text(stats.routines) or None,
        "thac0": stats.thac0,
        "save": stats.saves and "/".join(map(str, stats.saves)),
        **{key: getattr(stats, key) for key in ("morale", "xp", "move", "size", "armour")},
        **{key: getattr(stats, key) or None for key in ("undead", "retainer", "note")},
    }
    body = "".join(f"\n{key} = {_toml(value)}" for key, value in fields.items() if value is not None)
    return Entry(stats.name, f"[{_toml(stats.name)}]", f"{body}\n\n", 1)


def _toml(value: object) -> str:
    """JSON's numbers, truth values and strings are TOML's too."""
    return json.dumps(value, ensure_ascii=False)


def _hit_dice_text(hd: HitDice) -> str:
    if hd.count and (hd.die != 8 or -hd.plus > hd.count):
        return f"{hd.hit_points}{'*' * hd.stars}"
    return str(hd).replace("½", "1/2")
