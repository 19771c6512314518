"""Verbs that add, change and remove creatures."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from tussle.engine.bestiary.catalogue import catalogue
from tussle.engine.commands.arguments import rest, take_time, who
from tussle.engine.commands.cursor import Cursor
from tussle.engine.commands.fields import FIELD_SPELLINGS, FIELDS, take_weapon
from tussle.engine.commands.recruit import KEYWORDS, Recruit
from tussle.engine.commands.recruits import read_recruit
from tussle.engine.commands.verb import verb
from tussle.engine.commands.who import GROUP_WORDS, Who
from tussle.engine.errors import Refusal
from tussle.engine.model.creature import FOES, PARTY, Creature
from tussle.engine.model.events import Added, Changed, Hid, Remarked
from tussle.engine.model.labels import Labeller
from tussle.engine.model.state import State
from tussle.engine.model.stats import CLASSES, SIZES
from tussle.engine.model.status import conditions
from tussle.engine.model.tables import ROUNDS_IN
from tussle.engine.model.weapons import WEAPONS
from tussle.engine.rules import conditions as marks
from tussle.engine.rules import joining, wounds
from tussle.engine.rules.acting import cannot_fight
from tussle.engine.rules.table import Table
from tussle.engine.story.lines import Report
from tussle.engine.story.sheet import sheet
from tussle.engine.text import counted, pick, plain, quoted, unknown

TOPIC = "Creatures"
_USUAL_CONDITIONS = (
    "asleep",
    "blessed",
    "blind",
    "charmed",
    "disarmed",
    "fleeing",
    "paralysed",
    "prone",
    "surrendered",
)
_SPELLINGS = {
    **dict.fromkeys(("paralyzed", "paralysis"), "paralysed"),
    **dict.fromkeys(("sleeping", "sleep"), "asleep"),
    **dict.fromkeys(("fled", "flee"), "fleeing"),
    "petrified": "petrification",
}
# blessed, blessed 6 turns, blind for 1d4 rounds
_TIMED = re.compile(r"(.*?)(?: for)?(?: (-?(?:[0-9]*d)?[0-9]+(?:[+-][0-9]+)?) ?([a-z]*))?")


def reserved_labels() -> set[str]:
    return {*verb, *GROUP_WORDS, PARTY, FOES, "new", "list", "help", "quit", "map"}


def _after_add(typed: str, state: State) -> Iterable[str]:
    name = re.sub(r"^[0-9d]*[0-9] ?", "", plain(typed))
    start = f"{name} " if name else ""
    words = [entry.removeprefix(start).split()[0] for entry in catalogue() if entry.startswith(start)]
    return [*words, *_after_field(typed, state), *CLASSES] if name else words


def _after_field(typed: str, state: State) -> Iterable[str]:
    values = {"size": SIZES, "side": (*state.sides, PARTY, FOES), "class": CLASSES, "weapon": WEAPONS}
    return values.get(plain(typed).rpartition(" ")[2], (*FIELDS, *WEAPONS, *KEYWORDS) if typed else FIELDS)


@verb(
    "add",
    rest("text", "[N] MONSTER|CHARACTER|STAT-LINE [FIELD...]", _after_add),
    topic=TOPIC,
    examples=(
        "add 6 goblin",
        "+6 gob",
        "add Hild fighter 4 str 16 hp 24 ac 3 sword+1 dagger",
        "add 4 Thugs: AC 7, HD 1, hp 5, #AT 1, D 1-6, Save F1, ML 8",
        "add 2 orc hp 5 side raiders as r",
    ),
    rolls="the number appearing, if it is dice; then hit points for each",
)
def add(table: Table, text: str) -> None:
    """Add monsters by name, a character, or a stat line.

    Any field that `set` knows can follow, as can weapons (the first is in hand), `as LABEL` and `hidden`.
    `ac` is the number on the sheet; without it, a character's comes from `leather`, `chain`, `plate`,
    `shield` and DEX. Hit points that are not given are rolled.
    """
    recruit = read_recruit(text, table)
    count = len(recruit.hit_points) or 1
    if recruit.count:
        count = table.roll(recruit.count, "number appearing")
    joining.check_room(table.state, count)
    if len(recruit.hit_points) > count:
        raise Refusal(
            f"There are {len(recruit.hit_points)} hit point values for {counted(count, 'creature')}."
        )
    draft = recruit.draft
    labeller = Labeller(table.state, reserved_labels() | {draft.side})
    if recruit.label:
        labels = labeller.chosen(recruit.label, count)
    else:
        labels = labeller.fresh(draft.name, count, personal=draft.is_character)
    arrivals = [_with_hit_points(table, recruit, place, label) for place, label in enumerate(labels)]
    for creature in arrivals:
        table.emit(Added(creature))
    for creature in arrivals:
        wounds.reckon(table, creature)
        if recruit.hidden:
            table.emit(Hid(creature.label, hidden=True))
    guess = () if draft.stats.size or draft.is_character else (f"size guessed: {draft.size}",)
    for note in (*recruit.notes, *guess):
        table.emit(Remarked(note, tuple(labels[:1]), private=True))


def _with_hit_points(table: Table, recruit: Recruit, place: int, label: str) -> Creature:
    creature, given = replace(recruit.draft, label=label), recruit.hit_points
    if len(given) == 1 or place < len(given):
        hp, most = given[min(place, len(given) - 1)]
    else:
        hp, most = joining.roll_hit_points(table, creature), None
    return replace(creature, hp=hp, max_hp=most or max(1, hp))


@verb("remove", who("named"), topic=TOPIC, examples=("remove g3",))
def remove(table: Table, named: Who) -> None:
    """Take creatures out of the fight.

    `remove dead` tidies the list. The beaten still count for experience, and labels are never reused.
    """
    for creature in named.everyone():
        wounds.remove(table, creature)


@verb(
    "set",
    who("named"),
    rest("text", "FIELD VALUE", _after_field),
    topic=TOPIC,
    examples=("set bor hp 19", "set g* ac 5 morale 9", "set zed weapon sling", "set og note carries the key"),
    kind="words",
)
def set_fields(table: Table, named: Who, text: str) -> None:
    """Change any value of a creature.

    The fields are name, side, hp (19, or 19/24 with the maximum), max-hp, ac, thac0, class, level, hd, str,
    int, wis, dex, con, cha, weapon, damage, attacks, save (F2), death, wands, paralysis, breath, spells,
    morale, loyalty, xp, size, armour, move, undead, retainer, employer, subdual and note. `none` hands
    thac0, save, morale, xp, armour or move back to the tables.
    """
    cursor, changes = Cursor(re.sub(r"^([\w-]+)=", r"\1 = ", text)), []
    while not cursor.done:
        if not (field := cursor.phrase(FIELD_SPELLINGS)):
            raise _not_a_field(named, cursor)
        cursor.skip("=")
        changes.append(FIELDS[field](cursor, table))
        cursor.skip(",")
    creatures = named.living()
    for creature in creatures:
        for change in changes:
            creature = change(creature)
        table.emit(Changed(creature, text))
    for creature in creatures:
        now = table.state[creature.label]
        if (now.hp, now.subdual) != (creature.hp, creature.subdual):
            wounds.reckon(table, creature)


def _not_a_field(named: Who, cursor: Cursor) -> Refusal:
    word, start = cursor.peek(), cursor.place
    if word in (*_USUAL_CONDITIONS, *_SPELLINGS, "dead"):
        return Refusal(f"{quoted(word)} is a condition, not a field. Try: mark {named.text} {word}")
    if take_weapon(cursor, cut=False):
        weapon = cursor.typed(start, cursor.place)
        return Refusal(f"{quoted(weapon)} is not a field. Try: set {named.text} weapon {weapon}")
    return unknown(word, FIELD_SPELLINGS, "a field")


@verb("look", who("named"), topic=TOPIC, examples=("look bor",))
def look(table: Table, named: Who) -> Report:
    """Show a creature's whole sheet."""
    return sheet(table.state, named.everyone()[0])


