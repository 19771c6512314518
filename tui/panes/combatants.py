"""The combatants pane: who is in the fight, how hurt, and who has yet to act."""

from collections import Counter
from collections.abc import Sequence

from tussle.engine.model.creature import PARTY, Creature
from tussle.engine.model.state import State
from tussle.engine.model.status import is_out
from tussle.engine.round.order import yet_to_act
from tussle.engine.story.lines import Line
from tussle.engine.story.players import health_word
from tussle.tui.drawing.cells import GAP, cell_width, in_role, padded, spread, width_of
from tussle.tui.panes.pane import ListPane, Offer, Scene, command
from tussle.tui.panes.roll_call import roll_call
from tussle.tui.panes.roster import Entry, Horde, entries, hordes
from tussle.tui.panes.vitals import (
    ac_of,
    health_bar,
    health_role,
    horde_notes,
    muster,
    name_of,
    notes_on,
    side_role,
    with_notes,
)

_WELCOME: list[Line] = [
    [],
    [(" Nobody is here yet. Type one of:", "text")],
    [],
    [("  add Borin fighter 4 ac 3 sword", "label")],
    [("  add 6 goblin", "label")],
    [("  Orc: AC 6, HD 1, D 1-6, ML 8", "label")],
    [],
    [(" Then Enter rolls initiative,", "faint")],
    [(" and bor>g1 attacks.", "faint")],
]
_HEALTH_WIDTH = len("near death")


