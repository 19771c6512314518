"""The fewest bytes that turn one frame into the next.

Textual redraws from a widget's left edge and restates the whole style for each piece of text. Over a slow
link that is most of the traffic, so it draws whole frames only, and changes are sent from here.
"""

import re
from collections.abc import Sequence
from functools import cache
from itertools import repeat

from rich.color import ColorSystem
from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip

from tussle.engine.story.lines import Line, Role, text_of
from tussle.themes.loader import ROLES, Theme, has_utf8
from tussle.tui.drawing.cells import cell_width, width_of
from tussle.tui.drawing.signs import shown

Cell = tuple[str, Role]
"""The second half of a wide character is an empty cell."""

_UNSURE = re.compile("[\\u0300-\\u1fff\\u2600-\\u2716\\u2718-\\U0010ffff]")
"""Terminals may differ on how wide these are, so a row with one is sent whole."""
_WORTH_A_JUMP = 8
"""Moving the cursor costs about this many bytes."""


class Painter:
    def __init__(self, theme: Theme, colours: ColorSystem) -> None:
        self._ascii, self._utf8 = theme.ascii, has_utf8()
        self._styles = {role: theme.style(role) for role in ROLES}
        self._sent: dict[int, tuple[Line, list[Cell]]] = {}
        """Each row as it was last sent, to save cutting it into cells again."""
        self._switch = cache(lambda old, new: _switch(self._styles.get(old), self._styles[new], colours))

    def strip(self, line: Line) -> Strip:
        return Strip([Segment(self._shown(text), self._styles[role]) for text, role in line], width_of(line))

    def changes(self, before: Sequence[Line], after: Sequence[Line]) -> str:
        """Return what to write to a terminal that shows `before`. Both frames are the same size."""
        out: list[str] = []
        pen: Role | None = None
        for y, (old, new) in enumerate(zip(before, after, strict=True)):
            if old == new:
                continue
            sent, was = self._sent.get(y, ([], []))
            cells = self._cells(new)
            self._sent[y] = new, cells
            if _UNSURE.search(text_of(old) + text_of(new)):
                runs = [(0, len(cells))]
            else:
                runs = _runs(was if sent == old else self._cells(old), cells)
            for start, end in runs:
                out.append(f"\x1b[{y + 1};{start + 1}H")
                for char, role in cells[start:end]:
                    if role != pen:
                        out.append(self._switch(pen, role))
                        pen = role
                    out.append(char)
        return "".join(out) + "\x1b[m" if out else ""

    def _shown(self, text: str) -> str:
        if text.isascii() and text.isprintable():
            return text
        return shown(text, ascii_signs=self._ascii, utf8=self._utf8)

    def _cells(self, line: Line) -> list[Cell]:
        cells: list[Cell] = []
        for raw, role in line:
            text = self._shown(raw)
            if text.isascii() or not text.strip("─━│"):
                cells += zip(text, repeat(role))
                continue
            for char in text:
                if width := cell_width(char):
                    cells += [(char, role), ("", role)][:width]
                elif cells:
                    cells[-1] = (cells[-1][0] + char, role)
        return cells


def _runs(old: Sequence[Cell], new: Sequence[Cell]) -> list[tuple[int, int]]:
    """Return the stretches of a row to write again."""
    runs: list[tuple[int, int]] = []
    for x in [x for x, (was, now) in enumerate(zip(old, new, strict=False)) if was != now]:
        if runs and x - runs[-1][1] < _WORTH_A_JUMP:
            runs[-1] = (runs[-1][0], x + 1)
        else:
            runs.append((x, x + 1))
    return runs


def _switch(old: Style | None, new: Style, colours: ColorSystem) -> str:
    """Return the escape from one style to another. Most differ only in their ink."""
    if old == new:
        return ""
    if old and new.color and (old.bgcolor, old.without_color) == (new.bgcolor, new.without_color):
        return f"\x1b[{';'.join(new.color.downgrade(colours).get_ansi_codes())}m"
    codes = new.render("\0", color_system=colours).partition("\0")[0]
    return f"\x1b[0;{codes[2:]}" if codes else "\x1b[m"
