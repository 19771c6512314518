"""Every face of the B/X tables, played through commands. The numbers are written out afresh."""

import pytest

from support import marks, play, rolls

# Class: rows of (first level, last level, THAC0, saves).
CLASSES = {
    "fighter": "1 3 19 12 13 14 15 16, 4 6 17 10 11 12 13 14, 7 9 14 8 9 10 10 12, 10 12 12 6 7 8 8 10,"
    "13 14 10 4 5 6 5 8",
    "cleric": "1 4 19 11 12 14 16 15, 5 8 17 9 10 12 14 12, 9 12 14 6 7 9 11 9, 13 14 12 3 5 7 8 7",
    "thief": "1 4 19 13 14 13 16 15, 5 8 17 12 13 11 14 13, 9 12 14 10 11 9 12 10, 13 14 12 8 9 7 10 8",
    "magic-user": "1 5 19 13 14 13 16 15, 6 10 17 11 12 11 14 12, 11 14 14 8 9 8 11 8",
    "dwarf": "1 3 19 8 9 10 13 12, 4 6 17 6 7 8 10 10, 7 9 14 4 5 6 7 8, 10 12 12 2 3 4 4 6",
    "elf": "1 3 19 12 13 13 15 15, 4 6 17 10 11 11 13 12, 7 9 14 8 9 9 10 10, 10 10 12 6 7 8 8 8",
    "halfling": "1 3 19 8 9 10 13 12, 4 6 17 6 7 8 10 10, 7 8 14 4 5 6 7 8",
}
MONSTER_SAVES = (
    "1 3 12 13 14 15 16, 4 6 10 11 12 13 14, 7 9 8 9 10 10 12, 10 12 6 7 8 8 10, 13 15 4 5 6 5 8,"
    "16 18 2 3 4 3 6, 19 21 2 2 2 2 4, 22 25 2 2 2 2 2"
)
MONSTER_THAC0 = (19, 18, 17, 16, 15, 14, 13, 12, 12, 11, 11, 10, 10, 9, 9, 8, 8, 7, 7, 6, 6, 5, 5)
THROWS = {
    ("fighter", "dwarf", "elf", "halfling"): (11, 10, 9, 9, 8, 7, 7, 6, 5, 5, 4, 3, 3, 2, 1),
    ("cleric", "thief"): (11, 10, 10, 9, 9, 8, 8, 7, 7, 6, 6, 5, 5, 4, 4),
    ("magic-user",): (11, 10, 10, 10, 9, 9, 9, 8, 8, 8, 7, 7, 7, 6, 6),
}
EXPERIENCE = {
    "1/2 1-1": (5, 1),
    "1": (10, 3),
    "1+1": (15, 4),
    "2": (20, 5),
    "2+2": (25, 10),
    "3": (35, 15),
    "3+1": (50, 25),
    "4": (75, 50),
    "4+1": (125, 75),
    "5": (175, 125),
    "5+1": (225, 175),
    "6": (275, 225),
    "6+3": (350, 300),
    "7 7+1": (450, 400),
    "8 8+1": (650, 550),
    "9 10+1": (900, 700),
    "11 12+1": (1100, 800),
    "13 16+1": (1350, 950),
    "17 20+1": (2000, 1150),
    "21 21+1": (2500, 2000),
    "23": (3000, 2500),
}
UNDEAD = ("1", "2", "2*", "3", "4", "5", "6", "7", "9")
TURNING = (
    "7 9 11 - - - - - -",
    "T 7 9 11 - - - - -",
    "T T 7 9 11 - - - -",
    "D T T 7 9 11 - - -",
    "D D T T 7 9 11 - -",
    "D D D T T 7 9 11 11",
    "D D D D T T 7 9 9",
    "D D D D D T T 7 7",
    "D D D D D D T T T",
    "D D D D D D D T T",
    "D D D D D D D D D",
    "D D D D D D D D D",
)
SCORES = range(3, 19)
MODIFIERS = (-3, -2, -2, -1, -1, -1, 0, 0, 0, 0, 1, 1, 1, 2, 2, 3)
LESSER_MODIFIERS = (-2, -1, -1, -1, -1, -1, 0, 0, 0, 0, 1, 1, 1, 1, 1, 2)
THING = "add Thing: AC 9, HD 1, hp 999, D 1d6 as t"


