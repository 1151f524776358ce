"""Blade Runner in a scene: attacks, harm, called and opposed rolls, and a chase's aftermath."""

import random

import pytest

from tests.play.test_chases import NONE, ONE, TWO
from tests.support.table import prefilled

BLASTER = "Attack Blaster (Firearms, damage 2, crit d12)"
BATON = "Attack Baton (Hand-to-Hand, vs Mobility, damage 1, crit d8)"
KADE = f"STR B, AGI A, Firearms B, Mobility B, {BLASTER}"
VEY = f"STR B, AGI B, Observation A, Mobility C, Armor C, {BLASTER}"
THUG = f"STR B, AGI B, Hand-to-Hand C, Armor B, {BATON}"


@pytest.fixture
async def board(table):
    """Kade and Vey, against Thug 1 and Thug 2. Each has 5 Health but Kade, who has 6."""
    await table.ann.create("Kade", KADE, "bladerunner")
    await table.ben.create("Vey", VEY, "bladerunner")
    await table.gm.run("npc save", name="Thug", game="bladerunner", stats=THUG)
    await table.gm.run("scene start", game="bladerunner")
    await table.gm.run("scene add", character="all pcs")
    return await table.gm.run("npc spawn", name="Thug", count=2)


def public(table):
    return [card for card in table.public_messages() if card.stored.embeds]


async def aim(table, member, board, target, rolls):
    await member.pick(await member.tap(board, "Attack"), target, rolls)
    return public(table)[-1]


async def test_the_worked_example_is_one_message_and_one_undo(table, board):
    before, posted = await table.state(), len(public(table))
    card = await table.ann.run("attack", target="Vey", rolls=[10, 7])
    assert card.buttons == ["Keep", "Push, risking the d10's 7", "Defend", "Adjust"]
    assert "Kade: push or keep" in board
    assert (await table.ben.tap(card, "Keep")).refuses("not yours")
    keep = card.button("Keep")
    await table.ann.tap(card, "Keep")
    assert (await table.ann.press(card, keep)).refuses("final already")
    assert "Vey: defend against Kade" in board
    assert (await table.ann.tap(card, "Defend")).refuses("not aimed at you")
    await table.restart()
    defend = card.button("Defend")
    await table.ben.tap(card, "Defend", [6, 2, 11, 4])
    assert table.dice.sides == [12, 10, 8, 8, 12, 12] and card.title == "Hit · 3 successes"
    assert "stops 1 of 4" in card and "Takes 3 damage: Health 2/5" in card
    assert "2d12: 11 and 4" in card and "Act" in card.buttons and "Health 2/5" in board
    assert (await table.ben.press(card, defend)).refuses("nothing left")
    assert len(public(table)) == posted + 1
    await table.gm.run("undo")
    assert await table.state() == before


async def test_a_push_costs_and_an_npc_takes_it_at_once_showing_no_armor(table, board):
    card = await aim(table, table.ann, board, "Thug 1", [1, 3])
    await table.ann.tap(card, "Push", [10, 9, 3, 8])
    assert card.title == "Hit · 2 successes" and "Health 5/6" in card and "Takes 2 damage." in card
    assert "Armor" not in card and "3/5" not in card and "Armor B" not in board
    exported = await (await table.ben.run("log export", format="csv")).file()
    assert b"d10=10" in exported and b"d10=9" not in exported and b"Armor" not in exported


async def test_vs_counts_the_difference_and_each_target_answers_alone(table, board):
    card = await table.gm.run("attack", character="Thug 1", target="Kade, Vey", rolls=[10, 6])
    assert card.buttons == ["Defend", "Modifier", "Adjust"]
    assert "Waiting for Kade and Vey to defend" in card
    assert "damage 1" not in card
    await table.ann.tap(card, "Defend", [10, 6])
    assert "Kade · Miss · 3 to 3" in card and "Waiting for Vey" in card
    await table.gm.tap(card, "Defend", [6, 2, 1, 1, 5])
    assert card.title == "Hit 1 of 2" and "Health 3/5" in card and "1d8: 5" in card


async def test_two_attack_one_thug_and_the_later_finds_them_fallen(table, board):
    first = await aim(table, table.ann, board, "Thug 1", [12, 5])
    late = await table.ben.tap(board, "Attack")
    second = await aim(table, table.ben, board, "Thug 1", [6, 2])
    await table.ann.tap(first, "Push", [10, 2, 2, 1, 2, 3])
    assert "Broken" in first and "3d12" in first and "Thug 1 · down" in board
    assert (await table.ben.pick(late, "Thug 1")).refuses("is down")
    assert second.title == "Too late" and "Broken before it landed" in second


