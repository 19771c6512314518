"""The map, in box-drawing characters. A square is two cells wide and one high, which looks square."""

from collections.abc import Iterator
from itertools import groupby

from tussle.engine.dungeon.tile_set import MIDDLE, ROCK
from tussle.engine.dungeon.ways import unexplored
from tussle.engine.model.dungeon import SQUARES, STEPS, Dungeon, Tile
from tussle.engine.model.state import State
from tussle.engine.story.lines import Line, Span

Square = tuple[int, int]

PITCH = SQUARES + 1
"""Squares from one tile to the next."""
PARTY_SIGN: Span = ("@", "focus")
UNEXPLORED: Span = ("?", "warn")
DOORS: dict[str, Span] = {"door": ("□", "label"), "locked": ("■", "label")}
FEATURES: dict[str, Span] = {
    "stairs up": ("▲", "good"),
    "stairs down": ("▼", "good"),
    "rubble": ("%", "faint"),
    "statue": ("&", "party"),
    "pool": ("≈", "party"),
    "altar": ("†", "typed"),
}
_FLOOR: Span = ("·", "border")
_BLANK: Span = (" ", "text")
_WALLS = "○│─└││┌├─┘─┴┐┤┬┼"
"""By the sides it joins: north 1, east 2, south 4, west 8. One that joins none is a pillar."""


def whole_map(state: State) -> list[Line]:
    """Return every level that has been entered, and a key. There are no lines before the first `delve`."""
    lines: list[Line] = []
    for level in sorted(state.dungeon.last_on_level):
        across, down = extent(state.dungeon, level)
        lines += [[(f"Level {level}", "title")], *window(state.dungeon, level, across, down), []]
    return [*lines, key()] if lines else []


def key() -> Line:
    signs = {"party": PARTY_SIGN, "unexplored": UNEXPLORED, **DOORS, **FEATURES}
    return [
        span
        for name, sign in signs.items()
        for span in (sign, (f" {name}".replace(" ", "\u00a0") + "  ", "faint"))
    ]


def extent(dungeon: Dungeon, level: int) -> tuple[range, range]:
    """Return the columns and the rows of squares that a level's drawing takes."""
    xs, ys = zip(*(place[1:] for place in dungeon.tiles if place[0] == level), strict=True)
    across, down = (range(min(line) * PITCH - 1, (max(line) + 1) * PITCH + 2) for line in (xs, ys))
    return across, down


def middle_of(tile: Tile) -> Square:
    return tile.place[1] * PITCH + 1 + MIDDLE, tile.place[2] * PITCH + 1 + MIDDLE


def window(dungeon: Dungeon, level: int, across: range, down: range) -> list[Line]:
    """Return part of a level. Only the tiles in view are looked at."""
    xs, ys = (range(line.start // PITCH - 1, line.stop // PITCH + 2) for line in (across, down))
    floor: dict[Square, Span] = {}
    signs: dict[Square, Span] = {}
    for tile in filter(None, (dungeon.tiles.get((level, x, y)) for y in ys for x in xs)):
        floor.update(_floor(tile))
        signs.update(_signs(dungeon, tile))
    doors = {square for square, sign in floor.items() if sign in DOORS.values()}
    walls = {(x + dx, y + dy) for x, y in floor for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
    walls = {square for square in walls - floor.keys() if _is_known(dungeon, level, square)}

    def joins(x: int, y: int, dx: int, dy: int) -> bool:
        """Two stretches of wall join only where they face the same floor; a door is part of its wall."""
        if (x, y) in doors or (x + dx, y + dy) in doors:
            return (x, y) in walls or (x + dx, y + dy) in walls
        flanks = ((x + n * dx + side * dy, y + n * dy + side * dx) for n in (0, 1) for side in (-1, 1))
        return (x, y) in walls and (x + dx, y + dy) in walls and any(flank in floor for flank in flanks)

    def cells(y: int) -> Iterator[Span]:
        for x in across:
            sign = signs.get((x, y)) or floor.get((x, y), _BLANK)
            if (x, y) in walls:
                sides = sum(1 << n for n, step in enumerate(STEPS.values()) if joins(x, y, *step))
                sign = (_WALLS[sides], "text")
            yield sign
            yield ("─", "text") if joins(x, y, 1, 0) else _BLANK

    return [_merged(cells(y)) for y in down]


def _floor(tile: Tile) -> Iterator[tuple[Square, Span]]:
    x, y = middle_of(tile)
    for row, squares in enumerate(tile.floor, y - MIDDLE):
        for column, square in enumerate(squares, x - MIDDLE):
            if square != ROCK:
                yield (column, row), FEATURES.get(tile.feature, _FLOOR) if square == "*" else _FLOOR
    for way, door in tile.exits:
        dx, dy = STEPS[way]
        yield (x + dx * (MIDDLE + 1), y + dy * (MIDDLE + 1)), DOORS.get(door, _FLOOR)


def _signs(dungeon: Dungeon, tile: Tile) -> Iterator[tuple[Square, Span]]:
    x, y = middle_of(tile)
    for way in unexplored(dungeon, tile):
        dx, dy = STEPS[way]
        yield (x + dx * (MIDDLE + 2), y + dy * (MIDDLE + 2)), UNEXPLORED
    if tile.place == dungeon.party:
        yield (x, y), PARTY_SIGN
    elif tile.place[1:] == (0, 0) and not (tile.feature and tile.floor[MIDDLE][MIDDLE] == "*"):
        yield (x, y), FEATURES["stairs up"]


def _is_known(dungeon: Dungeon, level: int, square: Square) -> bool:
    """A square on the line between two tiles is known if either is."""
    x, y = square
    return any(
        (level, (x - dx) // PITCH, (y - dy) // PITCH) in dungeon.tiles for dx in (0, 1) for dy in (0, 1)
    )


def _merged(cells: Iterator[Span]) -> Line:
    return [
        ("".join(text for text, _ in run), role) for role, run in groupby(cells, key=lambda cell: cell[1])
    ]
