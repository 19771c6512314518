"""What comes of reading a stat block."""

from msgspec import Struct

from tussle.engine.model.stats import StatBlock


class Reading(Struct, frozen=True):
    stats: StatBlock
    count: int | None = None
    hit_points: tuple[int, ...] = ()
    """One value for them all, or one each; empty where they are to be rolled."""
    notes: tuple[str, ...] = ()
    """Each choice that was made in reading it, for the GM to see."""
