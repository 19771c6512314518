"""The log format is a promise: the manual lists all of it, and these tests hold the code to the manual."""

import re
from pathlib import Path
from typing import get_args

import msgspec
import pytest

from tussle.engine import Encounter
from tussle.engine.journal.entries import Entry

MANUAL = (Path(__file__).parents[2] / "docs" / "log-format.md").read_text(encoding="utf-8")


def kinds_within(hint, found):
    if isinstance(hint, type) and issubclass(hint, msgspec.Struct) and hint not in found:
        found.append(hint)
        for field in msgspec.structs.fields(hint):
            kinds_within(field.type, found)
    for part in get_args(hint):
        kinds_within(part, found)
    return found


def name_of(kind):
    return kind.__struct_config__.tag or kind.__name__


def row_start(kind):
    """A default is left out of the file, so changing one would change what old logs mean."""
    fields = (
        f"`{field.name}`"
        if field.required
        else f"`{field.name}={msgspec.json.encode(field.default).decode()}`"
        for field in msgspec.structs.fields(kind)
    )
    return f"| `{name_of(kind)}` | {', '.join(fields)} |"


KINDS = kinds_within(Entry, [])


@pytest.mark.parametrize("kind", KINDS, ids=name_of)
def test_the_manual_has_every_line_event_and_record_with_its_fields_and_defaults(kind):
    assert re.findall(rf"^\| `{name_of(kind)}` \|.*?\|", MANUAL, re.MULTILINE) == [row_start(kind)]


def test_the_manual_has_nothing_that_the_format_lacks():
    assert set(re.findall(r"^\| `([\w-]+)` \| `", MANUAL, re.MULTILINE)) == set(map(name_of, KINDS))


def test_the_manuals_example_is_a_log(tmp_path):
    (log := tmp_path / "example.jsonl").write_text(re.search(r"```json\n(.*?)```", MANUAL, re.DOTALL)[1])
    with Encounter(log, read_only=True) as fight:
        assert (len(fight), fight.state["bor"].hp) == (2, 19)
