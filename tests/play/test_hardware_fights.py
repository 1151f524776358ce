"""Hardware on the board: the round, the shared verbs, and the market."""

import pytest

SCORES = "AGL 11, BOD 12, CTR 12, ST 6"


def board(table):
    return table.latest("Scene")


async def strike(member, card, target, *switches, rolls=()):
    """Attack, any switches, and the target. Returns what is new, or else the question."""
    question = await member.tap(card, "Attack")
    for switch in switches:
        await member.pick(question, switch)
    return await member.tap(question, target, rolls)


async def act(member, card, choice, rolls=()):
    return await member.pick(await member.tap(card, "Act"), choice, rolls)


@pytest.fixture
async def crew(table):
    await table.ann.create("Nix", f"{SCORES}, Pistol (d6), Handgun Ammo", "hardware")
    await table.ben.create("Rook", f"{SCORES}, Rifle (d8, bulky, autofire), Rifle Ammo", "hardware")
    await table.cam.create("Moth", f"{SCORES}, Machete, Medkit, Stimpak", "hardware")
    return table


async def test_the_worked_example(crew):
    await crew.gm.run("npc spawn", name="Corpo Operator")
    await crew.gm.run("scene cover", level="light", character="Corpo Operator")
    await crew.ben.run("hardware item add", name="Maul (d10, slow)")
    opening = await crew.gm.run("scene fight", rolls=[1, 2, 3])
    assert (await strike(crew.ben, board(crew), "Corpo", "Maul")).refuses("slow")
    assert opening.title == "Nix, Rook and Moth act first"
    before = await crew.state()
    question = await crew.ann.tap(board(crew), "Attack")
    assert "d6, 1–6 damage · −1 for light cover · before any Armor" in question
    turn = await crew.ann.tap(question, "Corpo")
    assert "Waiting for Rook and Moth to declare" in turn
    await strike(crew.ben, turn, "Corpo")
    await crew.restart()
    await strike(crew.cam, turn, "Corpo", rolls=[5, 7, 4])
    assert turn.title == "Corpo Operator takes 7" and "7 and 2 Assists make 9" in turn
    assert "cover is gone" in turn and "Armor" not in turn and "/8" not in turn
    assert "ST 1/8" in await crew.gm.sheet("Corpo Operator")
    assert (await strike(crew.ann, turn, "Corpo")).refuses("opponents' turn")

    await crew.gm.tap(turn, "Pass")
    assert board(crew).title == "Round 2"
    turn = await strike(crew.ann, board(crew), "Corpo")
    await strike(crew.ben, turn, "Corpo")
    await strike(crew.cam, turn, "Corpo", rolls=[6, 2, 3, 9])
    assert turn.title == "Corpo Operator: Dead" and "rolls 9: Failure" in turn
    sheet = await crew.gm.sheet("Corpo Operator")
    assert "ST 0/8" in sheet and "BOD 8/12" in sheet
    for _ in range(3):
        await crew.gm.run("undo")
    assert await crew.state() == before


async def test_three_rounds_against_three_threats_with_no_typing_after_the_spawn(crew):
    await crew.gm.run("npc spawn", name="Street Ganger", count=3)
    said, typed = len(crew.public_messages()), []
    for member in (crew.gm, crew.ann, crew.ben, crew.cam):
        member.run = lambda command, **options: typed.append(command)

    opening = await crew.gm.tap(board(crew), "Fight", [4, 9, 15])
    assert "Moth: The AGL save rolls 15: misses this turn" in opening
    assert (await strike(crew.cam, board(crew), "Street Ganger 1")).refuses("lost")
    turn = await strike(crew.ann, board(crew), "Street Ganger 1")
    await strike(crew.ben, turn, "Street Ganger 1", "Autofire", rolls=[4, 6, 5, 20, 9])
    assert turn.title == "Street Ganger 1: Dead" and "6 and 2 Assists make 8" in turn
    assert "the first casualty rolls 9: Success" in turn
    question = await crew.gm.tap(turn, "Attack")
    turn = await crew.gm.tap(question, "Moth")
    await crew.gm.tap(turn.also[0], "Moth", [6, 5, 12, 1])
    assert turn.title == "Moth: Major Wound" and "Broken limb" in turn and "lose Machete" in turn

    assert board(crew).title == "Round 2"
    assert "Leg" in await crew.cam.tap(turn, "Roll location", [5])
    turn = await act(crew.cam, board(crew), "Use Medkit")
    await act(crew.ann, turn, "Take light cover")
    await crew.ann.tap(await act(crew.ann, turn, "Aim"), "Street Ganger 2")
    await strike(crew.ben, turn, "Street Ganger 2", rolls=[3])
    assert "ends the Critical Damage" in turn and "Aiming at Street Ganger 2" in board(crew)
    turn = await crew.gm.tap(await crew.gm.tap(turn, "Attack"), "Nix")
    await crew.gm.tap(turn, "Resolve", [3])
    assert turn.title == "Nix takes 2" and "cover is gone" in turn

    assert board(crew).title == "Round 3"
    turn = await strike(crew.ann, board(crew), "Street Ganger 2")
    await crew.ben.tap(turn, "Pass")
    await act(crew.cam, turn, "Use Stimpak", [4, 20, 10])
    assert "d6 gives 6" in turn and "4 back" in turn and "Street Ganger 3 flees" in turn
    assert turn.buttons == ["They fight on", "End scene", "End fight", "Adjust", "Board"]
    check = await crew.gm.tap(turn, "End fight", [11, 2, 12])
    assert "Hard (autofire)" in check and "One Rifle Ammo is used up" in check
    assert "Handgun Ammo" not in check and "Fight" in board(crew).buttons
    cards = [m for m in crew.public_messages() if m.stored.embeds]
    # The opening, five turns and the ammo check. Each board took the place of the last.
    assert not typed and len(cards) - said == 7


