"""The map pane: the party's level, with the party in view."""

from collections.abc import Sequence

from tussle.engine.dungeon.drawing import PITCH, extent, key, middle_of, window
from tussle.engine.story.lines import Line
from tussle.tui.drawing.cells import wrap
from tussle.tui.panes.pane import Offer, Pane, Scene, command


class Map(Pane):
    title = "Map"

    def __init__(self, *, whole: bool = False) -> None:
        self._whole = whole
        self._pan = [0, 0]
        self._panned_at: object = None

    def move(self, rows: int) -> None:
        self._pan[1] += rows * PITCH // 2 if abs(rows) == 1 else rows

    def slide(self, way: int) -> bool:
        self._pan[0] += way * PITCH // 2
        return True

    def offers(self, scene: Scene) -> Sequence[Offer]:
        return () if self._whole else [command("map")]

    def draw(self, scene: Scene, width: int, height: int) -> list[Line]:
        dungeon = scene.state.dungeon
        if not (here := dungeon.here):
            return [[(" Nothing is mapped yet. 'delve' starts.", "faint")]]
        if self._panned_at != here.place or not self.focused:
            self._pan, self._panned_at = [0, 0], here.place
        legend = wrap([(" ", "text"), *key()], width, hang=0) if self._whole and height > 14 else []
        level, sizes = here.place[0], (width // 2, height - len(legend))
        views = []
        for axis, whole in enumerate(extent(dungeon, level)):
            party = middle_of(here)[axis]
            views.append(_view(whole, party + self._pan[axis], sizes[axis]))
            if self._pan[axis]:
                self._pan[axis] = views[axis].start + sizes[axis] // 2 - party
        self.title, self.note = f"Level {level}", here.name
        return window(dungeon, level, *views) + legend


def _view(whole: range, centre: int, size: int) -> range:
    """Return `size` squares about `centre`, showing no more bare rock than need be."""
    if len(whole) <= size:
        start = whole.start - (size - len(whole)) // 2
    else:
        start = max(whole.start, min(centre - size // 2, whole.stop - size))
    return range(start, start + size)
