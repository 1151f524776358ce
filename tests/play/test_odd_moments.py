"""Cards keep up with a fight when something happens beside them, and when that is undone."""

import pytest

from tests.play.test_blade_runner_fights import KADE, VEY

GUARD = (
    "BOD 2, DEX 2, REF 2, INT 2, PER 2, PRE 2, Ballistics 5, "
    "Attack Pistol (REF + Ballistics, damage 2)"
)
LAPSES = [("scene end", {}), ("scene remove", {"character": "Jin"})]


@pytest.fixture
async def lane(crew):
    await crew.gm.run("npc save", name="Sentry", stats=GUARD)
    await crew.gm.run("scene start", game="lanerunner")
    await crew.gm.run("scene add", character="all pcs")
    return await crew.gm.run("npc spawn", name="Sentry")


@pytest.fixture
async def standoff(table):
    await table.ann.create("Kade", KADE, "bladerunner")
    await table.ben.create("Vey", VEY, "bladerunner")
    board = await table.gm.run("scene start", game="bladerunner")
    await table.gm.run("scene add", character="all pcs")
    return board


async def test_an_attack_that_lapsed_is_owed_again_after_an_undo(table, lane):
    card = await table.gm.run("attack", target="Jin", rolls=[1, 2])
    for command, options in LAPSES:
        await table.gm.run(command, **options)
        assert "Defend" not in card.buttons and "Jin: defend" not in lane
        await table.gm.run("undo")
        assert "Defend" in card.buttons and "Jin: defend against Sentry" in lane
    await table.ann.tap(card, "Defend", [9, 9, 9])
    assert card.title == "Hit · 3 against 0"


async def test_a_blade_runner_card_follows_those_in_it(table, standoff):
    card = await table.ann.run("attack", target="Vey", rolls=[6, 3])
    await table.gm.run("damage", character="Kade", amount=9)
    assert card.buttons == ["Keep", "Defend", "Adjust"]
    await table.gm.run("undo")
    assert "Push" in card.buttons
    await table.ann.tap(card, "Keep")
    for command, options in [("scene end", {}), ("scene remove", {"character": "Vey"})]:
        await table.gm.run(command, **options)
        assert card.title == "Too late"
        await table.gm.run("undo")
        assert "Defend" in card.buttons and "Vey: defend against Kade" in standoff
    await table.ben.tap(standoff, "Pass")
    await table.ben.tap(card, "Defend", [2, 2])
    assert card.buttons == ["Attack", "End round", "Board", "Adjust"]
    await table.gm.tap(card, "End round")
    assert table.latest("Round 2")


async def test_an_injury_that_outlasts_the_scene_is_said_to(table, lane):
    await table.gm.run("damage", character="Jin", amount=17)
    assert "An Injury is still to be chosen." in await table.gm.run("scene end")
    assert "Injury to choose" in lane and "Impairment to choose" not in lane


async def test_advice_in_an_open_collective_counts_who_may_yet_roll(table, lane):
    call = await table.gm.run("collective", test="DEX + Infiltration (Stealth) [4]")
    roll = await table.ann.tap(call, "Roll", [2, 9, 9])
    advice = await table.ann.tap(roll, "Advice")
    # Okoro's two dice at TN 1 need 3 successes now: both 1s, 1 in 144.
    assert "Reroll the 9" in advice and "from 0.7%" in advice and "yet to roll" in advice


async def test_refusals_and_receipts_tell_the_whole_truth(table, lane):
    assert (await table.ann.sheet("Sentry")).refuses("is an NPC")
    assert (await table.ann.sheet("Guard")).refuses("no character called")
    assert (await table.ann.run("check", test="REF + Shooting")).refuses("Piloting?", "Ballistics")
    board = await table.gm.run("npc spawn", name="Sentry", count=7)
    panel = await table.gm.tap(await table.gm.tap(board, "Harm"), "All NPCs")
    assert "Sentry 8" in await table.gm.tap(panel, "Damage 1")
    assert panel.text == "Done.", "no private copy of a card that is public"


async def test_hardware_names_what_is_bought_and_all_who_owe_a_turn(table):
    await table.ann.create("Nix", "AGL 11, BOD 9, CTR 12, ST 4, Creds 500", "hardware")
    await table.ben.create("Rue", "AGL 11, BOD 9, CTR 12, ST 4", "hardware")
    bought = await table.ann.run("shop buy", items="Machete x2")
    assert bought.title == "Buys Machete x2 for 300 Creds"
    await table.gm.run("npc spawn", name="Street Ganger")
    await table.gm.run("scene fight", rolls=[1, 1])
    board = table.latest("It is the PCs' turn")
    assert board.options == ["Nix and Rue: an action in round 1"]
    await table.gm.tap(board, "Resolve")
    turn = await table.gm.pick(await table.gm.tap(board, "Pass"), "Street Ganger")
    assert turn.text.count("Passes") == 1


async def test_a_hardware_turn_card_works_above_the_board_and_knows_when_it_is_over(table):
    for member, name in ((table.ann, "Nix"), (table.ben, "Rue"), (table.cam, "Zed")):
        await member.create(name, "AGL 11, BOD 9, CTR 12, ST 4, Knife (d6)", "hardware")
    await table.gm.run("npc spawn", name="Street Ganger")
    await table.gm.run("scene fight", rolls=[1, 1, 1])
    turn = await table.ann.run("attack", target="Street Ganger")
    await table.gm.run("scene show")
    await table.ben.tap(turn, "Pass")
    assert "Rue: passes" in turn and "Waiting for Zed" in turn
    await table.gm.run("damage", character="Street Ganger", amount=30)
    assert turn.buttons == ["End scene", "End fight"] and "Waiting" not in turn
    await table.gm.tap(turn, "End fight")
    assert turn.title == "Nothing is rolled"
