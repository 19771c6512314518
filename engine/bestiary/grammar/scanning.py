"""Finding the keys in running text. A word is one only where it stands as a key would."""

import re
from typing import NamedTuple

from tussle.engine.bestiary.grammar.brackets import depth_after
from tussle.engine.bestiary.grammar.keys import KEYS
from tussle.engine.bestiary.grammar.phrases import NUMBER_WORDS
from tussle.engine.text import tidy

CORE = ("ac", "aac", "hd")
ASIDES = frozenset(("special", "aside"))
"""Fields whose value may be any words."""

_LIGATURES = str.maketrans(
    {"ﬁ": "fi", "ﬂ": "fl", "ﬀ": "ff", "ﬃ": "ffi", "ﬄ": "ffl", "⁄": "/", "∗": "*", "＊": "*"}
)
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_TWINS = str.maketrans(
    "×−–—‑‐‒’‘′“”″•·ABCDEFGHIJKLMNOPQRSTUVWXYZ", "x------'''\"\"\"||abcdefghijklmnopqrstuvwxyz"
)
_KEY = re.compile(
    rf"(?<![^\W_])(?<![#'])({'|'.join(map(re.escape, sorted(KEYS, key=len, reverse=True)))})"
    r"(?![^\W\d_½¼⅛]|'[a-z])\.?( ?[:=])? ?"
)
_EMPHASIS = re.compile(r"\\[*_\[\]#|+-]|\*+|(?<!\w)_+|_+(?!\w)|`+")
_SENTENCE_END = re.compile(r"(?<!\bvs)(?<!\bft)(?<!\bno)(?<!\bpts)(?<!\b[a-z])[.!?] ")
_CLAUSE_MARKS = ",;|([.:-"
_NUMBER = re.compile(r"[0-9]")
# How each field's value starts. The others' is a number.
_VALUES = {
    "ac": re.compile(r"[\[(+-]? ?[0-9]|(as )?(leather|chain|plate|unarmo)|no hit|always|can always"),
    "hd": re.compile(r"[<.]?[0-9½¼⅛]|d[0-9]|half"),
    "hp": re.compile(r"\(?d?[0-9]"),
    "attacks": re.compile(
        rf"[\[+]?[0-9]|({'|'.join(NUMBER_WORDS)}|none|nil)\b|(\+[0-9] )?[a-z/ -]{{3,30}}[ (]\(?[0-9]*d[0-9]"
    ),
    "damage": re.compile(r"\(?d?[0-9]|(by|as|per) weapon|weapon|nil|none|special|poison|paraly"),
    "thac0": re.compile(r"[+-]?[0-9]|by hd"),
    "bonus": re.compile(r"[+-][0-9]|[0-9]{1,2}\b"),
    "save": re.compile(
        r"[0-9]|n[mh]\b|(?:a )?normal|(?!vs|at |on )[a-z -]{1,12}[ :]{0,2}[0-9]|by hd|see main"
    ),
    "size": re.compile(r"[tsmlhg]\b|tiny|small|medium|human|man|large|huge|gargantuan"),
    "class": re.compile(r"(?!lev)[a-z]"),
    "alignment": re.compile(r"[lnc][gne]?\b|law|neu|cha|any"),
}
# Keys that are also common words, or parts of other values.
_EVERYDAY = (
    "at",
    "d",
    "da",
    "dm",
    "st",
    "th",
    "hits",
    "level",
    "class",
    "type",
    "weapon",
    "weapons",
    "to hit",
    "abilities",
)


# A dash for a value.
_BLANK = re.compile(r"-+( ?[,;]|$)")
# After a D: the "12 W13" of five saves, and the "1-6" of damage.
_REST_OF_SAVES = re.compile(r"[0-9]{1,2},? ?[wc] ?[0-9]")
_ROLLED = re.compile(r"[0-9]+[-d][0-9]")
# Before a key, the ", 2" of ", 2 attacks".
_A_COUNT = re.compile(r"(^|[,;|(]) ?[0-9d+-]+$")
_TICK_BOXES = re.compile(" ?[☐□❑❏◻⬜]")
_REPEATED_HP = re.compile(r"\bhp:? ?[0-9]{1,6}(?:,? hp:? ?[0-9]{1,6}\b)+", re.IGNORECASE)


class Key(NamedTuple):
    field: str
    start: int
    end: int
    """Where its value starts."""


