"""A process that fights its share of a forecast. `crew.py` starts it, with their line as standard input."""

import os
import threading
import time
from multiprocessing.connection import Connection

from tussle.engine.analysis.forecast import Tally, fight_once

_PULSE = 0.1
"""Seconds between tallies."""


def main() -> None:
    line = Connection(0)
    plan, numbers, niceness = line.recv()
    os.nice(niceness)

    def leave_with_the_parent() -> None:
        # Nothing more is sent, so this waits for the line to close, as it does even on SIGKILL.
        line.poll(None)
        os._exit(0)

    watch = threading.Thread(target=leave_with_the_parent, daemon=True)
    watch.start()
    tally, told = Tally(), time.monotonic()
    for number in numbers:
        fight_once(plan, number, tally)
        if number == numbers[-1] or time.monotonic() - told > _PULSE:
            line.send(tally)
            tally, told = Tally(), time.monotonic()
    # To the parent, a line that closes first is a process that failed.
    watch.join()


if __name__ == "__main__":
    main()