async def test_an_attack_lapses_when_its_target_leaves_or_its_scene_ends(table, board):
    cards = [
        await table.gm.run("attack", character="Thug 1", target=name, rolls=TWO)
        for name in ("Kade", "Vey")
    ]
    defend = [card.button("Defend") for card in cards]
    await table.ann.run("scene remove")
    assert (await table.ann.press(cards[0], defend[0])).refuses("nothing left")
    await table.gm.run("scene end")
    assert (await table.ben.press(cards[1], defend[1])).refuses("nothing left")
    for card in cards:
        assert "No longer in the fight" in card and "Defend" not in card.buttons


async def test_what_an_attack_refuses_and_how_it_hides(table, board):
    before = await table.dump()
    for options, cause in (
        ({"modifier": -2}, "disadvantage"),
        ({"location": "head"}, "location"),
        ({"weapon": "Knife (Force)"}, "its damage"),
    ):
        assert (await table.ann.run("attack", target="Thug 1", **options)).refuses(cause)
    hidden = await table.ann.run("attack", target="Vey", visibility="private")
    assert hidden.refuses("visibility gm") and await table.dump() == before
    assert "Miss" in await table.ann.run("attack", target="Vey", modifier=-1, rolls=[1])
    stub = await table.gm.run("attack", target="Kade", visibility="gm", rolls=ONE + NONE)
    assert stub.title == "Hidden roll" and "Health 5/6" in await table.gm.tap(stub, "Open")
    await table.ann.run("character set", stats="Health 0")
    assert (await table.ann.run("attack", character="Kade", target="Vey")).refuses("Broken")


async def test_damage_stress_and_healing_for_several(table, board):
    before = await table.state()
    card = await table.gm.run("damage", dice="d6+3", character="all pcs", rolls=[2, 1, 6])
    assert card.title == "5 damage (1d6+3: 2)" and "Health 1/6" in card and "stops 1 of 5" in card
    await table.gm.run("undo")
    assert await table.state() == before

    card = await table.ann.run("damage", amount=4, type="stress", character="Kade, Vey, Thug 1")
    assert "Kade: Takes 4 stress: Resolve 0/4. Broken." in card and "Vey: accept" in board
    vey, thug = card.also
    assert (await table.ann.tap(vey, "Accept")).refuses("not yours")
    assert "Declined" in await table.ben.tap(vey, "Decline")
    assert "Thug 1: Takes 4 stress. Broken." in await table.gm.tap(thug, "Accept")

    card = await table.ben.run("heal", amount=9, pool="resolve", character="all pcs")
    assert "Kade: Heals 4: Resolve 4/4. No longer Broken." in card and "Vey" not in card
    assert (await table.ben.run("heal", amount=1)).refuses("full already")
    receipt = await table.gm.run("damage", amount=3, character="Thug 2", rolls=[6, 2])
    assert (
        receipt.private and "Takes 2 damage" in public(table)[-1] and "3" not in public(table)[-1]
    )


async def test_attacks_and_armor_go_through_the_form_and_a_file_and_act_rolls(table, board):
    form = await table.ben.run("character edit")
    assert prefilled(form)["arms"] == f"{BLASTER}\nArmor C"
    sheet = await table.ben.submit(form, arms=f"{BLASTER}\n{BATON}\nArmor B")
    assert BATON in sheet and "Armor B" in sheet
    data = await (await table.ben.run("character export")).file()
    copy = await (await table.elsewhere()).ann.run("character import", file=("vey.json", data))
    assert BATON in copy and "Armor B" in copy
    await table.ben.pick(await table.ben.tap(board, "Act"), "Observation", ONE)
    assert "Vey · ✓ acted" in board and "Success" in public(table)[-1].title


async def test_a_called_roll(table, board):
    card = await table.gm.run("call", test="Observation [2]", who="Kade, Vey")
    assert (await table.cam.tap(card, "Roll")).refuses("not asked of you")
    await table.ann.tap(card, "Roll", [6, 2])
    assert "Kade · Failure · 1 success" in card and "Vey: roll Observation" in board
    await table.ann.tap(card, "Push", [1])
    await table.gm.tap(card, "Roll", [2, 7])
    await table.ben.tap(await table.ben.tap(card, "Push"), "Push, risking", [6, 6])
    assert (
        "Resolve 3/4" in card and "Success for 1 of 2" in card.title and card.buttons == ["Adjust"]
    )

    card = await table.gm.run("call", test="Stealth with advantage")
    await table.cam.pick(await table.cam.tap(card, "Roll"), "B+C", [2, 2, 6])
    assert (await table.cam.tap(card, "Roll")).refuses("rolled already")
    await table.gm.tap(card, "Close")
    assert "Player 3 · Success" in card and card.buttons == ["Adjust"]


