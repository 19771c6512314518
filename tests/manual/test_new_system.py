"""The architecture page's claim: a grappling system is one file and one line."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
SCRIPT = """
add Borin fighter 4 hp 24
add orc hp 5
rule grapple coin
compare bor o1
grab bor o1 using coin = 6
odds struggle o1
"""


def test_the_example_system_plays_with_no_other_change(tmp_path):
    for folder in ("engine", "themes", "tui"):
        shutil.copytree(ROOT / folder, tmp_path / "tussle" / folder)
    (tmp_path / "tussle/__init__.py").touch()
    grapple = tmp_path / "tussle/engine/grapple"
    page = (ROOT / "docs/architecture.md").read_text("utf-8")
    (grapple / "coin.py").write_text(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1])
    registry = (grapple / "registry.py").read_text()
    registry = registry.replace("import bands,", "import coin, bands,").replace("}", '    "coin": coin,\n}')
    (grapple / "registry.py").write_text(registry)

    done = subprocess.run(
        [sys.executable, "-c", "from tussle.tui.cli import main; main()", "run", "--json"],
        input=SCRIPT,
        cwd=tmp_path,
        env={**os.environ, "PYTHONPATH": str(tmp_path)},
        capture_output=True,
        text=True,
        check=True,
    )
    result = json.loads(done.stdout)
    assert result["holds"] == [{"holder": "bor", "held": "o1", "position": "holding", "system": "coin"}]
    assert {name: odds for name, odds in result["odds"]["outcomes"].items() if odds != "0"} == {
        "free": "1/2",
        "pinning": "1/2",
    }
    assert "coin" in json.dumps(result["compare"])
