"""Searching entries by name and by number: `giant`, `hd 4`, `hd 2-5 undead`, `ac 3 poison`."""

import re
from collections.abc import Iterable

from tussle.engine.bestiary.names import folded, gist, singular, spoken
from tussle.engine.bestiary.reading import Reading
from tussle.engine.model.stats import StatBlock

# ½, 4, 2-5, 8+, 3+1*
_SPAN = r"(?:(½|1/2)|(-?[0-9]{1,4})(?:(?:-| to )([0-9]{1,4})|(\+)(?![0-9]))?([+*][0-9*]*)?)"
_NUMBERED = re.compile(rf"\b(hd|ac|ml|morale|level)[ :=]*{_SPAN}")


# "4 hd", but not the "4 hd" of "ac 4 hd 2".
_NUMBER_THEN_HD = re.compile(r"(?<![a-z] )\b([0-9]+) ?hd\b(?![ :=]*[0-9])")


def matching(query: str, readings: Iterable[Reading]) -> list[Reading]:
    """Return the entries that have every word and number of a query, those named by it first."""
    query = _NUMBER_THEN_HD.sub(r"hd \1", folded(query))
    numbers = list(_NUMBERED.finditer(query))
    name = _NUMBERED.sub(" ", query)
    words, whole = spoken(name).split(), gist(name)
    ranked = []
    for reading in readings:
        if all(_has_number(reading.stats, wanted) for wanted in numbers):
            rank = _rank(reading.stats, words, whole)
            if rank is not None:
                ranked.append((rank, reading))
    return [reading for _, reading in sorted(ranked, key=lambda pair: (pair[0], folded(pair[1].stats.name)))]


def _rank(stats: StatBlock, words: list[str], whole: str) -> int | None:
    if not words:
        return 0
    name = folded(stats.name)
    if gist(name).startswith(whole):
        return 0 if gist(name) == whole else 1
    blows = [blow for routine in stats.routines for blow in routine]
    traits = (
        "undead" if stats.undead else "",
        stats.size or "",
        f"{stats.character_class} character party" if stats.character_class else "",
        *(f"{blow.name} {blow.rider.name if blow.rider else ''}" for blow in blows),
    )
    for rank, text in enumerate((f" {spoken(name)}", f" {spoken(name)} {' '.join(traits)}"), 2):
        if all(f" {word}" in text or f" {singular(word)}" in text for word in words):
            return rank
    return 4 if all(singular(word) in name for word in words) else None


def _has_number(stats: StatBlock, wanted: re.Match[str]) -> bool:
    field, half, low, high, upward, exact = wanted.groups()
    if field == "hd" and (exact or (high and int(high) <= int(low))):
        return str(stats.hd).startswith(wanted[0].lstrip("hd :="))
    dice = stats.hd.count if stats.hd else None
    value = {"hd": dice, "ac": stats.ac, "level": stats.level or None}.get(field, stats.morale)
    if value is None or half:
        return value == 0
    return int(low) <= value and (bool(upward) or value <= int(high or low))