def _after_mark(typed: str, state: State) -> Iterable[str]:
    return ROUNDS_IN if typed[-1:].isdigit() else _USUAL_CONDITIONS


@verb(
    "mark",
    who("named"),
    rest("text", "CONDITION [N rounds|turns]", _after_mark),
    topic=TOPIC,
    examples=("mark bor blessed 6 turns", "mark g1 prone", "mark og blind 1d4 rounds"),
    rolls="the length of time, if it is dice",
)
def mark(table: Table, named: Who, text: str) -> None:
    """Give a condition: any word will do.

    One that lasts N rounds ends with the Nth round, counting this one. A turn is 60 rounds.
    """
    found = _TIMED.fullmatch(plain(text))
    words = [word.strip() for word in found[1].split(",")] if found else []
    if not found or not all(map(_is_condition, words)):
        raise Refusal("A condition is a word or two, of at most 30 letters, then any time: blessed 6 turns")
    creatures, rounds = named.living(), None
    if found[2]:
        rounds = marks.roll_duration(table, *take_time(Cursor(f"{found[2]} {found[3]}"), "rounds"))
    for condition in (_SPELLINGS.get(word, word) for word in words):
        for creature in creatures:
            if condition == "dead":
                wounds.slay(table, creature)
            else:
                # Time alone must not get someone up who has no hit points.
                marks.mark(table, creature, condition, rounds if creature.hp or condition != "down" else None)
        if condition == "dead" and rounds:
            table.notes.append("Death does not wear off.")


