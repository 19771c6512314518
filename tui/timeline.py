"""A place in a saved fight, and the ways to move it."""

from collections.abc import Iterable
from functools import cache

from tussle.engine.errors import Refusal
from tussle.engine.journal.history import History, Step
from tussle.engine.model.events import Added, Rolled, TileLaid
from tussle.engine.story import sifting
from tussle.engine.story.lines import Line
from tussle.engine.text import quoted


class Timeline:
    def __init__(self, history: History, moment: int) -> None:
        self.history = history
        self.moment = max(0, min(moment, self.length))
        """How many of the commands that stand have happened."""
        self.filter = ""
        self.passes = _everything

    @property
    def length(self) -> int:
        return len(self.history.standing)

    @property
    def command(self) -> str:
        return self.history.command(self.history.standing[self.moment - 1]).text if self.moment else ""

    def go(self, moment: int) -> None:
        self.moment = max(0, min(moment, self.length))

    def step(self, way: int) -> bool:
        """Go to the next command that passes the filter. Return whether there was one."""
        found = next((n for n in self._onward(way) if self.passes(self.history.standing[n - 1])), None)
        if found or way < 0:
            self.moment = found or 0
        return found is not None

    def step_round(self, way: int) -> None:
        """Go to the command that began the next round, or the one before."""
        began = (n for n in self._onward(way) if self._round(n) != self._round(n - 1))
        self.moment = next(began, self.length if way > 0 else 0)

    def search(self, words: str, way: int) -> None:
        """Go to the next command that says `words`, going round the end if need be."""
        rest = range(1, self.moment + 1) if way > 0 else range(self.length, max(0, self.moment - 1), -1)
        for moment in (*self._onward(way), *rest):
            step = self.history.standing[moment - 1]
            entry = self.history.command(step)
            if self.passes(step) and sifting.says(words, entry.text, entry.events):
                self.moment = moment
                return
        raise Refusal(f"Nothing in this fight says {quoted(words)}.")

    def sift(self, word: str) -> None:
        """Keep to the commands about a creature, or with a kind of roll; with no word, to them all."""
        history = self.history
        if not word:
            self.filter, self.passes = "", _everything
            return
        kinds = dict.fromkeys(event.why for event in history.events() if isinstance(event, Rolled))
        sieve = sifting.sieve(word, history.state, kinds)
        self.filter, self.passes = word, cache(lambda step: any(map(sieve, history.command(step).events)))

    def draw(self, width: int) -> Line:
        """Return the fight as a track, with a tick where each round begins if there is room."""
        count = f" {self.moment:>{len(f'{self.length:,}')},}/{self.length:,} "
        cells = max(2, width - len(count) - 1)
        moments = [self.length * cell // (cells - 1) for cell in range(cells)]
        here = self.moment * (cells - 1) // self.length if self.length else 0
        here = next((cell for cell in range(here, cells) if moments[cell] >= self.moment), here)
        ticked = self._round(self.length) * 3 <= cells
        line: Line = [(" ", "text")]
        for cell, moment in enumerate(moments):
            tick = ticked and cell > 0 and self._round(moment) != self._round(moments[cell - 1])
            sign = "◆" if cell == here else "┼" if tick else "━" if cell < here else "─"
            line.append((sign, "focus" if cell <= here else "border"))
        return [*line, (count, "text")]

    def _onward(self, way: int) -> Iterable[int]:
        return range(self.moment + 1, self.length + 1) if way > 0 else range(self.moment - 1, 0, -1)

    def _round(self, moment: int) -> int:
        return self.history.standing[moment - 1].round if moment else 0


def curtain_up(history: History) -> int:
    """Return the moment when the cast is first on the table, which is a better start than an empty one."""
    moment = 0
    for number, step in enumerate(history.standing, 1):
        kinds = set(map(type, history.command(step).events))
        if Added in kinds:
            moment = number
        elif moment or TileLaid in kinds:
            break
    return moment


def _everything(step: Step) -> bool:
    return True
