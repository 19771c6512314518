"""Which commands stand, and the state after any of them."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from tussle.engine.errors import LogError, Refusal
from tussle.engine.journal import entries
from tussle.engine.journal.entries import Amended, Cancelled, Command, Did, Entry, Redid, Undid
from tussle.engine.journal.store import Store
from tussle.engine.model.events import Event
from tussle.engine.model.fold import fold
from tussle.engine.model.state import State
from tussle.engine.text import counted

_CHECKPOINT_EVERY = 1000
_COST_OF_A_LINE = 10
"""Reading a line back takes about as long as folding this many events."""


@dataclass(slots=True, eq=False)
class Step:
    """A command in the log. Its events stay in the file until they are wanted."""

    n: int
    line: int
    offset: int
    size: int
    replaces: "Step | None" = None
    cancelled: bool = False
    """Given up at a question, so it never stood."""
    stands: bool = False
    checkpoint: State | None = None
    """The state after it. What comes before a step never changes, so this holds through undo and redo."""
    round: int = 0


class History:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.steps: list[Step] = []
        """Every command, undone or not, in the order of the file."""
        self.standing: list[Step] = []
        self.undone: list[Step] = []
        self.state = State()
        self.notices: list[str] = []
        self.entries = 0
        self._lines = 0
        self._end = 0
        self._open_ended = False
        self._since_checkpoint = 0
        self.catch_up()

    def catch_up(self) -> bool:
        """Read the lines that are new in the file, and return whether there were any."""
        known, first = self.entries, len(self.steps)
        with _collector_paused():
            torn = self._scan()
            if self.entries != known:
                for step in self.steps[first:]:
                    if not step.stands:
                        self.command(step)
                self._settle()
        if self.store.writable:
            self._mend(torn)
        return self.entries != known

    def command(self, step: Step) -> Command:
        try:
            entry = entries.decode_entry(self.store.read(step.offset, step.size))
        except entries.UNREADABLE as error:
            raise self._damage(step.line, str(error)) from error
        if isinstance(entry, Undid | Redid):
            raise self._damage(step.line, "it has changed since it was read")
        return entry

    def events(self, count: int | None = None) -> Iterator[Event]:
        """Yield the events of the first `count` commands that stand, or of them all."""
        for step in self.standing[:count]:
            yield from self.command(step).events

    def state_at(self, count: int) -> State:
        """Return the state after the first `count` commands that stand."""
        if not 0 <= count <= len(self.standing):
            raise Refusal(
                f"This fight has {counted(len(self.standing), 'command')}, so there is no number {count}."
            )
        return self._refold(count)[0]

    def record(self, text: str, events: Sequence[Event], state: State, *, amending: bool = False) -> None:
        """Save a command, and only then make `state` the real one."""
        n = self.entries + 1
        self._append(
            Amended(n, self.last().n, text, tuple(events)) if amending else Did(n, text, tuple(events))
        )
        self.state = state
        self._since_checkpoint = self._passed(self.standing[-1], state, self._since_checkpoint + len(events))

    def cancel(self, text: str, events: Sequence[Event]) -> None:
        self._append(Cancelled(self.entries + 1, text, tuple(events)))

    def last(self, verb: str = "amend") -> Step:
        if not self.standing:
            raise Refusal(f"There is nothing to {verb}.")
        return self.standing[-1]

    def undo(self) -> Step:
        step = self.last("undo")
        self._append(Undid(self.entries + 1, step.n))
        self._settle()
        return step

    def redo(self) -> Step:
        if not self.undone:
            raise Refusal("There is nothing to redo.")
        step = self.undone[-1]
        self._append(Redid(self.entries + 1, step.n))
        self._settle()
        return step

    def _append(self, entry: Entry) -> None:
        if not self.store.writable:
            raise LogError(f"{self.store.name} is open for reading only.")
        line = entries.encode_entry(entry) + b"\n"
        self.store.append(self._end, line)
        self._follow(str(entry.__struct_config__.tag), getattr(entry, "of", 0), len(line))

    def _scan(self) -> bytes:
        """Follow each new line without reading its events. Return a torn last line, if there is one."""
        lines = self.store.lines(self._end)
        for line in lines:
            if not self._end:
                if not entries.has_header(line, self.store.name):
                    return line
                self._skip(line)
            elif not line.strip():
                self._skip(line)
            else:
                try:
                    outline = entries.decode_outline(line)
                except entries.UNREADABLE as error:
                    rest = next((later for later in lines if later.strip(b"\0 \r\n")), None)
                    if rest or entries.is_json(line):
                        raise self._damage(self._lines + 1, str(error)) from error
                    return line
                if outline.n != self.entries + 1:
                    raise self._damage(
                        self._lines + 1, f"entry {outline.n} is where {self.entries + 1} should be"
                    )
                self._follow(outline.op, outline.of, len(line))
            self._open_ended = not line.endswith(b"\n")
        return b""

    def _skip(self, line: bytes) -> None:
        self._lines += not self._open_ended
        self._end += len(line)

    def _follow(self, op: str, of: int, size: int) -> None:
        stack = self.undone if op == "redo" else self.standing
        if op in ("undo", "redo", "amend") and not (stack and stack[-1].n == of):
            raise self._damage(self._lines + 1, f"there is no command {of} to {op}")
        if op == "undo":
            self._take_back()
        elif op == "redo":
            self._stand(self.undone.pop())
        else:
            replaces = stack[-1] if op == "amend" else None
            step = Step(self.entries + 1, self._lines + 1, self._end, size, replaces, op == "cancel")
            self.steps.append(step)
            if not step.cancelled:
                self.undone.clear()
                self._stand(step)
        self.entries += 1
        self._lines += 1
        self._end += size

    def _stand(self, step: Step) -> None:
        if step.replaces:
            self.standing.pop().stands = False
        self.standing.append(step)
        step.stands = True

    def _take_back(self) -> None:
        step = self.standing.pop()
        step.stands = False
        self.undone.append(step)
        if step.replaces:
            self.standing.append(step.replaces)
            step.replaces.stands = True

    def _mend(self, torn: bytes) -> None:
        """Leave the file ending in a whole line, ready for the next."""
        if torn:
            beside = self.store.set_aside(self._end, torn)
            self.notices.append(f"The log's last line was torn, and has been set aside in {beside}.")
        if missing := entries.HEADER_LINE if not self._end else b"\n" * self._open_ended:
            self.store.append(self._end, missing)
            self._skip(missing)
            self._open_ended = False

    def _settle(self) -> None:
        self.state, self._since_checkpoint = self._refold(len(self.standing))

    def _refold(self, count: int) -> tuple[State, int]:
        """Fold from the nearest checkpoint. Return the state, and the work since the last checkpoint."""
        start = count
        while start and self.standing[start - 1].checkpoint is None:
            start -= 1
        checkpoint = self.standing[start - 1].checkpoint if start else None
        state, work = checkpoint.copy() if checkpoint else State(), 0
        for step in self.standing[start:count]:
            events = self.command(step).events
            try:
                fold(state, events)
            except LookupError as error:
                raise self._damage(
                    step.line, f"it does not follow from the lines before it ({error})"
                ) from error
            work = self._passed(step, state, work + len(events))
        return state, work

    def _passed(self, step: Step, state: State, work: int) -> int:
        step.round = state.round
        if work + _COST_OF_A_LINE < _CHECKPOINT_EVERY:
            return work + _COST_OF_A_LINE
        step.checkpoint = state.copy()
        return 0

    def _damage(self, line: int, detail: str) -> LogError:
        return LogError(
            f"{self.store.name} is damaged at line {line}: {detail}. It has been left as it is; "
            "`tussle recover LOG NEW` copies what is readable."
        )


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Loading makes many short-lived objects and no cycles, so collecting meanwhile is wasted."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
