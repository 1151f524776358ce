"""From Attack to the dice: who attacks, with what, and at whom. The same in every game."""

import random

import pytest

BLASTER = "Attack Blaster (Firearms, damage 1)"


@pytest.fixture
async def fight(table):
    table.dice.random = random.Random(2)
    await table.ann.create("Kade", f"STR A, AGI A, Health 30/30, {BLASTER}", "bladerunner")
    await table.ben.create("Vey", "STR B, Health 30/30", "bladerunner")
    await table.gm.run(
        "npc save", name="Goon", game="bladerunner", stats=f"Health 20/20, {BLASTER}"
    )
    table.board = await table.gm.run("npc spawn", name="Goon", count=3)
    return table


async def test_a_player_attacks_in_two_taps_or_three_with_another_weapon(fight):
    ann = fight.ann
    question = await ann.tap(fight.board, "Attack")
    assert question.private and question.buttons[:3] == ["Goon 1", "Goon 2", "Goon 3"]
    link = question.button("Goon 2")
    (card,) = (await ann.press(question, link)).public
    assert "Goon 2" in card and "Blaster" in card and "Kade · ✓ acted" in fight.board
    assert (await ann.press(question, link)).refuses("done already")
    await ann.run("character set", stats="Attack Knife (Hand-to-Hand, damage 1)")
    question = await ann.tap(await ann.tap(fight.board, "Attack"), "Knife")
    assert "Knife" in await ann.tap(question, "Goon 1")
    assert (await ann.run("attack", target="Goon 1")).buttons == ["Blaster", "Knife"]


async def test_a_gm_goes_down_the_line_with_one_tap_each(fight):
    question = await fight.gm.tap(fight.board, "Attack")
    for number, target in enumerate(("Kade", "Vey", "Kade"), 1):
        assert f"Goon {number} attacks" in question
        card = await fight.gm.pick(question, target)
        assert len(card.public) == 1 and target in card
        question = card.also and card.also[-1]
    assert not question and fight.board.text.count("acted") == 3


async def test_several_attackers_and_several_targets_are_picked_in_one_flow(fight):
    question = await fight.gm.several(
        await fight.gm.tap(fight.board, "Attack"), "Goon 1 attacks", "Goon 3 attacks"
    )
    assert "Goon 1 and Goon 3 attack" in question
    assert len((await fight.gm.tap(question, "Vey")).public) == 2
    question = await fight.ann.tap(fight.board, "Attack")
    (card,) = (await fight.ann.several(question, "Goon 1", "Goon 2")).public
    assert "Goon 1" in card and "Goon 2" in card


async def test_someone_with_no_attack_is_asked_once_and_may_keep_it(fight):
    ben = fight.ben
    form = await ben.tap(await ben.tap(fight.board, "Attack"), "Goon 1")
    refusal = await ben.submit(form, attack="Pipe (Juggling)", keep=["yes"])
    assert refusal.refuses("juggling") and "Vey" not in fight.board
    form = await ben.tap(refusal, "Fix it")
    assert "Pipe" in await ben.submit(form, attack="Pipe (Force, damage 2)", keep=["yes"])
    assert "with Pipe" in await ben.tap(fight.board, "Attack")
    await ben.run("attack", weapon="Chair (Force, damage 1)", target="Goon 2")
    assert "Chair" not in await ben.sheet()


async def test_a_target_who_left_or_fell_while_the_question_was_open_changes_nothing(fight):
    question = await fight.ann.tap(fight.board, "Attack")
    await fight.gm.run("scene remove", character="Goon 1")
    await fight.gm.run("character set", name="Goon 2", stats="Health 0")
    await fight.restart()
    before = await fight.state()
    assert (await fight.ann.tap(question, "Goon 1")).refuses("left the scene")
    assert (await fight.ann.tap(question, "Goon 2")).refuses("Goon 2 is down")
    assert await fight.state() == before
    assert "Goon 3" in await fight.ann.tap(question, "Goon 3")


async def test_a_player_cannot_find_an_npc_who_is_not_on_the_board(fight):
    await fight.gm.create("Sniper", "AGI A", "bladerunner", npc=True)
    assert (await fight.ann.run("attack", target="Sniper")).refuses("no character")
    assert (await fight.ann.run("attack", character="Goon 1", target="Vey")).refuses("is an NPC")
    assert (await fight.ann.run("attack", target="Kade")).refuses("own target")


async def test_the_weapons_suggested_are_those_of_whoever_would_attack(fight):
    assert await fight.gm.suggest("attack", "weapon") == ["Blaster"]
    await fight.gm.create("Fixer", "STR C, Attack Cane (Force, damage 1)", "bladerunner", npc=True)
    await fight.gm.run("character use", name="Fixer")
    assert await fight.gm.suggest("attack", "weapon") == ["Blaster"]
    assert await fight.gm.suggest("attack", "weapon", character="Fixer") == ["Cane"]


async def test_with_no_board_a_weapon_says_which_game_is_meant(table):
    ann = table.ann
    await ann.create("Jin", "REF 3, Attack Rifle (REF + Ballistics, damage 3)")
    await table.ben.create("Okoro", "BOD 2")
    await table.ben.run("damage", amount=1, character="Okoro")
    await table.ben.create("Vey", "STR B", "bladerunner")
    await table.ben.run("damage", amount=1, character="Vey")
    await ann.create("Kade", f"STR A, {BLASTER}", "bladerunner")
    assert await ann.suggest("attack", "weapon") == ["Blaster"]
    assert await ann.suggest("attack", "weapon", target="Okoro") == ["Rifle"]
    assert "Jin" in await ann.run("attack", weapon="rifle")
    assert "Kade" in await ann.run("attack", weapon="Blaster")
    assert (await ann.run("attack", weapon="Sling")).refuses("Sling")
    await table.gm.run("scene start", game="bladerunner")
    assert (await ann.run("attack", weapon="Rifle")).refuses("Rifle")
