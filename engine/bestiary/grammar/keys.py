"""What the fields of a stat block are called, in stat lines, table headings and YAML."""

import re

from tussle.engine.text import plain

PRINTED = {
    "ac": "ac|a.c.|dac|armour class|armor class",
    "aac": "aac|ascending ac",
    "hd": "hd|h.d.|hit dice|hit die|hitdice",
    "hp": "hp|h.p.|hps|hit points|hit point|hits|htk",
    "attacks": "#at|# at|#att|#atk|#attacks|at|att|atts|atk|atks|attk|attack|attacks|no. of attacks"
    "|no. attacks|no of attacks|number of attacks|# of attacks|# attacks|weapon|weapons",
    "damage": "d|da|dg|dm|dam|dmg|damage|damage/attack|damage/attacks|dam/att|damage per attack",
    "thac0": "thac0|thaco|th|to hit ac 0|to hit ac0",
    "bonus": "ab|bab|attack bonus|to hit|to-hit",
    "save": "sv|sv as|sav|save|saves|save as|saves as|saving throw|saving throws|st",
    "morale": "ml|mor|mrl|morale|loyalty",
    "xp": "xp|x.p.|exp|xpv|xp value|experience|experience points|cl/xp|challenge level/xp|hde/xp"
    "|level/xp value|level/xp|level/x.p. value",
    "move": "mv|mov|move|movement|speed|movement rate",
    "size": "sz|size",
    "class": "class",
    "level": "level|lvl",
    "special": "sa|special|special attacks|special attack|special abilities|abilities",
    "alignment": "al|align|alignment",
    "aside": "sd|special defenses|special defences|mr|magic resistance|na|#app|#enc|no. appearing|no. enc."
    "|number appearing|tt|tc|hc|treasure|treasure type|hoard class|% in lair|frequency|type|note|notes",
    "str": "str|strength",
    "int": "int|intelligence",
    "wis": "wis|wisdom",
    "dex": "dex|dexterity",
    "con": "con|constitution",
    "cha": "cha|charisma",
}
"""Each field, and the keys that stand for it in running text."""

_ONLY_IN_TABLES = {
    "name": "name|monster|creature|character|character name|monster name|creature name|pc|npc|pc name|char",
    "ac": "ac descending|descending ac|ac desc|ac [aac]",
    "aac": "ac ascending|ac asc|asc ac",
    "hp": "current hp|hp current|hitpoints|cur hp|hp now",
    "max-hp": "max hp|hp max|maximum hp|max hit points|maxhp",
    "attacks": "attack s|no att|num attacks|weapon s|main weapon|attack routine",
    "morale": "moral",
    "save": "jds",
    "class": "class/level|class level|class & level|class and level|race/class|race class",
    "level": "lv|lev",
    "race": "race",
    "armour": "armour|armor|armour worn|armor worn",
    "undead": "undead",
    "retainer": "retainer|hireling",
    "note": "note|notes|description|comment|comments",
    "death": "death|poison|death/poison|death ray or poison|save death",
    "wands": "wands|wand|magic wands|save wands",
    "paralysis": "paralysis|paralysis/petrify|paralysis or petrify|save paralysis",
    "breath": "breath|dragon breath|breath attacks|save breath",
    "spells": "save spells|spells save",
}


def _letters(key: str) -> str:
    return re.sub(r"[\W_]+", "", plain(key))


KEYS = {key: field for field, keys in PRINTED.items() for key in keys.split("|")}
_HEADINGS = {
    _letters(key): field
    for table in (PRINTED, _ONLY_IN_TABLES)
    for field, keys in table.items()
    for key in keys.split("|")
}


def field_named(heading: str) -> str | None:
    """Return the field that a table's heading stands for, whatever its case and punctuation."""
    heading = heading[:80]
    return _HEADINGS.get(_letters(heading)) or _HEADINGS.get(_letters(re.split(r"[(\[]", heading)[0]))
