"""Reading what follows `add`: a character, a monster by name, or a stat line, then any fields."""

import re
from dataclasses import dataclass, field

from msgspec.structs import replace

from tussle.engine.bestiary.catalogue import catalogue, find_monster, monster_named
from tussle.engine.bestiary.reading import Reading
from tussle.engine.bestiary.stat_line import looks_like_stat_line, read_stat_line
from tussle.engine.commands import fields
from tussle.engine.commands.cursor import Cursor
from tussle.engine.dice.notation import Dice, parse_dice
from tussle.engine.errors import Refusal, Unfinished
from tussle.engine.model.creature import FOES, PARTY, Creature
from tussle.engine.model.stats import CharacterClass, Routine, StatBlock
from tussle.engine.model.tables import PROGRESSIONS, UNARMOURED
from tussle.engine.model.weapons import WEAPONS
from tussle.engine.rules.table import Table
from tussle.engine.text import plain, unknown

_ONLY_ON_ADD = ("as", "hidden", "shield", *fields.ARMOUR)
KEYWORDS = {**fields.FIELD_SPELLINGS, **{word: word for word in _ONLY_ON_ADD}}
_AFTER_A_STAT_LINE = ("as", "side", "size", "armour", "armor", "hidden", "retainer", "employer")
_SHORT_CLASSES = {progression.short.lower(): name for name, progression in PROGRESSIONS.items()}
_COUNT = re.compile(r"([0-9]+|[0-9]*d[0-9]+(?:[+-][0-9]+)?)x?")
_LONGEST_MONSTER = 12
_PART_OF_A_FIELD = re.compile(r"(saves?|sv|attacks?|att|fights?|same|treat(ed)?|d|dmg|damage|such|ac):?")
_FREE_TEXT = re.compile(r" (note|name|attacks) .*", re.IGNORECASE)
_PRINTED_SIGNS = re.compile(r"[:;|(\[#]|,(?! ?[0-9])")


@dataclass
class Recruit:
    """Creatures about to join, before they have labels or hit points."""

    draft: Creature
    count: Dice | None = None
    hit_points: list[tuple[int, int | None]] = field(default_factory=list)
    label: str | None = None
    hidden: bool = False
    notes: tuple[str, ...] = ()


def read_recruit(text: str, table: Table) -> Recruit:
    cursor = Cursor(text)
    if " ".join(plain(text).split()) in catalogue():
        # An entry's whole name is never anything else, though it may look like a count or a class: Fighter 3.
        return _from_bestiary(cursor, 0, table)
    counted = _COUNT.fullmatch(cursor.peek())
    cursor.place += bool(counted)
    if counted:
        cursor.skip("x")
    if cursor.done:
        raise Unfinished("Next comes a monster's name, a character or a stat line.")
    start = cursor.place
    if not looks_like_stat_line(text):
        recruit = _by_name(cursor, start, table)
    elif _PRINTED_SIGNS.search(_FREE_TEXT.sub("", text)):
        recruit = _from_stat_line(cursor, start, table)
    else:
        # `goblin ac 5 hd 2` is a goblin, and `blob ac 5 hd 2` is something new.
        try:
            recruit = _from_bestiary(cursor, start, table)
        except Refusal:
            recruit = _from_stat_line(cursor, start, table)
    if counted:
        recruit.count = parse_dice(counted[1])
    return recruit


def _by_name(cursor: Cursor, start: int, table: Table) -> Recruit:
    """Read a character or a monster. If it is a stat line that lacks something, say what."""
    has_hit_dice = "hd" in cursor.words
    try:
        person = None if has_hit_dice else _character(cursor, table) or _hireling(cursor, start, table)
        return person or _from_bestiary(cursor, start, table)
    except Refusal:
        is_printed = re.search(r"[:(\[].*\b(ac|hd|armou?r class|hit dice)(\b|\d)", cursor.text.lower()[:400])
        if not is_printed and not (has_hit_dice and not _is_monster(cursor.words[start])):
            raise
        return _from_stat_line(cursor, start, table)


