"""Finding the stat blocks in lines of text, where a page's margin may have wrapped each over several."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from tussle.engine.bestiary.blows import depth_after
from tussle.engine.bestiary.keys import KEYS
from tussle.engine.bestiary.scanning import CORE, Key, cleaned, find_keys, lowered, sentence_end

_LONGEST_LINE = 10_000
_LONGEST_PROSE = 1200
_WORDS_OF_A_HEADING = 7
_ASIDES = {"aside", "special"}
_NAMED = re.compile(r"[^,;()]*\w(?: ?\([^()]*\))?(?::| ?[(\[])")
_HALF_A_KEY = ("hit", "armor", "armour", "saving", "no. of", "no.", "number")


class Passage(NamedTuple):
    line: int
    text: str


class _Line(NamedTuple):
    number: int
    text: str
    keys: list[Key]
    after_gap: bool

    @property
    def head(self) -> str:
        """What comes before its first key."""
        return self.text[: self.keys[0].start if self.keys else None].strip(" ([|,;•·>*-")

    @property
    def opening(self) -> str:
        """Its first key, as it is spelled."""
        return self.text[self.keys[0].start : self.keys[0].end] if self.keys else ""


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
        return (
            self.text.endswith((",", ";", "/", "+", ":", " or", " and"))
            or depth_after(self.text[-600:], 0) > 0
        )

    def add(self, line: _Line) -> None:
        starts_field = line.keys and not line.keys[0].start and self.text[-1:] not in ",;:(|." and self.fields
        if len(self.text) < _LONGEST_LINE:
            self.text += f"{';' if starts_field and not self.is_open else ''} {line.text}"
        self.fields.update(key.field for key in line.keys)

    def passage(self) -> Passage:
        prose = " ".join(self.prose)
        prose = prose if len(prose) <= _LONGEST_PROSE else f"{prose[:_LONGEST_PROSE]}…"
        return Passage(
            self.line,
            f"{self.text.strip().rstrip('.')}. {prose.rstrip('.')}." if prose else self.text.strip(),
        )


def find_blocks(
    text: str, *, with_prose: bool = True, title: str = ""
) -> tuple[list[Passage], list[Passage]]:
    """Return each stat block on one line, and the lines that are part of none.

    With `with_prose`, the sentences under a block's heading or its numbers are part of it. A `title` names
    the first block, if that has no name of its own.
    """
    blocks: list[_Block] = []
    strays: list[_Line] = []
    waiting: list[_Line] = []

    def close(lines: list[_Line]) -> None:
        while blocks and lines and _runs_on(blocks[-1], lines[0], with_prose):
            blocks[-1].add(lines.pop(0))
        if blocks and with_prose:
            blocks[-1].prose += (line.text for line in lines if not line.text.startswith("#"))
        else:
            strays.extend(lines)

    for line in _lines(text):
        goes_on = (
            blocks
            and not waiting
            and not line.after_gap
            and (blocks[-1].is_open or not line.text[0].isupper())
        )
        if not line.keys or not (goes_on or _is_firm(line)):
            waiting.append(line._replace(keys=[]))
            continue
        if not blocks or _starts_block(blocks[-1], line, waiting):
            first, last = _heading(line, waiting)
            heading = " ".join(part.text for part in waiting[first:last]).lstrip("#> ")
            if (
                title
                and not blocks
                and not line.head
                and (not heading or not _is_title(heading) or heading.endswith("."))
            ):
                heading, first, last = title, 0, 0
            close(waiting[:first])
            colon = (
                ":"
                if heading and not line.head and heading[-1] not in ":([" and line.text[0] not in "(["
                else ""
            )
            blocks.append(
                _Block(waiting[first].number if last > first else line.number, heading + colon, line.opening)
            )
            waiting = waiting[last:]
            if not heading:
                line = line._replace(text=re.sub(r"^(?:[#>*•·-]+ )+", "", line.text))
        else:
            while waiting and not waiting[0].after_gap and not _is_sentence(waiting[0].text):
                blocks[-1].add(waiting.pop(0))
        blocks[-1].prose += (part.text for part in waiting)
        blocks[-1].add(line)
        waiting = []
    close(waiting)
    return [block.passage() for block in blocks], [Passage(line.number, line.text) for line in strays]


def _lines(text: str) -> list[_Line]:
    """Return the lines that are not blank. A word, or a key and its value, that a line break cuts is made whole."""
    joined: list[tuple[int, str, bool]] = []
    gap = True
    for number, raw in enumerate(re.sub("\u00ad\n", "-\n", text).split("\n"), 1):
        line = cleaned(raw[:_LONGEST_LINE])
        if not re.search(r"\w|[½)\]]", line):
            gap = True
            continue
        glue = (
            _glue(joined[-1][1], line) if joined and not gap and len(joined[-1][1]) < _LONGEST_LINE else None
        )
        if glue is None:
            joined.append((number, line, gap))
        else:
            joined[-1] = (joined[-1][0], glue + line, joined[-1][2])
        gap = False
    return [
        _Line(number, part, find_keys(part), gap)
        for number, line, gap in joined
        for part in _one_block_each(line)
    ]


def _glue(before: str, line: str) -> str | None:
    """Return `before` as it is joined to the next line, or None if the break between them cuts nothing."""
    low = lowered(before[-30:])
    if re.search(r"[a-z]-$", low):
        return (
            before[:-1]
            if line[0].islower() and not re.search(r"\b(two|one|magic|man|half)-$", low)
            else before
        )
    if re.search(r"[0-9][-+/]$", low) or (low[-1].isdigit() and re.match(r"[-+/][0-9]", lowered(line[:2]))):
        return before
    words = re.split(r"[ ,;(|\[]", low.rstrip(":"))
    ends = [" ".join(words[-count:]) for count in (1, 2, 3)]
    if any(end in _HALF_A_KEY for end in ends):
        return f"{before} " if not re.match(r"[^:]*: ?(AC|HD)", line) else None
    if not any(end in KEYS for end in ends):
        return None
    # The word that ends the line is a key if, with the next line after it, it reads as one.
    start = len(tail := before[-30:]) + 1
    keys = find_keys(f"{tail} {line[:60]}")
    is_cut = any(key.end == start and (key.field not in _ASIDES or low[-1] == ":") for key in keys)
    return f"{before} " if is_cut and not re.match(r"[^:;,]*: ?(AC|HD)", line) else None


def _one_block_each(line: str) -> list[str]:
    """Cut a line that describes several creatures after each one's bracket or sentence."""
    cuts, seen, last = [0], set[str](), 0
    for key in (key for key in find_keys(line) if key.field in CORE):
        if key.field in seen and (end := sentence_end(lowered(line[last : key.start]))) is not None:
            cuts.append(last + end + 1)
            seen.clear()
        seen.add(key.field)
        last = key.end
    parts = [line[start:end] for start, end in zip(cuts, [*cuts[1:], len(line)], strict=True)]
    return [
        parts[0],
        *(re.sub(r"^[ ,;.]*(?:and |with |plus )?(?:an? |their |the )?", "", part) for part in parts[1:]),
    ]


