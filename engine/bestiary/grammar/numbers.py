"""Hit points, move, experience and the other plain numbers of a stat block.

Each reader gets plain text and returns its value, or None, with the text it did not use.
"""

import re

from tussle.engine.bestiary.reading import Margin
from tussle.engine.model.stats import HitDice
from tussle.engine.text import quoted

# A further number is in the list unless it starts something else: 1d8, 2 claws.
_FURTHER = r"(?:, ?and |, ?| and | ?/ ?| )[0-9]{1,6}(?![0-9]|[d+-][0-9]| ?(?:hd|x)\b| (?!each|and)[a-z]{3})"
_LIST = re.compile(rf"\(?([0-9]{{1,6}}(?:{_FURTHER})*)(?![0-9]|[d-][0-9])\)?(?: ?(?:each|ea\b\.?|apiece))?")
_RUN = r"[0-9]{1,3}(?: ?\(x ?[0-9]{1,3}\)| ?x ?[0-9]{1,3})"
_SEVERAL_ALIKE = re.compile(rf"(?:[0-9]{{1,3}}, ?){{0,20}}{_RUN}(?:, ?(?:{_RUN}|[0-9]{{1,3}}\b)){{0,20}}")
_AVERAGE = re.compile(r" ?[(\[,] ?([0-9]{1,6})(?: ?/ ?[0-9]{1,6})* ?hp( per hd| each)? ?[)\]]?")
_RATE = re.compile(
    r"""([0-9]{1,4})(?![0-9]) ?(''|"|'|ft\b\.?|feet)?(?: ?[(/] ?([0-9]{1,4}) ?(?:'|ft\b\.?)?\)?)?"""
)


def take_number(text: str, low: int, high: int) -> tuple[int | None, str]:
    found = re.match(r"([+-]?[0-9]{1,9})(?:\.0+)?(?![0-9%]|d[0-9]|\.[0-9])", text)
    return (int(found[1]), text[found.end() :]) if found and low <= int(found[1]) <= high else (None, text)


def take_hit_points(text: str, count: str, margin: Margin) -> tuple[tuple[int, ...], str]:
    if several := _SEVERAL_ALIKE.match(text):
        return _spelled_out(several[0], count), text[several.end() :]
    if not (found := _LIST.match(text)):
        margin.chose(f"hp {quoted(text)} is not a number: hit points are rolled")
        return (), text
    return tuple(map(int, re.findall("[0-9]+", found[1]))), text[found.end() :].removeprefix(".0")


def _spelled_out(text: str, count: str) -> tuple[int, ...]:
    """`5 (x2)` is two of 5. Which way round `2x5` goes is told by the count, and is otherwise the same."""
    runs = re.findall(r"([0-9]+)(?: ?(\(?)x ?([0-9]+))?", text)
    times_first = not any(bracket for _, bracket, _ in runs)
    times_first &= str(sum(int(second or 1) for _, _, second in runs)) != count
    pairs = (
        (second, first) if second and times_first else (first, second or "1") for first, _, second in runs
    )
    return tuple(int(hp) for hp, times in pairs for _ in range(int(times)))


def take_average(text: str, hd: HitDice) -> tuple[tuple[int, ...], str]:
    """Take the `(14hp)` that follows hit dice."""
    if not (found := _AVERAGE.match(text)):
        return (), text
    return (int(found[1]) * (max(1, hd.count) if found[2] == " per hd" else 1),), text[found.end() :]


def take_thac0(text: str) -> tuple[int | None, str]:
    if both := re.match(r"[+-][0-9]{1,2} ?[\[(]([0-9]{1,2})[\])]", text):
        return int(both[1]), text[both.end() :]
    thac0, rest = take_number(text, -10, 30)
    return (
        (None, text) if text.startswith("+") else (thac0, re.sub(r"^ ?[\[(][+-]?[0-9]{1,2}[\])]", "", rest))
    )


def take_experience(text: str) -> tuple[int | None, str]:
    """Take `1,250`, or the second half of a challenge level and its worth: `3/60`."""
    found = re.match(
        r"(?:(?:[ab]|[ivx]{1,4}|<?[0-9]{1,2})/)?"
        r"([0-9]{1,3}(?:[,.' ][0-9]{3}){1,2}|[0-9]{1,7})(?:\.0+)?(?![0-9])(?: each| ?xp)?",
        text,
    )
    return (
        (min(9_999_999, int(re.sub("[,.' ]", "", found[1]))), text[found.end() :]) if found else (None, text)
    )


def take_move(text: str, margin: Margin, *, by_the_round: bool) -> tuple[int | None, str]:
    """Return feet a round. Books give feet a turn, thrice that, or inches of ten feet a turn."""
    if alone := re.match(r"\(([0-9]{1,4})'\)", text):
        return int(alone[1]), text[alone.end() :]
    start = re.match(r"[ -]*(?:(?:swim|fly)[a-z]* )?", text)
    if not (found := _RATE.match(text, start.end() if start else 0)):
        return None, text
    rate, unit = int(found[1]), found[2]
    rest = text if found.start() else text[found.end(2) if unit else found.end(1) :]
    if unit in ('"', "''") or (not unit and not found[3] and rate < 30 and not rate % 3):
        return min(9999, rate * 10 // 3), rest
    if by_the_round:
        return rate, rest
    if found[3] and abs(rate / 3 - int(found[3])) < 1:
        return int(found[3]), text if found.start() else text[found.end() :]
    if not unit and rate < 30 and not rate % 3:
        return rate * 10 // 3, rest
    if rate >= 60 and not rate % 30:
        margin.chose(f"move {rate}' read as a turn's: {rate // 3}' a round")
        return rate // 3, rest
    return rate, rest
