"""Everyone at a glance, run on like prose, for a pane too small to give each a row."""

from collections.abc import Collection, Sequence

from tussle.engine.model.creature import PARTY, Creature
from tussle.engine.model.state import State
from tussle.engine.model.status import conditions
from tussle.engine.story.lines import Line
from tussle.tui.drawing.cells import wrap
from tussle.tui.panes.roster import Horde
from tussle.tui.panes.vitals import health_role, side_role

_MOST_NAMED = (12, 6, 2, 1)
"""A horde with more left alive than this is only counted. Each is tried in turn until all fit."""


def roll_call(
    state: State, hordes: Sequence[Horde], waiting: Collection[str], width: int, height: int
) -> list[Line] | None:
    """Return each side's living with their hit points and conditions, or None if even that will not fit."""
    for most in _MOST_NAMED:
        sides: dict[str, Line] = {}
        for horde in hordes:
            living = [creature for creature in horde.members if not creature.is_dead]
            line = sides.setdefault(horde.side, [])
            if len(living) > most:
                line += [(f" {horde.label}", side_role(horde.side)), (f"\u00a0×{len(living)} ", "text")]
            else:
                line += [
                    span
                    for creature in living
                    for span in _called(state, creature, creature.label in waiting)
                ]
        lines = [part for line in sides.values() if line for part in wrap(line, width, hang=0)]
        if len(lines) <= height:
            return lines
    return None


def _called(state: State, creature: Creature, waiting: bool) -> Line:
    hp = f"{creature.hp}/{creature.max_hp}" if creature.side == PARTY else creature.hp
    return [
        (" •" if waiting else " ", "accent"),
        (creature.label, side_role(creature.side)),
        (f"\u00a0{hp}", health_role(creature)),
        ("".join(f"\u00a0{condition}" for condition in conditions(state, creature)) + " ", "warn"),
    ]
