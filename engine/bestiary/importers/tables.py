"""Tables of creatures, from CSV or Markdown: a row each under a header, or a column each beside the keys."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import islice, zip_longest
from typing import NamedTuple

from tussle.engine.bestiary.grammar.keys import field_named
from tussle.engine.bestiary.importers.dates import undated
from tussle.engine.bestiary.importers.finds import Find, cell_text, fields_named, labelled
from tussle.engine.text import listed, quoted

SPACES = "  "
_SEPARATORS = (",", "\t", ";", "|", SPACES)
_LINES_ABOVE_A_HEADER = 40
_LINES_IN_A_ROW = 200
_NOT_A_CREATURE = re.compile(r"(grand )?(totals?|sum|average):?|# .*", re.IGNORECASE)
_RANKS = {"hd", "class", "level"}


class Row(NamedTuple):
    line: int
    cells: list[str]


def is_header(cells: list[str]) -> bool:
    known = set(map(field_named, cells[:200]))
    return (
        len(known - {None}) > 1 and bool(known & {"ac", "aac", *_RANKS}) and not any(map(str.isdigit, cells))
    )


def separator_of(lines: list[str]) -> str | None:
    """Return what separates the cells, if a header is near the top."""
    for line in islice(filter(str.strip, lines), _LINES_ABOVE_A_HEADER):
        if line.lstrip().startswith(("|", "```")):
            return None
        headers = [(cells, mark) for mark in _SEPARATORS if is_header(cells := _cells(line[:4000], mark))]
        if headers:
            return max(headers, key=lambda header: sum(map(bool, map(field_named, header[0]))))[1]
    return None


def separated_rows(lines: list[str], separator: str) -> Iterator[Row]:
    """Yield a file's rows. A quote that is never closed spoils its own row and no other."""
    place, width = 0, 0
    while place < len(lines):
        cells, used = _cells(lines[place], separator), 1
        if lines[place].count('"') % 2 and separator != SPACES:
            reader = csv.reader(
                (f"{line}\n" for line in lines[place : place + _LINES_IN_A_ROW]),
                delimiter=separator,
                strict=True,
            )
            try:
                if len(whole := next(reader)) >= width:
                    cells, used = list(map(cell_text, whole)), reader.line_num
            except csv.Error:
                pass
        if width and len(cells) > width:
            cells = _cells(re.sub(r"“([^“”]*)”", r'"\1"', lines[place]), separator)
        if not width and is_header(cells):
            width = len(cells)
        yield Row(place + 1, cells)
        place += used


def _cells(line: str, separator: str) -> list[str]:
    if separator == SPACES:
        return [cell_text(cell) for cell in re.split(r"\s{2,}", line.strip())]
    try:
        spaced = line.replace("\u00a0", " ")
        cells = next(csv.reader([spaced], delimiter=separator, skipinitialspace=True), [])
    except csv.Error:
        cells = line.split(separator)
    return list(map(cell_text, cells))


def read_rows(rows: Iterable[Row], title: str = "") -> Iterator[Find]:
    """Read a table with a row a creature. Whatever is above its header is passed over."""
    header: list[str] = []
    for row in rows:
        filled = [cell for cell in row.cells if cell.strip(":-")]
        if is_header(row.cells):
            header, lacking = _named_header(row.cells, title)
            if lacking:
                yield Find(
                    row.line,
                    f"The table has no column for {lacking}. Its columns are {listed(filled, 'and')}.",
                )
                header = []
        elif not header or not filled or _NOT_A_CREATURE.fullmatch(filled[0]):
            continue
        elif any(row.cells[len(header) :]):
            yield Find(
                row.line,
                f"{quoted(filled[0])} has more cells than the header's {len(header)}. "
                "A cell with the separator in it needs double quotes.",
            )
        else:
            pairs = zip_longest(header, row.cells[: len(header)], fillvalue="")
            yield from _creature(row.line, list(pairs), title)


def _named_header(cells: list[str], title: str) -> tuple[list[str], str]:
    """Return a header that has a column for the name, and what else it lacks."""
    fields, header = fields_named(cells), list(cells)
    spare = [place for place, field in enumerate(fields) if field in (None, "aside", "race")]
    spare.sort(key=lambda place: not (cells[place] or title))
    # Under a heading, a table of one creature may have no name in it at all.
    if "name" not in fields and spare and not (title and spare[0]):
        header[spare[0]] = "name"
    if not {"ac", "aac"} & set(fields):
        return header, "AC"
    return header, "" if _RANKS & set(fields) or "race" in fields else "HD, or for class and level"


def read_columns(rows: list[Row], title: str) -> Iterator[Find]:
    """Read a table whose first column has the keys. Its top row may name several creatures."""
    rows = [row for row in rows if any(cell.strip(":-") for cell in row.cells)]
    if not rows or not {"ac", "aac", "hd"} & {field_named(row.cells[0]) for row in rows}:
        return
    line, names = rows[0].line, list[str]()
    if field_named(rows[0].cells[0]) is None:
        names = rows.pop(0).cells
    width = max(len(row.cells) for row in rows)
    # Two columns of keys and values, side by side.
    if width == 4 and sum(bool(field_named(row.cells[2])) for row in rows if len(row.cells) == 4) > 1:
        rows = [Row(row.line, row.cells[at : at + 2]) for row in rows for at in (0, 2) if row.cells[at:]]
        width = 2
    for column in range(1, width):
        # A value that is printed once holds for the columns to its right.
        pairs = [(row.cells[0], next(filter(None, row.cells[column:0:-1]), "")) for row in rows]
        if any(column < len(row.cells) and row.cells[column] for row in rows):
            yield from _creature(line, pairs, _column_name(names, column, title, alone=width == 2))


def read_keyed_file(lines: list[str], title: str) -> Iterator[Find]:
    """Read a spreadsheet that has the keys down its first column."""
    for separator in _SEPARATORS[:-1]:
        rows = [Row(place, _cells(line, separator)) for place, line in enumerate(lines[:_LINES_IN_A_ROW], 1)]
        if finds := list(read_columns([row for row in rows if len(row.cells) > 1], title)):
            yield from finds
            return


def _column_name(names: list[str], column: int, title: str, *, alone: bool) -> str:
    name = names[column] if column < len(names) else ""
    if alone:
        return title or (names[0] if names else "") or name
    return name if not title or title.lower() in name.lower() else f"{title}, {name or column}"


def _creature(line: int, pairs: list[tuple[str, str]], title: str) -> Iterator[Find]:
    printed = labelled(pairs, title)
    for field, label in (("hd", "HD"), ("damage", "damage")):
        cell = printed.fields.get(field, "")
        if typed := undated(field, cell):
            printed.fields[field] = typed
            yield Find(
                line,
                f"{quoted(printed.name)}: a spreadsheet has turned its {label} into the date {quoted(cell)}. "
                f"It is read as {typed}; format that column as text.",
            )
    yield Find(line, printed)
