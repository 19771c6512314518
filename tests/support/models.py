"""Pieces of icepool models, to check the odds against."""

from icepool import d


def chances(die):
    return {str(outcome): die.probability(outcome) for outcome in die if die.quantity(outcome)}


def blow(needs, damage):
    return (d(20) >= needs).if_else(damage, 0)


def wounded(damage, hp):
    return damage.map(lambda dealt: "kill" if dealt >= hp else "hit" if dealt else "miss")
