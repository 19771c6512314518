"""Looking monsters up by name."""

import tomllib
from functools import cache
from pathlib import Path

from tussle.engine.bestiary import values
from tussle.engine.bestiary.reading import Reading
from tussle.engine.model.stats import StatBlock
from tussle.engine.text import pick


@cache
def catalogue() -> dict[str, Reading]:
    """Return every entry by its name in lower case, the GM's own first."""
    entries = tomllib.loads(Path(__file__).with_name("monsters.toml").read_text("utf-8"))
    return {
        name.lower(): Reading(
            StatBlock(
                name,
                hd=values.read_hit_dice(entry.pop("hd")),
                routines=values.read_routines(entry.pop("attacks")),
                saves=values.read_saves(entry.pop("save")) if "save" in entry else None,
                **entry,
            )
        )
        for name, entry in entries.items()
    }


def find_monster(name: str) -> Reading:
    """Return the one entry that `name` is, is the plural of, or is the start of."""
    entries = catalogue()
    singular = name.lower().removesuffix("s")
    return entries[pick(singular if singular in entries else name, entries, "in the bestiary")]


def search(query: str) -> list[Reading]:
    """Return the entries that match, best first."""
    return [entry for name, entry in catalogue().items() if query.lower() in name]
