"""Logs for the tests of saving, mending and exporting."""

from click.testing import CliRunner

from support import play
from tussle.engine import Encounter
from tussle.tui.cli import main

FULL = 9000

SKIRMISH = """
add Zoë fighter 4 str 16 hp 30 ac 3 sword+1 as zoe
add 2 goblin hp 4 as g
init = 5 2
zoe>g1 = 18 6
undo
redo
note 竜 wakes
amend note 竜 sleeps
grab g2 zoe now = 20
undo
zoe -3
"""

CAMPAIGN = """
rule preset heroic
rule escape-table 10 20 30 40 50/5 15 25 35 45/1 5 10 20 30
dice party table
add ghoul as gh
hide og
note the ogre waits behind the door
surprise = 4 4
distance 30
declare zed magic missile
declare mir bless
init = 2 5
gh>mir = 20 1
save mir paralysis = 20
g1-6>bor = 19/1 2/1 3/1 4/1 5/1 6/1
grab o1-2 bor now = 20 20
grab o3 zed
next
struggle bor = 1
bor>g1 = 20 8
undo
redo
amend bor>g2 = 20 8
cast zed
heal bor 1
mark g3 blessed 2 rounds
set o5 ac 2
force attack bor og subdue = 20 1
morale foes = 5
next
remove o4
wait 1 turn
hold g4 mir pinning
pull bor g4 using bands = 7
"""
"""Goes with the standard cast."""

AFTERMATH = "unhide og / damage foes 99 / xp treasure 100 / delve / delve = 1 1 1 1 1 1 / delve"


def wall_log(path, *commands):
    play("\n".join(commands), cast=f"add Wall fighter 1 hp {FULL} ac 5 as wall", path=path).close()
    return path


def wounds(log):
    with Encounter(log, read_only=True) as fight:
        return FULL - fight.state["wall"].hp


def typed(log):
    """Return the commands that stand, after the first."""
    with Encounter(log, read_only=True) as fight:
        return [fight.history.command(step).text for step in fight.history.standing[1:]]


def tussle(*args, script=None):
    """Run the command in this process. A traceback fails the test."""
    return CliRunner().invoke(main, list(map(str, args)), input=script, catch_exceptions=False)
