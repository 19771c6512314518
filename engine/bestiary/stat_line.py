"""The stat line: `4 Orcs: AC 6, HD 1, hp 5, #AT 1, D 1-6, Save F1, ML 8`.

    line  = heading {field} [prose]
    field = key [":"] value, up to the next key

Fields come in any order, with anything or nothing between them. `scanning` finds the keys, `loose` the values
that have none, and `block` reads them all.
"""

import re
from dataclasses import dataclass, field

from msgspec.structs import replace

from tussle.engine.bestiary.armour import Scale
from tussle.engine.bestiary.block import read_block
from tussle.engine.bestiary.heading import read_heading
from tussle.engine.bestiary.loose import split_blows
from tussle.engine.bestiary.reading import Margin, Reading
from tussle.engine.bestiary.scanning import CORE, Key, cleaned, find_keys, lowered, sentence_end
from tussle.engine.bestiary.wrapping import find_blocks
from tussle.engine.errors import Refusal

LONGEST_BLOCK = 20_000
UNNAMED = "Monster"
_COMMAND = re.compile(r" *(?:(?:force|amend|odds) +)*(?:set|note) ", re.IGNORECASE)
_HIT_DICE_FIRST = re.compile(r"[0-9½*] ?hd\b")
_BASIC_FANTASY = ({"#at", "dam", "sv"}, {"no. of attacks", "save as", "movement"})


@dataclass
class Printed:
    """A stat block cut into its fields, none of them read yet."""

    name: str
    fields: dict[str, str]
    count: str = ""
    loose: list[str] = field(default_factory=list)
    margin: Margin = field(default_factory=Margin)
    keys: set[str] = field(default_factory=set)
    """As they were spelled, in lower case."""

    @property
    def is_basic_fantasy(self) -> bool:
        return any(keys <= self.keys for keys in _BASIC_FANTASY)

    def read(self, scale: Scale) -> Reading:
        reading = read_block(self.name, self.fields, scale, self.margin, self.loose)
        if self.count.isdigit():
            return replace(reading, count=int(self.count))
        return replace(reading, appearing=self.count)


def looks_like_stat_line(text: str) -> bool:
    """Whether text has the two fields that every stat block needs, and is not a command that sets them."""
    low = lowered(text[:LONGEST_BLOCK])
    if not re.search(r"h\.?d|hit\sdi", low) or _COMMAND.match(low):
        return False
    fields = {key.field for key in find_keys(cleaned(text[:LONGEST_BLOCK]))}
    return bool(fields & {"ac", "aac"}) and ("hd" in fields or bool(_HIT_DICE_FIRST.search(low)))


def split_stat_lines(text: str) -> list[str]:
    """Return the stat blocks in pasted text, each on one line."""
    return [block.text for block in find_blocks(text)[0]]


def read_stat_line(text: str, ascending_base: int = 10) -> Reading:
    printed = cut_stat_line(text)
    reading = printed.read(Scale(ascending_base))
    if printed.is_basic_fantasy and ascending_base == 10 and any("ascending" in note for note in reading.notes):
        return replace(reading, notes=(*reading.notes, "Basic Fantasy counts from 11: rule ascending-base 11"))
    return reading


def cut_stat_line(text: str) -> Printed:
    if len(text) > LONGEST_BLOCK:
        raise Refusal(f"A stat block has at most {LONGEST_BLOCK:,} characters, and this has {len(text):,}.")
    text = re.sub(r"^name ?[:=] ?", "", cleaned(text), flags=re.IGNORECASE)
    keys, margin = _keys(text), Margin()
    head, loose = text[: keys[0].start if keys else len(text)], []
    if bare := re.search(r"(?:[:(\[,] ?| )((?:½|1/2|[0-9]{1,2})(?:[+-][0-9])?\** ?HD\b[ ,;].*)", head[-200:], re.IGNORECASE):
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
    found = {key.field for key in keys}
    if not found & {"ac", "aac"} or not ("hd" in found or _HIT_DICE_FIRST.search(lowered(text))):
        keys = find_keys(text, strict=False)
    core = next((key for key in keys if key.field in CORE), None)
    if not core:
        return keys
    # A name may hold a word that is elsewhere a key: "Level 2 Guard:", "Special Agent (AC 5".
    head = text[: core.start].rstrip()
    if head.endswith((":", "(", "[")) and not re.search("[,;]", head[keys[0].start :]):
        return keys[keys.index(core) :]
    return keys[1:] if not keys[0].start and keys[0].field in ("aside", "special", "class") and ":" not in text[: keys[0].end] else keys


def _add_field(printed: Printed, name: str, key: str, value: str) -> None:
    printed.keys.add(lowered(key).strip(" :="))
    if (end := sentence_end(lowered(value))) is not None:
        value, prose = value[:end], value[end + 1 :].strip(" .,;")
    else:
        prose = ""
    value = value.strip(" ,;|.•·").rstrip("([ ").removesuffix(" -").removesuffix(" –").removesuffix(" —").rstrip(" /,;")
    if name == "aside" or name in printed.fields:
        printed.margin.keep(key + value)
    elif name in ("attacks", "damage"):
        printed.fields[name], trailing = split_blows(re.sub(rf"^{re.escape(key)}", "", value))
        printed.loose.append(trailing)
    else:
        printed.fields[name] = value
    printed.margin.keep(prose)
