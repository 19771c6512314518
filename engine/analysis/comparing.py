"""One matchup under every grappling system."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from msgspec.structs import replace

from tussle.engine.analysis.branches import MOST_WORK, Action, TooMany
from tussle.engine.analysis.odds import weighted_tables
from tussle.engine.analysis.outlook import NEVER_ENDING, Pile, ending_of, fought_out, free_within, outlook_key
from tussle.engine.errors import Refusal
from tussle.engine.grapple.registry import SYSTEMS
from tussle.engine.model.creature import Creature
from tussle.engine.model.labels import brief
from tussle.engine.model.state import State
from tussle.engine.round.due import EVEN_CHANCE
from tussle.engine.rules.holds import PINS
from tussle.engine.story.lines import Line, Report, percent

_SOON = 3
_MOST_STARTS = 12
_KEY = (
    ("grab", "it takes hold. If it does:"),
    ("pin", "it ever comes to a pin"),
    ("free", f"away within {_SOON} struggles"),
    ("lasts", "mean struggles to the end"),
)


class Matchup(NamedTuple):
    """How one system goes. All but `grab` suppose that the grab took hold."""

    grab: Fraction
    pin: Fraction = Fraction(0)
    free: Fraction = Fraction(0)
    endless: Fraction = Fraction(0)
    rounds: Fraction = Fraction(0)
    exact: bool = True


def compare(state: State, grabbers: Sequence[Creature], target: Creature, grab: Action) -> Report:
    """Run `grab` with each system as the default. They meet wounds and all, but clear of any hold."""
    creatures = {creature.label: creature for creature in (*grabbers, target)}
    rows: dict[str, Matchup | str] = {}
    for system in SYSTEMS:
        apart = State(creatures, replace(state.rules, grapple=system), state.sides)
        try:
            rows[system] = _matchup(apart, target.label, grab)
        except Refusal as refusal:
            rows[system] = str(refusal)
        except TooMany:
            rows[system] = "too many dice to count"
    if not any(isinstance(row, Matchup) for row in rows.values()):
        raise Refusal(str(next(iter(rows.values()))))
    title = f"{brief(c.label for c in grabbers)} on {target.label}, by system"
    data = {system: _data(row) for system, row in rows.items()}
    return Report(title, _lines(rows, state.rules.grapple), {"compare": data})


def _matchup(state: State, held: str, grab: Action) -> Matchup:
    tables, exact = weighted_tables(state, grab, toll=16, work=MOST_WORK // 2)
    piles: Counter[Pile] = Counter()
    for weight, table in tables:
        piles[outlook_key(table.state, held)] += weight
    made = Counter({pile: weight for pile, weight in piles.items() if pile.holds})
    lands = Fraction(made.total(), piles.total())
    if not lands:
        return Matchup(lands, exact=exact)
    if len(made) > _MOST_STARTS:
        made, exact = _likeliest(made, state), False
    start = {pile: Fraction(weight, made.total()) for pile, weight in made.items()}
    to_a_pin = fought_out(start, lambda pile: "pinned" if pile.place in PINS else ending_of(pile))
    to_the_end = fought_out(start)
    return Matchup(
        lands,
        to_a_pin.chances.get("pinned", Fraction(0)),
        free_within(start, _SOON),
        sum((to_the_end.chances.get(end, Fraction(0)) for end in NEVER_ENDING), Fraction(0)),
        to_the_end.rounds,
        exact=exact and not (to_a_pin.error or to_the_end.error),
    )


def _likeliest(piles: Counter[Pile], before: State) -> Counter[Pile]:
    """Cut many starts down to a few, by leaving out the grab's own wounds and then the rarest piles."""
    unhurt: Counter[Pile] = Counter()
    for pile, weight in piles.items():
        creatures = tuple(replace(creature, hp=before[creature.label].hp) for creature in pile.creatures)
        unhurt[replace(pile, creatures=creatures)] += weight
    return Counter(dict(unhurt.most_common(_MOST_STARTS)))


def _lines(rows: dict[str, Matchup | str], in_use: str) -> list[Line]:
    width = max(map(len, rows))
    lines: list[Line] = [[(f"{'':<{width + 1}} grab  pin free  lasts", "faint")]]
    for system, row in rows.items():
        name: Line = [("▸" if system == in_use else " ", "accent"), (f"{system:<{width}}", "label")]
        if isinstance(row, str):
            lines.append([*name, (f" {row.partition('. Put ')[0]}", "warn")])
            continue
        after = f"{percent(row.pin):>5}{percent(row.free):>5}{_lasts(row):>7}" if row.grab else ""
        lines.append([*name, (f"{percent(row.grab):>5}{after}", "text"), ("" if row.exact else " ≈", "warn")])
    lines += [[(f"{word}: ", "text"), (meaning, "faint")] for word, meaning in _KEY]
    if not all(isinstance(row, str) or row.exact for row in rows.values()):
        lines.append([("≈: ", "text"), ("an estimate", "faint")])
    return [*lines, [(f"Choices take their defaults, and the chance system is at {EVEN_CHANCE}%.", "faint")]]


def _lasts(row: Matchup) -> str:
    if row.endless > 0.5:
        return "no end"
    return f"{float(row.rounds):.1f}" if row.rounds < 100 else ">99"


def _data(row: Matchup | str) -> dict[str, Any]:
    if isinstance(row, str):
        return {"refused": row}
    numbers = {name: value for name, value in row._asdict().items() if name != "exact"}
    shown = {name: str(value) if row.exact else round(float(value), 4) for name, value in numbers.items()}
    return {"exact": row.exact, **shown}
