"""Finding the way: which exits lead somewhere new, and whether the dungeon can still grow."""

from collections import deque
from collections.abc import Collection, Iterable
from math import hypot

from tussle.engine.errors import Refusal
from tussle.engine.model.dungeon import WAYS, Dungeon, Place, Tile, Way, beyond


def unexplored(dungeon: Dungeon, tile: Tile) -> list[Way]:
    return [way for way, _ in tile.exits if beyond(tile.place, way) not in dungeon.tiles]


def nearest_way_on(dungeon: Dungeon, start: Place) -> tuple[Place, Way]:
    """Return the nearest tile with an unexplored exit, and that exit.

    Of a tile's exits it takes the one that leads nearest the level's first tile, to keep the map compact.
    """
    seen, queue = {start}, deque([start])
    while queue:
        tile = dungeon.tiles[queue.popleft()]
        if ways := unexplored(dungeon, tile):
            return tile.place, min(ways, key=lambda way: hypot(*beyond(tile.place, way)[1:]))
        onward = [place for way, _ in tile.exits if (place := beyond(tile.place, way)) not in seen]
        seen.update(onward)
        queue.extend(onward)
    # Only a log that has lost lines can come to this.
    raise Refusal("No unexplored exit can be reached from here. 'delve level N' goes to another level.")


def open_ground(taken: Collection[Place], wanted: Iterable[Place]) -> set[Place]:
    """Return those of the `wanted` places from which a level could grow without end."""
    xs, ys = [x for _, x, _ in taken], [y for _, _, y in taken]
    across, down = range(min(xs) - 1, max(xs) + 2), range(min(ys) - 1, max(ys) + 2)
    corner = (next(iter(taken))[0], across[0], down[0])
    outside, queue = {corner}, [corner]
    while queue:
        here = queue.pop()
        for way in WAYS:
            place = beyond(here, way)
            if place[1] in across and place[2] in down and place not in outside and place not in taken:
                outside.add(place)
                queue.append(place)
    return outside.intersection(wanted)
