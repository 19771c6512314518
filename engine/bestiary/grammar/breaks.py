"""Lines of pasted text, with whatever a line break has cut in two made whole again."""

import re
from typing import NamedTuple

from tussle.engine.bestiary.grammar.keys import KEYS
from tussle.engine.bestiary.grammar.scanning import (
    ASIDES,
    CORE,
    Key,
    cleaned,
    find_keys,
    lowered,
    sentence_end,
)

LONGEST_LINE = 10_000
_HALF_A_KEY = ("hit", "armor", "armour", "saving", "no. of", "no.", "number", "treasure")
_KEEPS_ITS_HYPHEN = re.compile(r"\b(two|one|magic|man|half)-$")
# "Orc: AC"
_NEW_BLOCK = re.compile(r"[^:;,0-9]*: ?(AC|HD)")
_SAYS_SOMETHING = re.compile(r"\w|[½)\]+×]")
_JOINING_WORDS = re.compile(r"^[ ,;.]*(?:and |with |plus )?(?:an? |their |the )?")


class Line(NamedTuple):
    number: int
    text: str
    keys: list[Key]
    after_gap: bool

    @property
    def lead(self) -> str:
        """What comes before its first key."""
        return self.text[: self.keys[0].start if self.keys else None].strip()

    @property
    def head(self) -> str:
        """Its lead, if that has any words."""
        return self.lead.strip(" ([|,;•·>*-")

    @property
    def opening(self) -> str:
        """Its first key, as it is spelled."""
        return self.text[self.keys[0].start : self.keys[0].end] if self.keys else ""


def mended_lines(text: str) -> list[Line]:
    """Return the lines that are not blank, none of them with more than one stat block."""
    lines: list[Line] = []
    gap = True
    for number, raw in enumerate(text.replace("\u00ad\n", "-\n").split("\n"), 1):
        line = cleaned(raw[:LONGEST_LINE])
        if not _SAYS_SOMETHING.search(line):
            gap = True
            continue
        gap |= line[0] in "▶►•■●" and len(find_keys(line)) < 2
        if not gap and len(lines[-1].text) < LONGEST_LINE and (whole := _mended(lines[-1].text, line)):
            lines[-1] = lines[-1]._replace(text=whole)
        else:
            lines.append(Line(number, line, [], gap))
        gap = False
    return [
        line._replace(text=part, keys=find_keys(part))
        for line in lines
        for part in _one_block_each(line.text)
    ]


def _mended(before: str, line: str) -> str | None:
    """Return two lines as one, if the break between them cuts a word, a number, or a key from its value."""
    low = lowered(before[-30:])
    if re.search(r"[a-z]-$", low):
        is_one_word = line[0].islower() and not _KEEPS_ITS_HYPHEN.search(low)
        return before[:-1] + line if is_one_word else before + line
    # 1-6, 3+1 or 1/2, cut on either side of its sign.
    if re.search(r"[0-9][-+/]$", low) or re.fullmatch(r"[0-9][-+/][0-9]", low[-1] + lowered(line[:2])):
        return before + line
    words = re.split(r"[ ,;(|\[]", low.rstrip(":"))
    ends = [" ".join(words[-count:]) for count in (1, 2, 3)]
    if _NEW_BLOCK.match(line) or not any(end in KEYS or end in _HALF_A_KEY for end in ends):
        return None
    # The word that ends the line is a key if, with the next line after it, it reads as one.
    tail = before[-30:]
    for key in find_keys(f"{tail} {line[:60]}"):
        if key.start < len(tail) < key.end and (key.field not in ASIDES or tail[key.start :] != "Special"):
            return f"{before} {line}"
    return None


def _one_block_each(line: str) -> list[str]:
    """Cut a line that describes several creatures after each one's bracket or sentence."""
    cuts, seen, last = [0], set[str](), 0
    for key in (key for key in find_keys(line) if key.field in CORE):
        between = lowered(line[last : key.start])
        end = sentence_end(between)
        # The block that ends here may have begun on the line above.
        follows_one = end is not None and between[end] in ")]" and between.endswith(("(", "["))
        if end is not None and (key.field in seen or follows_one):
            cuts.append(last + end + 1)
            seen.clear()
        seen.add(key.field)
        last = key.end
    first, *others = (line[start:end] for start, end in zip(cuts, [*cuts[1:], len(line)], strict=True))
    return [first, *(_JOINING_WORDS.sub("", part) for part in others)]
