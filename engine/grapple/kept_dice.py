"""Real dice typed with a grab that waits for the end of the round."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from tussle.engine.dice.hand import COMPUTER, PASS, Hand, natural_called
from tussle.engine.dice.throw import Throw
from tussle.engine.errors import Refusal
from tussle.engine.model.state import Grab


def with_dice(grabs: Sequence[Grab], calls: Sequence[str]) -> list[Grab]:
    """Give each grab its d20, and the last of them any damage dice too."""
    if len(grabs) == 1 and len(calls) > 1 and "/" not in calls[0] + calls[1]:
        # As a pair, its damage die cannot pass to another of the pile if it misses.
        calls = [f"{calls[0]}/{calls[1]}"]
    *others, last = grabs
    kept = [replace(grab, calls=tuple(calls[place : place + 1])) for place, grab in enumerate(others)]
    return [*kept, replace(last, calls=tuple(calls[len(others) :]))]


class KeptDice(Hand):
    """A pile's kept dice. A roll they do not cover takes the next number typed now."""

    def __init__(self, pile: Sequence[Grab], typed_now: Hand | None) -> None:
        d20s = [grab.calls[0] if grab.calls else PASS for grab in pile]
        super().__init__([*d20s, *(call for grab in pile for call in grab.calls[1:])])
        self._typed_now = typed_now

    def take(self, throw: Throw) -> str | None:
        # A die that no longer fits, as after a change of weapon, must not keep the round from ending.
        with suppress(Refusal):
            if call := super().take(throw):
                return call if call == COMPUTER else str(natural_called(call, throw))
        return self._typed_now.take(throw) if self._typed_now else None
