"""Parties that go from fight to fight, and prepared encounters."""

import pytest

from support import marks, play
from tussle.engine import Encounter, Refusal

WORN = "wait 7 turns / bor -5 / mark zed paralysed 2 turns / wait 1 turn / hold o1 mir"


def saved_and_loaded():
    play(f"{WORN} / party save The Lamp")
    return play("wait 3 turns / party load the lamp / party load the lamp", cast="")


def carried_over():
    fight = Encounter()
    fight.bring_party(play(WORN))
    fight.bring_party(play(WORN))
    return fight


@pytest.mark.parametrize("arrive", [saved_and_loaded, carried_over])
def test_a_party_arrives_once_with_its_wounds_and_the_time_left_on_its_conditions(arrive):
    fight = arrive()
    assert list(fight.state.creatures) == ["bor", "zed", "mir"]
    assert (fight.state["bor"].hp, marks(fight, "mir")) == (19, set())
    fight.do("wait 59 rounds")
    assert marks(fight, "zed") == {"paralysed"}
    fight.do("wait 1 round")
    assert marks(fight, "zed") == set()


def test_a_member_whose_label_is_taken_gets_another():
    play("party save lamp")
    fight = play("add ogre as bor / party load lamp", cast="")
    assert [creature.name for creature in fight.state.side("party")] == ["Borin", "Zed", "Mira"]
    assert fight.state["bor"].name == "Ogre"


def test_an_unknown_party_gets_the_saved_ones():
    with pytest.raises(Refusal, match="party save NAME"):
        play("party load lamp")
    with pytest.raises(Refusal, match="Did you mean lamp"):
        play("party save lamp / party load lamb")


def test_a_prepared_encounter_loads_mid_fight_as_one_step(home):
    (home / "prepared").mkdir(parents=True)
    (home / "prepared" / "Ambush.txt").write_bytes(b"# wolves\r\n+2 wolf as w = 7 9\r\n\r\nhold w1 mir\r\n")
    fight = play("init = 5 2")
    before = fight.state
    fight.do("load ambush")
    assert (fight.state["w2"].name, marks(fight, "mir"), fight.state.acting) == ("Wolf", {"held"}, ("party",))
    fight.undo()
    assert fight.state == before


@pytest.mark.parametrize(
    ("text", "message"),
    [("+2 orc\nhold o9 mir", "line 2: Nobody here is 'o9'"), ("undo", "line 1"), ("load {path}", "deep")],
)
def test_a_bad_line_refuses_the_whole_file(tmp_path, text, message):
    path, fight = tmp_path / "bad.txt", play()
    path.write_text(text.format(path=path))
    with pytest.raises(Refusal, match=message):
        fight.do(f"load {path}")
    assert fight.state == play().state


def test_a_whole_army_whose_labels_are_taken_is_numbered_on():
    fight = play("add 2000 goblin hp 3 side party as g / party save army / remove g*", cast="")
    fight.do("party load army")
    assert list(fight.state.creatures) == [f"g{number}" for number in range(2001, 4001)]
