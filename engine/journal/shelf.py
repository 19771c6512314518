"""The GM's own encounters: the logs in the data folder."""

from datetime import date
from itertools import count
from pathlib import Path

from tussle.engine.files import data_folder, file_stem

SUFFIX = ".jsonl"


def encounters_folder() -> Path:
    return data_folder() / "encounters"


def saved_logs() -> list[Path]:
    """Return the encounters, the one played last first."""
    logs = [log for log in encounters_folder().glob(f"*{SUFFIX}") if log.is_file()]
    return sorted(logs, key=lambda log: (log.stat().st_mtime_ns, log.name), reverse=True)


def unused_log(name: str | None = None, folder: Path | None = None) -> Path:
    """Return a path for a new encounter. A name that is taken gets a number."""
    stem = file_stem(name.removesuffix(SUFFIX)) if name else f"fight-{date.today()}"
    paths = ((folder or encounters_folder()) / f"{stem}{f'-{n}' * (n > 1)}{SUFFIX}" for n in count(1))
    return next(path for path in paths if not path.exists())


def find_log(given: str | Path) -> Path:
    """Return the file at that path, else the saved encounter of that name, else the path as it is."""
    path = Path(given).expanduser()
    if not path.exists() and path.name == str(given) and any(map(str.isalnum, path.name)):
        for stem in (path.name.removesuffix(SUFFIX), file_stem(path.name.removesuffix(SUFFIX))):
            if (saved := encounters_folder() / f"{stem}{SUFFIX}").exists():
                return saved
    return path


def title_of(log: Path) -> str:
    return log.stem.replace("-", " ") if not log.stem.startswith("fight-") else log.stem
