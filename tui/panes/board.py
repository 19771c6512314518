"""The panes together: where each goes at any size, and which one the keys reach."""

from collections.abc import Sequence

from tussle.engine.dungeon.delving import is_quiet
from tussle.engine.story.lines import Line
from tussle.tui.drawing.boxes import beside, box, ruled, share
from tussle.tui.panes.chains import Chains
from tussle.tui.panes.combatants import Combatants
from tussle.tui.panes.detail import Detail
from tussle.tui.panes.dice_log import DiceLog
from tussle.tui.panes.map import Map
from tussle.tui.panes.outlooks import Outlooks
from tussle.tui.panes.pane import FAR, Offer, Pane, Scene, Soon

TWO_COLUMNS = 72
THREE_COLUMNS = 150
_ROOMY = 30
_CRAMPED = 22
_FIRST_CALL = 10
_WORTH_SHOWING = 8


class Board:
    def __init__(self, soon: Soon) -> None:
        self.combatants, self.log = Combatants(), DiceLog()
        self.chains = Chains(Outlooks(lambda: soon(self.touch)))
        self.detail, self.map = Detail(self.combatants), Map()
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
        if self.drawer and self.drawer is not drawer:
            self.drawer.close()
        self.drawer, self.offer_place = drawer, 0
        self.touch()

    def tidy(self) -> None:
        """After a command, close whatever was being read, and show the latest rolls."""
        self.log.follow()
        self.open(self.drawer if self.drawer and self.drawer.lingers else None)

    def leave(self) -> None:
        """Close the drawer, or else go back to the prompt."""
        if not self.drawer:
            self._focus = None
            self.log.follow()
        self.open(None)

    def cycle(self, scene: Scene, way: int) -> None:
        has_something: dict[Pane, object] = {
            self.combatants: scene.state.creatures,
            self.detail: scene.state.creatures and not scene.players,
            self.chains: self.chains.rows(scene),
            self.map: scene.state.dungeon.party,
        }
        order = [None, *(pane for pane, something in has_something.items() if something), self.log]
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
            way = 1 if action == "right" else -1
            self.offer_place += 0 if self.focus.slide(way) else way
            self.touch()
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
        for pane in (self.combatants, self.chains, self.log, self.detail, self.map, self.drawer):
            if pane:
                pane.focused = pane is self.focus
        arrange, edges = (self._stacked, 1) if width < TWO_COLUMNS else (self._in_columns, 2)
        if not self.drawer:
            return arrange(scene, width, height)
        # The panes make room for a drawer, so that the latest rolls stay in view, unless too little is left.
        rows = _wanted(self.drawer, scene, width, edges)
        if height - rows < _WORTH_SHOWING:
            return _framed(self.drawer, scene, width, height, edges)
        return arrange(scene, width, height - rows) + _framed(self.drawer, scene, width, rows, edges)

    def _in_columns(self, scene: Scene, width: int, height: int) -> list[Line]:
        sheet: list[Pane] = [self.detail] if scene.state.creatures and not scene.players else []
        lower = self._lower_panes(scene, roomy=height >= _ROOMY or width >= THREE_COLUMNS)
        if not lower and (not self.drawer or width >= THREE_COLUMNS):
            lower = [self.chains]
        if width < THREE_COLUMNS:
            left = max(42, min(58, width * 47 // 100)) if width >= 80 else width // 2 + 2
            sheet = sheet if self._focus in (self.combatants, self.detail) else []
            columns = [(left, [self.combatants, *lower]), (width - left, [*sheet, self.log])]
        else:
            left, middle = width * 32 // 100, width * 33 // 100
            columns = [
                (left, [self.combatants, *sheet]),
                (middle, lower),
                (width - left - middle, [self.log]),
            ]
        return beside(*(self._column(panes, scene, across, height, edges=2) for across, panes in columns))

    def _stacked(self, scene: Scene, width: int, height: int) -> list[Line]:
        """With no room for them all, the pane that the GM is in takes the screen."""
        panes = [self.combatants, *self._lower_panes(scene, roomy=height >= _ROOMY), self.log]
        if self._focus in (self.combatants, self.detail) and not scene.players:
            panes = [self.combatants, self.detail]
        elif self._focus and height < _ROOMY:
            panes = [self._focus]
        elif self.map in panes and height < _CRAMPED:
            panes = [self.map, self.log] if is_quiet(scene.state) else [self.combatants, self.log]
        return self._column(panes, scene, width, height, edges=1)

    def _lower_panes(self, scene: Scene, *, roomy: bool) -> list[Pane]:
        """Return the chains and the map, if they have anything to show. Short of room, one gives way."""
        panes: list[Pane] = [self.chains] if self.chains.rows(scene) else []
        if not scene.state.dungeon.party:
            return panes
        if roomy:
            return [*panes, self.map]
        return panes if panes and self._focus is not self.map else [self.map]

    def _column(self, panes: Sequence[Pane], scene: Scene, width: int, height: int, edges: int) -> list[Line]:
        """`edges` is 2 for panes with a border all round, and 1 for those with only a rule above."""
        wants = []
        for pane in panes:
            wanted = _wanted(pane, scene, width, edges)
            least = edges + pane.least(scene)
            wants.append((wanted if pane is self.detail else min(least, wanted), wanted))
        if edges == 2 and panes[-1] in (self.chains, self.map) and not self.combatants.focused:
            # It has first call on spare rows: a folded horde loses less than a hold with no odds.
            spare = max(0, min(_FIRST_CALL, height - sum(least for least, _ in wants)))
            least, wanted = wants[-1]
            wants[-1] = min(wanted, least + spare), wanted
        heights = share(height, wants)
        heights[0] += height - sum(heights)
        if panes[0] is self.combatants and panes[1:]:
            # A roll call may need fewer rows than a list would have.
            called = self.combatants.roll_call(scene, _inside(width, edges), heights[0] - edges)
            spare = heights[0] - edges - len(called) if called else 0
            heights[0], heights[-1] = heights[0] - spare, heights[-1] + spare
        framed = (_framed(pane, scene, width, rows, edges) for pane, rows in zip(panes, heights, strict=True))
        return [line for lines in framed for line in lines]


def _inside(width: int, edges: int) -> int:
    return width if edges == 1 else width - 2


def _wanted(pane: Pane, scene: Scene, width: int, edges: int) -> int:
    return pane.wanted(scene, _inside(width, edges)) + edges


def _framed(pane: Pane, scene: Scene, width: int, height: int, edges: int) -> list[Line]:
    lines = pane.draw(scene, _inside(width, edges), max(0, height - edges))
    title: Line = [(pane.title, "focus" if pane.focused else "title")]
    frame = ruled if edges == 1 else box
    return frame(title, [(pane.note, "faint")], lines, width, height, focused=pane.focused)
