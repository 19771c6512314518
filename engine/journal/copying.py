"""New logs from old ones: a fork from a past moment, and the recovery of a damaged log."""

import codecs
import os
import re
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from tussle.engine.errors import LogError, Refusal
from tussle.engine.files import decode_line, write_whole
from tussle.engine.journal import entries
from tussle.engine.journal.entries import Amended, Cancelled, Did, Entry, Redid, Undid
from tussle.engine.journal.history import History
from tussle.engine.journal.sense import Nonsense, fold_checked
from tussle.engine.journal.store import FileStore, MemoryStore

_ENTRY_START = re.compile(rb'(?=\{"op":")')
"""Never found inside an entry, where a quotation mark in text is escaped."""


def fork(history: History, new: Path, count: int) -> None:
    """Write the first `count` commands that stand as a new log."""
    history.state_at(count)
    commands = map(history.command, history.standing[:count])
    lines = (entries.encode_entry(Did(n, c.text, c.events)) + b"\n" for n, c in enumerate(commands, 1))
    write_new(new, entries.HEADER_LINE + b"".join(lines))


def recover(damaged: Path, new: Path) -> tuple[int, list[str]]:
    """Copy every line that can be read and still fits. Return how many commands stand, and what was lost."""
    store = MemoryStore()
    history, lost, named = History(store), [], False
    renumbered: dict[int, int] = {}
    seen: set[bytes] = set()
    for number, piece in _pieces(damaged):
        if not history.entries and entries.is_header(piece, str(damaged)):
            named = True
            continue
        try:
            entry = entries.decode_entry(piece)
            if piece in seen:
                lost.append(f"line {number} repeats an earlier one")
                continue
            seen.add(piece)
            _carry_over(history, entry, renumbered)
        except (*entries.UNREADABLE, Nonsense):
            lost.append(f"line {number} cannot be read")
        except (LookupError, Refusal):
            lost.append(f"line {number} depends on a line that was lost")
    if not named and not history.entries:
        raise LogError(f"{damaged} is not a Tussle log: none of its lines can be read.")
    write_new(new, bytes(store.data))
    return len(history.standing), lost


def _pieces(damaged: Path) -> Iterator[tuple[int, bytes]]:
    """Yield what may be entries, with their line numbers. Damage to a line's end runs two together."""
    with closing(FileStore(damaged, writable=False)) as store:
        data = b"".join(store.lines(0))
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        data = data.decode("utf-16", "replace").encode()
    for number, line in enumerate(data.removeprefix(codecs.BOM_UTF8).split(b"\n"), 1):
        for piece in [line] if entries.is_json(line) else _ENTRY_START.split(line):
            if piece.strip(b"\x1a \t\r"):
                # An editor may have saved the log in Windows' own encoding.
                yield number, decode_line(piece[: piece.rfind(b"}") + 1]).encode()


def _carry_over(history: History, entry: Entry, renumbered: dict[int, int]) -> None:
    """Do to `history` what the entry did, or raise LookupError."""
    match entry:
        case Undid(of=of) if history.standing[-1].n == renumbered[of]:
            history.undo()
        case Redid(of=of) if history.undone[-1].n == renumbered[of]:
            history.redo()
        case Undid(of=of) | Redid(of=of):
            raise KeyError(of)
        case Cancelled():
            history.cancel(entry.text, entry.events)
        case Did() | Amended():
            last = history.standing[-1].n if history.standing else 0
            amending = isinstance(entry, Amended) and renumbered.get(entry.of) == last
            state = history.state_at(len(history.standing) - 1) if amending else history.state.copy()
            fold_checked(state, entry.events)
            history.record(entry.text, entry.events, state, amending=amending)
    renumbered[entry.n] = history.entries


def write_new(path: Path, data: bytes) -> None:
    if os.path.lexists(path):
        raise Refusal(f"{path} already exists, and is never overwritten. Choose another name.")
    write_whole(path, data)