def _character(cursor: Cursor, table: Table) -> Recruit | None:
    """A name, a class and a level. Without the level, a monster of that name comes first."""
    start = cursor.place
    for levelled in (True, False):
        for place in range(start, min(len(cursor.words), start + 9)):
            cursor.place = place
            if place > start and cursor.peek() in ("hp", "ac", "as", "side", "note"):
                break
            calling = _calling(cursor, levelled=levelled)
            if calling and (levelled or not _is_monster(cursor.typed(start, cursor.place))):
                name = fields.checked_name(cursor.typed(start, place) or calling[0].capitalize())
                stats = StatBlock(name, UNARMOURED, character_class=calling[0], level=calling[1])
                return _take_fields(cursor, table, Recruit(Creature("", PARTY, 0, 0, stats)), has_ac=False)
    return None


def _hireling(cursor: Cursor, start: int, table: Table) -> Recruit | None:
    """A retainer with a name and no class is an ordinary person: Wat is no water elemental."""
    if "retainer" not in cursor.words[start + 1 :]:
        return None
    end = next(place for place in range(start + 1, len(cursor.words)) if _starts_field(cursor, place))
    name = cursor.typed(start, end)
    if monster_named(name) or monster_named(name.removesuffix("s")):
        return None
    cursor.place = end
    stats = StatBlock(fields.checked_name(name), UNARMOURED, character_class="fighter", level=0)
    return _take_fields(cursor, table, Recruit(Creature("", PARTY, 0, 0, stats)), has_ac=False)


def _calling(cursor: Cursor, *, levelled: bool) -> tuple[CharacterClass, int] | None:
    short = re.fullmatch(r"(mu|[a-z])([0-9]{1,2})", cursor.peek())
    if short and short[1][0] in _SHORT_CLASSES:
        cursor.place += 1
        return _SHORT_CLASSES[short[1][0]], Cursor(short[2]).number("a level", 0, fields.HIGHEST_LEVEL)
    found = cursor.phrase(
        fields.CLASS_SPELLINGS, cut=levelled and len(cursor.peek()) > 2 and cursor.peek(1).isdigit()
    )
    if not found or not levelled:
        return (found, 1) if found else None
    cursor.skip("level")
    return (
        (found, cursor.number("a level", 0, fields.HIGHEST_LEVEL))
        if re.match("-?[0-9]", cursor.peek())
        else None
    )


def _is_monster(name: str) -> bool:
    try:
        find_monster(name)
    except Refusal:
        return False
    return True


def _from_bestiary(cursor: Cursor, start: int, table: Table) -> Recruit:
    """The longest name that is in the bestiary wins, so a field's word can be part of a name."""
    last = min(len(cursor.words), start + _LONGEST_MONSTER)
    ends = [end for end in range(start + 1, last) if _starts_field(cursor, end)] + [last]
    end = next(
        (end for end in reversed(ends) if end > ends[0] and _is_monster(cursor.typed(start, end))), ends[0]
    )
    try:
        reading = find_monster(cursor.typed(start, end))
    except Refusal:
        # A misspelt field is a likelier slip than a misspelt name that starts with a whole one.
        shorter = (end for end in range(end - 1, start, -1) if _is_monster(cursor.typed(start, end)))
        if not (end := next(shorter, 0)):
            raise
        reading = find_monster(cursor.typed(start, end))
    cursor.place = end
    table.notes.extend(note for note in reading.notes if note not in table.notes)
    return _take_fields(cursor, table, _recruit(replace(reading, notes=())))


def _starts_field(cursor: Cursor, place: int) -> bool:
    ahead = Cursor(" ".join(cursor.words[place : place + 3]))
    return bool(ahead.phrase(KEYWORDS, cut=False) or fields.take_weapon(ahead, cut=False))


