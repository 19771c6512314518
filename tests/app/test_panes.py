import pytest

from support import holds, play
from support.app import at_the_table
from tussle.tui.verbs.sitting import all_verbs

BRAWL = """
add 34 goblin / add 戦士サトウ dwarf 3 as sat / init = 6 1
hold o1-2 bor / hold zed o3 / hold o3 mir / grab g1-3 sat"""
SIZES = [(40, 16), (41, 33), (60, 20), (72, 16), (80, 24), (120, 40), (150, 17), (200, 60)]


@pytest.mark.parametrize("size", SIZES)
async def test_every_pane_can_be_reached_at_every_size(size):
    async with at_the_table(play(f"delve {BRAWL} / g*>party"), size=size) as gm:
        assert all(title in gm.screen for title in ("Combatants", "Grapple chains", "Dice log"))
        for title in ("Combatants", "bor Borin", "Grapple chains", "Level 1", "Dice log"):
            await gm.press("tab")
            assert f"━ {title} ━" in gm.screen
            for key in ("end", "pageup", "down", "right", "home"):
                await gm.press(key)


async def test_the_layout_follows_a_resize_and_keeps_the_line():
    async with at_the_table(play(BRAWL)) as gm:
        await gm.type("bor>o1")
        for size in (*SIZES, (10, 3), (80, 24)):
            await gm.resize(*size)
        assert gm.prompt == "bor>o1"
        assert "戦士" in gm.screen


async def test_a_horde_folds_into_one_row_and_unfolds():
    async with at_the_table(play(cast="add 40 goblin hp 4")) as gm:
        assert "Goblin ×40" in gm.screen
        await gm.press("tab", "enter", "end")
        assert "g40 Goblin" in gm.screen
        await gm.press("left", "enter")
        assert "▸ g*" in gm.screen


async def test_a_horde_s_attack_is_one_summary_that_unfolds_into_its_rolls():
    async with at_the_table(play("add 34 goblin / set bor hp 500/500 / g*>bor")) as gm:
        assert "40 attacks" in gm.screen
        assert "g1 → bor" not in gm.screen
        await gm.press("shift+tab", "enter")
        assert "g1 → bor" in gm.screen


async def test_the_log_scrolls_and_comes_back_at_the_next_command():
    async with at_the_table(play(" / ".join(f"note line{n}." for n in range(80)))) as gm:
        await gm.press("pageup", "pageup")
        assert "line79." not in gm.screen
        assert "line40." in gm.screen
        await gm.say("note last")
        assert "line79." in gm.screen


async def test_undone_commands_can_be_shown_struck_out():
    async with at_the_table(play("note oops / undo")) as gm:
        assert "oops" not in gm.screen
        await gm.say("undone")
        assert "✗undone: note oops" in gm.screen


async def test_conditions_are_never_cut_off():
    async with at_the_table(play("mark bor blessed 6 turns / mark bor frightened 3"), size=(40, 30)) as gm:
        assert "blessed (6 turns)" in gm.screen
        assert "frightened (3 rounds)" in gm.screen


async def test_the_sheet_shows_a_creature_and_changes_it():
    async with at_the_table(play()) as gm:
        await gm.press("tab", "down", "down")
        assert all(text in gm.screen for text in ("mir Mira", "mace (1d6)", "death 11"))
        await gm.press("tab", "down", "down", "down", "enter", "2", "enter")
        assert gm.fight.state["mir"].stats.ac == 2


async def test_the_chains_pane_says_who_rolls_with_what_shift_and_why():
    async with at_the_table(play("hold o1-2 bor / init / grab g1-3 zed takedown")) as gm:
        assert "o1-2 ─▶ bor" in gm.screen
        assert "free ◆hold pin submit" in gm.screen
        assert "d6+2 stronger (STR), pile +2" in gm.screen
        assert "g1-3 ┄▷ zed takedown" in gm.screen
        assert gm.footer.startswith(" Enter struggle bor")


async def test_six_chains_and_a_pile_of_eight_fit_at_80_by_24():
    script = "add 8 kobold / hold k* bor / " + " / ".join(f"hold g{n} o{n}" for n in range(1, 6))
    async with at_the_table(play(script)) as gm:
        for holder, held in (("k1-8", "bor"), *((f"g{n}", f"o{n}") for n in range(1, 6))):
            row = next(line[:42] for line in gm.lines if f"{holder} ─▶ {held}" in line[:42])
            assert "hold" in row
        assert sum(" d6" in line[:42] for line in gm.lines) == 6


async def test_a_ring_and_an_octopus():
    script = "hold bor o1 / hold o1 mir / hold mir bor / hold og zed / hold og zed"
    async with at_the_table(play(script), size=(120, 40)) as gm:
        assert all(text in gm.screen for text in ("┌bor ─▶ o1", "├o1 ─▶ mir", "└mir ─▶ bor ↺", "og×2 ─▶ zed"))


async def test_a_hold_is_picked_and_acted_on_by_keys():
    async with at_the_table(play("hold o1 bor / hold o2 mir")) as gm:
        await gm.press("tab", "tab", "tab", "down", "right", "right")
        assert "Enter release o2 mir" in gm.footer
        await gm.press("enter")
        assert holds(gm.fight) == ["o1>bor holding"]


async def test_help_has_an_example_of_each_verb_and_typing_goes_on_under_it():
    async with at_the_table(play(), size=(200, 120)) as gm:
        await gm.press("?")
        assert all(verb.examples[0] in gm.screen for verb in all_verbs().values())
        await gm.say("help grab")
        assert "grab g1-4 bor" in gm.screen
        await gm.say("g1 -1")
        assert "Combatants" in gm.screen
        assert gm.fight.state["g1"].hp == 3


async def test_whoever_was_just_hurt_is_brought_into_view():
    crowd = " / ".join(["add Guard f1 hp 100"] * 40)
    async with at_the_table(play(crowd), size=(40, 16)) as gm:
        assert "Ogre" not in gm.screen
        await gm.say("og -5")
        assert "14/19" in gm.screen


async def test_the_chains_pane_gives_the_next_roll_s_odds_and_the_likely_end():
    async with at_the_table(play("hold o1 mir")) as gm:
        await gm.wait_for("next: free 33% hold 33% pin 33%")
        assert "ends: free 100% in " in gm.screen


async def test_a_small_screen_still_shows_everyone():
    async with at_the_table(play("hold o1 bor / hold o2 mir / og -4"), size=(40, 16)) as gm:
        assert all(text in gm.screen for text in ("bor 24/24 held", "zed 6/6", "g6 4", "og 15"))


async def test_a_folded_horde_says_who_has_each_condition():
    async with at_the_table(play("add 30 goblin / mark g3-5 asleep / hold g9 bor")) as gm:
        assert "asleep: g3-5" in gm.screen
        assert "holds: g9" in gm.screen


async def test_the_status_line_names_only_those_whose_turns_will_come():
    script = "rule initiative individual / init = 6 5 5 4 3 2 / g1 -9 / g3 -9"
    async with at_the_table(play(script, cast="add Borin fighter 1 / add 5 goblin hp 4")) as gm:
        assert "bor acting · then g2, g4, g5" in gm.lines[0]