def _is_condition(words: str) -> bool:
    is_time = " " in words and f"{words.split()[-1].removesuffix('s')}s" in ROUNDS_IN
    return len(words) <= 30 and words[:1].isalpha() and not is_time


def _marks_in_play(typed: str, state: State) -> Iterable[str]:
    return (mark.condition for creature in state.creatures.values() for mark in creature.marks)


@verb(
    "unmark",
    who("named"),
    rest("text", "CONDITION", _marks_in_play),
    topic=TOPIC,
    examples=("unmark g6 asleep",),
)
def unmark(table: Table, named: Who, text: str) -> None:
    """Take a condition away.

    Someone who is no longer `dead` or `down` has 1 hit point.
    """
    creatures, text = named.everyone(), _SPELLINGS.get(plain(text), plain(text))
    present = dict.fromkeys(condition for c in creatures for condition in conditions(table.state, c))
    if not present:
        raise Refusal(f"{named.text} has no condition to take away.")
    condition = pick(text, present, f"a condition of {named.text}")
    if not any(creature.has(condition) for creature in creatures):
        raise Refusal(f"'{condition}' follows from a hold. End that with: release {creatures[0].label}")
    for creature in creatures:
        if condition in ("dead", "down") and creature.has(condition) and not creature.hp:
            wounds.heal(table, creature, 1)
        marks.unmark(table, creature, condition)


def _cannot_stand(state: State, creature: Creature) -> str | None:
    if state.position_of(creature.label) == "takedown":
        return f"{creature.label} is held down"
    if reason := cannot_fight(state, creature):
        return reason
    return None if creature.has("prone") else f"{creature.label} is not prone"


@verb("stand", who("named"), topic=TOPIC, examples=("stand g5",))
def stand(table: Table, named: Who) -> None:
    """Get up from prone."""
    for creature in named.actors(table, _cannot_stand):
        marks.unmark(table, creature, "prone")


@verb("hide", who("named"), topic=TOPIC, examples=("hide og",))
def hide(table: Table, named: Who) -> None:
    """Keep creatures out of the players' view. It changes nothing in the fight."""
    for creature in named.everyone():
        table.emit(Hid(creature.label, hidden=True))


@verb("unhide", who("named"), topic=TOPIC, examples=("unhide og",))
def unhide(table: Table, named: Who) -> None:
    """Let the players see creatures again."""
    for creature in named.everyone():
        table.emit(Hid(creature.label, hidden=False))