async def test_harm_to_another_players_pc_waits_and_outside_a_fight_the_rest_is_at_once(crew):
    card = await crew.ann.run("attack", target="Rook")
    assert "Waiting for Rook to defend" in card
    assert (await crew.ann.tap(card, "Defend")).refuses("not yours")
    await crew.ben.tap(card, "Defend", [4])
    assert card.title == "Rook takes 4" and "ST 2/6" in card
    card = await crew.ann.run("attack", target="Rook")
    assert (await crew.ben.tap(card, "Decline")).title == "Nothing is rolled"
    await crew.gm.run("npc spawn", name="Aero-Drone")
    card = await crew.ann.run(
        "attack", weapon="Bat (d6)", target="Aero-Drone", modifier=1, rolls=[3]
    )
    assert "d8 rolls 3 · 1 Edge" in card and "Hardened" in card
    before = await crew.dump()
    assert (await crew.ann.run("attack", target="Rook, Moth")).refuses("Only a blast")
    assert (await crew.ann.run("attack", target="Rook", location="head")).refuses("location")
    assert (await crew.gm.run("scene resolve")).refuses("No fight")
    assert await crew.dump() == before


async def test_hacks_triggers_and_reactions_are_on_the_same_board(table):
    gear = "Cyberdeck (gear), Overheat, Pistol (d6), Speedware, Chronoware"
    await table.ann.create("Nix", f"AGL 11, BOD 12, CTR 12, ST 20, {gear}", "hardware")
    rolled = await table.gm.run("hardware threat", rolls=[3, 2])
    assert rolled.private and rolled.title == "Automated Turret"
    await table.gm.tap(rolled, "Spawn 1")
    assert "Speedware: acts first" in await table.gm.run("scene fight")
    assert "one more action" in await act(table.ann, board(table), "Trigger Speedware", [1])
    turn = await table.ann.tap(await act(table.ann, board(table), "Hack: Overheat"), "Automated")
    await table.ann.run("attack", weapon="Pistol", target="Automated Turret", rolls=[6, 5])
    assert "Overheat works" in turn and "ST 13/20" in turn
    assert "BOD 11/14" in await table.gm.sheet("Automated Turret")
    turn = await strike(table.gm, turn, "Nix")
    assert "Waiting for Nix to defend" in turn and "a defence" in board(table)
    await table.ann.tap(turn, "Trigger Chronoware", [2, 10])
    assert turn.title == "Nix is unharmed" and "Chronoware gets them clear" in turn
    turn = await act(table.ann, board(table), "Retreat", [3, 19])
    assert turn.title == "Nix: Fled" and "No PC is left standing" in board(table)
    assert "Pistol is empty" in await table.gm.run("scene end", rolls=[12])