def _is_firm(line: _Line) -> bool:
    """Whether a line is one of fields, and not a sentence that happens to mention one."""
    first = line.keys[0]
    if first.field in _ASIDES and len(line.keys) == 1:
        return not line.head and ":" in line.text[: first.end]
    return (
        not line.head
        or len(line.keys) > 1
        or (first.field in CORE and line.text[: first.start].rstrip().endswith((":", "(", "[")))
    )


def _is_sentence(text: str) -> bool:
    return len(text.split()) > _WORDS_OF_A_HEADING or (
        text.endswith((".", "!", "?")) and len(text.split()) > 2
    )


def _is_title(text: str) -> bool:
    return text.startswith("#") or (not _is_sentence(text) and text[-1] not in ",;" and ": " not in text)


def _starts_block(block: _Block, line: _Line, waiting: list[_Line]) -> bool:
    """A block starts where a field comes round again."""
    fields = {key.field for key in line.keys} - _ASIDES
    if fields & block.fields & set(CORE):
        return not block.is_open or bool(line.head) or block.is_whole
    if _NAMED.fullmatch(line.text[: line.keys[0].start].strip()) and not block.is_open:
        return bool(fields & {*CORE, *block.fields})
    is_repeat = line.keys[0].field in block.fields - _ASIDES or line.opening == block.opening
    return block.is_whole and is_repeat and (bool(waiting) or line.after_gap)


def _heading(line: _Line, waiting: list[_Line]) -> tuple[int, int]:
    """Return which of the lines above a block's first key are its heading."""
    count = len(waiting)
    if not waiting:
        return 0, 0
    above = waiting[-1].text
    if line.head or line.text[0] in "([":
        is_wrapped = not line.after_gap and not line.head[:1].isupper() and not line.head[:1].isdigit()
        is_wrapped &= not above.startswith("#") or not line.head
        return count - (is_wrapped and (not line.head or not above.endswith((".", ":")))), count
    # The lines of a wrapped sentence are short too, but its second and later ones start in lower case.
    starts = [part.text[0] for part in waiting] + ["A"]
    titles = [place for place, part in enumerate(waiting) if _is_title(part.text)]
    marked = [place for place in titles if starts[place] == "#"]
    alone = [place for place in titles if not starts[place].islower() and not starts[place + 1].islower()]
    unstopped = [place for place in alone if waiting[place].text[-1] != "."]
    place = (marked or unstopped or titles or [count - 1])[-1]
    return place, place + 1


def _runs_on(block: _Block, line: _Line, with_prose: bool) -> bool:
    if line.after_gap or block.prose or block.text.endswith("."):
        return False
    starts_low = with_prose and line.text[0].islower() and len(line.text.split()) <= 3
    return (
        block.is_open
        or starts_low
        or line.text[0] in "([+×"
        or bool(re.match(r"[0-9]+(?:[d,'’-]| ?[x×] |$)", line.text))
    )
