"""The plain stat line: `Orcs: AC 6, HD 1, hp 5, #AT 1, D 1-6, Save F1, ML 8`."""

import re

from tussle.engine.bestiary import values
from tussle.engine.bestiary.reading import Reading
from tussle.engine.errors import Refusal
from tussle.engine.model.stats import Attack, StatBlock
from tussle.engine.text import plain, whole_number

_KEY = re.compile(r"(?<![a-z0-9])(ac|hd|hp|#at|d|save|ml)(?![a-z])[ :]*")


def looks_like_stat_line(text: str) -> bool:
    """Whether text has the two fields that every stat block needs."""
    return {"ac", "hd"} <= set(_KEY.findall(plain(text)))


def split_stat_lines(text: str) -> list[str]:
    """Return the stat blocks in pasted text, each on one line."""
    lines = [line for line in text.splitlines() if line.strip()]
    return lines if all(map(looks_like_stat_line, lines)) else [" ".join(lines)]


def read_stat_line(text: str, ascending_base: int = 10) -> Reading:
    head, *rest = _KEY.split(plain(text))
    fields = {key: value.strip(" ,;") for key, value in zip(rest[::2], rest[1::2], strict=True)}
    if missing := [key.upper() for key in ("ac", "hd") if key not in fields]:
        raise Refusal(f"A stat line needs {' and '.join(missing)}, as in: Orc: AC 6, HD 1, D 1-6")
    count, name = re.fullmatch(r"([0-9]{1,4} )?(.*)", text[: len(head)]).groups()  # type: ignore[union-attr]
    ac = whole_number(fields["ac"], "AC", -20, 40)
    blows = tuple(Attack("attack", values.read_damage(part)) for part in fields.get("d", "1d6").split("/"))
    stats = StatBlock(
        name.strip(" :*"),
        ac if ac < 11 else 9 + ascending_base - ac,
        values.read_hit_dice(fields["hd"]),
        routines=(blows,),
        saves=values.read_saves(fields["save"]) if "save" in fields else None,
        morale=whole_number(fields["ml"], "Morale", 2, 12) if "ml" in fields else None,
    )
    hit_points = tuple(map(int, re.findall("[0-9]{1,6}", fields.get("hp", ""))))
    return Reading(stats, int(count) if count else None, hit_points)