async def test_odd_moments_in_a_turn(crew):
    await crew.gm.run("npc spawn", name="Street Ganger", count=2)
    await crew.gm.run("settings", rule="ammo", value="ignored")
    await crew.gm.run("scene fight", saves=False)
    assert (await crew.gm.run("scene fight")).refuses("already")
    turn = await strike(crew.ann, board(crew), "Street Ganger 2")
    await strike(crew.ann, turn, "Street Ganger 1")
    await strike(crew.ben, turn, "Street Ganger 2")
    assert turn.text.count("Nix") == 1
    hit = await crew.gm.run("damage", amount=30, character="Street Ganger 1", rolls=[10])
    assert "Street Ganger 2 flees" in hit.also[0]
    await crew.gm.tap(hit.also[0], "They fight on")
    await crew.cam.run("character rename", name="Moth", new_name="Wren")
    assert "Waiting for Wren" in turn
    resolve = turn.button("Resolve")
    await crew.cam.run("scene remove", rolls=[2])
    assert "Its target has gone" in turn and turn.title == "Street Ganger 2 takes 2"
    assert (await crew.gm.press(turn, resolve)).refuses("turn is over")
    assert "Next: the opponents' turn" in turn
    await strike(crew.gm, turn, "Nix", rolls=[1])
    assert not turn.buttons
    turn = await strike(crew.ann, board(crew), "Street Ganger 2")
    await crew.gm.tap(board(crew), "End round", [1])
    assert board(crew).title == "Round 3" and "takes 1" in turn
    turn = await strike(crew.ann, board(crew), "Street Ganger 2")
    await crew.gm.run("scene end")
    assert turn.title == "Nothing is rolled" and not turn.buttons


async def test_the_shared_verbs_use_hardwares_dice(crew):
    before = await crew.state()
    card = await crew.gm.run("damage", dice="d8", character="Nix, Rook", rolls=[7, 3, 20])
    assert "Nix: 7 damage · BOD 11/12" in card and "Rook: 7 damage · Major Wound" in card
    assert not card.also
    await crew.gm.run("undo")
    assert await crew.state() == before
    assert "ST 4/6" in await crew.ann.run("damage", amount=2, type="stress")
    assert "AGL 8/11" in await crew.ann.run("damage", amount=3, attribute="agl")
    card = await crew.ben.run("heal", amount=9, character="Nix, Rook")
    assert "Nix: 2 back: ST 6/6" in card and "Rook: Already full" in card
    assert "1 back: AGL 9/11" in await crew.ann.run("heal", amount=1, pool="agl")
    await crew.ann.run("status add", status="deprived")
    assert "nothing is recovered" in await crew.ann.run("heal", amount=1, pool="agl")
    assert "No longer" in await crew.ann.run("status remove", status="deprived")

    call = await crew.gm.run("call", test="hard body", who="Nix, Rook")
    assert (await crew.ann.tap(call, "Rook saves")).refuses("not yours")
    await crew.ann.tap(call, "Nix saves", [3, 13])
    assert "Nix: Failure · 13 against BOD 12" in call
    assert call.buttons == ["Rook saves", "Modifier", "Adjust"]
    call = await crew.gm.run("call", test="CTR")
    await crew.cam.tap(call, "Save CTR", [12])
    assert (await crew.cam.tap(call, "Save CTR")).refuses("already") and "Moth: Success" in call
    card = await crew.ben.run("opposed", test="AGL", opponent="Nix")
    assert card.title == "Nix is most at risk"
    assert (await crew.ann.tap(card, "Nix saves", [9])).title == "Success · 9 against AGL 9"


ORDERS = {
    "Nix": "Akuma Standard, Handgun Ammo, Cyberdeck, Overheat, Cybereyes",
    "Rook": "Kuang X.20, Rifle Ammo x2, Kevlar Vest, Helmet, Frag",
    "Moth": "Medkit x2, Machete, Stimpak, Zip Ties, Glamour Hair",
    "Vex": "Combat Knife, Riot Shield, 2 Flashbangs, Motorcycle",
}


async def test_four_characters_are_outfitted_with_22_things_in_4_commands(table):
    members = dict(zip(ORDERS, (table.ann, table.ben, table.cam, table.seat("Four")), strict=True))
    for name, member in members.items():
        await member.create(name, f"{SCORES}, Creds 11,000", "hardware")
    cards = [await member.run("shop buy", items=ORDERS[name]) for name, member in members.items()]
    assert sum(int(card.title.split()[1]) for card in cards) == 22
    assert cards[0].title == "Buys 5 things for 10,850 Creds" and "CTR 11/11" in cards[0]
    assert "Armor 2 · Damping 0 · Creds 5,550" in await table.ben.sheet()
    before = await table.dump()
    refusal = await table.ann.run("shop buy", items="Medkit, Sledgehammer x3")
    assert refusal.refuses("400 short", "2 short") and await table.dump() == before
    assert (await table.ann.run("shop buy", items="Helmet", free=True)).refuses("the Admin")
    assert "Nix: Creds 650" in await table.ben.run("shop pay", amount=500, to="Nix")
    assert (await table.ann.run("shop pay", amount=700)).refuses("50 short")
    assert "Nix: Creds 1,650" in await table.gm.run("shop grant", amount=1000)


