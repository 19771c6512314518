"""One writer a log, and taking a log over from a writer that has frozen."""

import fcntl
import os
import signal
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import msgspec

from tussle.engine.errors import LogBusy

_PATIENCE = 1.0


class Owner(msgspec.Struct, frozen=True):
    """A process. The start time tells it from a later one that was given the same pid."""

    pid: int
    started: str
    host: str


def lock(descriptor: int, path: Path) -> None:
    """Lock the log itself, so that every name it has shares the lock. The lock ends with the process."""
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        holder = owner(path)
        by = f" (process {holder.pid})" if holder else ""
        raise LogBusy(
            f"{path} is open in another Tussle{by}. Close that, or take over with `tussle play`."
        ) from None
    # The note only serves a takeover, so play goes on without it.
    with suppress(OSError):
        _note(path).write_bytes(msgspec.json.encode(_identify(os.getpid())))


def forget_owner(path: Path) -> None:
    with suppress(OSError):
        _note(path).unlink()


def owner(path: Path) -> Owner | None:
    """Return the recorded writer, if that very process still runs on this machine."""
    try:
        recorded = msgspec.json.decode(_note(path).read_bytes(), type=Owner)
    except (OSError, msgspec.DecodeError):
        return None
    return recorded if recorded.pid > 1 and recorded.started and _identify(recorded.pid) == recorded else None


def take_over(path: Path) -> None:
    """End the process that holds a log, so that it can never write again."""
    holder = owner(path)
    for how in (signal.SIGTERM, signal.SIGKILL):
        if holder and holder.pid != os.getpid() and _identify(holder.pid) == holder:
            with suppress(OSError):
                os.kill(holder.pid, how)
        deadline = time.monotonic() + _PATIENCE
        while time.monotonic() < deadline:
            if not is_locked(path):
                return
            time.sleep(0.02)
    raise LogBusy(
        f"{path} is held by a process that cannot be ended from here. `tussle fork` can copy the fight."
    )


def is_locked(path: Path) -> bool:
    with path.open("rb") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
        except BlockingIOError:
            return True
    return False


def _note(path: Path) -> Path:
    path = path.resolve()
    return path.with_name(f".{path.name}.owner")


def _identify(pid: int) -> Owner:
    started = ""
    with suppress(OSError):
        if Path("/proc/self/stat").exists():
            started = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[19]
        else:
            asked = subprocess.run(
                ["ps", "-o", "lstart=", "-p", str(pid)], capture_output=True, text=True, check=False
            )
            started = asked.stdout.strip()
    return Owner(pid, started, os.uname().nodename)
