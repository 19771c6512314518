"""Stat blocks as they come out of a PDF or a web page."""

import textwrap

import pytest
from msgspec.structs import replace

from support.app import at_the_table
from tussle.engine.bestiary.stat_line import read_stat_line, split_stat_lines

LINES = (
    "Bog Imps (3): AC 6; MV 6”; HD 1–1; hp 3, 4, 2; #AT 1; D 1–6 (spear); Save NM; ML 7",
    "Fen Troll: AC 4 [15], HD 6+3* (30hp), Att 2 × talon (1d6), 1 × bite (1d10 + poison), THAC0 13 [+6], "
    "MV 120’ (40’), SV D10 W11 P12 B13 S14 (6), ML 10 (8 in fire), AL Chaotic, XP 1,650, NA 1d8 (1d8), TT D",
    "Bear (1) [AL N, MV 120’ (40’), AC 6, HD 4, #AT 3 (2 claws, bite), DG 1d3/1d3/1d6, SV F2, ML 7]",
    "Imp: 2 HD, AC 2, 1 attack (1d4 + poison), Save as Fighter 2, ML 8",
    "Tomb Hound: HD 3; AC 6[13]; Atk 2 claws (1d4), bite (1d8); Move 15; Save 14; CL/XP 4/120",
)


def numbers(line):
    reading = read_stat_line(line)
    return replace(reading, stats=replace(reading.stats, note=""))


@pytest.mark.parametrize("width", range(24, 80, 3))
def test_the_margin_changes_nothing(width):
    paste = "\n".join(textwrap.fill(line, width) for line in LINES)
    assert list(map(numbers, split_stat_lines(paste))) == list(map(numbers, LINES))


@pytest.mark.parametrize(
    ("paste", "blocks"),
    [
        ("Hob-\ngoblin: AC 6, HD 1–\n1, Mor-\nale 7", [("Hobgoblin", 6, "1-1", 7)]),
        ("Bat Thing\nAC\n7\nHD\n2\nMorale\n6", [("Bat Thing", 7, "2", 6)]),
        ("## Ash Moth\n*Grey wings.*\n\n**AC:** 7\n**HD:** 1*", [("Ash Moth", 7, "1*", None)]),
        (
            "Fen Troll\nTall things that live under\nbridges and eat goats.\nAC 4, HD 6\n"
            "▶ Fear of fire: Morale 8 when burnt.\nMarsh Hag\nAC 5, HD 3, ML 8",
            [("Fen Troll", 4, "6", None), ("Marsh Hag", 5, "3", 8)],
        ),
        (
            "GLOOM HOUND\nFREQUENCY: Rare\nARMOR CLASS: 4\nHIT DICE: 4+1\n\n"
            "DUSK CAT\nFREQUENCY: Rare\nARMOR CLASS: 6\nHIT DICE: 2",
            [("GLOOM HOUND", 4, "4+1", None), ("DUSK CAT", 6, "2", None)],
        ),
        (
            "Cave Ape\nArmor Class: 6 No. Appearing: 1-6\nHit Dice: 4 Morale: 7",
            [("Cave Ape", 6, "4", 7)],
        ),
        (
            "There are 4 imps here (AC 6, HD 1,\nML 8) and their chief (AC 4, HD 3).",
            [("imps", 6, "1", 8), ("chief", 4, "3", None)],
        ),
    ],
)
def test_headings_prose_and_broken_words(paste, blocks):
    read = [read_stat_line(line).stats for line in split_stat_lines(paste)]
    assert [(stats.name, stats.ac, str(stats.hd), stats.morale) for stats in read] == blocks


def test_a_broken_block_is_not_mended_with_its_neighbours_numbers():
    assert split_stat_lines("Blur: HD 2\nWolf: AC 7,\nHD 2+2") == ["Blur: HD 2", "Wolf: AC 7, HD 2+2"]


async def test_a_paste_in_the_app_adds_every_block():
    async with at_the_table() as gm:
        await gm.paste(
            "Ash Drake\nAC -1, HD 10**, Att 2 × claw\n(1d8), Mor-\nale 10\nSleep Imps (2): AC 4, HD\n1-1\n"
        )
        added = [(c.name, c.morale) for c in gm.fight.state.creatures.values()]
        assert added == [("Ash Drake", 10), ("Sleep Imps", 7), ("Sleep Imps", 7)]
