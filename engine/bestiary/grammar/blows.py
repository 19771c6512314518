"""Cutting an attack field or a damage field into its alternatives, and those into phrases.

field   = option {"or" option}
option  = phrase {("," | "/" | "and") phrase}
"""

import re

from tussle.engine.bestiary.grammar.brackets import outside_brackets
from tussle.engine.bestiary.grammar.phrases import Phrase, read_phrase
from tussle.engine.bestiary.grammar.riders import WELL_KNOWN
from tussle.engine.bestiary.names import singular
from tussle.engine.bestiary.reading import Margin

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
    return [[read_phrase(part, margin, of_damage) for part in option] for option in options + asides]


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
