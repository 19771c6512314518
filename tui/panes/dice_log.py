"""The dice log. Only the commands in view are read from the file and put into words."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from tussle.engine.journal.history import Step
from tussle.engine.story.digest import digest
from tussle.engine.story.lines import Line, Span
from tussle.engine.story.players import events_for_players, unseen
from tussle.engine.story.telling import tell
from tussle.tui.drawing.cells import GAP, fit, in_role, wrap
from tussle.tui.panes.pane import FAR, Offer, Pane, Scene, command

Spot = tuple[int, int]
"""A command's place in the log, and a line of it."""

_MOST_KEPT = 500


class DiceLog(Pane):
    title = "Dice log"

    def __init__(self) -> None:
        self.show_undone = False
        self.sieve: Callable[[Step], bool] | None = None
        """Lets through the commands to show. Those are shown unfolded."""
        self._cursor: Spot | None = None
        self._below = 0
        """How many rows are in view under the cursor."""
        self._moves = 0
        self._unfolded: set[int] = set()
        self._told: dict[tuple[int, bool, bool], list[Line]] = {}
        self._told_for: object = None
        self._kept = 0
        self._width = 80

    def move(self, rows: int) -> None:
        self._moves = rows if abs(rows) >= FAR else self._moves + rows

    def least(self, scene: Scene) -> int:
        return 3

    def follow(self) -> None:
        """Go back to showing the latest."""
        self._cursor, self._moves = None, 0

    def draw(self, scene: Scene, width: int, height: int) -> list[Line]:
        self._width = width
        spot = self._settle(scene, height)
        after = list(islice(self._walk(scene, spot, 1), 1, height)) if spot and self._cursor else []
        before = list(islice(self._walk(scene, spot, -1), height)) if spot else []
        shown = before[: height - min(self._below, len(after))][::-1] + after
        latest = scene.history.standing[scene.count - 1] if scene.count and not scene.unfinished else None
        lines = [self._row(scene, at, latest, selected=self.focused and at == spot) for at in shown[:height]]
        if not self._cursor:
            lines += [
                [("▌", "warn"), *part] for line in tell(scene.unfinished) for part in wrap(line, width - 1)
            ]
        self.note = "↓ more" if len(shown) > height else "with undone" if self.show_undone else ""
        return lines[-height:] if height else []

    def offers(self, scene: Scene) -> Sequence[Offer]:
        if not (spot := self._settle(scene, FAR)):
            return ()
        history = scene.history
        step, offers = history.steps[spot[0]], list[Offer]()
        if digest(history.command(step).events):
            offers.append(
                Offer("fold" if step.n in self._unfolded else "unfold", lambda: self._toggle(step, spot))
            )
        if step.stands:
            number = bisect_left(history.standing, step.n, key=lambda other: other.n) + 1
            offers += [command(f"replay {number}"), command(f"fork at {number}")]
        return [*offers, command("undone")]

    def _toggle(self, step: Step, spot: Spot) -> None:
        self._unfolded ^= {step.n}
        self._cursor, self._below = (spot[0], 0), FAR

    def _settle(self, scene: Scene, height: int) -> Spot | None:
        """Make the moves that were asked for, and return the cursor's line, or the last one."""
        self._forget_stale(scene)
        last = next(self._walk(scene, (self._end(scene) - 1, FAR), -1), None)
        spot = next(self._walk(scene, min(self._cursor, last), -1), last) if self._cursor and last else last
        moves, self._moves = self._moves, 0
        if moves >= FAR:
            spot = last
        elif spot and moves <= -FAR:
            spot = next(self._walk(scene, (0, 0), 1))
        elif spot and moves:
            *_, spot = islice(self._walk(scene, spot, 1 if moves > 0 else -1), abs(moves) + 1)
        self._cursor = None if spot == last else spot
        self._below = max(0, min(self._below - moves, height - 1)) if self._cursor and self.focused else 0
        return spot

    def _forget_stale(self, scene: Scene) -> None:
        """Commands with nothing to show cost little to remember, and much to read again."""
        state = scene.history.state
        cast = (unseen(state), [c.name for c in state.creatures.values()]) if scene.players else None
        told_for = (self._width, scene.history.restarts, cast)
        if told_for != self._told_for:
            self._told, self._told_for = {}, told_for
        elif len(self._told) > self._kept + _MOST_KEPT:
            self._told = {key: lines for key, lines in self._told.items() if not lines}
            self._kept = len(self._told)

    def _end(self, scene: Scene) -> int:
        """Return how many of the log's commands, standing or not, come before the next one that stands."""
        history = scene.history
        if scene.count >= len(history.standing):
            return len(history.steps)
        return bisect_left(history.steps, history.standing[scene.count].n, key=lambda step: step.n)

    def _walk(self, scene: Scene, start: Spot, way: int) -> Iterator[Spot]:
        """Yield the lines from `start` on, up or down."""
        place, line = start
        for index in range(place, self._end(scene) if way > 0 else -1, way):
            count = len(self._lines(scene, scene.history.steps[index]))
            if way > 0:
                yield from ((index, n) for n in range(line if index == place else 0, count))
            else:
                yield from (
                    (index, n) for n in range(min(line if index == place else FAR, count - 1), -1, -1)
                )

    def _row(self, scene: Scene, spot: Spot, latest: Step | None, *, selected: bool) -> Line:
        step = scene.history.steps[spot[0]]
        line = self._lines(scene, step)[spot[1]]
        if selected:
            return in_role(fit([("▸", "text"), *line], self._width), "selected")
        mark: Span = ("▌", "focus") if step is latest else GAP if step.stands else ("✗", "faint")
        return [mark, *line]

    def _lines(self, scene: Scene, step: Step) -> list[Line]:
        struck_is_shown = (self.show_undone or step.cancelled) and not scene.players
        if not (step.stands or struck_is_shown) or (self.sieve and not self.sieve(step)):
            return []
        key = (step.n, step.stands, step.n in self._unfolded or self.sieve is not None)
        if key not in self._told:
            lines = _in_words(scene, step, unfolded=key[2])
            self._told[key] = [part for line in lines for part in wrap(line, self._width - 1)]
        return self._told[key]


def _in_words(scene: Scene, step: Step, *, unfolded: bool) -> list[Line]:
    entry = scene.history.command(step)
    events = events_for_players(scene.history.state, entry.events) if scene.players else entry.events
    lines = (None if unfolded else digest(events)) or tell(events)
    if step.stands:
        return lines or ([] if scene.players else [[(entry.text, "faint")]])
    fate = "cancelled" if step.cancelled else "undone"
    return [[(f"{fate}: {entry.text}", "faint")], *(in_role(line, "struck") for line in lines)]
