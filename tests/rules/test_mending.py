import pytest

from support import play
from tussle.engine.commands.mending import mended
from tussle.tui.verbs.sitting import all_verbs


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("zed casts sleep", "cast zed sleep"),
        ("goblins attack party", "attack goblins party"),
        ("mir shoots g3", "attack mir g3"),
        ("attack g5 with bor", "attack bor g5"),
        ("atack bor g1", "attack bor g1"),
        ("attack borni at g1", "attack borin g1"),
        ("gobs>party", "gob>party"),
        ("kill g4", "mark g4 dead"),
        ("g5 dead", "mark g5 dead"),
        ("bor-3", "bor -3"),
        ("dmg 3 g6", "damage g6 3"),
        ("mir>g2 17", "mir>g2 = 17"),
        ("bor>g6 = 15 dmg 4", "bor>g6 = 15/4"),
        ("init 6 2", "init = 6 2"),
        ("6 goblins", "add 6 goblins"),
        ("add goblin x6", "add 6 goblin"),
        ("add Sly thief 1 ac5 bow", "add Sly thief 1 ac 5 short bow"),
        ("grab bor o2 pools", "grab bor o2 using pools"),
        ("grab 4 goblins bor", "grab goblins:4 bor"),
        ("clear bor", "clear bor foes"),
        ("xp 200", "xp treasure 200"),
        ("reveal og", "unhide og"),
        ("exit", "quit"),
        ("bor>g9", None),
        ("bor>g1 = 25", None),
        ("the weather is fine today", None),
        ("bor>g1", None),
    ],
)
def test_what_a_careless_line_probably_meant(typed, meant):
    assert mended(typed, play().state, all_verbs()) == meant
