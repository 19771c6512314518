"""The grammar of an attack field or a damage field.

field   = option {"or" option}
option  = phrase {("," | "/" | "and") phrase}
phrase  = [count] [name] [damage] [rider], where brackets may hold the damage, the rider or the name
"""

import re
from dataclasses import dataclass

from tussle.engine.bestiary.damage import ROLLED, as_dice
from tussle.engine.bestiary.names import singular
from tussle.engine.bestiary.reading import Margin
from tussle.engine.bestiary.riders import WELL_KNOWN, read_rider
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

_SLASH = re.compile("/")
_OR = re.compile(r",? or ")
_AND = re.compile(
    r"[,;/]"
    r"| (?:and|&) (?=[0-9]|[a-z ]{3,16}(?:\(|[0-9])|bite|claw|tail|sting|horn|beak)"
    # A plus joins two blows in "2 claws + 1 bite" and "claw (1d4) + bite (1d6)". Elsewhere it adds.
    r"|(?<=[a-z)]) ?\+ ?(?=[0-9]{1,2} (?:x )?(?!per |hp|point|dam|to )[a-z]{3})"
    r"|(?<=\)) ?\+ (?=[a-z ]+\([0-9d])"
)
_BY_WEAPON = re.compile(r"(?:,? or |/ ?)(?:by|as|per) weapon(?: type)?(?: ?[+-] ?[0-9]\b(?!d))?")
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


def read_options(text: str, margin: Margin, *, of_damage: bool) -> list[list[Phrase]]:
    """Return the alternatives in a field's plain text. In a damage field, a bare number is not a count."""
    text = _BY_WEAPON.sub("", re.sub(r"\((or by weapon[^()]{0,9})\)", r"\1", text))
    text = re.sub(r" ?/ ?(?:round|rnd|rd|r)\b", " per round", text)
    if not of_damage:
        text = _spread(text)
    options: list[list[str]] = []
    asides: list[list[str]] = []
    for option in _joined_names(outside_brackets(text, _OR), of_damage):
        parts = _parts(option[1:-1] if re.fullmatch(r"\[[^\]]*\]", option) else option)
        # In "2 claws/1 bite or breath/1 tail", the breath stands in for the bite alone.
        if options and len(options[-1]) > 1 and len(parts) > 1 and re.fullmatch("breath( weapon)?", parts[0]):
            options[-1] += parts[1:]
            asides.append(parts[:1])
        elif parts:
            options.append(parts)
    return [[_phrase(part, margin, of_damage) for part in option] for option in options + asides]


def outside_brackets(text: str, separator: re.Pattern[str]) -> list[str]:
    """Split text, leaving whole whatever is in brackets."""
    parts, start, depth, seen = [], 0, 0, 0
    for found in separator.finditer(text):
        depth = depth_after(text[seen : found.start()], depth)
        seen = found.start()
        if not depth:
            parts.append(text[start : found.start()].strip())
            start = found.end()
    return [*parts, text[start:].strip()]


def depth_after(text: str, depth: int) -> int:
    for bracket in re.findall(r"[()\[\]]", text):
        depth = depth + 1 if bracket in "([" else max(0, depth - 1)
    return depth


def _spread(text: str) -> str:
    """Turn "3 (2 claws, bite)" into its list, and "2 fists (1d6/1d8)" into a phrase a blow."""
    if listed := re.fullmatch(r"([0-9]{1,2})(?: or [0-9])? ?\(([^()]*)\)", text):
        several = _AND.search(listed[2]) or _OR.search(listed[2]) or re.match("[0-9]+ [a-z]", listed[2])
        return listed[2] if several else text
    if (gathered := re.fullmatch(r"([a-z0-9 ]+[/,][^()]+)\(([^()]*/[^()]*)\)", text)) and " x " not in text:
        return f"{gathered[1]} {gathered[2]}"

    def one_each(found: re.Match[str]) -> str:
        damages = found[3].split("/")
        each = ", ".join(f"{singular(found[2].strip())} ({damage})" for damage in damages)
        return each if len(damages) == int(found[1]) else found[0]

    return re.sub(r"\b([2-9]) (?:x )?([a-z ]{1,30})\(([^()]{1,60})\)", one_each, text)


def _joined_names(options: list[str], of_damage: bool) -> list[str]:
    """In "2 or 4 x weapon" and "1 x talons or beak (1d6)", the `or` is inside one phrase."""
    joined: list[str] = []
    for option in options:
        last = joined[-1] if joined and not of_damage else ""
        if last.isdigit() and re.match("[0-9]+ x", option):
            joined[-1] += f" or {option}"
        elif re.fullmatch(r"[0-9]+ x [a-z]+", last) and (bare := re.fullmatch(r"[a-z]+ (\(.*\))", option)):
            joined[-1:] = [f"{last} {bare[1]}", option]
        else:
            joined.append(option)
    return joined


def _parts(option: str) -> list[str]:
    option = re.sub(r"(x [a-z]+)/[a-z]+ \(", r"\1 (", option)
    parts: list[str] = []
    for blow in outside_brackets(option, _SLASH):
        for place, part in enumerate(filter(None, outside_brackets(blow, _AND))):
            # After a comma, a rider belongs to the blow before it. After a slash it is a blow of its own.
            if place and re.match(rf"{WELL_KNOWN.pattern}$|saves? |[0-9d-]+ (?:turn|round)", part):
                parts[-1] += f", {part}"
            else:
                parts.append(part)
    return parts


def _phrase(text: str, margin: Margin, of_damage: bool) -> Phrase:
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
