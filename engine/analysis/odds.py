"""The chance of each outcome of an action: exact where its branches can be followed, else sampled."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from math import lcm, sqrt
from typing import NamedTuple, TypeVar

from tussle.engine.analysis.branches import MOST_WORK, Action, Explorer, TooMany
from tussle.engine.analysis.measures import Effect, Measure, Outcome, assumptions, effects, recall
from tussle.engine.dice.sources import RandomDice
from tussle.engine.model.events import Chose, Rolled
from tussle.engine.model.state import State
from tussle.engine.rules.table import Table, rehearsal

K = TypeVar("K")

Z = 1.96
"""Standard errors either side of a 95% interval."""

_SEED = "odds"
_FEWEST_SAMPLES, _MOST_SAMPLES = 20, 10_000


class Odds(NamedTuple):
    outcomes: dict[str, dict[Outcome, Fraction]]
    """For each measure by name, its outcomes in order."""
    effects: dict[Effect, Fraction]
    assumed: list[Chose]
    samples: int
    """0 where the odds are exact."""

    @property
    def error(self) -> float:
        """The widest 95% margin that any of the chances can have."""
        return Z / 2 / sqrt(self.samples) if self.samples else 0.0


def weigh(state: State, action: Action, measures: Sequence[Measure], toll: int = 0) -> Odds:
    """Return the odds of an action. `toll` is the work of one run, beside its events; see `MOST_WORK`."""
    tables, exact = weighted_tables(state, action, toll)
    return _summed(state, tables, measures, exact=exact)


def weighted_tables(
    state: State, action: Action, toll: int, work: int = MOST_WORK
) -> tuple[Iterable[tuple[int, Table]], bool]:
    """Return the tables that an action can leave, with their weights, and whether they are all there are."""
    try:
        branches = list(Explorer(recall, work).branches(state, action, toll))
    except TooMany:
        return ((1, table) for table in _samples(state, action, toll, work)), False
    # Whole numbers add up far faster than fractions.
    every = lcm(*{chance.denominator for chance, _ in branches})
    return ((chance.numerator * (every // chance.denominator), table) for chance, table in branches), True


def mean(outcomes: dict[Outcome, Fraction]) -> Fraction | None:
    """Return the mean of outcomes that are numbers."""
    parts = [value * chance for value, chance in outcomes.items() if isinstance(value, int)]
    return sum(parts, Fraction(0)) if parts else None


def _samples(state: State, action: Action, toll: int, work: int) -> Iterator[Table]:
    """The seed is fixed, so asking twice gives one answer, and the fight's own dice are left alone."""
    dice = RandomDice(_SEED)
    for number in range(_MOST_SAMPLES):
        if work < 0 and number >= _FEWEST_SAMPLES:
            return
        table = rehearsal(state, dice)
        action(table)
        faces = sum(len(event.faces) for event in table.events if type(event) is Rolled)
        work -= toll + 4 + len(table.events) + len(state.creatures) // 4 + faces // 16
        yield table


def _summed(
    state: State, tables: Iterable[tuple[int, Table]], measures: Sequence[Measure], *, exact: bool
) -> Odds:
    counts: list[dict[Outcome, int]] = [dict.fromkeys(measure.always, 0) for measure in measures]
    befalls: dict[Effect, int] = {}
    assumed: dict[Chose, None] = {}
    every = 0
    for weight, table in tables:
        every += weight
        for measure, count in zip(measures, counts, strict=True):
            outcome = measure.read(state, table)
            count[outcome] = count.get(outcome, 0) + weight
        for effect in effects(state, table.state):
            befalls[effect] = befalls.get(effect, 0) + weight
        assumed.update(dict.fromkeys(assumptions(table)))
    outcomes = {m.name: _shares(_ordered(m, count), every) for m, count in zip(measures, counts, strict=True)}
    return Odds(outcomes, _shares(befalls, every), list(assumed), 0 if exact else every)


def _ordered(measure: Measure, counts: dict[Outcome, int]) -> dict[Outcome, int]:
    """Numbers go up. Words go in the measure's order, and then as low dice give them."""

    def place(outcome: Outcome) -> int:
        if isinstance(outcome, int):
            return outcome
        return measure.order.index(outcome) if outcome in measure.order else len(measure.order)

    return {outcome: counts[outcome] for outcome in sorted(counts, key=place)}


def _shares(counts: dict[K, int], every: int) -> dict[K, Fraction]:
    return {key: Fraction(count, every) for key, count in counts.items()}
