"""What a GM wants to know of each verb, when asking for its odds."""

from collections.abc import Sequence

from tussle.engine.analysis import measures as m
from tussle.engine.commands.arguments import Values
from tussle.engine.grapple.maneuver import EFFECTS
from tussle.engine.model.state import State

_MEASURES: dict[str, Sequence[m.Measure]] = {
    **dict.fromkeys(("cleave", "clear"), (m.KILLS,)),
    **dict.fromkeys(("struggle", "squeeze"), (m.hold_on(), m.DAMAGE)),
    **dict.fromkeys(EFFECTS, (m.MANEUVER, m.DAMAGE)),
    **dict.fromkeys(("sleep", "turn"), (m.AFFECTED,)),
    **dict.fromkeys(("roll", "distance", "add"), (m.TOTAL,)),
    "heal": (m.HEALING,),
    "init": (m.FIRST,),
    "surprise": (m.SURPRISED,),
    "delve": (m.TILE,),
}


def measures_for(name: str, values: Values, state: State) -> Sequence[m.Measure]:
    """Return the measures, the main one first. Any other verb goes by what its rolls read as."""
    several = "targets" in values and len(values["targets"].everyone()) > 1
    if name in ("grab", "pull"):
        return m.hold_on(values["target"].one().label), m.DAMAGE
    if name == "attack":
        return (m.ATTACK, m.KILLS, m.DAMAGE) if several else (m.ATTACK, m.DAMAGE)
    if name == "damage":
        return (m.KILLS, m.DAMAGE) if several else (m.DAMAGE,)
    if name == "save" and several:
        return (m.KILLS, m.FAILURES, m.DAMAGE) if "amount" in values else (m.FAILURES,)
    if name == "save":
        return m.SAVE, m.DAMAGE
    if name == "next" and not state.in_round:
        return (m.FIRST,)
    if name in ("next", "wait") and state.grabs:
        return m.hold_on(state.grabs[0].target), m.DAMAGE
    return _MEASURES.get(name, (m.RESULT,))