def numbers(rows):
    return [[int(number) for number in row.split()] for row in rows.split(",")]


def last_roll(fight, line):
    return next(event for event in fight.do(line).events if hasattr(event, "natural"))


@pytest.mark.parametrize("name", CLASSES)
def test_class_thac0_and_saves(name):
    for first, last, thac0, *saves in numbers(CLASSES[name]):
        for level in range(first, last + 1):
            hero = play(f"add Hero {name} {level} hp 9", cast="").state["her"]
            assert (hero.thac0, list(hero.saves)) == (thac0, saves)


def test_monster_thac0_counts_any_plus_as_a_die():
    fight = play(THING, cast="")
    for dice, thac0 in enumerate(MONSTER_THAC0, 1):
        for hd in (f"{dice}", f"{dice}-1", f"{dice - 1}+1" if dice > 1 else "1"):
            fight.do(f"set t hd {hd}")
            assert fight.state["t"].thac0 == thac0


def test_monster_saves():
    fight = play(f"{THING} / set t hd 1-1", cast="")
    assert fight.state["t"].saves == (14, 15, 16, 17, 18)
    for first, last, *saves in numbers(MONSTER_SAVES):
        for dice in range(first, last + 1):
            fight.do(f"set t hd {dice}+1")
            assert list(fight.state["t"].saves) == saves


@pytest.mark.parametrize("kind", ["death", "wands", "paralysis", "breath", "spells"])
def test_every_face_of_a_save(kind):
    fight, needs = play(), {"death": 10, "wands": 11, "paralysis": 12, "breath": 13, "spells": 14}[kind]
    passes = [face for face in range(1, 21) if last_roll(fight, f"save bor {kind} = {face}").result == "pass"]
    assert passes == list(range(needs, 21))


@pytest.mark.parametrize("rule", ["matrix", "thac0"])
def test_the_number_needed_for_every_thac0_and_ac(rule):
    fight = play(f"rule attack {rule} / {THING}")
    for thac0 in range(5, 21):
        for ac in range(-3, 10):
            fight.do(f"set t thac0 {thac0} ac {ac}")
            needs = fight.preview("force attack t t").question.needs
            assert needs == (sorted((2, thac0 - ac, 20))[1] if rule == "matrix" else thac0 - ac)


@pytest.mark.parametrize(("bonus", "lowest"), [("+0", 10), ("+3", 7), ("+30", 2), ("-30", 20)])
def test_every_face_of_an_attack(bonus, lowest):
    fight = play(THING)
    hits = [face for face in range(1, 21) if last_roll(fight, f"zed>t {bonus} = {face}").result == "hit"]
    assert hits == list(range(lowest, 21))


@pytest.mark.parametrize("names", THROWS)
def test_attack_throws(names):
    fight = play("rule attack throw")
    for name in names:
        for level, throw in enumerate(THROWS[names]):
            fight.do(f"set bor class {name} level {level}")
            assert fight.preview("bor>g1").question.needs == throw + 3
    assert fight.preview("og>bor").question.needs == (15 - 9) + (9 - 3)


@pytest.mark.parametrize("row", EXPERIENCE)
def test_experience(row):
    fight, (base, bonus) = play(THING, cast=""), EXPERIENCE[row]
    for hd in row.split():
        for stars in range(3):
            fight.do(f"set t hd {hd}{'*' * stars}")
            assert fight.state["t"].xp == base + stars * bonus


