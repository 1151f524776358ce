"""LaneRunner's attacks: one card, from the first die to the last consequence."""

import random

import pytest

JIN = (
    "BOD 3, DEX 3, REF 3, Ballistics 6, Physical Mastery 5, Armour torso 2, "
    "Attack Rifle (REF + Ballistics, damage 3)"
)
OKORO = "INT 4, Physical Mastery 5, Attack Pistol (DEX + Ballistics +5, damage 2, rerolls 1)"
GUARD = "Physical Mastery 4, Ballistics 5, Armour 1, Attack Carbine (REF + Ballistics, damage 4)"
MISSED = [9, 9]


@pytest.fixture
async def fight(table):
    await table.ann.create("Jin", JIN)
    await table.ben.create("Okoro", OKORO)
    await table.gm.run("npc save", name="Guard", stats=GUARD)
    await table.gm.run("scene add", character="Jin, Okoro")
    table.board = await table.gm.run("npc spawn", name="Guard", count=2)
    return table


async def attack(member, target, details="", rolls=(), **options):
    weapon = {"weapon": f"Gun (REF + Ballistics, {details})"} if details else {}
    card = await member.run("attack", target=target, rolls=rolls, **weapon, **options)
    return next(iter(card.public), card)


async def adjust(fight, card, *labels, rolls=()):
    panel = await fight.gm.tap(card, "Adjust")
    for label in labels[:-1]:
        panel = await fight.gm.pick(panel, label)
    return await fight.gm.pick(panel, labels[-1], rolls)


async def test_example_4_in_two_taps_and_one_undo(fight):
    before = await fight.state()
    question = await fight.ann.tap(fight.board, "Attack")
    assert "%" not in question, "the chance would give a guard's defence away"
    card = await fight.ann.tap(question, "Guard 1", [2, 3, 9, 4, 9])
    assert card.title == "Hit · 2 against 1" and "Guard 1: Loses 2 Vitality" in card
    assert not card.also and card.buttons == ["Attack", "Act", "Board", "Adjust"]
    assert "Armour" not in card and "3 damage" not in card and "Jin · ✓ acted" in fight.board
    assert "Vitality 1/3" in await fight.gm.sheet("Guard 1")
    await fight.gm.run("undo")
    assert await fight.state() == before and "Undone" in card
    assert "% to hit" in await fight.gm.tap(fight.board, "Attack")


async def test_the_attacker_rerolls_first_and_a_tie_misses_across_a_restart(fight):
    card = await attack(fight.ben, "Guard 1", rolls=[2, 9, 4, 9])
    assert card.title == "1 against 1 so far" and "Okoro: reroll or keep" in fight.board
    assert "from 0% to 50.0%" in await fight.ben.tap(card, "Advice")
    assert (await fight.ann.tap(card, "9")).refuses("not yours")
    await fight.restart()
    assert await fight.ben.tap(card, "9", [10]) is card
    assert card.title == "Miss · 1 against 1" and "Owed" not in fight.board
    await adjust(fight, card, "TN 10")
    assert card.title == "Hit · 2 against 1" and "Loses 1 Vitality" in card
    await adjust(fight, card, "Guard 1: adjust the defence", "TN 9")
    assert card.title == "Miss · 2 against 2"
    assert "Vitality 3/3" in await fight.gm.sheet("Guard 1")


async def test_a_pc_defends_with_one_tap_and_everything_follows_on_the_card(fight):
    await fight.ann.run("character set", stats="Physical Mastery (Resilience), Inspired 1")
    before = await fight.state()
    details = "damage d6+5, Stunned 1, vs DEX + Physical Mastery"
    card = await attack(fight.gm, "Jin", details, [2, 3], character="Guard 1")
    assert card.stored.content == fight.ann.mention and "Jin: defend against" in fight.board
    assert (await fight.ben.tap(card, "Defend")).refuses("not yours")
    defend = card.button("Defend")
    assert await fight.ann.press(card, defend, [9, 9, 9]) is card
    assert (await fight.ann.press(card, defend)).refuses("no defence any more")
    await fight.ann.tap(card, "Keep", [3, 9, 9, 9])
    assert "8 damage. Armour 2 leaves 6." in card and "dice show 3" in card and "Stun test" in card
    await fight.gm.tap(card, "REF")
    await fight.ann.tap(card, "Keep")
    assert (
        "Impaired REF 1" in card
        and "Stunned 1" in card
        and card.buttons == ["Attack", "Act", "Board", "Adjust"]
    )
    await adjust(fight, card, "TN 1")
    assert card.title == "Miss · 0 against 0" and "Stun" not in card
    sheet = await fight.ann.sheet()
    assert "Vitality 5/5" in sheet and "Impaired" not in sheet and "Stunned" not in sheet
    await fight.gm.run("undo")
    assert await fight.state() == before