async def test_opposed_rolls(table, board):
    card = await table.ann.run("opposed", test="Stealth", opponent="Vey", rolls=[6, 2])
    await table.ann.tap(card, "Keep")
    await table.ben.tap(card, "Oppose", [6, 2])
    assert card.title == "Failure · 1 to 1" and "Observation d8+d12" in card
    assert card.buttons == ["Adjust"]
    card = await table.ann.run("opposed", test="Force", opponent="Thug 1", rolls=[10, 6, 6, 2])
    assert card.title == "Success · 3 to 1"
    card = await table.cam.run("opposed", test="Tech B+C", against="D+D", rolls=[10, 1, *NONE])
    assert card.title == "Success · 2 to 0"
    card = await table.ann.run("opposed", test="Force", rolls=[10, 6])
    assert (await table.ann.tap(card, "Oppose")).refuses("your own roll")
    await table.cam.pick(await table.cam.tap(card, "Oppose"), "A+A", [12, 12])
    assert card.title == "Failure · 3 to 4" and "Player 3" in card


async def test_crowds_fit_their_cards_and_an_attack_outlives_its_board(table, board):
    name = "*" * 56
    await table.gm.run("npc save", name=name, game="bladerunner", stats=THUG)
    board = await table.gm.run("npc spawn", name=name, count=36)
    await table.delete(board)
    table.dice.random = random.Random(1)
    targets = ", ".join(f"{name} {n}" for n in range(1, 11))
    weapon = "Flamer (Firearms, vs Stamina, damage 3, crit d12)"
    card = await table.ann.run("attack", weapon=weapon, target=targets, rolls=[12, 10])
    assert card.title.startswith("Hit") and card.text.count("Stamina d10+d6") == 10
    assert "Kade · ✓ acted" in table.latest("Round 1")
    assert (await table.gm.run("call", test="Tech", who="all npcs")).refuses("25")
    card = await table.gm.run("damage", amount=1, type="stress", character="all npcs")
    assert card.text.count("Takes 1 stress") == 38


async def test_cornered_leads_to_a_scene_with_those_who_are_left(table):
    await table.ann.create("Kade", KADE, "bladerunner")
    card = await table.gm.run("chase start", ladder="blank", npc_name="The courier", lead=2)
    await table.ann.tap(card, "Join")
    for member, name in ((table.ben, "Vey"), (table.cam, "Moss")):
        await member.run("chase join", dice="A+C", name=name)
    await table.cam.run("chase leave")
    await table.gm.run("chase next")
    ending = await table.gm.run("chase end")
    before, start = await table.state(), ending.button("Start the scene")
    assert (await table.ann.tap(ending, "Start the scene")).refuses("Only a GM")
    await table.gm.tap(ending, "Start the scene")
    board = public(table)[-1]
    assert "CORNERED" in board and all(name in board for name in ("Kade", "Vey", "The courier"))
    assert "Moss" not in board and not ending.buttons
    assert (await table.gm.press(ending, start)).refuses("has been started")
    form = await table.ben.pick(await table.ben.tap(board, "Attack"), "The courier")
    await table.ben.submit(form, rolls=[10, 6, 5, 7], keep=["yes"])
    assert table.dice.sides[-4:-2] == [12, 8] and "Takes 4 damage." in public(table)[-1]
    assert "Blaster" in await table.ben.sheet()
    for action in ("attacks", "Scene started"):
        await table.gm.run("undo", action=action)
    assert await table.state() == before


async def test_players_keep_their_sides_and_only_a_close_ending_offers_a_scene(table):
    await table.gm.run("chase start", ladder="blank", npc_side="none")
    for member, side in ((table.ann, "prey"), (table.ben, "pursuers")):
        await member.run("chase join", dice="B+C", side=side)
    await table.gm.run("chase next")
    assert not (await table.gm.run("chase end")).buttons
    await table.gm.run("undo")
    await table.gm.tap(await table.gm.run("chase end", outcome="engaged"), "Start the scene")
    assert "Player 1" in (await table.ben.tap(public(table)[-1], "Attack")).buttons


async def test_damage_to_someone_already_broken_is_a_critical_injury(table):
    await table.ann.create("Kade", KADE, "bladerunner")
    await table.ben.create("Vey", "Health 0", "bladerunner")
    card = await table.ann.run("attack", target="Vey", rolls=[6, 1])
    await table.ann.tap(card, "Keep")
    await table.ben.tap(card, "Defend", [7])
    assert "Critical injury, on 1d12: 7" in card
    assert "Critical injury" in await table.gm.run("damage", amount=1, character="Vey")
