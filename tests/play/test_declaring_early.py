"""Saying now what will be rolled later: behind the prey, and behind an attacker's rerolls."""

from tests.play.test_attacks import JIN, OKORO
from tests.play.test_blade_runner_fights import KADE, VEY
from tests.play.test_chases import NONE, ONE, TWO, begin, tracker


async def test_pursuers_declare_behind_an_npc_and_roll_when_it_has(table):
    card = await begin(table, "Fence | toll; A; B; C; D; E")
    assert "Pursuers can declare now" in card
    said = await table.ann.tap(card, "Spotter")
    assert said.private and "Kade's Spotter is rolled once" in said
    await table.ann.tap(card, "Cutter")
    await table.ben.tap(await table.ben.tap(card, "Pressure"), "Connections")
    await table.cam.tap(await table.cam.tap(card, "Runner"), "Take it back")
    assert card.text.count("has declared") == 2 and "Cutter" not in card and "Net" not in card
    assert (await table.ann.run("chase roll", role="runner", skill="firearms")).refuses("Mobility")
    await table.restart()
    before = await table.state()
    await table.gm.tap(card, "Runner", [*ONE, *ONE, *ONE, *TWO, *NONE])
    assert "Cutter, 2 successes" in card and "Toll failed" in card and "Waiting for Moss" in card
    await table.gm.run("undo")
    assert await table.state() == before
    await table.gm.tap(card, "Runner", [*ONE, *ONE, *ONE, *TWO, *NONE])
    await table.ben.tap(card, "Push", [*ONE, *TWO])
    assert "Pressure by Connections, 2 successes" in card, "a saved Toll frees what was declared"


async def test_an_early_declaration_never_costs_the_prey_their_push(table):
    card = await begin(table, players=("Kade",), side="prey", npc_side="pursuers")
    await table.gm.pick(await table.gm.tap(card, "Cutter"), "The pursuers")
    await table.ann.tap(card, "Runner", NONE)
    assert "Waiting for Kade to push or keep" in card and "Keep" in card.buttons
    assert "push or keep" in await table.ann.run("waiting")
    keep = card.button("Keep")
    await table.ann.press(card, keep, TWO)
    assert "Cutter, 2 successes" in card and "Push" not in card.buttons
    assert (await table.ann.press(card, keep)).refuses("Nobody is waiting")
    await table.gm.run("undo")
    await table.ann.tap(card, "Push", [*ONE, *TWO])
    assert "Runner, 1 success" in card and "Cutter, 2 successes" in card

    card = await table.gm.tap(card, "Resolve")
    await table.gm.pick(await table.gm.tap(card, "Spotter"), "The pursuers")
    await table.gm.tap(card, "Resolve", [*NONE, *ONE])
    assert "Spotter 1" in await table.gm.run("chase log") and "has declared" not in tracker(table)


async def test_a_lanerunner_defence_waits_for_the_attackers_rerolls(table):
    await table.ann.create("Jin", JIN)
    await table.ben.create("Okoro", OKORO)
    card = await table.ben.run("attack", target="Jin", rolls=[2, 9])
    assert not card.stored.ping_user_ids and "Nothing on" in await table.ann.run("waiting")
    await table.ann.tap(await table.ann.tap(card, "Defend with"), "INT")
    assert "Jin: ready to defend" in card and "Defend" not in card.buttons
    await table.restart()
    await table.ben.tap(card, "Keep", [2, 9])
    assert card.title == "Miss · 1 against 1" and "Intellect + Physical Mastery" in card

    card = await table.ben.run("attack", target="Jin", rolls=[11, 11])
    await table.ann.tap(card, "Defend")
    await table.ben.tap(card, "Keep")
    assert card.title == "Miss · 0 successes" and "no defence needed" in card


async def test_a_blade_runner_defence_waits_for_the_push(table):
    await table.ann.create("Kade", KADE, "bladerunner")
    await table.ben.create("Vey", VEY, "bladerunner")
    card = await table.ann.run("attack", target="Vey", rolls=[3, 3])
    defend = card.button("Defend")
    assert (await table.cam.press(card, defend)).refuses("not aimed at you")
    await table.ben.press(card, defend)
    assert "Ready, once Kade's roll is final" in card and "Defend" not in card.buttons
    assert (await table.ben.press(card, defend)).refuses("nothing left")
    await table.ann.tap(card, "Push", [6, 3, 2, 2])
    assert card.title == "Hit · 1 success" and "Health 3/5" in card


async def test_the_default_name_of_npc_pursuers_is_singular_before_a_verb(table):
    await begin(table, players=("Kade",), side="prey", npc_side="pursuers")
    said = await table.gm.run("chase roll", role="runner", npc=True)
    assert "The pursuing side's Runner is rolled once" in said
    assert "The pursuers" in tracker(table)
