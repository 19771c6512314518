"""Borders round panes, and putting panes together."""

from collections.abc import Sequence

from tussle.engine.story.lines import Line, Role
from tussle.tui.drawing.cells import fit, spread, width_of


def box(
    title: Line, note: Line, lines: Sequence[Line], width: int, height: int, *, focused: bool
) -> list[Line]:
    """Return a pane with a border all round. `note` goes at the right of its top edge."""
    role: Role = "focus" if focused else "border"
    side, edge = ("│", role), ("━" if focused else "─", role)
    top = [("╭", role), *_edge(title, note, width - 2, edge), ("╮", role)]
    inside = [[side, *fit(line, width - 2), side] for line in _filled(lines, height - 2)]
    return [top, *inside, [(f"╰{'─' * (width - 2)}╯", role)]][:height]


def ruled(
    title: Line, note: Line, lines: Sequence[Line], width: int, height: int, *, focused: bool
) -> list[Line]:
    """Return a pane with only a rule above it, for a terminal with no cells to spare."""
    top = _edge(title, note, width, ("━", "focus") if focused else ("─", "border"))
    return [top, *(fit(line, width) for line in _filled(lines, height - 1))][:height]


def beside(*columns: Sequence[Line]) -> list[Line]:
    return [[span for part in parts for span in part] for parts in zip(*columns, strict=True)]


def share(total: int, wants: Sequence[tuple[int, int]]) -> list[int]:
    """Deal rows out to panes that each have a least and a wanted height, a row at a time."""
    heights = [0] * len(wants)
    for limit in (0, 1):
        while sum(heights) < total and (short := [n for n, w in enumerate(wants) if heights[n] < w[limit]]):
            for n in short[: total - sum(heights)]:
                heights[n] += 1
    return heights


def _edge(title: Line, note: Line, width: int, edge: tuple[str, Role]) -> Line:
    left: Line = [edge, (" ", "text"), *title, (" ", "text")]
    right: Line = [(" ", "text"), *note, (" ", "text"), edge] if width_of(note) else []
    return spread(left, right, width, edge)


def _filled(lines: Sequence[Line], height: int) -> list[Line]:
    return [*lines[:height], *[Line()] * (height - len(lines))]
