"""The Textual app. It hands keys to a screen in the order they came, and puts that screen's lines on show."""

import asyncio
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from rich.console import COLOR_SYSTEMS
from textual import events
from textual.app import App, ComposeResult
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from tussle.engine.story.lines import Line
from tussle.themes.loader import Theme
from tussle.tui.config import Config
from tussle.tui.drawing.cells import fit
from tussle.tui.drawing.painter import Painter
from tussle.tui.faults import explain
from tussle.tui.keys import Key
from tussle.tui.screens.screen import Host, Screen, with_message
from tussle.tui.terminal import Terminal, end_on_signals

_SMALLEST = Size(24, 8)


class Canvas(Widget):
    """The whole terminal, drawn through the Line API."""

    def __init__(self, line_at: Callable[[int], Strip]) -> None:
        super().__init__()
        self._line_at = line_at

    def render_lines(self, crop: Region) -> list[Strip]:
        # Textual's own cache would miss the changes that the painter has sent.
        return [self._line_at(y).crop_extend(crop.x, crop.right, None) for y in crop.line_range]


class Tussle(App[None], inherit_bindings=False):
    ENABLE_COMMAND_PALETTE = False
    CSS = "Screen { overflow: hidden; } Canvas { width: 100%; height: 100%; }"
    TITLE = "Tussle"

    def __init__(self, config: Config, first: Callable[[Host], Screen]) -> None:
        super().__init__(driver_class=Terminal, ansi_color=True)
        self.config = config
        self.frame: list[Line] = []
        """What the terminal shows."""
        self.screens = [first(self)]
        for problem in config.problems:
            self.screens[0].tell(problem, is_fault=True)
        self._canvas = Canvas(self._line_at)
        self._painter = self._painter_for(config.theme)
        self._frame_size, self._terminal_size = Size(0, 0), Size(0, 0)
        self._stale = True
        self._answered_at = 0.0
        """When the result of the last Enter was first shown."""
        self._last_key = ""
        self._alarm: asyncio.TimerHandle | None = None

    def compose(self) -> ComposeResult:
        yield self._canvas

    def on_load(self) -> None:
        loop = self._event_loop = asyncio.get_running_loop()
        if not self.is_headless:
            end_on_signals(lambda code: loop.call_soon_threadsafe(lambda: self.exit(return_code=code)))

    def on_unmount(self) -> None:
        self._close_screens()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key):
            for key in self._keys_of(event):
                with self._guard():
                    self._press(key)
        elif isinstance(event, events.Paste):
            with self._guard():
                self.screens[-1].paste(event.text)
            self._answered_at = float("inf")
        else:
            if isinstance(event, events.Resize):
                self._terminal_size, self._stale = event.size, True
            await super().on_event(event)

    def on_idle(self) -> None:
        """Drawing waits for a lull, so a burst of keys costs one frame."""
        self._paint()

    def show(self, screen: Screen) -> None:
        self.screens.append(screen)

    def go_back(self) -> None:
        if len(self.screens) > 1:
            self.screens.pop().close()
        else:
            self.leave()

    def start_over(self, screen: Screen) -> None:
        self._close_screens()
        self.screens = [screen]

    def leave(self) -> None:
        self.exit()

    def use_theme(self, theme: Theme) -> None:
        self.config.theme, self._painter = theme, self._painter_for(theme)
        self._frame_size = Size(0, 0)

    def soon(self, change: Callable[[], None]) -> None:
        # The app may have ended while the other thread was at work.
        with suppress(RuntimeError):
            self._event_loop.call_soon_threadsafe(self._apply, change)

    def _apply(self, change: Callable[[], None]) -> None:
        with self._guard():
            change()
        self._paint()

    def _keys_of(self, event: events.Key) -> Iterator[Key]:
        name, early = event.key, event.time < self._answered_at
        last, self._last_key = self._last_key, name
        if name == "ctrl+j":
            # A line feed is Enter, but not the one that follows a carriage return.
            if last != "enter":
                yield Key("enter", early=early)
        elif name.startswith("alt+") and not self.config.keys.action(Key(name)):
            # Over a slow link, Escape and the key after it arrive together, which reads as Alt.
            name = name.removeprefix("alt+")
            yield from (Key("escape", early=early), Key(name, name if len(name) == 1 else "", early))
        else:
            char = event.character if event.character and event.character.isprintable() else ""
            yield Key(char if char.strip() else name, char, early)

    def _press(self, key: Key) -> None:
        action = None if key.char else self.config.keys.action(key)
        if action == "quit":
            self.leave()
        elif action == "redraw":
            self._frame_size = Size(0, 0)
        elif not self._exit:
            self.screens[-1].press(key)
        if action == "enter":
            self._answered_at = float("inf")

    @contextmanager
    def _guard(self) -> Iterator[None]:
        self._stale = True
        try:
            yield
        except Exception as error:
            self.screens[-1].tell(explain(error), is_fault=True)

    def _paint(self) -> None:
        size = self._terminal_size or self.size
        if not self._stale or self._exit:
            return
        before, self.frame, self._stale = self.frame, self._draw(size), False
        if size != self._frame_size or not self._canvas.is_mounted or self.is_headless:
            self._frame_size = size
            self._canvas.refresh()
        elif self._driver and (changes := self._painter.changes(before, self.frame)):
            self._driver.write(changes)
        self._answered_at = min(self._answered_at, time.monotonic())
        self._set_alarm()

    def _set_alarm(self) -> None:
        pace = self.screens[-1].pace
        if pace is not None and not self._alarm:
            self._alarm = self._event_loop.call_later(pace, self._tick)

    def _tick(self) -> None:
        self._alarm = None
        if self.screens[-1].pace is not None:
            was_stale = self._stale
            with self._guard():
                self._stale = self.screens[-1].tick() or was_stale
            self._paint()
            self._set_alarm()

    def _draw(self, size: Size) -> list[Line]:
        problem = "Too small."
        if size.width >= _SMALLEST.width and size.height >= _SMALLEST.height:
            try:
                return self.screens[-1].draw(*size)
            except Exception as error:
                problem = explain(error)
        return with_message([fit([], size.width)] * (size.height - 1), [[(problem, "bad")]], size.width)

    def _line_at(self, y: int) -> Strip:
        if not self.frame:
            self._paint()
        return self._painter.strip(self.frame[y] if y < len(self.frame) else [])

    def _painter_for(self, theme: Theme) -> Painter:
        return Painter(theme, COLOR_SYSTEMS[self.console.color_system or "standard"])

    def _close_screens(self) -> None:
        for screen in reversed(self.screens):
            screen.close()
