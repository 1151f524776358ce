"""The end of a fight: the board says so, and the last card has the harm, recoveries and loot."""

import pytest

from tests.play.test_circumstances import NIX, blade, give, lane  # noqa: F401
from tests.play.test_who_may_act import changes_nothing


async def take(member, ending, thing):
    return await member.pick(await member.tap(ending, "Loot"), thing)


async def test_the_board_says_when_it_is_over_and_takes_it_back(table, lane):  # noqa: F811
    attack = lane.button("Attack")
    await table.gm.run("character set", name="Guard 1", stats="Unconscious")
    assert lane.title == "Round 1"
    said = await give(table.gm, "Surrendered", "out", "Guard 2")
    assert lane.title == "The fight is over" and lane.buttons[0] == said.buttons[0] == "End scene"
    assert await changes_nothing(table, table.ann.press(lane, attack), "The fight is over")
    assert "end the scene" in await table.gm.run("waiting")
    await table.gm.undo()
    assert lane.title == "Round 1" and "Attack" in lane.buttons


async def test_the_last_card_tells_who_fell_what_lasts_and_what_is_left(table, lane):  # noqa: F811
    gm, ann = table.gm, table.ann
    await gm.run("damage", amount=1, character="Jin")
    await gm.run("character set", name="Guard 1", stats="Unconscious")
    await gm.pick(await gm.pick(await gm.tap(lane, "Harm"), "Guard 2"), "Fled")
    ending = await gm.tap(lane, "End scene")
    assert "Fell: Guard 1\nFled: Guard 2" in ending and "Jin: Vitality 3/4" in ending
    assert "Carbine (Reflexes + Ballistics, damage 2)" in ending and "x2" not in ending

    await table.restart()
    mine, theirs = await ann.tap(ending, "Loot"), await table.ben.tap(ending, "Loot")
    await ann.pick(mine, "Carbine")
    assert await changes_nothing(table, table.ben.pick(theirs, "Carbine"), "already, by Jin")
    assert "Carbine" in await ann.sheet() and "taken by Jin" in ending
    assert "Loot" not in ending.buttons
    await ann.undo()
    assert "Carbine" not in await ann.sheet()
    await gm.pick(await take(gm, ending, "Carbine"), "Okoro")
    assert "Carbine" in await table.ben.sheet()

    treating = await table.ben.pick(await table.ben.tap(ending, "Recover"), "Treat Jin")
    await table.ben.tap(treating, "1")
    assert "Vitality 4/4" in await ann.sheet()


async def test_undoing_the_end_takes_the_loot_back_too(table, lane):  # noqa: F811
    await give(table.gm, "Surrendered", "out", "all npcs")
    before = await table.state()
    ending = await table.gm.tap(lane, "End scene")
    await take(table.ann, ending, "Carbine")
    number = next(n for n in await table.gm.suggest("undo", "action") if "scene ends" in n)
    await table.gm.undo(action=number.split()[0])
    assert await table.state() == before


async def test_those_still_standing_leave_nothing(table, lane):  # noqa: F811
    assert "Loot" not in await table.gm.tap(lane, "End scene")


async def test_a_weapon_never_replaces_its_namesake(table, blade):  # noqa: F811
    await table.ann.run("character set", stats="Attack Baton (Force, damage 3)")
    await table.gm.run("damage", amount=9, type="direct", character="Guard 1")
    left = await table.gm.run("scene remove", character="Guard 1")
    await take(table.ann, left, "Baton")
    sheet = await table.ann.sheet()
    assert "Baton (Force, damage 3)" in sheet and "Baton 2 (Hand-to-Hand" in sheet


@pytest.fixture
async def spoils(table):
    await table.ann.create("Nix", NIX, "hardware")
    stats = "AGL 9, BOD 9, CTR 9, ST 2, Club (d6), Medkit, Creds 40"
    await table.gm.run("npc save", name="Thug", game="hardware", stats=stats)
    await table.gm.create("Boss", stats.replace("Club", "Maul"), "hardware", npc=True)
    await table.gm.run("npc spawn", name="Thug x2, Boss")
    await table.gm.run("scene add", character="Nix")
    await table.gm.run("damage", amount=2, character="Nix")
    await give(table.gm, "Surrendered", "out", "all npcs")
    return await table.gm.run("scene end")


async def test_hardwares_loot_moves_items_and_all_the_creds(table, spoils):
    assert "Club (d6) x2" in spoils and "40 Creds x3" in spoils
    await table.ann.several(await table.ann.tap(spoils, "Loot"), "Maul", "Medkit", "40 Creds")
    sheet, boss = await table.ann.sheet(), await table.gm.sheet("Boss")
    assert "Maul" in sheet and "Creds 120" in sheet and "Medkit x2" in spoils
    assert "Maul" not in boss and "Creds 40" not in boss
    await table.ann.pick(await table.ann.tap(spoils, "Recover"), "Nix")
    assert "ST 6/6" in await table.ann.sheet()


async def test_loot_that_does_not_fit_or_has_gone_stays_put(table, spoils):
    await table.gm.run("hardware item remove", name="Maul", character="Boss")
    assert await changes_nothing(table, take(table.ann, spoils, "Maul"), "no longer there")
    assert await changes_nothing(table, take(table.ben, spoils, "Club"), "character")
    crates = ", ".join(f"Crate {letter} (gear)" for letter in "ABCDEFGHI")
    await table.ann.run("character set", stats=crates)
    assert await changes_nothing(table, take(table.ann, spoils, "Club"), "slot")
