"""What a format's reader finds in a file."""

import re
from typing import NamedTuple

from tussle.engine.bestiary.grammar.block import Printed
from tussle.engine.bestiary.grammar.heading import bare_name
from tussle.engine.bestiary.grammar.keys import field_named
from tussle.engine.bestiary.grammar.scanning import cleaned, lowered
from tussle.engine.bestiary.reading import Reading

_LONGEST_VALUE = 2000


class Find(NamedTuple):
    line: int
    what: Printed | Reading | str
    """A stat block, or a message that says what is wrong there."""


def cell_text(text: str) -> str:
    """Return a table's cell as text, without markup or the quotes that stop it becoming a date."""
    text = text[:_LONGEST_VALUE]
    if "<" in text or "&" in text:
        import html

        text = html.unescape(re.sub(r"</?[a-zA-Z][^<>]*>", " ", text))
    text = cleaned(text)
    guarded = re.fullmatch(r"""=?["“]([^"“”]*)["”]|['’]([0-9].*)""", text)
    return guarded[1] or guarded[2] or "" if guarded else text


def labelled(pairs: list[tuple[str, str]], title: str = "") -> Printed:
    """Return the stat block whose values stand under these headings. `title` names it if no value does."""
    printed = Printed(title)
    for (heading, value), field in zip(pairs, fields_named([heading for heading, _ in pairs]), strict=True):
        printed.keys.add(lowered(heading).strip(" :"))
        if not value:
            continue
        old = printed.fields.get(field or "")
        if field == "name" and not old:
            printed.name = printed.fields[field] = bare_name(value)
        elif field == "attacks" and old and not value.isdigit():
            is_count = old.isdigit() and not re.search(r"^[0-9]|[,/]| or ", value)
            printed.fields[field] = (
                f"{old} {value}" if is_count else value if old.isdigit() else f"{old}, {value}"
            )
        elif field not in (None, "aside") and not old:
            printed.fields[field] = value
        elif lowered(value) not in ("none", "nil", "-"):
            printed.margin.keep(f"{heading.rstrip(':')}: {value}" if heading else value)
    printed.fields.pop("name", None)
    return printed


def fields_named(headings: list[str]) -> list[str | None]:
    """Side by side with the other saves, D is death and not damage, and Spells is a save too."""
    fields = [field_named(heading) for heading in headings]
    initials = [lowered(heading) for heading in headings]
    for place in range(len(headings) - 4):
        if initials[place : place + 5] == list("dwpbs"):
            fields[place : place + 5] = ["death", "wands", "paralysis", "breath", "spells"]
        elif fields[place + 3] == "breath" and initials[place + 4].startswith(("spell", "rod")):
            fields[place + 4] = "spells"
    if "armour" in fields and not {"ac", "aac"} & set(fields) and "hd" in fields:
        fields[fields.index("armour")] = "ac"
    return fields
