"""One phrase of an attack field or a damage field: `2 x claw (1d4 + poison)`.

phrase = [count] [name] [damage] [rider], where brackets may hold the damage, the rider or the name
"""

import re
from dataclasses import dataclass

from tussle.engine.bestiary.grammar.damage import ROLLED, as_dice
from tussle.engine.bestiary.grammar.riders import WELL_KNOWN, read_rider
from tussle.engine.bestiary.names import singular
from tussle.engine.bestiary.reading import Margin
from tussle.engine.errors import Refusal
from tussle.engine.model.stats import Rider
from tussle.engine.model.weapons import WEAPON_SPELLINGS
from tussle.engine.text import quoted

MOST_BLOWS = 100
NUMBER_WORDS = {
    word: number
    for number, word in enumerate(
        ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"], 1
    )
}
_COUNT = re.compile(
    r"([0-9]{1,4})(?: ?(?:to|or|-) ?([0-9]{1,3})(?= x| ?$| ?\+))?(?: ?(x) ?| (?=[^\W\d_]|[(+])|$|(?=\())"
)
_TIMES = re.compile(r" ?x ?([0-9]{1,6})(?![0-9d-])([+-][0-9]{1,6}(?![0-9d]))?")
_REPEATS = re.compile(r"\(? ?\bx ?([2-9])\b ?\)?")
_ROLLED = re.compile(rf"(?>{ROLLED})(?! (?:round|turn|day|hour)s?\b)")
_FIXED = re.compile(r"-?[0-9]{1,6}(?![0-9']| ?(?:ft|feet|round|turn|%))")
_FIXED_AFTER_A_NAME = re.compile(r"(?<=[a-z]{2} )[0-9]{1,3}(?= ?\+| ?hp| point| damage| dmg|$)")
_TO_HIT = re.compile(r"(?:at )?[+-][0-9]{1,2} to hit")
_PLUS = re.compile(r"(?:^|(?<=[a-z]) ?)([+-][0-9]{1,2})(?![0-9d])")
_FILLER = re.compile(
    r"\b(?:each|all|per(?: pack)?|by|with|for|an?|type|attacks?|points?|pts?|of damage|damage|dmg|hp)\b"
)
_STRAY_WORDS = re.compile(r"\b(?:or|and|plus|att|x|saves?)\b|(?<!\w)['-]+|['-]+(?!\w)")
_EXTRA = re.compile(r" ?\+|\b(?:plus|save)\b|\b(?:and|with) (?=poison|venom|paraly|petrif)|[,;&]")
_OTHER_WEAPONS = "weapon scimitar flail halberd pike trident cudgel morningstar rapier pick"
_NATURAL_WEAPONS = (
    "claw bite talon beak horn gore tusk tail sting stinger tentacle hoof kick fist punch slam touch butt "
    "trample pincer fang pseudopod spit"
)
_BLOW_WORDS = set(re.findall("[a-z]+", " ".join((*WEAPON_SPELLINGS, _OTHER_WEAPONS, _NATURAL_WEAPONS))))
_BLOW_WORDS -= {"h", "holy", "water", "oil", "burning"}
_NAME = re.compile(r"(?:[^\W\d_]|[' -]){0,40}")


@dataclass
class Phrase:
    """One blow, or several alike, with as much as its field says of it."""

    name: str = ""
    count: int = 1
    damage: str = ""
    plus: int = 0
    rider: Rider | None = None
    counted: bool = False
    whole: bool = True
    """Whether all its words were understood."""


def is_blow_name(word: str) -> bool:
    """Whether a word is one that attacks are commonly called by."""
    return word in _BLOW_WORDS or singular(word) in _BLOW_WORDS


def read_phrase(text: str, margin: Margin, of_damage: bool) -> Phrase:
    phrase = Phrase()
    text, aimed = _TO_HIT.subn("", re.sub(r"^[a-z]+: (?=[0-9]+ x)", "", text).strip(" ."))
    text, crossed = _take_count(text, phrase, margin, of_damage)
    start, end = _damage_span(text, of_damage)
    phrase.damage = as_dice(text[start:end]) if end > start else ""
    before, after = text[:start], text[end:]
    if repeats := _REPEATS.search(after) or _REPEATS.search(before):
        phrase.count, phrase.counted = int(repeats[1]), True
        before, after = _REPEATS.sub(" ", before), _REPEATS.sub(" ", after)
    _take_words(phrase, before, after, of_damage)
    if phrase.count > 1 and not crossed:
        phrase.name = singular(phrase.name)
    phrase.whole &= not aimed
    return phrase


