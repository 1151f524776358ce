"""/undo takes one action, asks before it takes more, and can be taken back."""

import pytest

from bot.store.undo import TOGETHER_LIMIT

GUARD = "Ballistics 5, Attack Carbine (REF + Ballistics, damage 1)"


@pytest.fixture
async def ambush(crew):
    """Jin is at Vitality 1, three guards hit, and only then is the first's Impairment chosen."""
    gm, crew.attacks, crew.states = crew.gm, [], []
    await gm.run("npc save", name="Thug", game="lanerunner", stats=GUARD)
    await gm.run("scene add", character="Jin")
    crew.board = await gm.run("npc spawn", name="Thug", count=3)
    await gm.run("character set", name="Jin", stats="Vitality 1, Armour torso 0")
    for number in (1, 2, 3):
        crew.states.append(await crew.state())
        card = await gm.run(
            "attack", character=f"Thug {number}", weapon="Carbine", target="Jin", rolls=[2, 3]
        )
        await crew.ann.tap(card, "Defend", [9, 9, 9])
        crew.attacks.append(card)
    crew.states.append(await crew.state())
    await gm.tap(crew.attacks[0], "BOD")
    crew.states.append(await crew.state())
    return crew


async def test_a_late_choice_is_undone_alone(ambush):
    undone = await ambush.gm.run("undo")
    assert undone.title == "Undone" and "Impaired BOD 1" in undone and "Thug 3" not in undone
    assert await ambush.state() == ambush.states[3] and "BOD" in ambush.attacks[0].buttons
    assert "Impaired BOD 1. (undone)" in await ambush.ann.run("log show")
    await ambush.gm.tap(ambush.attacks[0], "DEX")
    assert "Impaired DEX 1" in await ambush.ann.sheet()


async def test_the_third_attack_goes_with_the_choice_and_the_first_two_stand(ambush):
    first, second, third = ambush.attacks
    asked = await ambush.gm.run("undo", action="Thug 3")
    assert asked.private and "Impaired BOD 1" in asked and "Thug 2" not in asked
    assert await ambush.state() == ambush.states[4]
    undone = await ambush.gm.tap(asked, "Undo all")
    assert not undone.private and await ambush.state() == ambush.states[2]
    assert third.title.startswith("Undone") and not second.title.startswith("Undone")
    assert "BOD" in first.buttons and "Owed" in ambush.board

    await ambush.restart()
    assert (await ambush.ann.tap(undone, "Redo")).refuses("Only a GM")
    redo = undone.button("Redo")
    await ambush.gm.tap(undone, "Redo")
    assert undone.title == "Redone" and not undone.buttons
    assert await ambush.state() == ambush.states[4] and third.title.startswith("Hit")
    assert "BOD" not in first.buttons and ambush.board.text.count("acted") == 3
    assert (await ambush.gm.press(undone, redo)).refuses("redone already")


async def test_adjust_names_only_the_choice_as_what_is_in_its_way(ambush):
    panel = await ambush.gm.tap(ambush.attacks[2], "Adjust")
    refusal = await ambush.gm.pick(panel, next(o for o in panel.options if "TN 1" in o))
    number = refusal.text.partition("because ")[2].split()[0]
    assert (await ambush.gm.run("undo", action=number)).title == "Undone"
    assert await ambush.state() == ambush.states[3]


async def test_the_first_attack_takes_all_three_only_as_they_were_listed(ambush):
    gm = ambush.gm
    await gm.tap(await gm.run("undo", action="Thug 1"), "Cancel")
    asked = await gm.run("undo", action="Thug 1")
    assert asked.title == "Undo 3 actions?" and "Thug 2" in asked and "Thug 3" in asked
    await gm.run("heal", amount=1, character="Jin")
    await gm.tap(asked, "Undo all")
    assert asked.title == "Undo 4 actions?" and "Heals" in asked
    await gm.tap(asked, "Undo all")
    assert await ambush.state() == ambush.states[0]


async def test_a_redone_card_is_live_again_with_the_same_dice(crew):
    card = await crew.ann.run("check", test="PRE + Reason", rerolls=2, rolls=[9, 12])
    said = card.stored.embeds
    await crew.gm.tap(await crew.gm.run("undo"), "Redo")
    assert card.stored.embeds == said
    await crew.ann.tap(card, "12", [1])
    assert "12 → 1" in card and not card.title.startswith("Undone")
    assert "Redid #" in await crew.ann.run("log show")


async def test_redo_lasts_until_something_else_changes_the_same_things(crew):
    ann = crew.ann
    for stats in ("BOD 4", "DEX 4"):
        await ann.run("character set", stats=stats)
    both, later, earlier = await crew.state(), await ann.run("undo"), await ann.run("undo")
    assert (await ann.tap(later, "Redo")).refuses("changed the same things")
    await crew.ben.run("roll", dice="d6", rolls=[1])
    await crew.gm.run("undo")
    for undone in (earlier, later):
        await ann.tap(undone, "Redo")
    assert await crew.state() == both
    undone = await ann.run("undo")
    await ann.run("character set", stats="REF 4")
    assert (await ann.tap(undone, "Redo")).refuses("changed the same things")


async def test_redo_deletes_nothing_that_was_made_since(crew):
    await crew.ann.tap(await crew.ann.run("character delete"), "Delete")
    undone = await crew.ann.run("undo")
    await crew.ann.run("counter set", name="Ammo", value=3)
    assert (await crew.ann.tap(undone, "Redo")).refusal
    await crew.gm.run("campaign create", name="Neon")
    await crew.gm.tap(await crew.gm.run("campaign delete"), "Delete")
    undone = await crew.gm.run("undo")
    await crew.cam.create("Sol", "BOD 3")
    assert (await crew.gm.tap(undone, "Redo")).refuses("Play has gone on")


async def test_redo_brings_back_nothing_of_a_forgotten_member(crew):
    await crew.ben.run("character set", stats="BOD 4")
    await crew.ann.run("roll", dice="d6", note="my birthday", rolls=[3])
    anns, bens = await crew.gm.run("undo"), await crew.gm.run("undo")
    await crew.ann.forget_me()
    assert (await crew.gm.tap(anns, "Redo")).refusal and "birthday" not in str(await crew.dump())
    assert (await crew.gm.tap(bens, "Redo")).title == "Redone"


async def test_a_player_takes_along_only_what_they_could_undo(crew):
    await crew.ann.run("character set", stats="BOD 4")
    await crew.gm.run("damage", amount=1, character="Jin")
    assert (await crew.ann.run("undo", action="BOD 4")).refuses("damage", "only a GM")


async def test_one_undo_takes_only_so_many(crew):
    for number in range(TOGETHER_LIMIT + 1):
        await crew.ann.run("character set", stats=f"BOD {4 + number % 2}")
    assert (await crew.ann.run("undo", action="#4")).refuses(f"{TOGETHER_LIMIT} actions")
    assert (await crew.ann.undo(action="#5")).text.count("set BOD") == TOGETHER_LIMIT
