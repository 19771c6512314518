"""Where a log's bytes are kept: a file that is synced line by line, or memory."""

import fcntl
import io
import os
import stat
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Protocol

from tussle.engine.errors import LogError
from tussle.engine.files import cause, sync_folder
from tussle.engine.journal.lock import forget_owner, lock


class Store(Protocol):
    name: str
    writable: bool

    def lines(self, offset: int) -> Iterator[bytes]: ...

    def read(self, offset: int, size: int) -> bytes: ...

    def append(self, offset: int, data: bytes) -> None:
        """Add `data` at the end, which must be `offset`. It is all kept, or none of it is."""

    def set_aside(self, offset: int, torn: bytes) -> str:
        """Cut the log at `offset`, keeping what is cut off, and return where that went."""

    def close(self) -> None: ...


class MemoryStore:
    """A log that is never saved."""

    name = "the unsaved log"
    writable = True

    def __init__(self) -> None:
        self.data = bytearray()

    def lines(self, offset: int) -> Iterator[bytes]:
        return io.BytesIO(self.data[offset:])

    def read(self, offset: int, size: int) -> bytes:
        return bytes(self.data[offset : offset + size])

    def append(self, offset: int, data: bytes) -> None:
        self.data += data

    def set_aside(self, offset: int, torn: bytes) -> str:
        del self.data[offset:]
        return "nowhere"

    def close(self) -> None:
        pass


class FileStore:
    def __init__(self, path: Path, *, writable: bool) -> None:
        self.path, self.name, self.writable = path, str(path), writable
        self._descriptor = -1
        try:
            self._open()
        except OSError as error:
            self._release()
            raise LogError(f"Cannot {'write' if writable else 'read'} {path}: {cause(error)}.") from error
        except LogError:
            self._release()
            raise

    def lines(self, offset: int) -> Iterator[bytes]:
        with open(self._descriptor, "rb", buffering=1 << 18, closefd=False) as file:
            file.seek(offset)
            yield from file

    def read(self, offset: int, size: int) -> bytes:
        try:
            return os.pread(self._descriptor, size, offset)
        except OSError as error:
            raise LogError(f"Cannot read {self.path}: {cause(error)}.") from error

    def append(self, offset: int, data: bytes) -> None:
        self._check_untouched(offset)
        try:
            written = 0
            while written < len(data):
                written += os.pwrite(self._descriptor, data[written:], offset + written)
            _sync(self._descriptor)
        except OSError as error:
            with suppress(OSError):
                os.ftruncate(self._descriptor, offset)
            raise LogError(f"Not saved, so not done: cannot write {self.path} ({cause(error)}).") from error

    def set_aside(self, offset: int, torn: bytes) -> str:
        beside = self.path.with_name(f"{self.path.name}.torn")
        try:
            with beside.open("ab") as file:
                file.write(torn.rstrip(b"\n") + b"\n")
                file.flush()
                _sync(file.fileno())
            os.ftruncate(self._descriptor, offset)
            _sync(self._descriptor)
        except OSError as error:
            raise LogError(f"Cannot set aside the torn last line of {self.path}: {cause(error)}.") from error
        return beside.name

    def close(self) -> None:
        if self.writable and self._descriptor >= 0:
            forget_owner(self.path)
        self._release()

    def _open(self) -> None:
        new = self.writable and not self.path.exists()
        if new:
            self.path.parent.mkdir(parents=True, exist_ok=True)
        flags = os.O_RDWR | os.O_CREAT if self.writable else os.O_RDONLY
        self._descriptor = os.open(self.path, flags | os.O_NONBLOCK, 0o666)
        if not stat.S_ISREG(os.fstat(self._descriptor).st_mode):
            raise LogError(f"{self.path} is not a Tussle log: it is not an ordinary file.")
        if self.writable:
            lock(self._descriptor, self.path)
        if new:
            sync_folder(self.path.parent)

    def _release(self) -> None:
        if self._descriptor >= 0:
            os.close(self._descriptor)
        self._descriptor = -1

    def _check_untouched(self, size: int) -> None:
        if self._descriptor < 0:
            raise LogError(f"{self.path} has been closed.")
        status = os.fstat(self._descriptor)
        if not status.st_nlink:
            raise LogError(
                f"Not done: {self.path} was deleted or replaced. `fork` saves the fight as a new log."
            )
        if status.st_size != size:
            raise LogError(f"Not done: something else has changed {self.path}. Open it again.")


def _sync(descriptor: int) -> None:
    # On macOS, fsync stops at the drive's cache.
    if full := getattr(fcntl, "F_FULLFSYNC", None):
        with suppress(OSError):
            fcntl.fcntl(descriptor, full)
            return
    os.fsync(descriptor)