async def test_a_defence_with_another_attribute_or_at_once_or_not_at_all(fight):
    card = await attack(fight.gm, "Okoro", rolls=[2, 9], character="Guard 1")
    await fight.ben.tap(await fight.ben.tap(card, "Defend with"), "INT 4d", [2, 9, 9, 9])
    assert card.title == "Miss · 1 against 1" and "Intellect + Physical Mastery" in card
    card = await attack(fight.gm, "Okoro", rolls=MISSED, character="Guard 1")
    assert card.title == "Miss · 0 successes" and not card.stored.content
    await fight.gm.run("settings", rule="defence", value="auto")
    card = await attack(fight.gm, "Jin", rolls=[2, 9, 9, 9, 9], character="Guard 1")
    assert card.title == "Hit · 1 against 0" and "Vitality 3/5" in card
    assert "Defend" in (await attack(fight.ann, "Okoro", rolls=[2, 9, 9])).buttons


async def test_the_unaware_and_the_unconscious_roll_nothing(fight):
    question = await fight.gm.tap(await fight.gm.tap(fight.board, "Attack"), "Unaware")
    card = await fight.gm.tap(question, "Jin", [2, 9])
    card = fight.latest("Carbine at Jin")
    assert card.title == "Hit · 1 success" and "unaware" in card
    card = await attack(fight.ann, "Guard 2", rolls=[2, 9, 9, 1, 1])
    await adjust(fight, card, "Guard 2 is unaware")
    assert card.title == "Hit · 1 success"
    await adjust(fight, card, "Leave Guard 2 out")
    assert card.title == "No result" and "Vitality 3/3" in await fight.gm.sheet("Guard 2")
    await fight.ben.run("character set", stats="Unconscious")
    card = await attack(fight.ann, "Okoro", "damage 1", [2, 9, 9])
    assert "Vitality 2/3" in await fight.ben.tap(card, "Accept")


async def test_several_targets_face_one_roll_and_each_defends_alone(fight):
    before = await fight.state()
    rolls = [2, 3, 9, *MISSED, 1, 9, 3]
    card = await attack(fight.ann, "all npcs", "damage d4 + margin, Bleeding 1", rolls)
    assert card.title == "1 Hit · 1 Miss" and "rolled" not in card
    assert "Takes 4." in card and "Impaired BOD 1" in card and "Bleeding 1" in card
    await adjust(fight, card, "Guard 1: Impair REF")
    assert "Impaired REF 1" in fight.board and "BOD" not in fight.board
    await fight.gm.run("undo")
    assert await fight.state() == before
    card = await attack(fight.gm, "Jin, Okoro", "damage 2", [2, 3], character="Guard 1")
    await fight.ben.tap(card, "Defend", MISSED)
    assert card.title == "1 Hit so far" and card.stored.content == fight.ann.mention
    await fight.gm.tap(card, "Defend", [9, 9, 9])
    assert card.title == "2 Hits" and "The armour holds" in card


async def test_an_npc_spends_its_own_rerolls(fight):
    skilled = "Physical Mastery (Dodge), Defence (DEX + Physical Mastery (Dodge))"
    await fight.gm.run("character set", name="Guard 1", stats=f"{skilled}, Ballistics (Rifles)")
    card = await attack(fight.ann, "Guard 1", rolls=[2, 9, 9, *MISSED, 3])
    assert card.title == "Miss · 1 against 1" and "9 → 3" in card
    card = await attack(fight.gm, "Jin", "damage 1, rerolls 1", [2, 12, 3], character="Guard 1")
    assert "12 → 3" in card and card.buttons[0] == "Defend"


async def test_two_attack_one_guard_at_once_and_neither_hit_is_lost(fight):
    slow = await attack(fight.ben, "Guard 1", rolls=[2, 9, *MISSED])
    quick = await attack(fight.ann, "Guard 1", rolls=[2, 9, 9, *MISSED])
    await fight.ben.tap(slow, "Keep")
    assert "Loses 2" in quick and "1 Impairment" in slow
    assert (await adjust(fight, quick, "TN 1")).refuses("Okoro: Pistol at Guard 1")


async def test_a_target_who_leaves_or_falls_before_the_blow(fight):
    question = await fight.ann.tap(fight.board, "Attack")
    card = await attack(fight.ben, "Guard 1", rolls=[2, 9, *MISSED])
    await fight.gm.run("scene remove", character="Guard 1")
    await fight.gm.run("damage", amount=10, character="Guard 2")
    before = await fight.state()
    assert "Has left the scene" in card
    assert (await fight.ann.tap(question, "Guard 1")).refuses("left the scene")
    assert (await fight.ann.tap(question, "Guard 2")).refuses("is down")
    assert await fight.state() == before
    await fight.ben.tap(card, "Keep")
    assert card.title == "No result"
    card = await attack(fight.ann, "Okoro", rolls=[2, 9, 9])
    await fight.ben.run("scene remove")
    assert "Defend" not in card.buttons and "Owed" not in fight.board


