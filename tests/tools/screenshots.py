"""Draw the manual's pictures by playing the real app: python tests/tools/screenshots.py"""

import asyncio
import os
import re
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from support.app import at_the_table
from tussle.engine import Encounter
from tussle.engine.journal.shelf import unused_log

DOCS = Path(__file__).parents[2] / "docs"
PARTY = """
add Borin fighter 4 str 16 hp 31 ac 3 sword+1
add Mira cleric 2 hp 12 ac 4 mace
add Aldo thief 3 hp 11 ac 6 dagger
add Zed magic-user 2 hp 7 ac 9 dagger
"""
BRAWL = """
rule preset heroic
add 30 goblin
add 2 orc
add wolf as wolf
init = 2 5
g*:14>bor
grab o1-2 bor now = 17 16
hold wolf mir
next
grab zed wolf using bands = 10
ald>g20 = 16/3
morale foes = 6
"""


async def picture(name, title, script, size, typed, ready):
    async with at_the_table(Encounter(unused_log(title), seed=4), size=size) as gm:
        await gm.say(*filter(None, script.splitlines()))
        await gm.type(typed)
        await gm.wait_for(ready)
        await gm.pilot.pause()
        svg = gm.app.export_screenshot(title="tussle", simplify=True)
    # The picture should fetch no font from anywhere.
    svg = re.sub(r"\s*@font-face \{.*?\}|\s*<!--.*?-->", "", svg, flags=re.DOTALL)
    svg = svg.replace("Fira Code, monospace", "'DejaVu Sans Mono', Menlo, Consolas, monospace")
    (DOCS / name).write_text(svg, "utf-8")


async def main():
    await picture("fight.svg", "goblin warren", PARTY + BRAWL, (100, 28), "mir>wolf unarmed", "ends")
    await picture("dungeon.svg", "the old mine", PARTY + "delve\n" * 30 + "map", (120, 56), "", "Level 1")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(TUSSLE_HOME=home, TERM="xterm-256color", LC_ALL="C.UTF-8")
        asyncio.run(main())
