"""An import that goes on beside the fight, with a drawer for its progress and then its result."""

import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial
from pathlib import Path

from tussle.engine.bestiary.importers import report
from tussle.engine.bestiary.importers.harvest import Harvest
from tussle.engine.bestiary.library.own import store
from tussle.engine.errors import Refusal
from tussle.engine.story.lines import Line, Report, text_of
from tussle.engine.text import tidy
from tussle.tui.faults import explain
from tussle.tui.panes.board import Board
from tussle.tui.panes.errand import PACE, Errand
from tussle.tui.screens.screen import Host

_TITLE = "Import"
_MOST_LISTED = 300


class Importing(Errand):
    """Nothing is saved until all is read, so stopping it leaves the bestiary as it was."""

    def __init__(
        self, host: Host, board: Board, tell: Callable[[str], None], harvest: Harvest, paths: Sequence[Path]
    ) -> None:
        super().__init__(host, board, Report(_TITLE, [[("Reading…", "warn")]]))
        self._tell, self._harvest, self._paths = tell, harvest, paths
        self._result: Future[Report] = Future()
        self._shown = 0.0
        harvest.progress = self._progress

    def start(self) -> None:
        """Wait a moment, so that a small import is over, or refused, before the next line runs."""
        threading.Thread(target=self._work, name="import", daemon=True).start()
        try:
            self.finish(self._result.result(PACE))
        except TimeoutError:
            self._result.add_done_callback(lambda _: self.host.soon(self._end))

    def _work(self) -> None:
        harvest = self._harvest
        try:
            for path in self._paths:
                harvest.read_path(path)
            if not harvest.creatures:
                raise Refusal(tidy(str(harvest.problems[0])))
            tally = store(found.reading for found in harvest.creatures.values())
            self._result.set_result(_listing(harvest, report.outcome(harvest, tally)))
        except Exception as error:
            self._result.set_exception(error)

    def _progress(self, file: str, done: float) -> None:
        if self.closed.is_set():
            raise _Stopped
        if time.monotonic() - self._shown > PACE:
            self._shown = time.monotonic()
            status = f"Reading {tidy(Path(file).name)}: {int(done * 100)}%. {self.how_to_stop}"
            self.host.soon(partial(self.update, Report(_TITLE, [[(status, "warn")]])))

    def _end(self) -> None:
        try:
            result = self._result.result()
        except _Stopped:
            result = Report(_TITLE, [[("The import was stopped, and saved nothing.", "text")]])
        except Exception as error:
            result = Report(_TITLE, [[(explain(error), "bad")]])
        self.finish(result)
        if self.closed.is_set():
            self._tell(text_of(result.lines[0]))


class _Stopped(Exception):
    """Not a Refusal, which would stop only the file that is being read."""


def _listing(harvest: Harvest, outcome: str) -> Report:
    found = list(harvest.creatures.values())
    lines: list[Line] = [[(tidy(outcome), "good")]]
    lines += ([(tidy(str(problem)), "warn")] for problem in harvest.problems[:_MOST_LISTED])
    for one in found[:_MOST_LISTED]:
        lines.append([(report.creature_line(one), "text")])
        lines += ([(f"  {note}", "faint")] for note in one.reading.notes)
    if len(found) > _MOST_LISTED:
        lines.append([("'bestiary' lists the rest.", "faint")])
    return Report(_TITLE, lines)
