"""Record the states that a log in tests/released must fold to: python tests/tools/keep_log.py LOG"""

import json
import sys
from collections.abc import Mapping
from pathlib import Path

import msgspec

from tussle.engine import Encounter


def plain(value):
    """Return a state as JSON, with defaults written out so that a changed one shows."""
    if isinstance(value, msgspec.Struct):
        return {name: plain(field) for name, field in msgspec.structs.asdict(value).items()}
    if isinstance(value, Mapping):
        return [[plain(key), plain(item)] for key, item in value.items()]
    if isinstance(value, set | frozenset):
        return sorted(map(plain, value))
    return list(map(plain, value)) if isinstance(value, tuple | list) else value


def changes(fight):
    """Return, for each command, the parts of the state that it changed. Of creatures, only those changed."""
    steps, before = [], {}
    for count in range(len(fight) + 1):
        now = plain(fight.state_at(count))
        creatures = now.pop("creatures")
        now |= {
            "labels": [label for label, _ in creatures],
            **{f"creature {label}": c for label, c in creatures},
        }
        steps.append({name: part for name, part in now.items() if name not in before or before[name] != part})
        before = now
    return steps


if __name__ == "__main__":
    log = Path(sys.argv[1])
    with (
        Encounter(log, read_only=True) as kept,
        log.with_suffix(".states").open("x", encoding="utf-8") as file,
    ):
        file.writelines(json.dumps(step, separators=(",", ":")) + "\n" for step in changes(kept))
