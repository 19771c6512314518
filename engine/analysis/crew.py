"""A forecast shared out over processes.

They are plain subprocesses. Those of `multiprocessing` outlive a parent that is killed, and its resource
tracker needs a real `sys.stderr`, which the app does not have.
"""

import os
import sys
from collections.abc import Generator
from contextlib import ExitStack
from multiprocessing.connection import Connection, Pipe, wait
from subprocess import DEVNULL, Popen
from tempfile import TemporaryFile
from typing import IO

from tussle.engine.analysis.forecast import Plan, Tally
from tussle.engine.errors import Refusal

_PATIENCE = 0.1
_NICE = 10


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def tallies(plan: Plan, jobs: int | None = None, *, give_way: bool = False) -> Generator[Tally, None, None]:
    """Yield the tally so far several times a second, and last the whole. Closing it ends the processes.

    With `give_way`, they take only the time that nothing else wants.
    """
    jobs, tally = min(jobs or cores(), plan.fights), Tally()
    with ExitStack() as stack:
        try:
            complaints = stack.enter_context(TemporaryFile())
            lines = [_start(stack, complaints) for _ in range(jobs)]
        except OSError as error:
            raise Refusal(f"The forecast could not start its processes: {error.strerror}.") from None
        try:
            for share, line in enumerate(lines):
                line.send((plan, range(share, plan.fights, jobs), _NICE if give_way else 0))
            while tally.fights < plan.fights:
                ready = wait(lines, _PATIENCE)
                tally = sum((line.recv() for line in lines if line in ready), tally)
                yield tally
        except (EOFError, OSError):
            complaints.seek(0)
            said = complaints.read().decode(errors="replace").strip().rpartition("\n")[2]
            fate = f"failed: {said}" if said else "was ended."
            raise Refusal(f"The forecast stopped, as one of its processes {fate}") from None


def _start(stack: ExitStack, complaints: IO[bytes]) -> Connection:
    ours, theirs = Pipe()
    stack.enter_context(ours)
    # -P keeps the current folder off the import path. A group of its own leaves Ctrl+C to the parent.
    command = [sys.executable, "-P", "-m", "tussle.engine.analysis.worker"]
    with theirs:
        worker = Popen(command, stdin=theirs.fileno(), stdout=DEVNULL, stderr=complaints, process_group=0)
    stack.callback(worker.wait)
    stack.callback(worker.kill)
    return ours
