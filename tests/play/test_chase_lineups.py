"""Whom a name means in a chase, and what the Broken can do in one."""

import pytest

from tests.play.test_chases import KADE, NONE, ONE, TWO, tracker

LEON = "AGI A, Mobility A, Observation B, Armor C, Attack Fist (Hand-to-Hand, damage 2)"


async def caught(table, **options):
    await table.gm.run("chase start", ladder="blank", **options)
    await table.ann.run("chase join", dice="B+C", name="Kade")
    return await table.gm.tap(await table.gm.run("chase end", outcome="engaged"), "Start the scene")


@pytest.mark.parametrize("side", ["prey", "pursuers"])
async def test_a_default_name_finds_nobody(table, side):
    await caught(table, npc_side=side, npc_dice="D+D")
    await table.gm.run("damage", amount=9, character=f"The {side}")
    await table.gm.run("npc save", name=f"The {side}")
    cards = [
        await table.gm.run("chase start", npc_side=side, at=at)
        for at in (table.channel, await table.thread())
    ]
    await table.gm.run("scene end")
    assert all(f"The {side} · d10+d8" in card for card in cards)


async def test_a_template_runs_with_its_own_sheet_and_takes_it_into_the_scene(table):
    await table.gm.run("npc save", name="Leon", game="bladerunner", stats=LEON)
    assert await table.gm.suggest("chase start", "npc_name") == ["Leon"]
    assert not await table.ann.suggest("chase join", "character")
    assert "Leon · d10+d8" in await table.ann.run("chase start", npc_name="Leon")
    assert (await table.ann.run("chase join", character="Leon")).refuses("no character")
    await table.ann.run("chase end")

    card = await table.gm.run("chase start", npc_name="leon", ladder="blank")
    await table.gm.run("chase join", character="Leon")
    assert "Leon · d12+d12" in card and "Leon 2 · d12+d12" in card
    await table.gm.run("chase next")
    await table.gm.run("chase roll", role="spotter", npc=True, rolls=NONE)
    assert table.dice.sides == [8, 10]
    await table.gm.tap(await table.gm.run("chase end", outcome="engaged"), "Start the scene")
    sheet = await table.gm.sheet("Leon")
    assert "Fist" in sheet and "Armor C" in sheet


async def test_a_chase_outlasts_the_board_and_the_template_that_its_prey_came_from(table):
    await table.gm.run("npc save", name="Leon", game="bladerunner", stats=LEON)
    await caught(table, npc_name="Leon")
    here = await table.gm.run("chase start", npc_name="Leon")
    await table.gm.run("damage", amount=20, type="direct", character="Leon")
    there = await table.gm.run("chase start", npc_name="Leon", at=await table.thread())
    assert "Broken" in here and "Broken" not in there
    await table.gm.run("scene end")
    await table.gm.run("npc delete", name="Leon")
    assert "Leon · d12+d12" in await table.gm.run("chase show") and "Leon · d12+d12" in there


async def line_up(table, rung="A", **options):
    await table.ann.create("Kade", f"{KADE}, Health 1", "bladerunner")
    card = await table.gm.run("chase start", ladder="blank", **options)
    await table.gm.run("chase rung", number=1, text=rung)
    await table.ann.tap(card, "Join")
    driver = {"passenger_of": "Kade"} if "terrain" in options else {}
    await table.ben.run("chase join", dice="B+C", name="Vey", **driver)
    return card


async def test_someone_broken_as_the_round_opens_takes_no_role(table):
    card = await line_up(table)
    await table.gm.run("damage", amount=1, character="Kade")
    card = await table.gm.tap(card, "Begin")
    assert (await table.ann.tap(card, "Runner")).refuses("Kade is Broken")
    await table.gm.tap(card, "Runner", NONE)
    assert "Waiting for Vey." in card and "Nothing on" in await table.ann.run("waiting")
    assert (await table.ann.run("chase roll", role="pressure")).refuses("Broken")
    assert (await table.gm.run("chase set", character="Kade", successes=2)).refuses("Broken")
    assert "for Kade" not in str((await table.ben.tap(card, "Spotter", ONE)).buttons)
    after = await table.gm.tap(card, "Resolve")
    assert after.title.startswith("LEAD 4") and "Kade · out: Broken" in after
    assert "Kade Broken" in await table.gm.run("chase log")


async def test_healing_before_the_round_resolves_gives_the_role_back(table):
    card = await table.gm.tap(await line_up(table), "Begin")
    await table.ann.tap(card, "Cutter")
    await table.gm.run("damage", amount=9, type="stress", character="Kade")
    await table.gm.tap(card, "Runner", NONE)
    await table.gm.run("heal", amount=1, pool="resolve", character="Kade")
    await table.gm.tap(card, "Resolve", TWO + NONE)
    assert "bank 2" in tracker(table)


async def test_a_pushed_toll_that_breaks_someone_frees_no_early_declaration(table):
    card = await table.gm.tap(await line_up(table, "A | toll"), "Begin")
    await table.ann.tap(card, "Runner")
    await table.gm.tap(card, "Runner", [*ONE, *NONE, 1, 2])
    await table.ann.tap(card, "Push", [6])
    assert "Toll passed" in card and "out at resolution" in card and "Waiting for Vey." in card


async def test_a_broken_driver_rolls_no_toll_for_a_passenger_who_can_take_the_wheel(table):
    card = await table.gm.tap(await line_up(table, "A | toll [C]", terrain="vehicle"), "Begin")
    await table.gm.run("damage", amount=1, character="Kade")
    await table.gm.tap(card, "Runner", ONE + NONE)
    assert (await table.ben.run("chase roll", role="spotter")).refuses("driver is Broken")
    await table.ben.pick(await table.ben.tap(card, "Join/seat"), "Drive")
    card = await table.gm.tap(card, "Resolve", ONE + ONE)
    assert card.title.startswith("LEAD 3") and "Collateral 0/6" in card


async def test_a_broken_npc_side_is_not_rolled_by_resolve(table):
    await table.gm.create("Leon", LEON, "bladerunner", npc=True)
    card = await table.gm.tap(await line_up(table, npc_name="Leon"), "Begin")
    await table.gm.run("damage", amount=20, type="direct", character="Leon")
    assert "Waiting for Kade and Vey" in card
    assert "End: ENGAGED" in (await table.gm.tap(card, "Resolve", NONE * 2)).buttons
