"""The grapple chains pane: who holds whom, how tightly, and what the next roll is."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from tussle.engine.commands.language import first_roll
from tussle.engine.dice.throw import Throw
from tussle.engine.grapple.actions import cannot_struggle
from tussle.engine.grapple.chains import chains
from tussle.engine.grapple.registry import SYSTEMS
from tussle.engine.model.labels import brief, label_runs
from tussle.engine.model.state import POSITIONS, Grab, Position, State
from tussle.engine.round.due import next_bout, struggle_command, struggles_due
from tussle.engine.story.lines import Line
from tussle.engine.story.rolls import short_dice
from tussle.tui.drawing.cells import GAP, fit, width_of, wrap
from tussle.tui.panes.pane import ListPane, Offer, Scene, command

RUNGS: dict[str, str] = {"free": "free", "holding": "hold", "takedown": "down", "pinning": "pin"}
RUNGS["submitting"] = "submit"
_SHORT, _WITH_ROLL, _WITH_ODDS = range(3)


class Pile(NamedTuple):
    held: str
    link: str
    """How it joins the piles of its chain that are above and below it."""
    ends: Line
    ladder: Sequence[Position]
    position: Position
    struggle: str
    due: bool
    roll: Throw | None
    deadlock: str | None


class Attempt(NamedTuple):
    grabs: Sequence[Grab]
    ends: Line


class Chains(ListPane[Pile | Attempt]):
    title = "Grapple chains"

    def __init__(self) -> None:
        super().__init__()
        self._state: State | None = None
        self._rows: list[Pile | Attempt] = []
        self._ends = 0
        self._depth = _SHORT

    def rows(self, scene: Scene) -> Sequence[Pile | Attempt]:
        if scene.state is not self._state:
            state = self._state = scene.state
            self._rows = [*_piles(state, players=scene.players), *_attempts(state)]
            self._ends = max((width_of(row.ends) for row in self._rows), default=0)
        return self._rows

    def wanted(self, scene: Scene, width: int) -> int:
        return max(1, self._height(scene, width, _WITH_ODDS))

    def least(self, scene: Scene) -> int:
        return max(1, len(self.rows(scene)))

    def draw(self, scene: Scene, width: int, height: int) -> list[Line]:
        if not self.rows(scene):
            self.note = ""
            return [[(" No holds." + " grab WHO WHO starts one." * (not scene.players), "faint")]]
        depths = (depth for depth in (_WITH_ODDS, _WITH_ROLL) if self._height(scene, width, depth) <= height)
        self._depth = next(depths, _SHORT)
        return super().draw(scene, width, height)

    def draw_row(self, scene: Scene, row: Pile | Attempt, width: int, *, selected: bool) -> list[Line]:
        return self._lines(scene, row, width, _WITH_ODDS if selected else self._depth)

    def offers(self, scene: Scene) -> Sequence[Offer]:
        row, state = self.selected(scene), scene.state
        if not isinstance(row, Pile):
            return [command(f"release {brief(grab.grabber for grab in row.grabs)}")] if row else []
        pile = brief(holder.label for holder in state.pile_on(row.held))
        lines = [row.struggle, f"{row.struggle} ", f"release {pile} {row.held}", f"odds {row.struggle}"]
        lines += [f"hold {pile} {row.held} ", f"attack {pile} {row.held} unarmed", f"drag {pile} {row.held}"]
        return [command(line) for line in lines if not (row.deadlock and row.struggle in line)]

    def _height(self, scene: Scene, width: int, depth: int) -> int:
        rows = self.rows(scene)
        # Past this many, only the short form can fit, so there is no need to draw the others.
        if len(rows) > 30:
            return len(rows) * (1 + depth)
        return sum(len(self._lines(scene, row, width - 1, depth)) for row in rows)

    def _lines(self, scene: Scene, row: Pile | Attempt, width: int, depth: int) -> list[Line]:
        ends = fit(row.ends, max(width_of(row.ends), min(self._ends, width - 24)))
        if isinstance(row, Attempt):
            words = " ".join(dict.fromkeys(option for grab in row.grabs for option in grab.options))
            what = "pull" if row.grabs[0].pull else words or "grab"
            line: Line = [*ends, (f" {what}", "warn"), (" at round's end", "faint")]
            return wrap(line, width) if depth else [line]
        due: Line = [(" due", "warn")] if row.due else []
        if scene.players or depth == _SHORT:
            tails = [] if scene.players else [_roll(row, why=True), _roll(row, why=False)]
            choices = [
                [*ends, GAP, *_ladder(row, named=named), *tail, *due]
                for tail in (*tails, [])
                for named in (True, False)
            ]
            return [next((line for line in choices if width_of(line) <= width), choices[-1])]
        named = width_of([*ends, GAP, *_ladder(row, named=True)]) <= width
        under: Line = [("│" if row.link in "┌├" else " ", "border"), GAP]
        details = [[*_roll(row, why=True), *due], *(self._odds(scene, row) if depth == _WITH_ODDS else [])]
        below = [under + part for line in details for part in wrap(line, width - 2, hang=1)]
        return [[*ends, GAP, *_ladder(row, named=named)], *below]

    def _odds(self, scene: Scene, pile: Pile) -> list[Line]:
        return []


def _piles(state: State, *, players: bool) -> list[Pile]:
    due = {bout.held.label for bout in struggles_due(state)}
    piles = []
    for chain in chains(state):
        for place, held in enumerate(chain):
            link = "·" if len(chain) == 1 else "┌" if place == 0 else "└" if held == chain[-1] else "├"
            bout = next_bout(state, held)
            line = struggle_command(state, bout)
            rungs = {*SYSTEMS[bout.system].LADDER, bout.position}
            is_ring = held == chain[-1] and any(h.held in chain[: place + 1] for h in state.holds_by(held))
            ends: Line = [(link.replace("·", ""), "border"), *_holders(state, held)]
            ends += [(" ─▶ ", "accent"), (held, "label"), (" ↺" * is_ring, "accent")]
            ladder = [rung for rung in POSITIONS if rung in rungs]
            roll = None if players else first_roll(state, line)
            deadlock = cannot_struggle(state, bout)
            piles.append(Pile(held, link, ends, ladder, bout.position, line, held in due, roll, deadlock))
    return piles


def _holders(state: State, held: str) -> Line:
    counts = Counter(hold.holder for hold in state.holds_on(held))
    words = label_runs(label for label, count in counts.items() if count == 1)
    words += [f"{label}×{count}" for label, count in counts.items() if count > 1]
    return [(",".join(words), "label")]


def _attempts(state: State) -> list[Attempt]:
    by_target: dict[str, list[Grab]] = {}
    for grab in state.grabs:
        by_target.setdefault(grab.target, []).append(grab)
    return [
        Attempt(
            grabs, [(brief(grab.grabber for grab in grabs), "label"), (" ┄▷ ", "warn"), (target, "label")]
        )
        for target, grabs in by_target.items()
    ]


def _ladder(pile: Pile, *, named: bool) -> Line:
    """Return the ladder with every rung named, or as dots with only the present one named."""
    line: Line = []
    for rung in ("free", *pile.ladder):
        if rung == pile.position:
            line.append((f"◆{RUNGS[rung]} " if named else "◆", "accent"))
        else:
            line.append((f"{RUNGS[rung]} " if named else "·", "faint"))
    if named:
        return [*line[:-1], (line[-1][0].rstrip(), line[-1][1])]
    return [*line, (f" {RUNGS[pile.position]}", "accent")]


def _roll(pile: Pile, *, why: bool) -> Line:
    if not (roll := pile.roll):
        return [(f" {pile.deadlock}", "faint")] if pile.deadlock else []
    shift = sum(amount for _, amount in roll.modifiers)
    dice = short_dice(roll.dice.text) + (f"{shift:+}" if shift else "")
    line: Line = [(f" {roll.by}", "label"), (" rolls" * why, "faint"), (f" {dice}", "die")]
    reasons = [roll.note, *(f"{reason}\u00a0{amount:+}" for reason, amount in roll.modifiers)]
    if why and any(reasons):
        line.append((f" {', '.join(filter(None, reasons))}", "text"))
    return line
