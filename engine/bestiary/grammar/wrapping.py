"""Finding the stat blocks in lines of text, where a page's margin may have wrapped each over several."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from tussle.engine.bestiary.grammar.brackets import depth_after
from tussle.engine.bestiary.grammar.breaks import LONGEST_LINE, Line, mended_lines
from tussle.engine.bestiary.grammar.scanning import ASIDES, CORE

_LONGEST_PROSE = 1200
_WORDS_OF_A_HEADING = 7
# "Orc:", "Orc (chief):", "Orc ("
_NAMED = re.compile(r"[^,;():]*[\w*](?: ?\([^()]*\))?(?::| ?[(\[])")
# "(40')", "F2", "1d6", "12,"
_END_OF_A_VALUE = re.compile(r"[(\[+×/]|[A-Z][0-9]{1,2}\b|[0-9][0-9,]*(?:[d,;'’+–-]| ?[x×] | [(\[/+]|$)")


_HIT_DICE_FIRST = re.compile(r"[0-9½*] ?HD\b")
_BULLETS = re.compile(r"^(?:[#>*•·-]+ )+")
# "(leader: "
_OPENS_A_REMARK = re.compile(r"\([a-z][a-z ]{0,24}:? ?$")


class Passage(NamedTuple):
    line: int
    text: str


@dataclass
class _Block:
    line: int
    text: str
    opening: str
    fields: set[str] = field(default_factory=set)
    prose: list[str] = field(default_factory=list)

    @property
    def is_whole(self) -> bool:
        return "hd" in self.fields and bool(self.fields & {"ac", "aac"})

    @property
    def is_open(self) -> bool:
        """Whether it plainly stops in the middle of something."""
        is_bracketed = depth_after(self.text[-600:], 0) > 0
        return is_bracketed or self.text.endswith(
            (",", ";", "/", "+", "×", ":", " or", " and", " plus", " by")
        )

    def add(self, line: Line) -> None:
        starts_field = self.fields and line.keys and not line.lead
        separator = ";" if starts_field and not self.is_open and self.text[-1] not in "|." else ""
        if len(self.text) < LONGEST_LINE:
            self.text += f"{separator} {line.text}"
        self.fields.update(key.field for key in line.keys)
        if _HIT_DICE_FIRST.search(line.text):
            self.fields.add("hd")

    def passage(self) -> Passage:
        text, prose = self.text.strip(), " ".join(self.prose).rstrip(".")
        if len(prose) > _LONGEST_PROSE:
            prose = f"{prose[:_LONGEST_PROSE]}…"
        if prose:
            text = f"{text.rstrip('.')}. {prose}."
        return Passage(self.line, text)


class _Page:
    """Takes lines in order. Those with no fields wait until it is known which block they belong to."""

    def __init__(self, with_prose: bool, title: str) -> None:
        self.blocks: list[_Block] = []
        self.strays: list[Line] = []
        self._waiting: list[Line] = []
        self._with_prose, self._title = with_prose, title

    def take(self, line: Line) -> None:
        if not line.keys or not (self._goes_on(line) or _is_firm(line)):
            self._waiting.append(line._replace(keys=[]))
            return
        if not self.blocks or _starts_block(self.blocks[-1], line, self._waiting):
            line = self._start(line)
        else:
            while (
                self._waiting and not self._waiting[0].after_gap and not self._waiting[0].text.endswith(".")
            ):
                self.blocks[-1].add(self._waiting.pop(0))
        self.blocks[-1].prose += (part.text for part in self._waiting)
        self.blocks[-1].add(line)
        self._waiting = []

    def close(self, count: int | None = None) -> None:
        """Give the waiting lines, or the first `count` of them, to the block above."""
        lines = self._waiting[:count]
        while self.blocks and lines and self._runs_on(lines[0]):
            self.blocks[-1].add(lines.pop(0))
        if self.blocks and self._with_prose:
            self.blocks[-1].prose += (line.text for line in lines if not line.text.startswith("#"))
        else:
            self.strays += lines

    def _start(self, line: Line) -> Line:
        """Open a block under its heading. Return its first line of fields, less any bullet."""
        first, last = _heading(line, self._waiting)
        heading = " ".join(part.text for part in self._waiting[first:last]).lstrip("#> ")
        is_a_name = bool(heading) and _is_title(heading) and not heading.endswith(".")
        if self._title and not self.blocks and not line.head and not is_a_name:
            heading, first, last = self._title, 0, 0
        self.close(first)
        if heading and not line.head and heading[-1] not in ":([" and line.text[0] not in "([":
            heading += ":"
        number = self._waiting[first].number if last > first else line.number
        self.blocks.append(_Block(number, heading, line.opening))
        self._waiting = self._waiting[last:]
        return line if heading else line._replace(text=_BULLETS.sub("", line.text))

    def _goes_on(self, line: Line) -> bool:
        """Whether a line with a key in it is the next of the block above, and not a sentence."""
        if not self.blocks or line.after_gap or not all(map(self._runs_on, self._waiting[:20])):
            return False
        return self.blocks[-1].is_open or not line.text[0].isupper() or bool(re.search("[,;] ?$", line.lead))

    def _runs_on(self, line: Line) -> bool:
        """Whether a line with no key is the end of the block's last value."""
        block = self.blocks[-1]
        if line.after_gap or block.prose or block.text.endswith("."):
            return False
        is_scrap = self._with_prose and not line.text[0].isupper() and not line.text.endswith(".")
        return block.is_open or is_scrap or bool(_END_OF_A_VALUE.match(line.text))


