"""Holds that touch, as chains of piles."""

from tussle.engine.model.state import State


def chains(state: State) -> list[list[str]]:
    """Return each chain as the labels of those held in it, from its free end on."""
    groups: list[set[str]] = []
    for hold in state.holds:
        ends = {hold.holder, hold.held}
        touching = [group for group in groups if group & ends]
        if not touching:
            groups.append(ends)
            continue
        touching[0].update(ends, *touching[1:])
        groups = [group for group in groups if not any(group is other for other in touching[1:])]
    return [_in_order(state, group) for group in groups]


def _in_order(state: State, chain: set[str]) -> list[str]:
    piles: dict[str, set[str]] = {}
    for hold in state.holds:
        if hold.held in chain:
            piles.setdefault(hold.held, set()).add(hold.holder)
    ordered = []
    while piles:
        free_ends = (held for held, pile in piles.items() if piles.keys().isdisjoint(pile))
        # A ring has no free end, so it starts with its oldest hold.
        held = next(free_ends, next(iter(piles)))
        ordered.append(held)
        del piles[held]
    return ordered
