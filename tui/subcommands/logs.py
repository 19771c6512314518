"""The subcommands that list, copy and mend logs."""

from datetime import datetime
from pathlib import Path

import click

from tussle.engine.journal import copying
from tussle.engine.journal.shelf import encounters_folder, saved_logs
from tussle.engine.text import counted
from tussle.tui.opening import gist
from tussle.tui.subcommands.options import (
    FILE,
    at_option,
    log_argument,
    open_to_read,
    print_lines,
    print_message,
)

_MOST_LOSSES = 20


@click.command("list")
def list_logs() -> None:
    """List your fights, the latest first."""
    logs = saved_logs()
    width = max((len(log.stem) for log in logs), default=0)
    for log in logs:
        played = datetime.fromtimestamp(log.stat().st_mtime)
        print_lines([[(f"{log.stem:<{width}}  {played:%Y-%m-%d %H:%M}  {gist(log)}", "text")]])
    print_message(f"{counted(len(logs), 'fight')} in {encounters_folder()}")


@click.command()
@log_argument
@click.argument("new", type=FILE)
@at_option
def fork(log: Path, new: Path, at: int | None) -> None:
    """Copy a fight as it was at some moment to the file NEW."""
    with open_to_read(log) as fight:
        fight.fork(new, at)
        print_message(f"Wrote {counted(len(fight) if at is None else at, 'command')} to {new}.")


@click.command()
@log_argument
@click.argument("new", type=FILE)
def recover(log: Path, new: Path) -> None:
    """Copy all that can be read of a damaged log to the file NEW."""
    standing, lost = copying.recover(log, new)
    for loss in lost[:_MOST_LOSSES]:
        print_message(f"Left out: {loss}.")
    print_message(f"Wrote {counted(standing, 'command')} to {new}, leaving out {counted(len(lost), 'line')}.")