async def test_a_character_is_outfitted_by_taps_alone_from_the_tables_own_stock_too(table):
    await table.gm.run("shop stock", item="Nailgun (d6, loud)", price=300, about="Not a toy.")
    sheet = await table.ann.create("Nix", f"{SCORES}, Creds 1000", "hardware")
    shop = await table.ann.tap(sheet, "Shop")
    for pick in (
        "Equipment",
        "Medkit",
        "Medkit",
        "This table's",
        "Nailgun",
        "Protection",
        "Helmet",
    ):
        await table.ann.pick(shop, pick)
    assert "Creds −500 · 6 slots free" in shop and "Give free" not in shop.buttons
    assert (await table.ann.tap(shop, "Buy")).refuses("500 short")
    await table.ann.tap(shop, "Put back")
    await table.restart()
    buy = shop.button("Buy")
    assert (await table.ann.press(shop, buy)).title == "Buys 3 things for 500 Creds"
    await table.ann.press(shop, buy)
    sheet = await table.ann.sheet()
    assert "Creds 500" in sheet and "Nailgun (d6, loud)" in sheet
    assert (await table.ann.pick(sheet, "Use Medkit")).refuses("Keep the Medkit")
    await table.gm.run("shop unstock", name="nailgun")
    assert (await table.ann.run("shop buy", items="Nailgun")).refuses("no market entry")


async def test_a_medkit_for_a_friend_and_the_scar_on_recovery(crew):
    await crew.ann.run("hardware damage", amount="8", rolls=[20])
    ask = await crew.cam.pick(await crew.cam.sheet(), "Use Medkit")
    assert "ends the Critical Damage" in await crew.cam.tap(ask, "Nix")
    assert "Medkit" not in await crew.cam.sheet()
    rest = await crew.ann.run("hardware rest", length="week")
    sheet = await crew.ann.sheet()
    assert "maximum ST goes from 6 to 9" in await crew.ann.tap(rest, "Roll for a scar", [4, 5])
    assert (await crew.ann.pick(sheet, "Roll for a scar")).refuses("already")


async def test_gear_is_typed_as_the_book_writes_it_and_rules_looks_it_up(crew):
    card = await crew.ann.run("hardware item add", name="Vest (1 Armor, bulky)")
    assert "Slots 4/10" in card and "Armor 1" in card
    assert "Redline (Trigger d6)" in await crew.ann.run(
        "hardware cyberware install", name="Redline (d6)"
    )
    assert "CTR 11/11" in await crew.ann.run("hardware cyberware install", name="Glamour Hair")
    assert "Armor 2" in await crew.ann.run("hardware item add", name="Helmet")
    await crew.ann.submit(await crew.ann.run("character edit"), gear="Axe (d8)\nRope (gear)")
    assert "■ Axe (d8)\n■ Rope\n□" in await crew.ann.sheet()
    assert "two slots" in await crew.ann.run("rules", topic="bulky")
    assert "1,000 Creds" in await crew.ann.run("rules", topic="chainsaw")
    assert (await crew.ann.run("rules", topic="cover")).title == "Cover"
    assert "thermal" not in (await crew.ann.run("rules", topic="Chimera Tank")).text.lower()
    assert "Thermal Beam" in await crew.gm.run("rules", topic="Chimera Tank")


async def test_the_board_says_who_misses_a_turn_and_forgets_who_acted_after_the_fight(crew):
    await crew.gm.run("npc spawn", name="Street Ganger", count=2)
    await crew.gm.tap(board(crew), "Fight", [4, 9, 15])
    question = await crew.ann.tap(board(crew), "Attack")
    assert "Any of them: d6, 1–6 damage" in question and "Street Ganger" not in question
    await crew.ann.tap(question, "Street Ganger 1")
    assert "Nix · ✓ acted" in board(crew) and "Moth · misses this turn" in board(crew)
    await crew.gm.tap(board(crew), "End fight")
    assert "acted" not in board(crew) and "misses" not in board(crew)


async def test_nobody_has_acted_when_the_opponents_go_first(crew):
    await crew.gm.run("npc spawn", name="Street Ganger")
    await crew.gm.tap(board(crew), "Fight", [20, 20, 20])
    assert "opponents' turn" in board(crew) and "acted" not in board(crew)
