"""Cutting a stat line into its heading and its fields.

    line  = heading {field} [prose]
    field = key [":"] value, up to the next key

Fields come in any order, with anything or nothing between them. `scanning` finds the keys, `loose` the values
that have none, and `block` reads them all.
"""

import re

from tussle.engine.bestiary.grammar.block import Printed
from tussle.engine.bestiary.grammar.heading import read_heading
from tussle.engine.bestiary.grammar.loose import split_blows
from tussle.engine.bestiary.grammar.scanning import CORE, Key, cleaned, find_keys, lowered, sentence_end
from tussle.engine.bestiary.reading import Margin
from tussle.engine.errors import Refusal

LONGEST_BLOCK = 20_000
UNNAMED = "Monster"
_HIT_DICE_FIRST = re.compile(r"[0-9½*] ?hd\b")


def has_core_fields(text: str) -> bool:
    text = _with_ac(cleaned(text[:LONGEST_BLOCK]))
    return _has_core(text, find_keys(text))


def _with_ac(text: str) -> str:
    """`Armour 14` is the AC of a block that gives no other."""
    if re.search(r"(?i)\b(a?ac|a\.c\.|armou?r class)(\b|[0-9])", text):
        return text
    return re.sub(r"(?i)\barmou?r(?=:? -?[0-9])", "AC", text, count=1)


def _has_core(text: str, keys: list[Key]) -> bool:
    fields = {key.field for key in keys}
    return bool(fields & {"ac", "aac"}) and ("hd" in fields or bool(_HIT_DICE_FIRST.search(lowered(text))))


def cut_stat_line(text: str) -> Printed:
    if len(text) > LONGEST_BLOCK:
        raise Refusal(f"A stat block has at most {LONGEST_BLOCK:,} characters, and this has {len(text):,}.")
    text = re.sub(r"^name ?[:=] ?", "", _with_ac(cleaned(text)), flags=re.IGNORECASE)
    keys, margin = _keys(text), Margin()
    head, loose = text[: keys[0].start if keys else len(text)], []
    if bare := re.search(
        r"(?:[:(\[,] ?| )((?:½|1/2|[0-9]{1,2})(?:[+-][0-9])?\** ?HD\b[ ,;].*)", head[-200:], re.IGNORECASE
    ):
        head, loose = head.removesuffix(bare[0]), [bare[1]]
    name, count = read_heading(head, margin)
    if not name:
        margin.chose(f"it has no name: called it {UNNAMED}")
    printed = Printed(name or UNNAMED, {}, count, loose, margin)
    for key, end in zip(keys, [*(key.start for key in keys[1:]), len(text)][: len(keys)], strict=True):
        if key.field in CORE and key.field in printed.fields:
            margin.chose("a second stat block follows it: kept in its note")
            margin.keep(text[key.start :])
            break
        _add_field(printed, key.field, text[key.start : key.end], text[key.end : end])
    return printed


def _keys(text: str) -> list[Key]:
    keys = find_keys(text)
    if not _has_core(text, keys):
        keys = find_keys(text, strict=False)
    core = next((key for key in keys if key.field in CORE), None)
    if not core:
        return keys
    # A name may hold a word that is elsewhere a key: "Level 2 Guard:", "Special Agent (AC 5".
    head = text[: core.start].rstrip()
    if head.endswith((":", "(", "[")) and not re.search("[,;]", head[keys[0].start :]):
        return keys[keys.index(core) :]
    return (
        keys[1:]
        if not keys[0].start
        and keys[0].field in ("aside", "special", "class")
        and ":" not in text[: keys[0].end]
        else keys
    )


def _add_field(printed: Printed, name: str, key: str, value: str) -> None:
    printed.keys.add(lowered(key).strip(" :="))
    if (end := sentence_end(lowered(value))) is not None:
        value, prose = value[:end], value[end + 1 :].strip(" .,;")
    else:
        prose = ""
    value = (
        value.strip(" ,;|.•·")
        .rstrip("([ ")
        .removesuffix(" -")
        .removesuffix(" –")
        .removesuffix(" —")
        .rstrip(" /,;")
    )
    if name == "aside" or name in printed.fields:
        printed.margin.keep(key + value)
    elif name in ("attacks", "damage"):
        printed.fields[name], trailing = split_blows(re.sub(rf"^{re.escape(key)}", "", value))
        printed.loose.append(trailing)
    else:
        printed.fields[name] = value
    printed.margin.keep(prose)
