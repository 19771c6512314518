"""What a screen must do, and what it may ask of the app."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Protocol

from tussle.engine.story.lines import Line
from tussle.themes.loader import Theme
from tussle.tui.config import Config
from tussle.tui.drawing.cells import GAP, fit, wrap
from tussle.tui.keys import Key


class Host(Protocol):
    config: Config

    def show(self, screen: "Screen") -> None:
        """Put a screen on top of the present one."""

    def go_back(self) -> None:
        """Return to the screen underneath, or leave if there is none."""

    def start_over(self, screen: "Screen") -> None:
        """Close every screen, and show this one."""

    def leave(self) -> None: ...

    def use_theme(self, theme: Theme) -> None: ...

    def soon(self, change: Callable[[], None]) -> None:
        """From any thread, have `change` run between two keys, and the screen drawn again."""


class Screen(ABC):
    def __init__(self, host: Host) -> None:
        self.host = host
        self.keys = host.config.keys

    @abstractmethod
    def tell(self, note: str, *, is_fault: bool = False) -> None:
        """Show a message until the next thing is done."""

    @abstractmethod
    def draw(self, width: int, height: int) -> list[Line]:
        """Return exactly `height` lines of `width` cells."""

    @abstractmethod
    def press(self, key: Key) -> None: ...

    def paste(self, text: str) -> None:
        return

    @property
    def pace(self) -> float | None:
        """Seconds until `tick` is wanted, if it is."""
        return None

    def tick(self) -> bool:
        """Return whether there is anything new to draw."""
        return False

    def close(self) -> None:
        return


def paragraphs(lines: Sequence[Line], width: int) -> list[Line]:
    return [fit([GAP, *part], width) for line in lines for part in wrap(line, width - 2, hang=0)]


def with_message(panes: Sequence[Line], message: Sequence[Line], width: int) -> list[Line]:
    """Add a row for the message. A long one covers the foot of the panes, so that nothing has to move."""
    parts = paragraphs(message, width)[: max(1, len(panes) * 2 // 3)] or [fit([], width)]
    return [*panes[: len(panes) + 1 - len(parts)], *parts]