def cleaned(text: str) -> str:
    """Return text on one line, with no Markdown emphasis. Asterisks that count a monster's powers stay."""
    text = tidy(text.translate(_LIGATURES).translate(_FULL_WIDTH) if not text.isascii() else text)
    # Basic Fantasy prints boxes to tick after each creature's hit points, and may repeat the key.
    text = _TICK_BOXES.sub("", text)
    text = _REPEATED_HP.sub(lambda run: "hp " + ", ".join(re.findall("[0-9]+", run[0])), text)
    opened: list[int] = []

    def unmarked(mark: re.Match[str]) -> str:
        run, before, after = mark[0], text[mark.start() - 1 : mark.start()], text[mark.end() : mark.end() + 1]
        if run[0] != "*":
            return run[1:] if run[0] == "\\" else ""
        if after.strip(" ,;:.)]") and not before.strip(" ([|>:,;"):
            opened.append(len(run))
            return ""
        # In "*Imp: HD 2*, ML 8*" it is the last asterisk that ends the italics.
        is_power = before.isdigit() or before == "½"
        if is_power and text[0] == "*" and opened == [text.count("*", mark.end(), mark.end() + 400)]:
            return run
        left = len(run)
        while opened and opened[-1] <= left:
            left -= opened.pop()
        return "*" * left

    return _EMPHASIS.sub(unmarked, text)


def lowered(text: str) -> str:
    """Like `plain`, but never changes the length, so that places in one text are places in the other."""
    return text.translate(_TWINS)


def find_keys(text: str, *, strict: bool = True) -> list[Key]:
    """Return the keys of cleaned text. Unless `strict`, AC and HD may be followed by anything."""
    low = lowered(text)
    keys: list[Key] = []
    depth = seen = 0
    home: int | None = None
    in_prose = False
    for found in _KEY.finditer(low):
        field = KEYS[found[1]]
        between, seen = low[seen : found.start()], found.end()
        depth = depth_after(between, depth)
        in_prose |= bool(keys) and (bool(_SENTENCE_END.search(between[:-2])) or depth < (home or 0))
        # Straight after a key comes its value: Save D1.
        is_value = bool(keys) and found.start() == keys[-1].end and not (found[2] and field != keys[-1].field)
        if is_value and field not in CORE:
            continue
        # Brackets inside a value hold remarks on it: (save at +2), (leader: ML 10).
        is_remark = home is not None and depth > home and field != "hp"
        if is_remark and (field not in CORE or any(key.field == field for key in keys[:30])):
            continue
        if (not strict and field in CORE) or _is_key(text, low, found, in_prose=in_prose):
            keys.append(Key(field, found.start(), found.end()))
            in_prose = False
            home = depth if field in CORE else home
    return keys


def _is_key(text: str, low: str, found: re.Match[str], *, in_prose: bool) -> bool:
    word, field, colon = found[1], KEYS[found[1]], bool(found[2])
    value = low[found.end() : found.end() + 48]
    before = low[max(0, found.start() - 12) : found.start()].rstrip()
    fits = bool(_VALUES.get("ac" if field == "aac" else field, _NUMBER).match(value))
    fits |= field not in CORE and bool(_BLANK.match(value))
    opens_clause = not before or before[-1] in _CLAUSE_MARKS
    capitals = text[found.start() : found.end(1)].isupper() or word[0] == "#"
    touches_its_value = found[0] == word
    if word == "d" and (_REST_OF_SAVES.match(value) or (touches_its_value and not _ROLLED.match(value))):
        return False
    if field in CORE:
        return fits and not before.endswith(("per", "by", "hit"))
    if colon:
        return field != "hp" or fits
    if in_prose:
        return capitals and fits and word not in _EVERYDAY
    if field in ASIDES:
        titled = opens_clause and text[found.start()].isupper() and word not in _EVERYDAY
        return bool(value) and (capitals or titled or (opens_clause and field == "special"))
    if fits:
        is_counted = field != "hp" and _A_COUNT.search(before)
        is_only_a_word = word in _EVERYDAY and word != "d" and not touches_its_value
        return opens_clause or capitals or not (is_counted or is_only_a_word)
    is_short = capitals or (len(word) <= 4 and word not in (*_EVERYDAY, "save", "move", "size"))
    return bool(value) and is_short and (opens_clause or word[0] == "#") and field != "hp"


def sentence_end(low: str) -> int | None:
    """Return where the first sentence or the enclosing bracket of lowered text ends."""
    depth = 0
    for found in re.finditer(rf"[()\[\]]|{_SENTENCE_END.pattern}", low):
        if found[0] in "([":
            depth += 1
        elif found[0] in ")]":
            depth -= 1
        if depth < 0 or (not depth and len(found[0]) > 1):
            return found.start()
    return None
