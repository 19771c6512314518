"""How each hold is likely to go, worked out on another thread so that no key waits for it."""

import threading
from collections.abc import Callable, Hashable
from queue import SimpleQueue

from tussle.engine.analysis.outlook import Outlook, hold_outlook, outlook_key
from tussle.engine.model.state import State
from tussle.tui.faults import explain

_MOST_KEPT = 500


class Outlooks:
    def __init__(self, arrived: Callable[[], None]) -> None:
        """`arrived` is called, from the other thread, when there is something new to show."""
        self._arrived = arrived
        self._known: dict[Hashable, Outlook | None] = {}
        self._wanted: SimpleQueue[tuple[Hashable, State, str]] = SimpleQueue()
        self._working = threading.Lock()

    def of(self, state: State, held: str) -> Outlook | None:
        """Return the outlook of the pile on a creature if it is ready, and otherwise start on it."""
        key = outlook_key(state, held)
        if key not in self._known:
            if len(self._known) > _MOST_KEPT:
                self._known.clear()
            self._known[key] = None
            self._wanted.put((key, state, held))
            threading.Thread(target=self._work, daemon=True).start()
        return self._known[key]

    def _work(self) -> None:
        with self._working:
            key, state, held = self._wanted.get()
            try:
                self._known[key] = hold_outlook(state, held)
            except Exception as error:
                # The pane does without, and the fault is on file.
                explain(error)
            if self._wanted.empty():
                self._arrived()
