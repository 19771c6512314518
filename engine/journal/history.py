"""Which commands stand, and the state after any of them."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from tussle.engine.errors import LogError, Refusal
from tussle.engine.journal import entries, sense
from tussle.engine.journal.entries import Amended, Cancelled, Command, Did, Entry, Redid, Undid
from tussle.engine.journal.store import Store
from tussle.engine.model.events import Event
from tussle.engine.model.state import State
from tussle.engine.text import counted

_CHECKPOINT_EVERY = 1000
_COST_OF_A_LINE = 10
"""Reading a line back takes about as long as folding this many events."""
_FILLER = b"\0\x1a \r\n"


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
        self.notices: list[str] = []
        self.restarts = 0
        """How often a reader has found the file rewritten, so that nothing it remembers holds."""
        self.ends_torn = False
        """A reader has left out the last line, which may only be in the middle of being written."""
        self._start()
        self.catch_up()

    def _start(self) -> None:
        self.steps: list[Step] = []
        """Every command, undone or not, in the order of the file."""
        self.standing: list[Step] = []
        self.undone: list[Step] = []
        self.state = State()
        self.entries = 0
        self._lines = 0
        self._end = 0
        self._last_line = b""
        self._since_checkpoint = 0

    def catch_up(self) -> bool:
        """Read the lines that are new in the file, and return whether there were any."""
        rewritten = not self.store.writable and self._is_rewritten()
        if rewritten:
            self.restarts += 1
            self._start()
        known, first = self.entries, len(self.steps)
        with _collector_paused():
            torn = self._scan()
            if self.entries != known:
                for step in self.steps[first:]:
                    if not step.stands:
                        self.command(step)
                self.state, self._since_checkpoint = self._refold(len(self.standing))
        if self.store.writable:
            self._mend(torn)
        else:
            self.ends_torn = bool(torn)
        return rewritten or self.entries != known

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
        try:
            sense.check(state, events)
        except sense.Nonsense as error:
            raise Refusal(f"Not done: {error}.") from error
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
        after = self._refold(len(self.standing) - 1, step.replaces)
        self._append(Undid(self.entries + 1, step.n))
        self.state, self._since_checkpoint = after
        return step

    def redo(self) -> Step:
        if not self.undone:
            raise Refusal("There is nothing to redo.")
        step = self.undone[-1]
        kept = len(self.standing) - 1 if step.replaces else len(self.standing)
        after = self._refold(kept, step)
        self._append(Redid(self.entries + 1, step.n))
        self.state, self._since_checkpoint = after
        return step

    def _append(self, entry: Entry) -> None:
        if not self.store.writable:
            raise LogError(f"{self.store.name} is open for reading only.")
        try:
            line = entries.encode_entry(entry) + b"\n"
            entries.decode_entry(line)
        except (*entries.UNREADABLE, ValueError) as error:
            raise Refusal(f"Not done: it could not be read back from the log ({error}).") from error
        self.store.append(self._end, line)
        self._follow(str(entry.__struct_config__.tag), getattr(entry, "of", 0), line)

    def _is_rewritten(self) -> bool:
        """A writer takes a line back if it cannot sync it, and a mended copy may take the log's name."""
        size = len(self._last_line)
        return self.store.reopen() or self.store.read(self._end - size, size) != self._last_line

    def _scan(self) -> bytes:
        """Follow each new line without reading its events. Return a torn last line, if there is one."""
        lines = self.store.lines(self._end)
        for line in lines:
            if not self._end:
                if not entries.has_header(line, self.store.name):
                    return line
                self._move_past(line)
            elif not line.strip():
                self._move_past(line)
            else:
                try:
                    outline = entries.decode_outline(line)
                except entries.UNREADABLE as error:
                    if not _is_torn(line, lines):
                        raise self._damage(self._lines + 1, str(error)) from error
                    return line
                if outline.n != self.entries + 1:
                    raise self._damage(
                        self._lines + 1, f"entry {outline.n} is where {self.entries + 1} should be"
                    )
                self._follow(outline.op, outline.of, line)
        return b""

    def _move_past(self, line: bytes) -> None:
        if not self._is_open_ended:
            self._lines += 1
        self._end += len(line)
        self._last_line = line

    @property
    def _is_open_ended(self) -> bool:
        return self._last_line[-1:] not in (b"", b"\n")

    def _follow(self, op: str, of: int, line: bytes) -> None:
        stack = self.undone if op == "redo" else self.standing
        if op in ("undo", "redo", "amend") and not (stack and stack[-1].n == of):
            raise self._damage(self._lines + 1, f"there is no command {of} to {op}")
        if op == "undo":
            self._take_back()
        elif op == "redo":
            self._stand(self.undone.pop())
        else:
            replaces = stack[-1] if op == "amend" else None
            step = Step(self.entries + 1, self._lines + 1, self._end, len(line), replaces, op == "cancel")
            self.steps.append(step)
            if not step.cancelled:
                self.undone.clear()
                self._stand(step)
        self.entries += 1
        self._move_past(line)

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
        if not self._end or self._is_open_ended:
            missing = b"\n" if self._end else entries.HEADER_LINE
            self.store.append(self._end, missing)
            self._move_past(missing)

    def _refold(self, count: int, then: Step | None = None) -> tuple[State, int]:
        """Fold `count` commands from the nearest checkpoint, and perhaps one that is about to stand.

        Return the state, and the work since the last checkpoint.
        """
        start = count
        while start and self.standing[start - 1].checkpoint is None:
            start -= 1
        checkpoint = self.standing[start - 1].checkpoint if start else None
        state, work = checkpoint.copy() if checkpoint else State(), 0
        for step in self.standing[start:count] + ([then] if then else []):
            events = self.command(step).events
            try:
                sense.fold_checked(state, events)
            except sense.Nonsense as error:
                raise self._damage(step.line, str(error)) from error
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


def _is_torn(line: bytes, rest: Iterator[bytes]) -> bool:
    """Whether an unreadable line is the last, and was never finished."""
    if entries.is_json(line):
        return False
    # What comes after a line with no end is more of that line, which is being written at this moment.
    return not line.endswith(b"\n") or not any(later.strip(_FILLER) for later in rest)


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
