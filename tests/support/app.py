"""Driving the app by keys alone, with no terminal."""

import asyncio
from contextlib import asynccontextmanager

from textual import events

from tussle.engine import Encounter
from tussle.engine.story.lines import text_of
from tussle.tui.app import Tussle
from tussle.tui.config import load_config
from tussle.tui.drawing.cells import width_of
from tussle.tui.screens.fight import Fight


class GM:
    """Someone at the keyboard, who looks at the screen after each thing they do."""

    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot

    @property
    def fight(self):
        return self.app.screens[-1].fight

    @property
    def lines(self):
        return [text_of(line).replace("\u00a0", " ") for line in self.app.frame]

    @property
    def screen(self):
        return "\n".join(self.lines)

    @property
    def footer(self):
        return self.lines[-1]

    @property
    def prompt(self):
        return self.lines[-2][3:].rstrip()

    @property
    def hint(self):
        return self.lines[-3].strip()

    async def press(self, *keys):
        """Send keys in one burst: characters, or Textual's names."""
        for key in keys:
            self.app.post_message(events.Key("space" if key == " " else key, key if len(key) == 1 else None))
        await self.look()

    async def type(self, text):
        await self.press(*("enter" if char == "\n" else char for char in text))

    async def say(self, *lines):
        for line in lines:
            await self.type(f"{line}\n")

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await self.look()

    async def look(self):
        handled = asyncio.Event()
        if self.app.call_later(handled.set):
            await asyncio.wait_for(handled.wait(), 20)
        await asyncio.sleep(0)
        assert {width_of(line) for line in self.app.frame} == {self.app.size.width}
        assert len(self.app.frame) == self.app.size.height
        assert "a fault in Tussle" not in self.screen

    async def wait_for(self, text):
        """For what another thread puts on the screen."""
        async with asyncio.timeout(60):
            while text not in self.screen:
                await asyncio.sleep(0.01)

    async def resize(self, width, height):
        await self.pilot.resize_terminal(width, height)
        await self.look()


@asynccontextmanager
async def at_the_table(fight=None, *, size=(80, 24), screen=Fight):
    fight = Encounter(seed=1) if fight is None else fight
    app = Tussle(load_config(), lambda host: screen(host, fight))
    async with app.run_test(size=size) as pilot:
        gm = GM(app, pilot)
        await gm.look()
        yield gm