@pytest.mark.parametrize(("level", "row"), list(enumerate(TURNING, 1)))
def test_turning(level, row):
    fight = play(f"add Mira cleric {level} hp 9 / {THING} undead", cast="")
    for hd, cell in zip(UNDEAD, row.split(), strict=True):
        fight.do(f"set t hd {hd}")
        for face in range(2, 13) if cell.isdigit() else [12]:
            fight.do(f"turn mir t = {face}")
            turned = cell == "T" or (cell.isdigit() and face >= int(cell))
            assert marks(fight, "t") == ({"dead"} if cell == "D" else {"turned"} if turned else set())
            fight.undo()


def test_reaction():
    fight = play("set mir cha 18 / set zed cha 3")
    results = [last_roll(fight, f"reaction = {face}").result for face in range(2, 13)]
    assert results == ["attacks", *["hostile"] * 3, *["uncertain"] * 3, *["indifferent"] * 3, "friendly"]
    assert last_roll(fight, "reaction mir = 12").result == "friendly"
    assert last_roll(fight, "reaction zed = 2").result == "attacks"


@pytest.mark.parametrize(
    ("line", "ability", "expected"),
    [
        ("zed>t", "str", MODIFIERS),
        ("zed>t sling", "dex", MODIFIERS),
        ("save zed spells", "wis", MODIFIERS),
        ("save zed breath", "wis", (0,) * 16),
        ("reaction zed", "cha", LESSER_MODIFIERS),
        ("init", "dex", LESSER_MODIFIERS),
    ],
)
def test_ability_modifiers(line, ability, expected):
    fight = play(f"add Zed magic-user 2 hp 6 / {THING} / rule initiative individual", cast="")
    for score, modifier in zip(SCORES, expected, strict=True):
        fight.do(f"set zed {ability} {score}")
        assert fight.preview(line).question.total(0) == modifier


def test_loyalty_by_the_employers_charisma():
    fight = play("add Wat fighter 1 hp 5 retainer")
    for score, modifier in zip(SCORES, MODIFIERS, strict=True):
        fight.do(f"set bor cha {score}")
        fight.do("set wat employer bor")
        assert fight.state["wat"].morale == 7 + modifier


@pytest.mark.parametrize("score", range(2, 13))
def test_every_face_of_morale(score):
    fight = play(f"set og morale {score}")
    for face in range(2, 13):
        fight.do(f"morale og = {face}")
        assert ("fleeing" in marks(fight, "og")) == (score == 2 or face > score)
        fight.undo()


def test_every_face_of_surprise():
    surprised = [play(f"surprise = {face} 6").state.surprised for face in range(1, 7)]
    assert surprised == [("party",)] * 2 + [()] * 4


@pytest.mark.parametrize(
    ("level", "die", "most"),
    [
        (4, "1d4", 4),
        (5, "1d4", 4),
        (6, "1d6", 6),
        (7, "1d6", 6),
        (8, "1d8", 9),
        (10, "1d8", 9),
        (11, "1d8", 10),
    ],
)
def test_clearing_by_level_with_a_magic_sword(level, die, most):
    fight = play(f"add Hild dwarf {level} hp 9 sword+1 / add 20 orc hp 5", cast="")
    fight.do(f"clear hil foes = {die[-1]}")
    assert rolls(fight)[-1]["dice"] == die
    assert sum(creature.is_dead for creature in fight.state.side("foes")) == most


def test_weapon_damage():
    fight = play()
    weapons = {
        "1d4": "club, dagger, javelin, silver dagger, sling, staff, torch",
        "1d6": "crossbow, hand axe, lance, long bow, mace, short bow, short sword, spear, war hammer",
        "1d8": "battle axe, holy water, oil, sword",
        "1d10": "pole arm, two-handed sword",
    }
    for dice, names in weapons.items():
        for name in names.split(", "):
            fight.do(f"attack bor og {name} = 20 1")
            assert (rolls(fight)[-1]["dice"], rolls(fight)[-2]["note"]) == (dice, name)
            fight.undo()
