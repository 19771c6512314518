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
    holders = {
        held: {c.label for c in state.pile_on(held)}
        for held in (h.held for h in state.holds)
        if held in chain
    }
    ordered = []
    while holders:
        # A ring has no free end, so it starts with its oldest hold.
        held = next(
            (held for held, pile in holders.items() if not pile & holders.keys()), next(iter(holders))
        )
        ordered.append(held)
        del holders[held]
    return ordered
