"""The built-in help, made from the verbs' declarations and the keys' meanings."""

from collections.abc import Callable, Mapping

from tussle.engine.commands.verb import Verb
from tussle.engine.story.lines import Line, Report
from tussle.engine.text import pick
from tussle.tui.keys import ACTIONS, REPLAY_ACTIONS, Action, Keys, caption

_START = (
    ("add Borin fighter 4 ac 3", "a character, with any weapons and scores"),
    ("+6 gob", "six goblins, g1 to g6; or paste a stat line"),
    ("Enter", "the next step: initiative, morale, the next side"),
    ("bor>g1", "Borin attacks g1"),
    ("bor>g1 = 15/4", "the same with real dice"),
    ("g*>party", "every goblin attacks"),
    ("g1 -4", "damage; g1 +4 heals"),
    ("grab g1-4 bor", "a dog-pile"),
)
_WHO = (
    ("g1", "a label"),
    ("borin", "a name, or the start of one"),
    ("g1-4", "a run of labels"),
    ("g1,g3,bor", "a list"),
    ("g*", "every g"),
    ("g*:6", "the first six that can take part"),
    ("foes", "a side; also all, and dead"),
)
_REAL_DICE = (
    ("bor>g1 = 15 4", "what each die shows, before modifiers, in the order the rule rolls"),
    ("g1-2>bor = 9/4 16/3", "attack and damage thrown together, so a miss shifts nothing"),
    ("bor>g1 = t17", "a total that a player has added up"),
    ("= 5", "the next step, with real dice"),
    ("init = 5 ?", "? and any rolls left over go to the computer"),
    ("dice party table", "the app asks for that side's rolls; Enter hands one to the computer"),
)
_PAGES: dict[str, Callable[[Keys], Report]] = {
    "keys": lambda keys: Report("Keys", _key_lines(keys, ACTIONS)),
    "who": lambda _: Report("Naming creatures", _pairs(_WHO)),
    "rolling": lambda _: Report("Real dice", _pairs(_REAL_DICE)),
}
PAGES = tuple(_PAGES)


def help_on(subject: str, verbs: Mapping[str, Verb], keys: Keys) -> Report:
    if not subject:
        return _overview(verbs)
    name = pick(subject, (*verbs, *_PAGES), "in the help")
    return _PAGES[name](keys) if name in _PAGES else _verb_page(verbs[name])


def replay_help(keys: Keys) -> Report:
    return Report("Replay keys", _key_lines(keys, REPLAY_ACTIONS))


def _overview(verbs: Mapping[str, Verb]) -> Report:
    lines = _pairs(_START)
    more = "  ".join(f"help\u00a0{page}" for page in ("VERB", *_PAGES))
    lines += [[], [("More: ", "faint"), (more, "label")]]
    for topic in dict.fromkeys(verb.topic for verb in verbs.values()):
        lines += [[], [(topic, "title")]]
        lines += _pairs(tuple((v.examples[0], v.summary) for v in verbs.values() if v.topic == topic))
    return Report("Help", lines)


def _verb_page(verb: Verb) -> Report:
    lines: list[Line] = [[(verb.usage, "label")], [(verb.summary, "text")]]
    if verb.details:
        lines.append([(verb.details, "text")])
    if verb.rolls:
        lines.append([("Real dice: ", "faint"), (f"{verb.rolls}.", "text")])
    examples: list[Line] = [[(f"  {example}", "label")] for example in verb.examples]
    return Report(verb.name, [*lines, [], *examples])


def _key_lines(keys: Keys, actions: Mapping[str, Action]) -> list[Line]:
    return _pairs(tuple((" ".join(map(caption, keys.bound[name])), a.meaning) for name, a in actions.items()))


def _pairs(pairs: tuple[tuple[str, str], ...]) -> list[Line]:
    width = min(24, max(len(left) for left, _ in pairs))
    return [[(f"{left:<{width}}", "label"), (f"  {right}", "text")] for left, right in pairs]
