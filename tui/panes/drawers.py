"""Panes that open below the others until they are dismissed: something to read, or a list to pick from."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from tussle.engine.story.lines import Line, Report
from tussle.tui.drawing.cells import GAP, cell_width, width_of, wrap
from tussle.tui.panes.pane import ListPane, Offer, Pane, Scene


class Reader(Pane):
    def __init__(self, report: Report) -> None:
        self.title, self._top = report.title, 0
        self._report = report
        self._wrapped: dict[int, list[Line]] = {}

    def show(self, report: Report) -> None:
        self.title, self._report, self._wrapped = report.title, report, {}

    def move(self, rows: int) -> None:
        self._top = max(0, self._top + rows)

    def wanted(self, scene: Scene, width: int) -> int:
        return len(self._lines(width))

    def draw(self, scene: Scene, width: int, height: int) -> list[Line]:
        lines = self._lines(width)
        self._top = max(0, min(self._top, len(lines) - height))
        last = min(len(lines), self._top + height)
        self.note = f"{'↓ ' * (last < len(lines))}{last} of {len(lines)}" if len(lines) > height else ""
        return lines[self._top : last]

    def _lines(self, width: int) -> list[Line]:
        if width not in self._wrapped:
            parts = (part for line in self._report.lines for part in _wrap_entry(line, width - 2))
            self._wrapped[width] = [[GAP, *part] for part in parts]
        return self._wrapped[width]


def _wrap_entry(line: Line, width: int) -> list[Line]:
    """A term and its meaning stay in columns; where those do not fit, the meaning goes underneath."""
    if width_of(line) <= width or len(line) < 2 or not line[1][0].startswith("  "):
        return wrap(line, width)
    (term, role), (meaning, its_role) = line[:2]
    rest, column = [(meaning.lstrip(), its_role), *line[2:]], cell_width(term) + 2
    if column > width // 2:
        return [*wrap([(term.rstrip(), role)], width), *wrap([("  ", "text"), *rest], width, hang=0)]
    first, *later = wrap(rest, width - column, hang=0)
    indent: Line = [(" " * column, "text")]
    return [[(f"{term}  ", role), *first], *(indent + part for part in later)]


class Item(NamedTuple):
    line: Line
    offers: Sequence[Offer]
    more: Callable[[], Sequence[Line]] = tuple
    """What unfolds under it while it is selected."""


class Picker(ListPane[Item]):
    def __init__(self, title: str, items: Sequence[Item], place: int = 0) -> None:
        super().__init__()
        self.title, self._items, self.place = title, items, place

    def rows(self, scene: Scene) -> Sequence[Item]:
        return self._items

    def wanted(self, scene: Scene, width: int) -> int:
        return len(self._items) + 6 * any(item.more is not tuple for item in self._items)

    def draw_row(self, scene: Scene, row: Item, width: int, *, selected: bool) -> list[Line]:
        more = row.more() if selected else ()
        return [row.line, *(part for line in more for part in wrap([("  ", "text"), *line], width))]

    def offers(self, scene: Scene) -> Sequence[Offer]:
        return row.offers if (row := self.selected(scene)) else ()