def _damage_span(text: str, of_damage: bool) -> tuple[int, int]:
    """Return where a phrase's damage is. If it has none, return the empty place where its name ends."""
    head, bracket, _ = text.partition("(")
    found = _ROLLED.search(text) or _FIXED_AFTER_A_NAME.search(head)
    if not found and bracket:
        found = _FIXED.match(text, len(head) + 1)
    if not found and of_damage:
        found = _FIXED.match(text)
    if not found:
        return _end_of_name(head), _end_of_name(head)
    # "1-6 x 10" and "bite (1d6 x 2)" multiply the damage, but "1-6 x 2" is two blows.
    times = _TIMES.match(text, found.end())
    multiplies = times and (int(times[1]) > 9 or 0 < len(head) < found.start())
    return found.start(), times.end() if times and multiplies else found.end()


def _end_of_name(text: str) -> int:
    """A name ends at the first sign of a rider. A weapon's plus is part of it."""
    if text.strip()[:1].isalpha() or _PLUS.match(text):
        text = _PLUS.sub(lambda plus: " " * len(plus[0]), text)
    extra = _EXTRA.search(text)
    return extra.start() if extra else len(text)


def _take_count(text: str, phrase: Phrase, margin: Margin, of_damage: bool) -> tuple[str, bool]:
    """Return what follows the count, and whether a cross came between them."""
    first, _, rest = text.partition(" ")
    if first in NUMBER_WORDS:
        text = f"{NUMBER_WORDS[first]} {rest}".strip()
    found = _COUNT.match(text)
    if not found or (of_damage and not found[3] and (found[2] or not _ROLLED.search(text, found.end()))):
        return text, False
    if found[2] and not found[3] and "-" in found[0] and int(found[2]) > 3:
        return text, False
    phrase.count, phrase.counted = int(found[1]), True
    if phrase.count > MOST_BLOWS:
        raise Refusal(f"{quoted(text)} is too many attacks: a routine has at most {MOST_BLOWS}.")
    if found[2]:
        margin.chose(f"{found[1]} to {found[2]} attacks: took {found[1]}")
        phrase.whole = False
    return text[found.end() :], bool(found[3])


def _take_words(phrase: Phrase, before: str, after: str, of_damage: bool) -> None:
    """The name comes before the damage, or failing that after it. Whatever else there is may be a rider."""
    before, _, aside = before.partition("(")
    # In an attack field, "1 bite + hug" is something the creature does besides.
    is_beside = not of_damage and after.lstrip().startswith("+")
    is_plain_attack = before.strip() == "attack" and after.endswith(")")
    before = _FILLER.sub("", before).strip(" :,")
    if not before and not is_plain_attack and not WELL_KNOWN.match(after.lstrip(" (")):
        bare = re.sub("[()]", " ", after)
        cut = _end_of_name(bare)
        before, after = _FILLER.sub("", bare[:cut]), after[cut:]
        words = re.findall("[a-z]+", before)
        if len(words) > 3 or (len(words) > 1 and not is_blow_name(words[-1])) or words == ["special"]:
            before, phrase.whole = "", False
    elif WELL_KNOWN.match(before) and (of_damage or " " in before) and not WELL_KNOWN.search(after):
        word, _, before = before.partition(" ")
        after = f"{after} + {word}"
    if plus := _PLUS.search(before := before.strip()):
        phrase.plus, before = int(plus[1]), before.replace(plus[0], "", 1)
    phrase.name = re.sub("^weapon (?=.)", "", " ".join(before.split()))
    if phrase.name not in WEAPON_SPELLINGS and (name := _NAME.match(phrase.name)) and name[0] != phrase.name:
        phrase.name, phrase.whole = name[0].strip(" '-"), False
    phrase.name = " ".join(_STRAY_WORDS.sub(" ", _FILLER.sub("", phrase.name)).split())
    phrase.name = "attack" if is_plain_attack else phrase.name
    rest = re.sub(r"\b(each|all|hp|points?|damage|dmg)\b", "", f"{aside} {after}").strip(" ()[]*")
    if rest in WEAPON_SPELLINGS or rest == "by weapon":
        phrase.name = rest.removeprefix("by ") if phrase.name in ("", "weapon") else phrase.name
    elif not WELL_KNOWN.search(rest) and (not _EXTRA.match(rest) if phrase.damage else is_beside):
        phrase.whole &= not rest
    else:
        phrase.rider, whole = read_rider(rest)
        phrase.whole &= whole
