from support import play
from support.app import at_the_table


async def test_the_keystroke_table():
    async with at_the_table(play(cast="add Borin fighter 4 hp 24 ac 3 sword+9")) as gm:
        await gm.press(*"+6 gob", "enter")
        assert len(gm.fight.state.side("foes")) == 6
        await gm.press("enter")
        assert gm.fight.state.round == 1
        await gm.press(*"bor>g1", "enter")
        assert gm.fight.state["g1"].is_dead
        await gm.press("ctrl+z")
        assert not gm.fight.state["g1"].is_dead
