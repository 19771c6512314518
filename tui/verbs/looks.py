"""Verbs for what the screen shows, and for leaving it."""

from tussle.engine.commands.arguments import rest
from tussle.engine.commands.verb import verb
from tussle.engine.errors import Refusal
from tussle.engine.story.lines import Span
from tussle.themes.loader import theme_files
from tussle.tui.config import AUTOMATIC, remember_theme, theme_named
from tussle.tui.help import PAGES, help_on
from tussle.tui.panes.drawers import Item, Picker, Reader
from tussle.tui.panes.map import Map
from tussle.tui.panes.pane import Offer
from tussle.tui.verbs.sitting import Sitting, all_verbs, app_verb, declare


@declare(
    "help",
    rest("subject", "VERB|keys|who|rolling", lambda *_: (*all_verbs(), *PAGES), optional=True),
    examples=("help grab",),
)
def show_help(sitting: Sitting, subject: str = "") -> None:
    """Show every command with an example, or all about one."""
    sitting.board.open(Reader(help_on(subject, all_verbs(), sitting.host.config.keys)))


@app_verb("map", topic=verb["map"].topic, examples=("map",), kind="screen")
def show_map(sitting: Sitting) -> None:
    """Show the map over the whole screen. The arrows move it."""
    sitting.board.open(Map(whole=True))


@declare("undone", examples=("undone",))
def undone(sitting: Sitting) -> str:
    """Show undone commands in the dice log, struck out, or hide them again."""
    log = sitting.board.log
    log.show_undone = not log.show_undone
    return f"Undone commands are {'shown' if log.show_undone else 'hidden'}."


@declare(
    "theme",
    rest("name", "NAME", lambda *_: (*theme_files(), AUTOMATIC), optional=True),
    examples=("theme light",),
)
def theme(sitting: Sitting, name: str = "") -> str | None:
    """Change the look, now and next time. With no name, list the themes."""
    if not name:
        names = [*theme_files(), AUTOMATIC]
        present = sitting.host.config.theme.name
        items = [Item([(f"{n:<16}", "label"), _about(n)], [Offer("use it", f"theme {n}")]) for n in names]
        sitting.board.open(Picker("Themes", items, names.index(present) if present in names else 0))
        return None
    chosen = theme_named(name)
    sitting.host.use_theme(chosen)
    try:
        remember_theme(AUTOMATIC if name.lower() == AUTOMATIC else chosen.name)
    except Refusal as refusal:
        return f"The theme is {chosen.name} for now only. {refusal}"
    return f"The theme is {chosen.name}."


def _about(name: str) -> Span:
    try:
        return "Whichever suits the terminal" if name == AUTOMATIC else theme_named(name).about, "text"
    except Refusal:
        return "Broken; use it to see why", "bad"


@declare("quit", examples=("quit",))
def leave(sitting: Sitting) -> None:
    """Leave. Every command was saved as you typed it, and `tussle` brings you back."""
    sitting.host.leave()
