"""Faults that have been reported against other trackers."""

from support import marks, play, rolls
from tussle.engine import Encounter


def test_a_modified_total_is_not_a_natural_20():
    fight = play("rule attack thac0 / set og ac -9 / attack zed og +5 = 15")
    assert (rolls(fight)[-1]["total"], rolls(fight)[-1]["result"]) == (20, "miss")


def test_a_bonus_is_counted_once():
    fight = play("set bor weapon sword+1 / set bor weapon sword+1 / attack bor og sword+1 = 15 4")
    fight.do("amend attack bor og sword")
    assert [roll["total"] for roll in rolls(fight)] == [17, 6]


def test_a_typed_initiative_is_not_overwritten():
    fight = play("init = 2 5 / add 2 kobold side raiders / remove g1 / set bor dex 18 / next / undo")
    assert fight.to_json()["initiative"] == {"party": 2, "foes": 5}


def test_a_spare_dagger_does_not_cancel_a_slow_weapon():
    fight = play("add Tor fighter 1 hp 8 two-handed sword dagger / init = 6 1 / next / next")
    assert fight.state.turns[0].who == ("tor",)


def test_the_turn_stays_when_creatures_come_and_go():
    fight = play("remove g*,o* / rule initiative individual / init = 6 4 2 1 / next")
    for line in ("add 3 kobold", "remove bor", "remove mir", "add wolf side beasts"):
        fight.do(line)
        assert fight.state.acting == ("zed",)


def test_labels_are_not_renumbered_on_reload(tmp_path):
    play("remove g2,g6", path=tmp_path / "fight.jsonl").close()
    with Encounter(tmp_path / "fight.jsonl") as fight:
        fight.do("add goblin")
        goblins = [creature.label for creature in fight.state.side("foes") if creature.name == "Goblin"]
    assert goblins == ["g1", "g3", "g4", "g5", "g7"]


def test_durations_are_right_after_going_back():
    fight = play("mark bor blessed 2 rounds / wait 1 round / wait 5 rounds / undo / undo / wait 1 round")
    assert marks(fight, "bor") == {"blessed"}
    fight.do("wait 1 round")
    assert marks(fight, "bor") == set()


def test_death_does_not_wear_off():
    fight = play("g1 -9 / mark g2 dead 1 round / mark g1 dead 1 turn / wait 100 turns")
    assert marks(fight, "g1") == marks(fight, "g2") == {"dead"}


def test_a_hidden_monster_keeps_its_side():
    fight = play("hide og / add wolf hidden side beasts as wo / init / set og hp 3 / unhide og,wo")
    assert (fight.state["og"].side, fight.state["wo"].side) == ("foes", "beasts")


def test_a_display_option_does_not_change_the_game():
    script = "init / attack g* party / attack bor og / grab o1-2 mir using wrestling"
    results = [play(f"{option} / {script}").to_json() for option in ("rule ac ascending", "rule ac acks")]
    assert results[0] == results[1] == play(f"note no option / {script}").to_json()
