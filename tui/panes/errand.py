"""A drawer that another thread fills in while the GM goes on typing."""

import threading

from tussle.engine.story.lines import Report
from tussle.tui.panes.board import Board
from tussle.tui.panes.drawers import Reader
from tussle.tui.screens.screen import Host

PACE = 0.5
"""Seconds between redrawings, which over a slow link compete with typing."""


class Errand(Reader):
    """Stays open until its work is finished. Closing it asks the work to stop."""

    def __init__(self, host: Host, board: Board, report: Report) -> None:
        super().__init__(report)
        self.host, self._board = host, board
        self.closed = threading.Event()
        self.lingers = True

    @property
    def how_to_stop(self) -> str:
        return f"{self.host.config.keys.caption('cancel')} stops it."

    def update(self, report: Report) -> None:
        if self.lingers:
            self.show(report)
            self._board.touch()

    def finish(self, report: Report) -> None:
        self.update(report)
        self.lingers = False

    def close(self) -> None:
        self.closed.set()
