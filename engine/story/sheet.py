"""A creature as a GM reads it: one line in a list, or its whole sheet."""

from itertools import groupby

from msgspec.structs import astuple

from tussle.engine.model.creature import Creature
from tussle.engine.model.state import State
from tussle.engine.model.stats import SAVE_KINDS, Attack, Routine
from tussle.engine.model.status import conditions
from tussle.engine.model.tables import PROGRESSIONS
from tussle.engine.story.lines import Line, Report, duration

STARTS_A_LINE = ("name", "hp", "str", "attacks", "death", "morale", "loyalty", "note", "conditions")
"""How a sheet's fields are grouped."""
ABILITY_WORDS = ("str", "int", "wis", "dex", "con", "cha")


def calling(creature: Creature) -> str:
    """Return "F4" for a fighter of level 4, and nothing for a monster."""
    stats = creature.stats
    return f"{PROGRESSIONS[stats.character_class].short}{stats.level}" if stats.character_class else ""


def routine_text(routine: Routine) -> str:
    return ", ".join(_attack_text(attack, len(list(run))) for attack, run in groupby(routine))


def condition_texts(state: State, creature: Creature) -> list[str]:
    ends = {mark.condition: mark.until for mark in creature.marks}
    return [
        condition + (f" ({duration(until - state.clock)})" if (until := ends.get(condition)) else "")
        for condition in conditions(state, creature)
    ]


def sheet_fields(state: State, creature: Creature) -> list[tuple[str, str]]:
    """Return each value under the name that `set` knows it by."""
    stats = creature.stats
    fields = [("name", stats.name), ("side", creature.side), ("hp", f"{creature.hp}/{creature.max_hp}")]
    fields += [("ac", str(state.rules.shown_ac(stats.ac))), ("thac0", str(creature.thac0))]
    if stats.character_class:
        fields += [("class", stats.character_class), ("level", str(stats.level))]
        fields += zip(ABILITY_WORDS, map(str, astuple(stats.abilities)), strict=True)
    else:
        fields += [("hd", str(stats.hd)), ("xp", str(creature.xp))]
    fields.append(("attacks", " or ".join(map(routine_text, stats.routines or (creature.in_hand,)))))
    fields += zip(SAVE_KINDS, map(str, creature.saves), strict=True)
    fields += [
        ("loyalty" if stats.retainer else "morale", str(creature.morale or "none")),
        ("size", creature.size),
        ("armour", "none" if stats.armour is None else str(stats.armour)),
        ("move", str(creature.move)),
        ("undead", "yes" if stats.undead else "no"),
        ("retainer", "yes" if stats.retainer else "no"),
        ("subdual", str(creature.subdual)),
        ("note", stats.note),
    ]
    return fields


def sheet(state: State, creature: Creature) -> Report:
    fields = [*sheet_fields(state, creature), ("conditions", ", ".join(condition_texts(state, creature)))]
    lines: list[Line] = []
    for field, value in fields:
        if field in STARTS_A_LINE:
            lines.append([])
        if value not in ("", "no", "none") and (field, value) != ("subdual", "0"):
            lines[-1] += [(f"{field}\u00a0", "faint"), (f"{value}  ", "text")]
    lines = [line for line in lines if line]
    return Report(f"{creature.label} {creature.name}", lines)


def roster(state: State) -> list[Line]:
    """Return the whole state as plain lines."""
    acting = f", {' and '.join(state.acting)} acting" if state.acting else ""
    lines: list[Line] = [
        [(f"Round {state.round}{acting}" if state.round else "Before the first round", "title")]
    ]
    labels = max(map(len, state.creatures), default=0)
    for side in state.sides:
        if members := state.side(side):
            lines.append([(side.upper(), "title")])
        for c in members:
            notes = condition_texts(state, c) + (["hidden"] if c.label in state.hidden else [])
            name = f"{c.name} {calling(c)}".strip()
            numbers = f"hp {f'{c.hp}/{c.max_hp}':<7} AC {state.rules.shown_ac(c.stats.ac):<3}"
            lines.append(
                [
                    (f"  {c.label:<{labels}}", "label"),
                    (f"  {name:<20} {numbers} {', '.join(notes)}".rstrip(), "text"),
                ]
            )
    lines += [[(f"{h.holder} holds {h.held}: {h.position} ({h.system})", "accent")] for h in state.holds]
    lines += [[(f"{grab.grabber} will grab {grab.target}", "accent")] for grab in state.grabs]
    return lines


def _attack_text(attack: Attack, count: int) -> str:
    name = attack.name + (f"{attack.plus:+}" if attack.plus else "")
    effects = " + ".join(filter(None, (attack.damage, attack.rider.name if attack.rider else "")))
    return (f"{count} × " if count > 1 else "") + name + (f" ({effects})" if effects else "")
