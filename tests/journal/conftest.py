import pytest

from support.logs import wall_log


@pytest.fixture
def log(tmp_path):
    """A saved fight with one creature, whose wounds count the commands that arrived."""
    return wall_log(tmp_path / "fight.jsonl")
