"""A drawer that fills in with a forecast while the GM goes on typing."""

import threading
import time
from contextlib import closing
from functools import partial

from tussle.engine.analysis.crew import tallies
from tussle.engine.analysis.forecast import Plan, Tally
from tussle.engine.analysis.forecast_report import forecast_report
from tussle.engine.errors import Refusal
from tussle.engine.story.lines import Line, Report, Span
from tussle.tui.panes.board import Board
from tussle.tui.panes.drawers import Reader
from tussle.tui.screens.screen import Host

_PACE = 0.5
"""Seconds between redrawings, which over a slow link compete with typing."""
_GLIMPSE = 3


class Forecast(Reader):
    """Stays open while its fights are running. Closing it stops them."""

    def __init__(self, host: Host, board: Board, plan: Plan) -> None:
        self._host, self._board, self._plan = host, board, plan
        self._closed = threading.Event()
        self.lingers = True
        super().__init__(self._report_of(Tally()))

    def start(self) -> None:
        threading.Thread(target=self._gather, name="forecast", daemon=True).start()

    def show(self, report: Report) -> None:
        super().show(report)
        self._board.touch()

    def close(self) -> None:
        self._closed.set()

    def _gather(self) -> None:
        shown, tally = time.monotonic(), Tally()
        try:
            with closing(tallies(self._plan, give_way=True)) as progress:
                for tally in progress:
                    if self._closed.is_set():
                        return
                    if time.monotonic() - shown > _PACE:
                        shown = time.monotonic()
                        self._host.soon(partial(self.show, self._report_of(tally)))
        except Refusal as refusal:
            self._host.soon(partial(self._finish, self._report_of(tally, (str(refusal), "bad"))))
        else:
            self._host.soon(partial(self._finish, self._report_of(tally)))

    def _finish(self, report: Report) -> None:
        self.lingers = False
        self.show(report)

    def _report_of(self, tally: Tally, fault: Span | None = None) -> Report:
        report = forecast_report(self._plan, tally)
        if tally.fights == self._plan.fights:
            return report
        done = tally.fights * 100 // self._plan.fights
        status: Line = [
            fault or (f"{done}% done. {self._host.config.keys.caption('cancel')} stops it.", "warn")
        ]
        # Only the first few lines, to leave room for the fight until the rest is worth reading.
        return Report(report.title, [status, *(report.lines[:_GLIMPSE] if tally.fights else ())])
