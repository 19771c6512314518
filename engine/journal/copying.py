"""New logs from old ones: a fork from a past moment, and the recovery of a damaged log."""

import codecs
import os
from pathlib import Path

from tussle.engine.errors import LogError, Refusal
from tussle.engine.files import cause, write_whole
from tussle.engine.journal import entries
from tussle.engine.journal.entries import Amended, Cancelled, Did, Entry, Redid, Undid
from tussle.engine.journal.history import History
from tussle.engine.journal.store import MemoryStore
from tussle.engine.model.fold import fold


def fork(history: History, new: Path, count: int) -> None:
    """Write the first `count` commands that stand as a new log."""
    history.state_at(count)
    commands = map(history.command, history.standing[:count])
    lines = (entries.encode_entry(Did(n, c.text, c.events)) + b"\n" for n, c in enumerate(commands, 1))
    write_new(new, entries.HEADER_LINE + b"".join(lines))


def recover(damaged: Path, new: Path) -> tuple[int, list[str]]:
    """Copy every line that can be read and still fits. Return how many commands stand, and what was lost."""
    try:
        data = damaged.read_bytes()
    except OSError as error:
        raise LogError(f"Cannot read {damaged}: {cause(error)}.") from error
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        data = data.decode("utf-16", "replace").encode()
    lines = data.removeprefix(codecs.BOM_UTF8).split(b"\n")
    named = entries.FORMAT.encode() in lines[0] and entries.is_json(lines[0]) and b'"op"' not in lines[0]
    if named:
        entries.has_header(lines[0], str(damaged))
    store = MemoryStore()
    history, lost = History(store), []
    renumbered: dict[int, int] = {}
    for number, line in enumerate(lines, 1):
        if not line.strip() or (named and number == 1):
            continue
        try:
            _carry_over(history, entries.decode_entry(line.strip(b"\0")), renumbered)
        except entries.UNREADABLE:
            lost.append(f"line {number} cannot be read")
        except (LookupError, Refusal):
            lost.append(f"line {number} depends on a line that was lost")
    if not named and not history.entries:
        raise LogError(f"{damaged} is not a Tussle log: none of its lines can be read.")
    write_new(new, bytes(store.data))
    return len(history.standing), lost


def _carry_over(history: History, entry: Entry, renumbered: dict[int, int]) -> None:
    """Do to `history` what the entry did, or raise LookupError."""
    if entry.n in renumbered:
        raise KeyError(entry.n)
    match entry:
        case Undid(of=of) | Redid(of=of):
            stack = history.standing if isinstance(entry, Undid) else history.undone
            if stack[-1].n != renumbered[of]:
                raise KeyError(of)
            (history.undo if isinstance(entry, Undid) else history.redo)()
        case Cancelled():
            history.cancel(entry.text, entry.events)
        case Did() | Amended():
            last = history.standing[-1].n if history.standing else 0
            amending = isinstance(entry, Amended) and renumbered.get(entry.of) == last
            state = history.state_at(len(history.standing) - 1) if amending else history.state.copy()
            fold(state, entry.events)
            history.record(entry.text, entry.events, state, amending=amending)
    renumbered[entry.n] = history.entries


def write_new(path: Path, data: bytes) -> None:
    if os.path.lexists(path):
        raise Refusal(f"{path} already exists, and is never overwritten. Choose another name.")
    write_whole(path, data)
