"""Verbs that show chances. They roll nothing and record nothing.

The analysis is imported on first use, to keep it out of the app's start.
"""

from contextlib import suppress

from tussle.engine.commands import language
from tussle.engine.commands.arguments import flag, who
from tussle.engine.commands.language import Sentence
from tussle.engine.commands.verb import verb
from tussle.engine.commands.verbs.running import COMMAND
from tussle.engine.commands.who import Who
from tussle.engine.dice.sources import NoDice, Unanswered
from tussle.engine.errors import Refusal, Unfinished
from tussle.engine.model.labels import brief
from tussle.engine.model.state import State
from tussle.engine.round.due import EVEN_CHANCE
from tussle.engine.rules.table import Table, rehearsal
from tussle.engine.story.lines import Report

TOPIC = "Odds"
_GRABS = ("grab", "pull")
_STARTING_A_COMMAND = 16
"""The work of a command before its first roll, in the units of `MOST_WORK`."""


@verb(
    "odds",
    COMMAND,
    topic=TOPIC,
    examples=("odds attack bor g1", "odds grab o1-4 bor", "odds check +1", "odds roll 3d6"),
    kind="wrapper",
)
def odds(table: Table, line: str) -> Report:
    """Show the chance of each outcome of a command, without doing it.

    The odds are exact, or else say that they are sampled. A grab is judged as if `now`. Dice typed after `=`
    count as already rolled.
    """
    from tussle.engine.analysis.odds import weigh
    from tussle.engine.analysis.odds_report import odds_report
    from tussle.engine.commands.measuring import measures_for

    state = table.state
    sentence, forced = _unwrapped(line, state)
    values = sentence.verb.parse(sentence.text, state)
    if sentence.verb.name in _GRABS:
        values = sentence.verb.parse(f"{sentence.text.rstrip(', ')} now", state)

    def action(trial: Table) -> Report | None:
        trial.forced = forced or table.forced
        return language.perform_with(trial, sentence, values)

    check = rehearsal(state, NoDice())
    with suppress(Unanswered):
        if action(check):
            raise _no_odds(sentence)
    table.notes += check.notes
    if table.rehearsal:
        return Report("Odds", [])
    named = sum(len(value.everyone()) for value in values.values() if isinstance(value, Who))
    measures = measures_for(sentence.verb.name, values, state)
    return odds_report(line, weigh(state, action, measures, _STARTING_A_COMMAND + 2 * named))


@verb(
    "compare",
    who("grabbers"),
    who("target"),
    flag("kills", "kills"),
    topic=TOPIC,
    examples=("compare o1-4 bor", "compare bor o1", "compare bor g1 kills"),
)
def compare_rules(table: Table, grabbers: Who, target: Who, kills: bool = False) -> Report:
    """Show one grab, and the struggle after it, under every grappling system.

    It is for choosing a house rule: `rule grapple SYSTEM` then makes one the default. With `kills`, it
    sets a fighter's clearing beside its cleaving instead, against a horde like the one named.
    """
    from tussle.engine.analysis.comparing import compare
    from tussle.engine.analysis.mowing import compare_kills

    if kills:
        fighter, foe = grabbers.one("one fighter"), target.everyone()[0]
        return Report("Compare", []) if table.rehearsal else compare_kills(table.state, fighter, foe)
    victim = target.one("one creature to grab")
    pile = grabbers.targets(table, but=victim)
    if table.rehearsal:
        return Report("Compare", [])
    ends = f"{brief(creature.label for creature in pile)} {victim.label}"

    def grab(trial: Table) -> None:
        trial.forced = table.forced
        percentage = f" {EVEN_CHANCE}%" if trial.state.rules.grapple == "chance" else ""
        language.run(trial, f"grab {ends}{percentage}")

    return compare(table.state, pile, victim, grab)


def _unwrapped(line: str, state: State) -> tuple[Sentence, bool]:
    """Return the command to judge, and whether `force` stood in front of it."""
    sentence, forced = language.read(line, state), False
    while sentence.verb.name == "force":
        if not sentence.text:
            raise Unfinished("Next comes a command, as in: odds force attack g6 bor")
        sentence, forced = language.read(sentence.text, state), True
    if sentence.verb.kind != "rule":
        raise _no_odds(sentence)
    return sentence, forced


def _no_odds(sentence: Sentence) -> Refusal:
    return Refusal(
        f"'{sentence.verb.name}' has no odds. Name a command that rolls, as in: odds attack bor g1"
    )
