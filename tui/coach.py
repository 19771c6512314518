"""The demo: a ready fight, and lessons that lead a newcomer through it."""

import tomllib
from pathlib import Path

import msgspec

from tussle.engine.encounter import Encounter
from tussle.engine.story.lines import Line


class Lesson(msgspec.Struct, frozen=True):
    says: str
    command: str = ""
    """Empty where the lesson is to press Enter."""


class _Demo(msgspec.Struct):
    seed: int
    cast: str
    lessons: list[Lesson]
    farewell: str


class Coach:
    """Any command passes a lesson, so a newcomer who wanders off is never held back."""

    def __init__(self, seed: int | None = None) -> None:
        text = Path(__file__).with_name("demo.toml").read_text("utf-8")
        self._demo = msgspec.convert(tomllib.loads(text), _Demo)
        self.fight = Encounter(seed=self._demo.seed if seed is None else seed)
        for line in self._demo.cast.splitlines():
            self.fight.do(line)
        self._start = len(self.fight)

    @property
    def lesson(self) -> Lesson | None:
        lessons = self._demo.lessons
        return lessons[self._passed] if self._passed < len(lessons) else None

    def lines(self) -> list[Line]:
        count = len(self._demo.lessons)
        if lesson := self.lesson:
            todo = lesson.command.replace(" ", "\u00a0") or "Enter"
            return [[(f"{self._passed + 1}/{count} ", "faint"), (f"{lesson.says} ", "text"), (todo, "key")]]
        return [[(self._demo.farewell, "text")]] * (self._passed == count)

    @property
    def _passed(self) -> int:
        return max(0, len(self.fight) - self._start)
