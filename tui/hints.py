"""The live line above the prompt: what the command will do, or why it is wrong."""

import re
from collections.abc import Mapping, Sequence

from tussle.engine.commands import language
from tussle.engine.commands.verb import Verb
from tussle.engine.dice.sources import RandomDice
from tussle.engine.dice.throw import Choice, Throw
from tussle.engine.encounter import Encounter
from tussle.engine.errors import Forbidden, Refusal, Unfinished
from tussle.engine.model.events import Added, Remarked, Rolled
from tussle.engine.model.labels import brief
from tussle.engine.rules.table import Table
from tussle.engine.story.digest import digest
from tussle.engine.story.lines import Line
from tussle.engine.story.rolls import throw_line
from tussle.engine.story.sheet import calling, routine_text
from tussle.engine.story.telling import tell
from tussle.engine.text import listed

_HALF_TYPED = re.compile(r"(?<= )[+-]$|(?<=[0-9])/$|(?<=[0-9=] )t$")
"""The start of a number, which is not wrong yet."""
_MOST_CANDIDATES = 30
_MOST_OUTCOMES = 4


def hint(fight: Encounter, typed: str, verbs: Mapping[str, Verb]) -> Line:
    state = fight.state
    try:
        if not (line := language.clean(_HALF_TYPED.sub("", typed))):
            return []
        verb, text = language.spell_out(line, state, verbs)
        if not text and (verb.arguments and not verb.arguments[0].optional):
            return [(verb.usage, "label"), (f"  {verb.summary}", "faint")]
        if verb.kind == "screen":
            verb.parse(text, state)
            return [(verb.summary, "faint")]
        return _arrivals(fight, line) if verb.name == "add" else _outcome(fight, line, verb)
    except Refusal as refusal:
        candidates = [] if isinstance(refusal, Forbidden) else language.complete(typed, state, verbs)
        if (
            candidates
            and candidates != [typed]
            and not (isinstance(refusal, Unfinished) and typed[-1] != " ")
        ):
            return _candidates(typed, candidates)
        return [(str(refusal), "faint" if isinstance(refusal, Unfinished) else "warn")]


def question_line(question: Throw | Choice) -> Line:
    if isinstance(question, Choice):
        return [
            (question.by, "label"),
            (f" {question.question}: ", "text"),
            (listed(question.options), "die"),
        ]
    reasons = ", ".join(f"{amount:+}\u00a0{reason}" for reason, amount in question.modifiers)
    return [("Roll: ", "warn"), *throw_line(question), (f" ({reasons})" * bool(reasons), "faint")]


def _outcome(fight: Encounter, line: str, verb: Verb) -> Line:
    reply = fight.preview(line)
    if reply.report:
        return [(verb.summary, "faint")]
    told = digest(reply.events) or tell(reply.events)
    parts = [throw_line(reply.question)] if isinstance(reply.question, Throw) else told[:_MOST_OUTCOMES]
    joined = [span for part in parts for span in (("; ", "faint"), *part) if span[0] != "  "]
    return joined[1:] or [(verb.summary, "faint")]


def _arrivals(fight: Encounter, line: str) -> Line:
    """Hit points are no news, so they are rolled with throwaway dice to see what the creature will be."""
    table = Table(fight.state.copy(), RandomDice(0))
    table.rehearsal = True
    language.run(table, line)
    added = [event.creature for event in table.events if isinstance(event, Added)]
    if not added:
        return []
    first = added[0]
    is_rolled = any(
        isinstance(e, Rolled) and e.why == "number appearing" and not e.typed for e in table.events
    )
    labels = f"{first.label}…" if is_rolled else brief(creature.label for creature in added)
    rank = calling(first) or f"HD {first.hit_dice}"
    facts = f"{rank}, AC {table.state.rules.shown_ac(first.stats.ac)}, {routine_text(first.in_hand)}"
    notes = "".join(f"; {event.text}" for event in table.events if isinstance(event, Remarked))
    return [(labels, "label"), (f" {first.name}: ", "text"), (f"{facts}; joins {first.side}{notes}", "faint")]


def _candidates(typed: str, lines: Sequence[str]) -> Line:
    start = max(map(typed.rfind, " ,>+")) + 1
    return [("Tab: ", "key"), ("  ".join(line[start:] for line in lines[:_MOST_CANDIDATES]), "faint")]
