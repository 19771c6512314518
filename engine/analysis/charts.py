"""Chances as bars, narrow enough for a small screen."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from tussle.engine.story.lines import Line, Role, percent

WIDTH = 36
MOST_BARS = 16

_LONGEST_BAR, _SHORTEST_BAR = 20, 6
_FAINTEST = 0.01


class Bar(NamedTuple):
    name: str
    chance: Fraction
    after: str = ""
    """Goes after the percentage."""


def chart(bars: Sequence[Bar], *, stretch: bool = False, role: Role = "accent") -> list[Line]:
    """Return a line for each bar. A full one is a certainty; with `stretch`, it is the likeliest."""
    afters = max(len(bar.after) for bar in bars)
    room = WIDTH - len("  100%") - (afters + 1 if afters else 0)
    names = min(max(len(bar.name) for bar in bars), room - _SHORTEST_BAR)
    length = min(_LONGEST_BAR, room - names)
    full, track = (max(bar.chance for bar in bars), " ") if stretch else (Fraction(1), "·")
    lines: list[Line] = []
    for name, chance, after in bars:
        if len(name) > names:
            lines.append([(name, "label")])
            name = ""
        filled = round(chance / full * length)
        line: Line = [(f"{name:<{names}} ", "label"), ("■" * filled, role)]
        line += [(track * (length - filled), "border"), (f" {percent(chance):>4}", "text")]
        lines.append([*line, (f" {after}", "faint")] if after else line)
    return lines


def histogram(chances: Mapping[int, Fraction], most: int = MOST_BARS) -> list[Bar]:
    """Return at most `most` bars: numbers are grouped evenly, and each faint tail joins its neighbour."""
    values = sorted(chances)
    if len(values) <= most:
        return [Bar(str(value), chances[value]) for value in values]
    low, high = _past_the_tail(values, chances), _past_the_tail(values[::-1], chances)
    span = ceil((high - low + 1) / most)
    groups: dict[int, list[int]] = {}
    for value in values:
        groups.setdefault((min(max(value, low), high) - low) // span, []).append(value)
    return [
        Bar(_between(group[0], group[-1]), sum((chances[value] for value in group), Fraction(0)))
        for group in groups.values()
    ]


def _past_the_tail(values: Sequence[int], chances: Mapping[int, Fraction]) -> int:
    tail = 0.0
    for value in values:
        tail += float(chances[value])
        if tail >= _FAINTEST:
            return value
    return values[-1]


def _between(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}{' to ' if low < 0 else '-'}{high}"
