"""How the combatants are arranged: by side, with each horde folded as far as the room demands."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tussle.engine.model.creature import PARTY, Creature
from tussle.engine.model.labels import brief
from tussle.engine.model.state import State


class Horde(NamedTuple):
    """Like creatures in one series of labels. One alone is a horde of one."""

    side: str
    members: Sequence[Creature]
    label: str
    """What the GM types for them all."""

    @property
    def key(self) -> tuple[str, str]:
        return self.side, self.members[0].label


class Entry(NamedTuple):
    """A row: a creature, or a whole horde. A side's heading is drawn above the side's first."""

    horde: Horde
    creature: Creature | None
    leads_side: bool

    def shows(self, creature: Creature) -> bool:
        return any(one is creature for one in ([self.creature] if self.creature else self.horde.members))


def hordes(state: State) -> list[Horde]:
    """Return the hordes, the party's first."""
    groups: dict[tuple[str, str, str], list[Creature]] = {}
    for label, creature in state.creatures.items():
        series = label if creature.stats.character_class else label.rstrip("0123456789")
        groups.setdefault((creature.side, series, creature.stats.name), []).append(creature)
    series_used = [series for _, series, _ in groups]
    found = [
        Horde(side, members, _label(series, members, alone=series_used.count(series) == 1))
        for (side, series, _), members in groups.items()
    ]
    sides = sorted(state.sides, key=lambda side: side != PARTY)
    return sorted(found, key=lambda horde: sides.index(horde.side))


def entries(everyone: Sequence[Horde], room: int, chosen: Mapping[tuple[str, str], bool]) -> list[Entry]:
    """Fold the hordes that the GM has `chosen` to fold, then the largest until the rest fit in `room`."""
    folded = {horde.key for horde in everyone if chosen.get(horde.key) and len(horde.members) > 1}
    rows = len({horde.side for horde in everyone})
    rows += sum(1 if horde.key in folded else len(horde.members) for horde in everyone)
    for horde in sorted(everyone, key=lambda horde: -len(horde.members)):
        if rows > room and len(horde.members) > 2 and horde.key not in chosen:
            folded.add(horde.key)
            rows -= len(horde.members) - 2
    listed: list[Entry] = []
    for horde in everyone:
        for creature in (None,) if horde.key in folded else horde.members:
            listed.append(Entry(horde, creature, not listed or listed[-1].horde.side != horde.side))
    return listed


def _label(series: str, members: Sequence[Creature], *, alone: bool) -> str:
    return f"{series}*" if alone and len(members) > 1 else brief(member.label for member in members)
