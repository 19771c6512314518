"""Labels: making short ones that are never reused, and writing many of them briefly."""

import re
from collections.abc import Collection, Iterable

from tussle.engine.errors import Refusal
from tussle.engine.model.state import State
from tussle.engine.text import quoted, unaccented


def split_label(label: str) -> tuple[str, int | None]:
    """Return a label's series and its number: g12 is ("g", 12)."""
    stem = label.rstrip("0123456789")
    return stem, int(label[len(stem) :]) if stem != label else None


def label_runs(labels: Iterable[str]) -> list[str]:
    """Return labels as they could be typed, with runs closed up: g1-3, bor."""
    runs: list[tuple[str, int | None, int | None]] = []
    for stem, number in map(split_label, labels):
        if runs and number is not None and runs[-1][0] == stem and runs[-1][2] == number - 1:
            runs[-1] = (stem, runs[-1][1], number)
        else:
            runs.append((stem, number, number))
    return [f"{stem}{'' if a is None else a}{'' if a == b else f'-{b}'}" for stem, a, b in runs]


def brief(labels: Iterable[str]) -> str:
    return ",".join(label_runs(labels))


def taken_labels(state: State) -> dict[str, str]:
    """Return every label ever given in this fight, with its creature's name."""
    return {c.label: c.name for c in (*state.departed, *state.creatures.values())}


def chosen_labels(state: State, label: str, count: int, reserved: Collection[str]) -> list[str]:
    """Return the labels for `as LABEL`: that word for one creature, else a series."""
    if not re.fullmatch(r"[^\W\d_]{1,12}(?:[1-9][0-9]{0,4})?", label):
        raise Refusal(f"{quoted(label)} cannot be a label. Use up to 12 letters, then any number: og, g7.")
    if label in reserved or label in state.sides:
        raise Refusal(f"{quoted(label)} already means a side or a command. Choose another label.")
    taken = taken_labels(state)
    stem, number = split_label(label)
    if count > 1 and number is not None:
        raise Refusal(f"Several creatures are numbered for you: say 'as {stem}'.")
    in_series = number is None and label not in taken and any(split_label(old)[0] == stem for old in taken)
    if count > 1 or in_series:
        return _series(taken, stem, count)
    if label in taken:
        free = _series(taken, stem, 1)[0]
        raise Refusal(f"The label {label} has been used, and labels are never reused. Try 'as {free}'.")
    return [label]


def fresh_labels(
    state: State, name: str, count: int, *, personal: bool, reserved: Collection[str]
) -> list[str]:
    """Return labels made from a name: bor for Borin, g1 and g2 for goblins."""
    taken = taken_labels(state)
    kin = [label for label, old in taken.items() if _kind(old) == _kind(name)]
    if kin:
        return _series(taken, split_label(kin[-1])[0], count)
    words = re.findall("[a-z]+", unaccented(name).lower()) or ["pc" if personal else "m"]
    letters = "".join(words)
    stems = [letters[:length] for length in range(3 if personal else 1, 7)]
    if len(words) > 1 and not personal:
        stems.insert(1, "".join(word[0] for word in words[:3]))
    used = {split_label(label)[0] for label in taken} | {*reserved, *state.sides}
    # d6 would read as dice wherever a roll is shown.
    stem = next((stem for stem in stems if stem not in used and stem != "d"), None)
    if stem and personal and count == 1:
        return [stem]
    return _series(taken, stem or stems[0], count)


def _kind(name: str) -> str:
    return name.lower().removesuffix("s")


def _series(taken: Collection[str], stem: str, count: int) -> list[str]:
    numbers = [number or 1 for old, number in map(split_label, taken) if old == stem]
    first = max(numbers, default=0) + 1
    return [f"{stem}{number}" for number in range(first, first + count)]
