"""A terminal that may send any byte, freeze, or vanish."""

import os
import select
import signal
import threading
from codecs import getincrementaldecoder
from collections.abc import Callable

from textual._xterm_parser import XTermParser
from textual.drivers.linux_driver import LinuxDriver

GRACE = 0.5
"""Seconds that an orderly exit may take. On a frozen link it would wait for ever to restore the terminal."""

_ENDINGS = (signal.SIGHUP, signal.SIGTERM, signal.SIGINT, signal.SIGQUIT)


class Terminal(LinuxDriver):
    def run_input_thread(self) -> None:
        """Unlike Textual's, survives bytes that are not UTF-8, and notices that the line has dropped."""
        parser, decode = XTermParser(), getincrementaldecoder("utf-8")("replace").decode
        while not self.exit_event.is_set():
            if select.select([self.fileno], [], [], 0.1)[0]:
                try:
                    data = os.read(self.fileno, 1 << 14)
                except OSError:
                    data = b""
                if not data:
                    os.kill(os.getpid(), signal.SIGHUP)
                    return
                for event in parser.feed(text) if (text := decode(data)) else ():
                    self.process_message(event)
            for event in parser.tick():
                self.process_message(event)


def end_on_signals(leave: Callable[[int], object]) -> None:
    """Have each signal that should end the app call `leave` with an exit code, even one that was ignored.

    Every command is on disk before it is shown, so there is nothing to save on the way out.
    """

    def end(number: int, _: object) -> None:
        last_resort = threading.Timer(GRACE, os._exit, (128 + number,))
        last_resort.daemon = True
        last_resort.start()
        leave(128 + number)

    for number in _ENDINGS:
        signal.signal(number, end)