async def test_an_attack_left_open_does_not_land_in_the_next_scene(fight):
    awaited = await attack(fight.ann, "Okoro", rolls=[2, 9, 9])
    unkept = await attack(fight.ben, "Jin", rolls=[2, 9])
    defend, keep = awaited.button("Defend"), unkept.button("Keep")
    await fight.gm.run("scene end")
    before = await fight.state()
    assert (await fight.ben.press(awaited, defend)).refuses("has ended")
    assert (await fight.ben.press(unkept, keep)).refuses("has ended")
    assert await fight.state() == before and "scene has ended since" in awaited


async def test_a_hidden_attack_stays_hidden_until_it_is_revealed(fight):
    rolls = [2, 9, 9, *MISSED]
    stub = await attack(fight.ann, "Guard 1", "damage 3, rerolls 1", rolls, visibility="gm")
    (opened,) = stub.also
    await fight.ann.tap(opened, "9", [3])
    assert stub.title == "Hidden roll" and opened.title == "Hit · 2 against 0"
    assert "Gun" not in await fight.ben.run("log show")
    await fight.ann.tap(stub, "Reveal")
    await adjust(fight, stub, "TN 2")
    assert stub.title == "Hit · 1 against 0" and "TN 2" in await fight.ben.run("log show")


async def test_statuses_bear_on_an_attack_and_enraged_does_not(fight):
    await fight.ann.run("character set", stats="Enraged, Restrained 1, Exhaustion 1")
    card = await attack(fight.ann, "Guard 1", rolls=[2, 9, 9, 3, *MISSED], modifier=2)
    assert "TN 7" in card and "forced 2 → 3" in card and "no penalty on the attack" in card
    before = await fight.state()
    assert (await attack(fight.ann, "Guard 1", location="tosro")).refuses("torso")
    assert (await attack(fight.ann, "Guard 1", "damage lots")).refuses("lots")
    assert await fight.state() == before
    aimed = await attack(fight.ann, "Guard 2", "damage 2", [2, 9, 9, 3, *MISSED], location="head")
    assert "(head)" in aimed and "Loses 2" in aimed


async def test_someone_with_no_attack_is_asked_once_and_can_keep_it(fight):
    await fight.cam.create("Sol", "Ballistics 7")
    form = await fight.cam.tap(await fight.cam.tap(fight.board, "Attack"), "Guard 1")
    typed = "Knife (DEX + Ballistics, damage 2)"
    card = await fight.cam.submit(form, [2, 9, *MISSED], attack=typed)
    assert "Knife at Guard 1" in card and "Attack Knife" in await fight.cam.sheet()


async def test_harm_healing_and_statuses_for_several_are_one_card_and_one_undo(fight):
    await fight.ann.run("character set", stats="Physical Mastery (Resilience)")
    states = [await fight.state()]
    hit = await fight.gm.run("damage", dice="d4+2", character="all pcs", rolls=[1])
    assert hit.title == "3 physical damage to the torso, from 1d4+2" and not hit.also
    assert "Jin: Vitality 4/5" in hit and hit.buttons[0] == "Okoro: BOD"
    states.append(await fight.state())
    healed = await fight.ben.run("heal", amount=5, character="Jin, Okoro")
    assert "Jin: Heals 1 Vitality" in healed and "Okoro: No change" in healed
    states.append(await fight.state())
    question = await fight.gm.run("status add", status="stunned", character="Jin, Guard 1, Guard 2")
    card = await fight.gm.tap(question, "1", [9, 9, 9, 2, 9, *MISSED])
    assert not card.also and "Shakes off" in card and "Jin: reroll or keep" in fight.board
    await fight.ann.tap(card, "Keep")
    assert fight.board.text.count("Stunned 1") == 2
    await adjust(fight, card, "Guard 2: adjust", "TN 9")
    assert fight.board.text.count("Stunned 1") == 1
    for state in reversed(states):
        await fight.gm.run("undo")
        assert await fight.state() == state
    ask = await fight.ann.run("damage", amount=2, character="all npcs")
    card = await fight.gm.tap(ask, "Accept")
    assert not ask.also[1:] and card.text.count("Is hit") == 2


async def test_the_largest_attack_fits_on_its_card(table):
    wide = "_" * 50
    await table.ann.create(f"A{wide}", "REF 5, Cyberware REF 15, Ballistics 9, Exhaustion 9")
    await table.gm.run("npc save", name=f"G{wide}", stats="Cyberware REF 18, Cyberware INT 18")
    await table.gm.run("npc spawn", name=f"G{wide}", count=10)
    table.dice.random = random.Random(1)
    card = await attack(table.ann, "all npcs", "damage 20d20, Fear 3, rerolls 1")
    await table.ann.tap(card, "Keep")
    assert card.title == "10 Hits" and card.text.count("Hit ·") == 10
    assert (await table.gm.tap(card, "Adjust")).options
