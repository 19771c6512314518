"""The one-line strips above and below the panes."""

from collections.abc import Iterable
from itertools import islice

from msgspec.structs import replace

from tussle.engine.model.state import State
from tussle.engine.round.order import labels_to_act
from tussle.engine.story.lines import Line
from tussle.engine.story.telling import turn_name
from tussle.tui.drawing.cells import cell_width, fit, padded, spread, width_of


def status_line(title: str, state: State, standing: str, width: int) -> Line:
    """Return where the fight has got to. On a narrow screen the least pressing parts go first."""
    parts = [(3, title)]
    if state.turns:
        parts.append((0, f"round {state.round}"))
        if 0 < len(state.initiative) <= len(state.sides):
            parts.append((2, ", ".join(f"{who} {score}" for who, score in state.initiative)))
        parts.append((1, f"{turn_name(state.turns[0]) or 'others'} acting"))
        if len(state.initiative) > len(state.sides) and (coming := _who_comes_next(state)):
            parts.append((2, f"then {coming}"))
    else:
        parts.append((0, f"after round {state.round}" if state.round else "before round 1"))
    if state.distance and state.distance.amount:
        parts.append((4, f"{state.distance.amount} {state.distance.unit}"))
    parts[0] = (3, padded(title, min(cell_width(title), max(16, width // 3))))
    while cell_width(text := " · ".join(part for _, part in parts)) + len(standing) + 3 > width and parts[1:]:
        parts.remove(max(parts))
    return spread([(f" {text}", "bar")], [(f"{standing} ", "bar")], width, (" ", "bar"))


def _who_comes_next(state: State) -> str:
    turns = (replace(turn, who=tuple(labels_to_act(state, turn))) for turn in state.turns[1:])
    return ", ".join(islice((turn_name(turn) for turn in turns if turn.who), 3))


def footer(keys: Iterable[tuple[str, str]], width: int, last: tuple[str, str] | None = None) -> Line:
    """Return as many of the keys as fit, each with what it does. `last` is kept at the right."""
    right: Line = [(last[0], "key"), (f" {last[1]} ", "faint")] if last and last[0] else []
    line: Line = []
    for key, meaning in keys:
        entry: Line = [(f" {key}", "key"), (f" {meaning} ", "faint" if line else "text")]
        if key and (not line or width_of(line) + width_of(entry) + width_of(right) < width):
            line += entry
    return spread(line, right, width) if right else fit(line, width)
