"""House rules from a TOML file."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from tussle.engine.commands.settings import SETTINGS, adopt_rules, change_rule
from tussle.engine.errors import Refusal
from tussle.engine.files import by_toml_key, read_toml
from tussle.engine.model.house_rules import EscapeTable
from tussle.engine.rules.table import Table
from tussle.engine.text import unknown

FORMAT = "tussle-rules"
VERSION = 1
"""A rules file that names no format or version is this one."""


def load_rules(table: Table, path: Path) -> None:
    """Apply a rules file, its preset first. Settings that it leaves as they are emit nothing."""
    entries = by_toml_key(read_toml(path))
    kind, version = entries.pop("format", FORMAT), entries.pop("version", VERSION)
    if (kind, _as_typed(version)) != (FORMAT, str(VERSION)):
        raise Refusal(f"{path} is {kind} version {version}; this Tussle reads {FORMAT} version {VERSION}.")
    for heading in ("rules", "house-rules"):
        if isinstance(entries.get(heading), dict):
            entries |= by_toml_key(entries.pop(heading))
    trial = Table(table.state.copy(), table.source)
    for key in sorted(entries, key=lambda key: key != "preset"):
        try:
            if key not in SETTINGS:
                raise Refusal(
                    f"{unknown(key, SETTINGS, 'a setting')} The settings are {', '.join(SETTINGS)}."
                )
            change_rule(trial, key, _as_typed(entries[key]))
        except Refusal as refusal:
            raise Refusal(f"{path}: {refusal}") from None
    adopt_rules(table, trial.state.rules)


def _as_typed(value: object) -> str:
    """Return a TOML value as it would be typed after `rule`."""
    if isinstance(value, dict):
        return _escape_table_as_typed(by_toml_key(value))
    if isinstance(value, list):
        separator = " / " if any(isinstance(item, list) for item in value) else " "
        return separator.join(map(_as_typed, value))
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value).strip()


def _escape_table_as_typed(given: Mapping[str, Any]) -> str:
    usual = EscapeTable()
    parts = {"hit-dice": list(usual.hit_dice), "strength": list(usual.strength), "chances": ""}
    if strangers := given.keys() - parts.keys():
        raise unknown(min(strangers), parts, "a key of escape-table")
    hit_dice, strength, chances = (_as_typed(given.get(key, default)) for key, default in parts.items())
    return f"hd {hit_dice} str {strength} chances {chances}"
