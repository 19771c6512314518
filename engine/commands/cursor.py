"""Reading a command word by word."""

import re
from collections.abc import Mapping
from typing import TypeVar

from tussle.engine.errors import Unfinished
from tussle.engine.text import ambiguous, plain, whole_number

T = TypeVar("T")

_WORD = re.compile(r"[^\s,>]+|[,>]")
_THOUSANDS = re.compile(r"[0-9]{1,3}(,[0-9]{3})+(?![0-9])")
_LONGEST_PHRASE = 3


class Cursor:
    def __init__(self, text: str) -> None:
        self.text = text
        self._spans = [word.span() for word in _WORD.finditer(text)]
        self.words = [plain(text[start:end]) for start, end in self._spans]
        self.place = 0

    @property
    def done(self) -> bool:
        return self.place >= len(self.words)

    def peek(self, ahead: int = 0) -> str:
        place = self.place + ahead
        return self.words[place] if place < len(self.words) else ""

    def ahead(self, count: int) -> str:
        """Return the next `count` words as a phrase, or nothing if there are fewer."""
        words = self.words[self.place : self.place + count]
        return " ".join(words) if len(words) == count else ""

    def skip(self, *words: str) -> bool:
        found = self.peek() in words
        if found:
            self.place += 1
        return found

    def word(self, what: str) -> str:
        if self.done:
            raise Unfinished(f"Next comes {what}.")
        self.place += 1
        return self.words[self.place - 1]

    def typed(self, start: int, end: int) -> str:
        """Return some words just as they were typed."""
        end = min(end, len(self._spans))
        return self.text[self._spans[start][0] : self._spans[end - 1][1]] if start < end else ""

    def rest(self) -> str:
        start, self.place = self.place, len(self.words)
        return self.typed(start, self.place)

    def number(self, what: str, low: int, high: int) -> int:
        return whole_number(
            self.word(f"{what}, from {low:,} to {high:,}"), what[0].upper() + what[1:], low, high
        )

    def measure(self, what: str, low: int, high: int, *units: str) -> int:
        """Read a number that may have commas between its thousands, and its unit after it: 1,200 gp, 30'."""
        grouped = None if self.done else _THOUSANDS.match(self.text, self._spans[self.place][0])
        start = self.place
        if grouped:
            # Each comma is a word, and so are the digits before it.
            self.place += 2 * grouped[0].count(",")
        self.word(what)
        digits = "".join(self.words[start : self.place]).replace(",", "")
        self.skip(*units)
        unit = next((unit for unit in units if digits.endswith(unit)), "")
        return whole_number(digits.removesuffix(unit), what.capitalize(), low, high)

    def phrase(self, choices: Mapping[str, T], *, cut: bool = True) -> T | None:
        """Take the longest of `choices` that comes next; with `cut`, a unique start of one will do."""
        for count in range(_LONGEST_PHRASE, 0, -1):
            if not (phrase := self.ahead(count)):
                continue
            if phrase in choices:
                self.place += count
                return choices[phrase]
            ends_in_another_choice = count > 1 and self.peek(count - 1) in choices
            if not cut or phrase[0].isdigit() or ends_in_another_choice:
                continue
            if (meaning := _started(phrase, choices)) is not None:
                self.place += count
                return meaning
        return None


def _started(phrase: str, choices: Mapping[str, T]) -> T | None:
    """Return the one meaning that has a spelling which starts with `phrase`."""
    started: dict[T, str] = {}
    for spelling, meaning in choices.items():
        if spelling.startswith(phrase):
            started.setdefault(meaning, spelling)
    if len(started) > 1:
        raise ambiguous(phrase, started.values())
    return next(iter(started), None)
