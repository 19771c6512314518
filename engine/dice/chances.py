"""How many ways dice can show each natural."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from itertools import accumulate
from math import comb

from tussle.engine.dice.notation import Dice, Pool

_MOST_WORK = 300_000


def can_count(dice: Dice) -> bool:
    """Whether `ways` would answer without a noticeable wait."""
    span = dice.high - dice.low + 1
    work = sum(span * (p.count**2 * p.sides if p.keep else p.count) for p in dice.pools)
    return work + (span**2 if len(dice.pools) > 1 else 0) <= _MOST_WORK


@lru_cache(maxsize=256)
def ways(dice: Dice) -> Mapping[int, int]:
    """Return each natural, lowest first, with the number of ways to throw it."""
    found = {0: 1}
    for pool in dice.pools:
        joined: Counter[int] = Counter()
        for value, count in (_kept_ways(pool) if pool.keep else _summed_ways(pool)).items():
            for so_far, before in found.items():
                joined[so_far + pool.sign * value] += before * count
        found = joined
    return dict(sorted(found.items()))


def _summed_ways(pool: Pool) -> Mapping[int, int]:
    counts = [1]
    for _ in range(pool.count):
        running = [0] * pool.sides + list(accumulate(counts + [0] * (pool.sides - 1)))
        counts = [ahead - behind for ahead, behind in zip(running[pool.sides :], running, strict=False)]
    return dict(enumerate(counts, pool.count))


def _kept_ways(pool: Pool) -> Mapping[int, int]:
    """Deal the faces out best first, counting how many dice show each."""
    dealt = Counter({(0, 0): 1})
    for face in sorted(range(1, pool.sides + 1), reverse=pool.keep > 0):
        further: Counter[tuple[int, int]] = Counter()
        for (placed, value), count in dealt.items():
            for showing in range(pool.count - placed + 1):
                kept = min(showing, max(0, pool.kept - placed))
                further[placed + showing, value + kept * face] += count * comb(pool.count - placed, showing)
        dealt = further
    return {value: count for (placed, value), count in dealt.items() if placed == pool.count}
