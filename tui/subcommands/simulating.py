"""`tussle simulate`."""

import click


@click.command("simulate")
def simulate() -> None:
    raise NotImplementedError
