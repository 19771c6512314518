"""What a grappling system is given, and what it must do."""

from typing import Protocol

from msgspec import Struct

from tussle.engine.model.creature import Creature
from tussle.engine.model.state import Grab, Position, State
from tussle.engine.rules.table import Table


class Words(Struct, frozen=True):
    """What the GM added to a grab or a struggle."""

    options: tuple[str, ...] = ()
    bonus: int = 0
    percent: int | None = None

    def __contains__(self, option: str) -> bool:
        return option in self.options

    def one_of(self, *options: str) -> str | None:
        return next((option for option in self.options if option in options), None)


class Attempt(Struct, frozen=True):
    """A grab or a pull by one creature or several."""

    grabbers: tuple[Creature, ...]
    target: Creature
    system: str
    words: Words = Words()
    pull: bool = False

    def grabs(self, *, forced: bool) -> list[Grab]:
        options, bonus = self.words.options, self.words.bonus
        return [Grab(c.label, self.target.label, options, bonus, self.pull, forced) for c in self.grabbers]


class Bout(Struct, frozen=True):
    """One round of the contest between a pile and the one it holds."""

    pile: tuple[Creature, ...]
    held: Creature
    position: Position
    named: Creature
    """The one the GM named, at either end."""
    system: str
    words: Words = Words()

    def is_held(self, creature: Creature) -> bool:
        return creature.label == self.held.label

    def opponent(self, creature: Creature) -> Creature:
        return self.pile[0] if self.is_held(creature) else self.held

    @property
    def roller(self) -> Creature:
        """The player character rolls, whichever end is named."""
        return next((c for c in (self.named, self.held, *self.pile) if c.is_character), self.named)


class System(Protocol):
    """A module with these names is a grappling system."""

    LADDER: tuple[Position, ...]
    """The positions it can reach, loosest first."""
    OPTIONS: tuple[str, ...]
    """The extra words it understands."""

    def grab(self, table: Table, attempt: Attempt) -> None: ...

    def struggle(self, table: Table, bout: Bout) -> None: ...

    def deadlock(self, state: State, bout: Bout) -> str | None:
        """Return why there can be no struggle, if the system has a reason of its own."""