class Combatants(ListPane[Entry]):
    title = "Combatants"

    def __init__(self) -> None:
        super().__init__()
        self._chosen: dict[tuple[str, str], bool] = {}
        self._state: State | None = None
        self._hordes: list[Horde] = []
        self._entries: list[Entry] | None = None
        self._waiting: set[str] = set()
        self._changed: Creature | None = None
        """Someone the last command touched, who is kept in view."""
        self._room = 0
        self._spare = 0
        """The rows each folded horde has for its members' hit points."""
        self._labels = self._names = self._hp = 0

    def least(self, scene: Scene) -> int:
        self.rows(scene)
        folded = sum(1 if len(horde.members) > 2 else len(horde.members) for horde in self._hordes)
        return folded + len({horde.side for horde in self._hordes}) or super().least(scene)

    def wanted(self, scene: Scene, width: int) -> int:
        state = scene.state
        if not state.creatures:
            return len(_WELCOME)
        troubled = sum(bool(c.marks) for c in state.creatures.values()) + len(state.holds)
        return len(state.creatures) + len(state.sides) + troubled * (width < 50) // 2

    def rows(self, scene: Scene) -> Sequence[Entry]:
        if scene.state is not self._state:
            self._survey(scene)
        if self._entries is None:
            self._entries = entries(self._hordes, self._room, self._chosen)
            if self._changed and not self.focused:
                self.place = next(n for n, row in enumerate(self._entries) if row.shows(self._changed))
        return self._entries

    def draw(self, scene: Scene, width: int, height: int) -> list[Line]:
        if not scene.state.creatures:
            self.note = ""
            welcome = [line for line in _WELCOME if line or height >= len(_WELCOME)]
            return welcome if scene.at_prompt else [[(" Nobody is here yet.", "faint")]]
        if height != self._room:
            self._room, self._entries = height, None
        rows, self._spare = self.rows(scene), 0
        if lines := self.roll_call(scene, width, height):
            self.note = ""
            return lines
        if (folded := sum(row.creature is None for row in rows)) and len(rows) < height:
            used = sum(
                row.leads_side + len(self.draw_row(scene, row, width - 1, selected=False)) for row in rows
            )
            self._spare = max(0, height - used) // folded
        return super().draw(scene, width, height)

    def roll_call(self, scene: Scene, width: int, height: int) -> list[Line] | None:
        """Return the run-on form, if there is no room for a row each and it will do instead."""
        if self.least(scene) <= height or self.focused or scene.players:
            return None
        return roll_call(scene.state, self._hordes, self._waiting, width, height)

    def draw_row(self, scene: Scene, row: Entry, width: int, *, selected: bool) -> list[Line]:
        if row.creature:
            return self._creature(scene, row.creature, width)
        return self._horde(scene, row.horde, width)

    def heading(self, scene: Scene, row: Entry, width: int) -> list[Line]:
        if not row.leads_side:
            return []
        state, side = scene.state, row.horde.side
        members = [c for horde in self._hordes if horde.side == side for c in horde.members]
        up = sum(not is_out(state, creature) for creature in members)
        left: Line = [GAP, (side.upper(), side_role(side)), (f" {up} of {len(members)} up", "faint")]
        flags = [("surprised", side in state.surprised), ("acting", side in state.acting)]
        left += [(f" · {word}", "accent") for word, holds in flags if holds]
        if side in state.table_dice and not scene.players:
            left.append((" · real dice", "faint"))
        columns = self._columns(width - 1)
        titles: Line = [("hp".rjust(self._hp) + " AC", "faint")]
        end = self._labels + columns[0] + columns[1] + self._hp + 9
        return [spread(left, titles, end) if not scene.players and width_of(left) + 6 < end else left]

    def offers(self, scene: Scene) -> Sequence[Offer]:
        if not (row := self.selected(scene)):
            return ()
        who = row.creature.label if row.creature else row.horde.label
        verbs = ("attack", "damage", "heal", "grab", "mark", "save", "set")
        offers = [*(command(f"{verb} {who} ") for verb in verbs), command(f"remove {who}")]
        if len(row.horde.members) > 1:
            fold = Offer("fold" if row.creature else "unfold", lambda: self._toggle(scene, row))
            offers.insert(len(offers) if row.creature else 0, fold)
        return offers

    def _toggle(self, scene: Scene, row: Entry) -> None:
        self._chosen[row.horde.key], self._entries = row.creature is not None, None
        self.place = next(n for n, entry in enumerate(self.rows(scene)) if entry.horde.key == row.horde.key)

    def _survey(self, scene: Scene) -> None:
        before, state = self._state, scene.state
        news = (c for label, c in state.creatures.items() if before and before.creatures.get(label) != c)
        self._state, self._changed = state, next(news, None)
        self._hordes, self._entries = hordes(state), None
        self._waiting = {creature.label for creature in yet_to_act(state)}
        self._labels = min(8, max((cell_width(horde.members[-1].label) for horde in self._hordes), default=0))
        self._labels = max(self._labels, *(min(8, cell_width(h.label)) for h in self._hordes), 2)
        self._names = max(
            (cell_width(name_of(h.members[0], len(h.members))) for h in self._hordes), default=0
        )
        self._hp = 2 * len(str(max((c.max_hp for c in state.creatures.values()), default=0))) + 1

    def _columns(self, width: int) -> tuple[int, int]:
        """Return the widths of the name and of the bar, which give way to the numbers."""
        room = width - self._labels - self._hp - 7
        bar = 10 if room > 44 else 6 if room > 32 else 4 if room > 18 else 0
        return max(4, min(self._names, room - bar - (5 if room > 18 else 0), 28)), bar

    def _start(self, scene: Scene, who: Sequence[Creature], label: str, name: str, width: int) -> Line:
        waiting = any(creature.label in self._waiting for creature in who)
        label += " " * (self._labels - cell_width(label))
        return [
            ("•" if waiting else " ", "accent"),
            (label, "label"),
            (f" {padded(name, self._columns(width)[0])} ", "text"),
        ]

    def _creature(self, scene: Scene, creature: Creature, width: int) -> list[Line]:
        state, bar = scene.state, self._columns(width)[1]
        is_stranger = scene.players and creature.side != PARTY
        name = creature.name if is_stranger else name_of(creature, 1)
        line = self._start(scene, [creature], creature.label, name, width)
        if is_stranger:
            line.append((health_word(creature).ljust(_HEALTH_WIDTH), health_role(creature)))
        else:
            hp = f"{creature.hp}/{creature.max_hp}".rjust(self._hp)
            line += [*health_bar(creature, bar), (f" {hp}", "text"), ac_of(state, creature)]
        if creature.is_dead:
            return [[*in_role(line, "faint"), ("" if is_stranger else " dead", "faint")]]
        return with_notes(line, notes_on(scene, creature), width, self._labels + 2)

    def _horde(self, scene: Scene, horde: Horde, width: int) -> list[Line]:
        state, bar = scene.state, self._columns(width)[1]
        living = [creature for creature in horde.members if not creature.is_dead]
        line = self._start(scene, living, horde.label, name_of(horde.members[0], len(living)), width)
        notes = horde_notes(state, living)
        if scene.players and horde.side != PARTY:
            hurt = Counter(map(health_word, living))
            notes[:0] = [(f"{word}\u00a0×{n}", "text") for word, n in hurt.items()]
            return with_notes(line, notes, width, self._labels + 2)
        room = bar + 1 + self._hp
        hit_points = " ".join(str(creature.hp) for creature in living[:room])
        if len(hit_points) > room:
            hit_points = hit_points[: room - 1].rpartition(" ")[0] + " …"
        line.append((" " * room if self._spare else hit_points.ljust(room), "good"))
        same_ac = len({creature.stats.ac for creature in living}) <= 1
        line.append(ac_of(state, (living or horde.members)[0]) if same_ac else ("  …", "faint"))
        return with_notes(line, notes, width, self._labels + 2) + muster(living, width, self._spare)