def find_blocks(
    text: str, *, with_prose: bool = True, title: str = ""
) -> tuple[list[Passage], list[Passage]]:
    """Return each stat block on one line, and the lines that are part of none.

    With `with_prose`, the sentences under a block's heading or its numbers are part of it. A `title` names
    the first block, if that has no name of its own.
    """
    page = _Page(with_prose, title)
    for line in mended_lines(text):
        page.take(line)
    page.close()
    strays = [Passage(line.number, line.text) for line in page.strays]
    return [block.passage() for block in page.blocks], strays


def _is_firm(line: Line) -> bool:
    """Whether a line is one of fields, and not a sentence that happens to mention one."""
    first, *others = line.keys
    if first.field in ASIDES and not others:
        return not line.head and (":" in line.opening or line.opening.isupper())
    if others or not line.head:
        return True
    if first.field in CORE:
        return line.lead.endswith((":", "(", "[", ",", ";")) or (
            _is_title(line.head) and line.text[-1] != "."
        )
    return line.lead.endswith(("(", "[")) and line.head[0].isupper()


def _is_title(text: str) -> bool:
    words = len(text.split())
    is_sentence = words > _WORDS_OF_A_HEADING or (words > 2 and text.endswith((".", "!", "?")))
    return text.startswith("#") or (not is_sentence and text[-1] not in ",;" and ": " not in text)


def _starts_block(block: _Block, line: Line, waiting: list[Line]) -> bool:
    """A block starts at a new name, or where a field comes round again."""
    fields = {key.field for key in line.keys} - ASIDES
    if repeated := [key for key in line.keys if key.field in CORE and key.field in block.fields]:
        # Other numbers in brackets are a remark on this block: XP 5 (leader: HD 2).
        lead = line.text[: repeated[0].start]
        is_bracketed = depth_after(block.text[-600:], 0) and not _NAMED.fullmatch(line.lead)
        is_remark = is_bracketed or _OPENS_A_REMARK.search(lead[-30:])
        return not (is_remark and block.is_whole) or bool(waiting) or line.after_gap
    if _NAMED.fullmatch(line.lead) and not block.is_open:
        return bool(fields & {*CORE, *block.fields}) or (block.is_whole and len(line.keys) > 1)
    is_repeat = line.keys[0].field in block.fields - ASIDES or line.opening == block.opening
    return block.is_whole and is_repeat and (bool(waiting) or line.after_gap)


def _heading(line: Line, waiting: list[Line]) -> tuple[int, int]:
    """Return where, among the lines above a block's first key, its heading starts and ends."""
    count = len(waiting)
    if not waiting:
        return 0, 0
    above = waiting[-1].text
    if line.text[0] in "([":
        return count - 1, count
    if line.head:
        is_wrapped = line.head[0].islower() and not line.after_gap and not above.endswith((".", ":"))
        return (count - 1 if is_wrapped and not above.startswith("#") else count), count
    # The lines of a wrapped sentence are short too, but its second and later ones start in lower case.
    starts = [part.text[0] for part in waiting] + ["A"]
    titles = [place for place, part in enumerate(waiting) if _is_title(part.text)]
    marked = [place for place in titles if starts[place] == "#"]
    alone = [place for place in titles if not starts[place].islower() and not starts[place + 1].islower()]
    unstopped = [place for place in alone if waiting[place].text[-1] != "."]
    place = (marked or unstopped or titles or [count - 1])[-1]
    return place, place + 1
