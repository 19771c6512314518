"""The panes together: where each goes at any size, and which one the keys reach."""

from collections.abc import Sequence

from tussle.engine.story.lines import Line
from tussle.tui.drawing.boxes import beside, box, ruled, share
from tussle.tui.panes.chains import Chains
from tussle.tui.panes.combatants import Combatants
from tussle.tui.panes.detail import Detail
from tussle.tui.panes.dice_log import DiceLog
from tussle.tui.panes.pane import FAR, Offer, Pane, Scene

TWO_COLUMNS = 72
THREE_COLUMNS = 150


class Board:
    def __init__(self) -> None:
        self.combatants, self.chains, self.log = Combatants(), Chains(), DiceLog()
        self.detail = Detail(self.combatants)
        self.drawer: Pane | None = None
        self.offer_place = 0
        self._focus: Pane | None = None
        self._page = 10
        self._drawn: list[Line] = []
        self._drawn_for: object = None

    @property
    def focus(self) -> Pane | None:
        return self.drawer or self._focus

    def touch(self) -> None:
        """Say that something other than the scene has changed. Until then the last drawing is used again."""
        self._drawn_for = None

    def open(self, drawer: Pane | None) -> None:
        self.drawer, self.offer_place = drawer, 0
        self.touch()

    def leave(self) -> None:
        """Close the drawer, or else go back to the prompt."""
        if not self.drawer:
            self._focus = None
            self.log.follow()
        self.open(None)

    def cycle(self, scene: Scene, way: int) -> None:
        order: list[Pane | None] = [None]
        order += [self.combatants, *[self.detail] * (not scene.players)] * bool(scene.state.creatures)
        order += [self.chains] * bool(self.chains.rows(scene)) + [self.log]
        self._focus = order[((order.index(self._focus) if self._focus in order else 0) + way) % len(order)]
        self.log.follow()
        self.open(None)

    def steer(self, action: str) -> bool:
        """Move in the focused pane, or scroll the log. Return whether `action` was a move."""
        moves = {"page-up": -self._page, "page-down": self._page}
        if self.focus:
            moves |= {"up": -1, "down": 1, "start": -FAR, "end": FAR}
        if action in moves:
            (self.focus or self.log).move(moves[action])
            self.open(self.drawer)
        elif self.focus and action in ("left", "right"):
            self.offer_place += 1 if action == "right" else -1
        else:
            return False
        return True

    def offers(self, scene: Scene) -> list[Offer]:
        """Return what can be done with the selected row, the one that Enter does first."""
        offers = list(self.focus.offers(scene)) if self.focus else []
        place = self.offer_place % len(offers) if offers else 0
        return offers[place:] + offers[:place]

    def draw(self, scene: Scene, width: int, height: int) -> list[Line]:
        wanted_for = (scene, width, height)
        if wanted_for != self._drawn_for:
            self._drawn, self._drawn_for = self._arranged(scene, width, height), wanted_for
        return self._drawn

    def _arranged(self, scene: Scene, width: int, height: int) -> list[Line]:
        self._page = max(1, height - 4)
        for pane in (self.combatants, self.chains, self.log, self.detail, self.drawer):
            if pane:
                pane.focused = pane is self.focus
        narrow = width < TWO_COLUMNS
        lines = self._stacked(scene, width, height) if narrow else self._in_columns(scene, width, height)
        if self.drawer:
            rows = min(height, self._wanted(self.drawer, scene, width, narrow))
            lines[height - rows :] = self._framed(self.drawer, scene, width, rows, narrow)
        return lines

    def _in_columns(self, scene: Scene, width: int, height: int) -> list[Line]:
        has_sheet = not scene.players and bool(scene.state.creatures)
        sheet: list[Pane] = [self.detail] * (has_sheet and self._focus in (self.combatants, self.detail))
        columns: list[tuple[int, list[Pane]]]
        if width < THREE_COLUMNS:
            left = max(42, min(58, width * 47 // 100)) if width >= 80 else width // 2 + 2
            columns = [(left, [self.combatants, self.chains]), (width - left, [*sheet, self.log])]
        else:
            left, middle = width * 32 // 100, width * 31 // 100
            columns = [(left, [self.combatants]), (middle, [*[self.detail] * has_sheet, self.chains])]
            columns.append((width - left - middle, [self.log]))
        return beside(
            *(self._column(panes, scene, across, height, narrow=False) for across, panes in columns)
        )

    def _stacked(self, scene: Scene, width: int, height: int) -> list[Line]:
        """With no room for them all, a pane that the GM is in stands alone with its partner."""
        panes: list[Pane] = [self.combatants, *[self.chains] * bool(self.chains.rows(scene)), self.log]
        if self._focus in (self.combatants, self.detail) and not scene.players:
            panes = [self.combatants, self.detail]
        elif self._focus and height < 30:
            panes = [self._focus]
        return self._column(panes, scene, width, height, narrow=True)

    def _column(
        self, panes: Sequence[Pane], scene: Scene, width: int, height: int, *, narrow: bool
    ) -> list[Line]:
        edges, wants = 1 if narrow else 2, []
        for pane in panes:
            wanted = self._wanted(pane, scene, width, narrow)
            least = edges + (self.chains.least(scene) if pane is self.chains else 4)
            wants.append((wanted if pane.focused and pane is self.detail else min(least, wanted), wanted))
        heights = share(height, wants)
        roomiest = max(
            range(len(panes)), key=lambda n: (panes[n] is self.log, panes[n] is self.combatants, n)
        )
        heights[roomiest] += height - sum(heights)
        framed = (
            self._framed(pane, scene, width, rows, narrow) for pane, rows in zip(panes, heights, strict=True)
        )
        return [line for lines in framed for line in lines]

    def _wanted(self, pane: Pane, scene: Scene, width: int, narrow: bool) -> int:
        return pane.wanted(scene, width) + 1 if narrow else pane.wanted(scene, width - 2) + 2

    def _framed(self, pane: Pane, scene: Scene, width: int, height: int, narrow: bool) -> list[Line]:
        inside = (width, height - 1) if narrow else (width - 2, height - 2)
        lines = pane.draw(scene, inside[0], max(0, inside[1]))
        title: Line = [(pane.title, "focus" if pane.focused else "title")]
        frame = ruled if narrow else box
        return frame(title, [(pane.note, "faint")], lines, width, height, focused=pane.focused)
