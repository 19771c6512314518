"""A verb's declaration, and reading its arguments by it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

from tussle.engine.commands.arguments import Argument, Option, Values
from tussle.engine.commands.cursor import Cursor
from tussle.engine.commands.who import ways_to_name
from tussle.engine.errors import Refusal, Unfinished
from tussle.engine.model.state import State
from tussle.engine.text import listed, nearest, quoted

F = TypeVar("F", bound=Callable[..., Any])

Kind = Literal["rule", "words", "wrapper", "amend", "history", "screen"]
"""What a verb's function is handed, and what `=` means on its line.

A `rule` gets a Table, and takes real dice. `words` gets a Table, but `=` is only text. A `wrapper` or `amend`
runs another command, whose dice they are. `history` gets the History, and `screen` whatever the app hands it.
"""


@dataclass(frozen=True)
class Verb:
    name: str
    run: Callable[..., Any]
    arguments: tuple[Argument, ...]
    options: tuple[Option, ...]
    topic: str
    examples: tuple[str, ...]
    kind: Kind
    rolls: str
    """The order in which it takes typed dice."""
    summary: str
    details: str

    @property
    def usage(self) -> str:
        arguments = (
            f"[{argument.usage}]" if argument.optional else argument.usage for argument in self.arguments
        )
        return " ".join((self.name, *arguments, *(f"[{option.usage}]" for option in self.options)))

    def parse(self, text: str, state: State) -> Values:
        cursor, values = Cursor(text), Values()
        for argument in self.arguments:
            if not cursor.done:
                values[argument.name] = argument.take(cursor, state)
            elif not argument.optional:
                raise Unfinished(f"{self.usage} needs more, as in: {self.examples[0]}")
        while not cursor.done:
            if not cursor.skip(","):
                self._take_option(cursor, state, values)
        return values

    def suggest(self, text: str, state: State) -> Iterable[str]:
        """Return the words that could follow `text`."""
        cursor, values = Cursor(text), Values()
        for argument in self.arguments:
            if cursor.done or argument.is_rest:
                return argument.suggest(cursor.rest(), state)
            values[argument.name] = argument.take(cursor, state)
            if cursor.done and text.endswith(","):
                return argument.suggest("", state)
        words: list[str] = []
        for option in self.options:
            if option.value and cursor.words[-1:] and cursor.words[-1] in option.spellings(values):
                return option.value.suggest("", state)
            words += ways_to_name(state) if _is_anyone(option) else option.spellings(values)
        return [word for word in words if word not in cursor.words]

    def _take_option(self, cursor: Cursor, state: State, values: Values) -> None:
        word = cursor.peek()
        anyone = next((o for o in self.options if _is_anyone(o) and o.name not in values), None)
        keywords = {
            word: (n, meaning)
            for n, o in enumerate(self.options)
            for word, meaning in o.spellings(values).items()
        }
        option = next((o for o in self.options if o.pattern and o.pattern.fullmatch(word)), None)
        meaning: object = None
        is_named = anyone and (
            word in state.creatures or any(c.name.lower() == word for c in state.creatures.values())
        )
        if not option and not (is_named and word not in keywords) and (found := cursor.phrase(keywords)):
            option, meaning = self.options[found[0]], found[1]
        option = option or (anyone if anyone and (is_named or not nearest(word, keywords)) else None)
        if not option:
            near = nearest(word, keywords) or [f"+{word}"] * (word.isdigit() and "[+N]" in self.usage)
            advice = f"Did you mean {listed(near)}?" if near else f"Use: {self.usage}"
            raise Refusal(f"{quoted(word)} does not fit {self.name}. {advice}")
        if option.value:
            meaning = option.value.take(cursor, state)
        if option.repeats:
            values[option.name] = tuple(dict.fromkeys((*values.get(option.name, ()), meaning)))
        elif option.name == "bonus":
            values["bonus"] = values.get("bonus", 0) + meaning
        elif values.setdefault(option.name, meaning) != meaning:
            raise Refusal(f"{self.name} takes only one {option.usage}.")


class Verbs(dict[str, Verb]):
    """A set of verbs. Decorating a function with it declares one; the docstring is its help."""

    def __call__(
        self,
        name: str,
        *parts: Argument | Option,
        topic: str,
        examples: tuple[str, ...],
        kind: Kind = "rule",
        rolls: str = "",
    ) -> Callable[[F], F]:
        def declare(run: F) -> F:
            summary, _, details = (" ".join(part.split()) for part in (run.__doc__ or "").partition("\n\n"))
            arguments = tuple(part for part in parts if isinstance(part, Argument))
            options = tuple(part for part in parts if isinstance(part, Option))
            self[name] = Verb(name, run, arguments, options, topic, examples, kind, rolls, summary, details)
            return run

        return declare


verb = Verbs()
"""The engine's verbs, declared in `verbs/`."""


def _is_anyone(option: Option) -> bool:
    return option.keywords is None and option.pattern is None
