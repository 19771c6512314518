"""Where something that is tried round after round ends up, and how long it takes."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from fractions import Fraction
from heapq import heappop, heappush
from typing import Generic, NamedTuple, TypeVar

S = TypeVar("S", bound=Hashable)

_MOST_STAGES = 80


class Endings(NamedTuple):
    chances: dict[str, Fraction]
    rounds: Fraction
    """The mean number of rounds until an ending."""
    error: Fraction
    """The chance of the unlikely stages that were not followed, and are left out; 0 where all is exact."""


class _Row(Generic[S]):
    """Where a stage leads, and the mean rounds that takes."""

    def __init__(self, ways: Iterable[tuple[S | str, Fraction]], rounds: int) -> None:
        self.ways, self.rounds = dict(ways), Fraction(rounds)

    def skip(self, stage: S, onward: "_Row[S]") -> None:
        """Go straight to wherever `stage` leads."""
        chance = self.ways.pop(stage)
        self.rounds += chance * onward.rounds
        for place, further in onward.ways.items():
            self.ways[place] = self.ways.get(place, 0) + chance * further


def endings(
    start: Mapping[S | str, Fraction],
    step: Callable[[S], Mapping[S | str, Fraction]],
    stuck: Callable[[S], str],
) -> Endings:
    """Solve an absorbing Markov chain, whose endings are strings and whose other stages are not.

    `step` gives the chances of where one round takes a stage. `stuck` names the ending for a stage that can
    only ever come back to itself.
    """
    first = _Row[S](start.items(), 0)
    rows = _likeliest_rows(start, step)
    while rows:
        stage, row = rows.popitem()
        again = row.ways.pop(stage, 0)
        if again == 1:
            row = _Row([(stuck(stage), Fraction(1))], 0)
        elif again:
            row.ways = {place: chance / (1 - again) for place, chance in row.ways.items()}
            row.rounds /= 1 - again
        for other in (first, *rows.values()):
            if stage in other.ways:
                other.skip(stage, row)
    ended = {place: chance for place, chance in first.ways.items() if isinstance(place, str)}
    known = sum(ended.values(), Fraction(0))
    return Endings({end: chance / known for end, chance in ended.items()}, first.rounds, 1 - known)


def _likeliest_rows(
    start: Mapping[S | str, Fraction], step: Callable[[S], Mapping[S | str, Fraction]]
) -> dict[S, _Row[S]]:
    rows: dict[S, _Row[S]] = {}
    seen: list[S] = []
    waiting: list[tuple[float, int]] = []

    def note(ways: Mapping[S | str, Fraction], reach: float) -> None:
        for place, chance in ways.items():
            if not isinstance(place, str):
                heappush(waiting, (-reach * float(chance), len(seen)))
                seen.append(place)

    note(start, 1.0)
    while waiting and len(rows) < _MOST_STAGES:
        reach, number = heappop(waiting)
        if (stage := seen[number]) not in rows:
            rows[stage] = _Row(step(stage).items(), 1)
            note(rows[stage].ways, -reach)
    return rows
