"""`tussle export`."""

import click


@click.command("export")
def export() -> None:
    raise NotImplementedError
