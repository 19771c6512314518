"""A creature in a fight, and the values that follow from its stat block."""

import re

from tussle.engine.model import tables
from tussle.engine.model.stats import SAVE_KINDS, HitDice, Record, Routine, SaveKind, Saves, Size, StatBlock
from tussle.engine.model.weapons import ANY_WEAPON

PARTY = "party"
FOES = "foes"
HEROIC_RANK = 4
SUPER_HEROIC_RANK = 8
USUAL_MORALE = 7
USUAL_MOVE = 40


class Mark(Record, frozen=True):
    """A condition. It ends when the fight's clock, in rounds, reaches `until`."""

    condition: str
    until: int | None = None


class Creature(Record, frozen=True):
    label: str
    side: str
    hp: int
    max_hp: int
    stats: StatBlock
    marks: tuple[Mark, ...] = ()
    subdual: int = 0

    @property
    def name(self) -> str:
        return self.stats.name

    @property
    def is_character(self) -> bool:
        return self.stats.character_class is not None

    @property
    def is_dead(self) -> bool:
        return self.has("dead")

    @property
    def hit_dice(self) -> HitDice:
        """A character's level counts as hit dice."""
        return self.stats.hd or HitDice(self.stats.level, die=8 if self.stats.level else 4)

    @property
    def rank(self) -> int:
        return max(1, self.stats.hd.count if self.stats.hd else self.stats.level)

    @property
    def is_heroic(self) -> bool:
        return self.rank >= HEROIC_RANK

    @property
    def size(self) -> Size:
        stats = self.stats
        if stats.size:
            return stats.size
        if stats.character_class:
            return "small" if stats.character_class == "halfling" else "human"
        if re.search(r"\b(goblin|kobold)s?$", stats.name.lower()):
            return "small"
        return "large" if self.rank >= 4 else "human"

    @property
    def thac0(self) -> int:
        stats = self.stats
        if stats.thac0 is not None:
            return stats.thac0
        if stats.character_class:
            return tables.class_thac0(stats.character_class, stats.level)
        return tables.monster_thac0(self.hit_dice)

    @property
    def saves(self) -> Saves:
        stats = self.stats
        if stats.saves:
            return stats.saves
        if stats.character_class:
            return tables.class_saves(stats.character_class, stats.level)
        return tables.monster_saves(0 if self.hit_dice.worth < (1, 0) else self.rank)

    @property
    def morale(self) -> int | None:
        """None for a character, who decides for themselves."""
        if self.stats.morale is None and (self.stats.retainer or not self.is_character):
            return USUAL_MORALE
        return self.stats.morale

    @property
    def xp(self) -> int:
        return tables.experience(self.hit_dice) if self.stats.xp is None else self.stats.xp

    @property
    def move(self) -> int:
        return USUAL_MOVE if self.stats.move is None else self.stats.move

    @property
    def in_hand(self) -> Routine:
        return self.stats.routines[0] if self.stats.routines else (ANY_WEAPON,)

    @property
    def strength_modifier(self) -> int:
        return self.modifier(self.stats.abilities.strength)

    @property
    def dexterity_modifier(self) -> int:
        return self.modifier(self.stats.abilities.dexterity)

    def modifier(self, score: int) -> int:
        """Monsters have no ability modifiers."""
        return tables.ability_modifier(score) if self.stats.character_class else 0

    def save(self, kind: SaveKind) -> int:
        return self.saves[SAVE_KINDS.index(kind)]

    def has(self, condition: str) -> bool:
        return bool(self.marks) and any(mark.condition == condition for mark in self.marks)


def unplaced(stats: StatBlock, side: str = "") -> Creature:
    """Return a creature that is in no fight yet, so has no label and no hit points."""
    return Creature("", side, 0, 0, stats)
