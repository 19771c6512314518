"""What every pane is given and what it must do; and a pane that is a list to pick from."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from tussle.engine.journal.history import History
from tussle.engine.model.events import Event
from tussle.engine.model.state import State
from tussle.engine.story.lines import Line
from tussle.tui.drawing.cells import GAP, fit, in_role

R = TypeVar("R")
FAR = 10**9
Soon = Callable[[Callable[[], None]], None]
"""Has a change made between two keys, when called from any thread."""


@dataclass(frozen=True, eq=False)
class Scene:
    """One moment of a fight, as someone sees it."""

    state: State
    history: History
    count: int
    """How many of the commands that stand have happened."""
    players: bool = False
    at_prompt: bool = False
    """Whether commands can be typed, so that advice on them is of use."""
    unfinished: tuple[Event, ...] = ()
    """The events so far of a command that is waiting at a question."""


class Offer(NamedTuple):
    """Something to do with the selected row. A command that ends in a space is left for the GM to finish."""

    caption: str
    action: str | Callable[[], None]


def command(line: str) -> Offer:
    return Offer(line.rstrip() + "…" * line.endswith(" "), line)


class Pane(ABC):
    title: str
    note = ""
    """Goes in the top edge. It is set by drawing."""
    focused = False
    lingers = False
    """As a drawer, it stays open while other commands run."""

    @abstractmethod
    def draw(self, scene: Scene, width: int, height: int) -> list[Line]: ...

    @abstractmethod
    def move(self, rows: int) -> None:
        """Go down, or up for a negative number; FAR goes to the end."""

    def slide(self, way: int) -> bool:
        """Go right, or left for -1. Return False if the pane has no sideways."""
        return False

    def close(self) -> None:
        """As a drawer, it has been dismissed or replaced, or the app has ended."""
        return

    def least(self, scene: Scene) -> int:
        """Return how many rows it needs to be of use."""
        return 4

    def wanted(self, scene: Scene, width: int) -> int:
        """Return how many rows it could fill."""
        return FAR

    def offers(self, scene: Scene) -> Sequence[Offer]:
        return ()


class ListPane(Pane, Generic[R]):
    """Only the rows in view are drawn, however many there are."""

    def __init__(self) -> None:
        self.place = 0
        self._top = 0

    @abstractmethod
    def rows(self, scene: Scene) -> Sequence[R]: ...

    @abstractmethod
    def draw_row(self, scene: Scene, row: R, width: int, *, selected: bool) -> list[Line]:
        """Return a row's lines, less the first cell of each, which is kept for the selection's mark."""

    def selected(self, scene: Scene) -> R | None:
        rows = self.rows(scene)
        self.place = max(0, min(self.place, len(rows) - 1))
        return rows[self.place] if rows else None

    def move(self, rows: int) -> None:
        self.place = max(0, self.place + rows)

    def draw(self, scene: Scene, width: int, height: int) -> list[Line]:
        rows = self.rows(scene)
        self.selected(scene)
        drawn: dict[int, list[Line]] = {}

        def lines_of(place: int) -> list[Line]:
            if place not in drawn:
                drawn[place] = self._marked(scene, rows[place], width, self.focused and place == self.place)
            return drawn[place]

        def first_in_view(last: int) -> int:
            used = len(lines_of(last))
            while last and (used := used + len(lines_of(last - 1))) <= height:
                last -= 1
            return last

        self._top = min(self._top, self.place, first_in_view(len(rows) - 1)) if rows else 0
        self._top = max(self._top, first_in_view(self.place)) if rows else 0
        lines, end = list[Line](), self._top
        while end < len(rows) and len(lines) < height:
            lines += lines_of(end)
            end += 1
        below = len(rows) - end + (len(lines) > height)
        self.note = " ".join(f"{sign}{n}" for sign, n in (("↑", self._top), ("↓", below)) if n)
        return lines

    def heading(self, scene: Scene, row: R, width: int) -> list[Line]:
        """Return any lines that go above a row, and are not part of it."""
        return []

    def _marked(self, scene: Scene, row: R, width: int, selected: bool) -> list[Line]:
        lines = [[GAP, *line] for line in self.draw_row(scene, row, width - 1, selected=selected)]
        if selected and lines:
            lines[0] = in_role(fit([("▸", "text"), *lines[0][1:]], width), "selected")
        return self.heading(scene, row, width) + lines