def _from_stat_line(cursor: Cursor, start: int, table: Table) -> Recruit:
    """Tussle's own fields may follow a stat line; the earliest run of them that reads to the end is taken."""
    words, base = cursor.words, table.state.rules.ascending_base
    ends = (end for end in range(start + 1, len(words)) if _starts_own_fields(cursor, end, table))
    end = next((end for end in ends if looks_like_stat_line(cursor.typed(start, end))), len(words))
    reading = read_stat_line(cursor.typed(start, end), base)
    cursor.place = end
    recruit = _take_fields(cursor, table, _recruit(reading))
    if not recruit.draft.stats.undead and _is_undead_in_the_bestiary(reading.stats.name):
        recruit.notes += ("not marked undead, as its stat line does not say so",)
    return recruit


def _starts_own_fields(cursor: Cursor, place: int, table: Table) -> bool:
    words = cursor.words
    if words[place] not in _AFTER_A_STAT_LINE or words[-1].endswith("."):
        return False
    if words[place] == "as" and _PART_OF_A_FIELD.fullmatch(words[place - 1]):
        return False
    cursor.place = place
    try:
        _take_fields(
            cursor, Table(table.state, table.source), Recruit(Creature("", "", 0, 0, StatBlock("", 0)))
        )
    except Refusal:
        # At the very end, a bad label or side is to be refused, and not kept as a note.
        return words[place] in ("as", "side") and place >= len(words) - 2
    return not words[-1].endswith((")", "]"))


def _is_undead_in_the_bestiary(name: str) -> bool:
    try:
        return bool((known := monster_named(name)) and known.stats.undead)
    except Refusal:
        return False


def _recruit(reading: Reading) -> Recruit:
    fields.checked_name(reading.stats.name)
    stats, count = reading.stats, reading.appearing if reading.count is None else str(reading.count)
    return Recruit(
        Creature("", PARTY if stats.character_class or stats.retainer else FOES, 0, 0, stats),
        parse_dice(count) if count else None,
        [(hp, reading.max_hp) for hp in reading.hit_points],
        notes=reading.notes,
    )


def _take_fields(cursor: Cursor, table: Table, recruit: Recruit, *, has_ac: bool = True) -> Recruit:
    given: set[str] = set()
    weapons: list[Routine] = []
    while not cursor.done:
        if cursor.skip(","):
            continue
        keyword = cursor.phrase(KEYWORDS, cut=False)
        if not keyword and (weapon := fields.take_weapon(cursor, cut=False)):
            if not weapons:
                recruit.draft = fields.with_stats(routines=())(recruit.draft)
            weapons.append((weapon,))
            recruit.draft = fields.with_stats(routines=(*recruit.draft.stats.routines, (weapon,)))(
                recruit.draft
            )
        elif keyword:
            given.add(keyword)
            _take_field(keyword, cursor, table, recruit)
        else:
            raise unknown(cursor.peek(), [*KEYWORDS, *WEAPONS], "a field or a weapon")
    draft = recruit.draft
    if "ac" not in given and not has_ac:
        worn = (UNARMOURED if draft.stats.armour is None else draft.stats.armour) - ("shield" in given)
        recruit.draft = fields.with_stats(ac=worn - draft.dexterity_modifier)(draft)
    if draft.stats.retainer and "side" not in given:
        recruit.draft = replace(recruit.draft, side=PARTY)
    return recruit


def _take_field(keyword: str, cursor: Cursor, table: Table, recruit: Recruit) -> None:
    if keyword == "as":
        recruit.label = cursor.word("a label")
    elif keyword == "hidden":
        recruit.hidden = True
    elif keyword in fields.ARMOUR:
        recruit.draft = fields.with_stats(armour=fields.ARMOUR[keyword])(recruit.draft)
    elif keyword == "hp":
        recruit.hit_points = [fields.take_hit_points(cursor, 1)]
        while (
            cursor.peek() == "," and cursor.peek(1)[:1].isdigit() and cursor.skip(",")
        ) or cursor.peek().isdigit():
            recruit.hit_points.append(fields.take_hit_points(cursor, 1))
    elif keyword == "max-hp":
        most = cursor.number("the most hp", 1, fields.MOST_HP)
        recruit.hit_points = [(min(hp, most), most) for hp, _ in recruit.hit_points or [(most, None)]]
    elif keyword != "shield":
        recruit.draft = fields.FIELDS[keyword](cursor, table)(recruit.draft)
