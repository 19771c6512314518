"""House rules: each setting's values and meaning, and changing one."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from tussle.engine.commands.fields import CLASS_SPELLINGS
from tussle.engine.errors import Refusal
from tussle.engine.grapple.registry import SYSTEMS
from tussle.engine.model.events import Ruled
from tussle.engine.model.house_rules import EscapeTable, HouseRules
from tussle.engine.model.stats import CLASSES
from tussle.engine.rules.table import Table
from tussle.engine.text import SWITCH_WORDS, listed, pick, plain, quoted, whole_number

PRESETS: dict[str, Callable[[HouseRules], HouseRules]] = {
    "bx": lambda rules: HouseRules(),
    "heroic": lambda rules: replace(rules, attack="throw", damage_bonus=True),
}


@dataclass(frozen=True)
class Setting:
    meaning: str
    allowed: str
    read: Callable[[str], Any]
    words: tuple[str, ...] = ()


def _one_of(meaning: str, *words: str) -> Setting:
    return Setting(meaning, listed(words, most=99), lambda text: pick(text, words, "allowed"), words)


def _switch(meaning: str) -> Setting:
    return Setting(
        meaning, "off or on", lambda text: SWITCH_WORDS[pick(text, SWITCH_WORDS, "allowed")], ("off", "on")
    )


def _number(meaning: str, low: int, high: int) -> Setting:
    return Setting(
        meaning, f"{low} to {high}", lambda text: whole_number(text.removesuffix("%"), "It", low, high)
    )


def _classes(text: str) -> tuple[str, ...]:
    words = re.findall(r"magic user|[^\s,]+", plain(text))
    named = [CLASS_SPELLINGS[pick(word, CLASS_SPELLINGS, "a class")] for word in words if word != "none"]
    return tuple(dict.fromkeys(named))


def _escape_table(text: str) -> EscapeTable:
    """Read `hd 8 12 str 8 12 15 17 chances 15 25 ... / ...`; with rows alone, the usual bands are kept."""
    found = re.fullmatch(
        r"(?:hd ?([\d ]*) ?str ?([\d ]*) ?chances )?([\d /]+)", plain(text).replace(",", " ")
    )
    if not found:
        raise Refusal("")

    def numbers(words: str) -> tuple[int, ...]:
        return tuple(whole_number(word, "It", 0, 100) for word in words.split())

    table = EscapeTable(chances=tuple(map(numbers, found[3].split("/"))))
    if found[1] is not None:
        table = replace(table, hit_dice=numbers(found[1]), strength=numbers(found[2]))
    rising = all(list(limits) == sorted(set(limits)) for limits in (table.hit_dice, table.strength))
    if not rising or not table.is_complete:
        raise Refusal("")
    return table


SETTINGS = {
    "preset": _one_of(
        "Sets several at once: bx is every default; heroic is attack throw and damage-bonus on", *PRESETS
    ),
    "attack": _one_of(
        "The number needed: THAC0 − AC held to 2–20, the same not held, or ACKS throws",
        "matrix",
        "thac0",
        "throw",
    ),
    "ac": _one_of("How AC is shown and typed", "descending", "ascending", "acks"),
    "ascending-base": _number(
        "Unarmoured AC in the ascending stat blocks you paste; Basic Fantasy's is 11", 10, 11
    ),
    "damage-bonus": _switch("Fighter-types add 1 + level ÷ 3 to damage"),
    "fighter-types": Setting(
        "The classes that cleave, clear and fight on the ground",
        "a list of classes, or none",
        _classes,
        CLASSES,
    ),
    "zero-hp": _one_of("What a character is at 0 hit points", "dead", "down"),
    "initiative": _one_of("Who rolls initiative", "side", "individual"),
    "ties": _one_of("What tied initiative means", "simultaneous", "reroll"),
    "clear-fractions": _switch("A ½ HD foe costs ½ to clear"),
    "grapple": _one_of("The system for a grab that names none", *SYSTEMS),
    "pile-max": _number("The most that can join a pile", 1, 100),
    "pile-shift": _one_of("A pile of N shifts the struggle by N, or by N − 1", "all", "extra"),
    "submit-hp": _number("The percentage of hit points at or below which the pinned can submit", 0, 100),
    "superhero-hp": _number("The percentage of hit points below which anyone can grab a super-hero", 0, 100),
    "pinned-wrestle": _switch("A pinned wrestler can struggle, at −3"),
    "escape-table": Setting(
        "Percentages to escape a huge monster, by its hit dice and the victim's STR",
        "rising limits for hd and str, then for each hd band a row of percentages, one a str band",
        _escape_table,
    ),
}


def value_text(rules: HouseRules, name: str) -> str:
    """Return a setting's value as it would be typed."""
    if name == "preset":
        return next((preset for preset, apply in PRESETS.items() if apply(HouseRules()) == rules), "your own")
    value = getattr(rules, name.replace("-", "_"))
    if isinstance(value, EscapeTable):
        rows = " / ".join(map(spaced, value.chances))
        return f"hd {spaced(value.hit_dice)} str {spaced(value.strength)} chances {rows}"
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, tuple):
        return spaced(value) or "none"
    return str(value)


def change_rule(table: Table, name: str, text: str) -> None:
    setting, rules = SETTINGS[name], table.state.rules
    try:
        value = setting.read(text)
    except Refusal:
        raise Refusal(f"{name} cannot be {quoted(text)}. It takes {setting.allowed}.") from None
    if name == "preset":
        table.emit(Ruled(name, value, PRESETS[value](rules)))
    else:
        rules = replace(rules, **{name.replace("-", "_"): value})
        table.emit(Ruled(name, value_text(rules, name), rules))


def adopt_rules(table: Table, rules: HouseRules) -> None:
    """Change each setting that differs from `rules`."""
    for name in SETTINGS:
        if name != "preset" and value_text(rules, name) != value_text(table.state.rules, name):
            change_rule(table, name, value_text(rules, name))


def spaced(values: tuple[object, ...]) -> str:
    return " ".join(map(str, values))
