import random

import pytest

from tests.support.table import prefilled

KADE = "STR B, AGI A, INT C, EMP C, Mobility B, Firearms C, Driving A"
EXAMPLE_LADDER = (
    "Street; Market | toll | crowded; Alley; Fence | toll; "
    "Roof | tilt pursuers; Platform | toll [C]"
)
# Two dice, by the successes that they make.
NONE, ONE, TWO = [2, 2], [6, 2], [6, 6]
THREE = [10, 6]


def tracker(table):
    return next(card for card in reversed(table.messages()) if card.title.startswith("LEAD"))


async def begin(table, ladder="blank", players=("Kade", "Vey", "Moss"), side=None, **options):
    if ";" in ladder:
        await table.gm.run("ladder save", name="Ours", rungs=ladder)
        ladder = "Ours"
    card = await table.gm.run("chase start", ladder=ladder, **options)
    for member, name in zip((table.ann, table.ben, table.cam), players, strict=False):
        await member.run("chase join", dice="B+C", name=name, **({"side": side} if side else {}))
    return await table.gm.tap(card, "Begin")


async def test_the_nine_round_example_by_buttons_alone(table):
    gm, kade, vey, moss = table.gm, table.ann, table.ben, table.cam
    await gm.run("ladder save", name="Example", rungs=EXAMPLE_LADDER)
    for member, name in ((kade, "Kade"), (vey, "Vey"), (moss, "Moss")):
        await member.create(name, KADE, "bladerunner")
    card = await gm.run("chase start", ladder="Example")
    for member in (kade, vey, moss):
        await member.tap(card, "Join")
    card = await gm.tap(card, "Begin")

    async def resolve(totals, lead, collateral):
        nonlocal card
        old, card = card, await gm.tap(card, "Resolve")
        assert "Pursuers {}, prey {}".format(*totals) in old and not old.buttons
        assert card.title.startswith(f"LEAD {lead} ") and f"Collateral {collateral}/6" in card

    async def pressure(rolls):
        await vey.tap(await vey.tap(card, "Pressure"), "Firearms", rolls)

    await gm.tap(card, "Runner", TWO)
    await kade.tap(card, "Runner", ONE)
    await vey.tap(card, "Spotter", NONE)
    await moss.tap(card, "Cutter", NONE)
    await resolve((1, 2), 5, 0)

    await gm.tap(card, "Runner", ONE + THREE)
    assert (await moss.tap(card, "Runner")).refuses("out for this round")
    await vey.tap(card, "Spotter", NONE)
    await kade.tap(card, "Runner", ONE + TWO)
    await resolve((2, 3), 6, 1)

    await gm.tap(card, "Runner", THREE)
    await kade.tap(card, "Runner", NONE)
    await kade.tap(card, "Push", ONE)
    await pressure(ONE)
    await moss.tap(card, "Cutter", ONE)
    await resolve((2, 3), 7, 2)

    await gm.tap(card, "Runner", ONE + ONE)
    await kade.tap(card, "Runner", NONE)
    await moss.tap(card, "Runner", NONE)
    spends = await vey.tap(card, "Spotter", ONE + ONE)
    await table.restart()
    await vey.pick(spends, "Negate Kade")
    await kade.tap(card, "Runner", ONE)
    await resolve((1, 1), 7, 2)

    await gm.tap(card, "Runner", TWO)
    await vey.tap(await vey.tap(card, "Gambit"), "Pressure: Firearms", ONE)
    await kade.tap(card, "Runner", [*TWO, 2])
    await moss.tap(card, "Runner", [*TWO, 2])
    await moss.tap(card, "Spend bank")
    await resolve((5, 2), 4, 4)

    await gm.tap(card, "Runner", ONE + ONE)
    await moss.tap(card, "Runner", NONE)
    await kade.tap(card, "Runner", ONE + ONE)
    await pressure(ONE + ONE)
    await resolve((2, 1), 3, 6)

    card = await gm.tap(card, "Overtime")
    assert card.title == "LEAD 2 · Round 7, overtime" and "Platform" in card
    await gm.tap(card, "Runner", ONE + TWO)
    for member in (kade, vey, moss):
        await member.tap(card, "Runner", NONE)
    await resolve((0, 2), 4, 6)

    card = await gm.tap(card, "Overtime")
    for member in (gm, vey, moss):
        await member.tap(card, "Runner", NONE)
    await kade.tap(card, "Runner", ONE + TWO)
    await resolve((2, 0), 1, 6)

    assert "ENGAGED at once" in card
    ending = await gm.tap(card, "Overtime")
    assert ending.title == "ENGAGED · LEAD 0" and "Collateral 6/6" in ending
    assert (await ending.file()).startswith(b"\x89PNG")
    assert "Vey Pressure Gambit 2" in await kade.run("chase log")


async def test_a_bare_start_works_for_anyone_and_hides_its_rungs(table):
    card = await table.ann.run("chase start")
    await table.ben.pick(await table.ben.tap(card, "Join"), "A+D")
    assert "Player 2 · d12+d6" in card
    assert (await table.ben.tap(card, "Begin")).refuses("whoever started")
    card = await table.ann.tap(card, "Begin")
    assert "wet alley" in card and not any("noodle" in each for each in table.messages())
    assert (await table.ben.tap(card, "Correct")).refuses()
    assert (await table.ben.run("chase rung")).refuses()
    assert "noodle" in prefilled(await table.ann.run("chase rung"))["rungs"]
    assert (await table.ann.run("ladder show", name="Night Market")).refuses("Only a GM")
    await table.ann.run("chase end")
    await table.ann.run("chase start")
    assert "lobby" in prefilled(await table.ann.run("chase rung"))["rungs"]


async def test_acting_out_of_turn_gets_a_reason_and_changes_nothing(table):
    card = await begin(table, players=("Kade", "Vey"))
    runner, resolve = card.button("Runner"), card.button("Resolve")
    await table.gm.tap(card, "Runner", ONE)
    await table.ann.press(card, runner, ONE)
    before = await table.dump()
    assert (await table.ann.press(card, runner)).refuses("already rolled")
    assert (await table.cam.press(card, runner)).refuses("not in this chase")
    assert (await table.ann.tap(card, "Resolve")).refuses("Only a GM")
    assert (await table.ann.run("chase roll", role="runner", npc=True)).refuses("Only a GM")
    assert (await table.ben.run("chase roll", role="runner", skill="firearms")).refuses("Mobility")
    assert "for whom" in await table.gm.press(card, runner)
    assert await table.dump() == before
    await table.gm.press(card, resolve, NONE)
    assert (await table.gm.press(card, resolve)).refuses("earlier round")
    assert (await table.ben.press(card, runner)).refuses("earlier round")
    assert "Round 2" in tracker(table).title


async def test_a_second_start_offers_the_first_and_threads_are_apart(table):
    card = await begin(table)
    again = await table.ann.tap(await table.ann.run("chase start"), "Show it")
    assert again.title == "LEAD 4 · Round 1 of 6" and not again.private and not card.buttons
    other = await table.ann.run("chase start", terrain="spinner", at=await table.thread())
    assert other.title.startswith("LEAD 5")
    await table.delete(again)
    await table.gm.run("chase roll", role="runner", npc=True, rolls=ONE)
    assert "Runner, 1 success" in tracker(table)


@pytest.mark.parametrize(
    ("lead", "ending"),
    list(enumerate(["ENGAGED", *["CORNERED"] * 2, *["LOST, BUT"] * 2, *["GONE"] * 3, "GHOST"])),
)
async def test_every_outcome_band(table, lead, ending):
    await begin(table, players=["Kade"])
    await table.gm.run("chase set", lead=lead, round=6)
    if 0 < lead < 8:
        await table.gm.tap(await table.gm.run("chase next", rolls=NONE * 2), f"End: {ending}")
    assert table.latest("The chase is over").title == f"{ending} · LEAD {lead}"


@pytest.mark.parametrize(
    ("terrain", "prey", "round", "during", "billed"),
    [
        ("foot", "foot", 1, "1/6", "1/6: noise"),
        ("vehicle", "vehicle", 1, "2/6", "2/6: noise"),
        ("spinner", "spinner", 1, "½/6 (noise, severe)", "1/6"),
        ("spinner", "foot", 1, "1/6 (noise)", "1/6"),
        ("foot", "vehicle", 1, "2/6", "2/6"),
        ("vehicle", "vehicle", 7, "4/6", "4/6: a report"),
        ("spinner", "spinner", 7, "1/6", "1/6"),
    ],
)
async def test_every_collateral_rate(table, terrain, prey, round, during, billed):
    await begin(table, players=["Kade"], terrain=terrain, prey_terrain=prey)
    await table.gm.run("chase set", round=round)
    await table.gm.run("chase roll", role="runner", rolls=ONE)
    await table.ann.run("chase roll", role="pressure", rolls=ONE)
    assert f"Collateral {during}" in await table.gm.run("chase next")
    assert f"Collateral {billed}" in await table.gm.run("chase end")


async def test_all_four_spotter_spends(table):
    card = await begin(table, "A | toll | crowded; Secret; C; D; E; F")
    await table.gm.tap(card, "Runner", NONE)
    spends = await table.ann.tap(await table.ann.tap(card, "Gambit"), "Spotter", [*ONE, 10])
    assert "4 successes to spend" in spends and "Secret" not in card
    for choice in ("Negate Vey", "Advantage for Vey", "Reveal", "Remove 1"):
        await table.ann.pick(spends, choice)
    assert "Rung 2: Secret" in card and "Push" not in card.buttons
    await table.ben.tap(card, "Runner", [2, 2, 6])
    assert table.dice.sides[-3:] == [10, 8, 8]
    assert "Collateral 1/6" in await table.gm.tap(card, "Resolve", NONE)


async def test_a_bank_adds_up_and_is_lost_on_a_failed_cut(table):
    card = await begin(table, players=["Kade"])
    for rolls, bank in ((ONE, "bank 1"), (TWO, "bank 3"), (NONE, "out this round")):
        await table.gm.tap(card, "Runner", NONE)
        await table.ann.tap(card, "Cutter", rolls)
        card = await table.gm.tap(card, "Resolve")
        assert bank in card and card.title.startswith("LEAD 4")
    assert "bank" not in card


async def test_a_failed_toll_keeps_the_gambit_and_the_bank_and_can_be_pushed(table):
    card = await begin(table, "A | toll tech; B | toll; C; D; E; F", players=["Kade"])
    await table.gm.run("chase set", character="Kade", bank=2)
    await table.gm.tap(card, "Runner", NONE)
    await table.ann.tap(card, "Spend bank")
    await table.ann.run("chase roll", role="runner", gambit=True, rolls=NONE)
    card = await table.gm.tap(card, "Resolve")
    assert "bank 2" in card and "Gambit used" not in card
    await table.gm.tap(card, "Runner", NONE)
    await table.ann.tap(card, "Runner", [1, 3])
    await table.ann.tap(card, "Push", [7])
    assert "costs 1 Health" in card
    await table.ann.tap(card, "Runner", ONE)


async def test_a_failed_gambit_leaves_no_pursuer_and_the_gm_confirms(table):
    card = await begin(table, players=["Kade"], lead=1)
    await table.gm.tap(card, "Runner", NONE)
    await table.ann.tap(await table.ann.tap(card, "Gambit"), "Runner", [3])
    card = await table.gm.tap(card, "Resolve")
    assert "No pursuers left" in card and "Collateral 1/6" in card
    assert (await table.ann.run("chase join", dice="A+A", name="Kade")).refuses("failed Gambit")
    assert "LOST, BUT" in (await table.gm.tap(card, "End")).title


async def test_players_as_prey_push_only_before_the_pursuers_roll(table):
    await table.ann.create("Kade", f"{KADE}, Health 1", "bladerunner")
    card = await table.gm.run(
        "chase start", npc_side="pursuers", npc_dice="10 8", npc_edge=True, ladder="blank"
    )
    await table.ann.tap(card, "Join")
    assert (await table.ben.run("chase join", side="pursuers", dice="b c")).refuses("NPC side")
    card = await table.gm.tap(card, "Begin")
    await table.ann.tap(card, "Runner", NONE)
    push = card.button("Push")
    await table.gm.tap(card, "Runner", [2, 2, 2])
    assert (await table.ann.press(card, push)).refuses("once a pursuer has rolled")
    card = await table.gm.tap(card, "Resolve")
    await table.ann.tap(card, "Runner", [7, 3])
    await table.ann.tap(await table.ann.tap(card, "Push"), "Push, risking the d12's 7", [10, 1])
    assert "Broken" in card
    card = await table.gm.tap(card, "Resolve", [2, 2, 2])
    assert "LEAD 6" in card.title and "End: ENGAGED" in card.buttons


async def test_players_on_both_sides(table):
    card = await table.gm.run("chase start", npc_side="none", ladder="blank")
    await table.ann.pick(await table.ann.tap(card, "Join prey"), "B+C")
    assert (await table.gm.run("chase next")).refuses("nobody among the pursuers")
    await table.ben.run("chase join", dice="d10+d8")
    await table.gm.run("chase next")
    assert "LEAD 5" in (await table.gm.run("chase next", rolls=TWO + ONE)).title


async def test_passengers_and_maneuverability(table):
    await table.gm.run("ladder save", name="Road", rungs="A | toll | crowded; B | toll; C; D; E; F")
    await table.ann.create("Kade", KADE, "bladerunner")
    card = await table.gm.run("chase start", terrain="vehicle", ladder="Road")
    await table.ann.run("chase join", maneuverability="d")
    await table.ben.run("chase join", dice="B+C", name="Vey")
    await table.ben.pick(await table.ben.tap(card, "Vehicle"), "Ride with Kade")
    card = await table.gm.tap(card, "Begin")
    await table.gm.tap(card, "Runner", ONE + NONE)
    assert (await table.ben.tap(card, "Runner")).refuses("passenger")
    await table.ben.tap(card, "Spotter", NONE)
    assert table.dice.sides[-2:] == [6, 12] and "driver failed the Toll" in card
    card = await table.gm.tap(card, "Resolve")
    assert "Collateral 2/6" in card
    card = await table.gm.tap(card, "Resolve", (ONE + NONE) * 2)
    await table.ben.pick(await table.ben.tap(card, "Join/seat"), "Drive")
    assert "rides with" not in card


async def test_a_gm_acts_for_the_absent_or_skips_them(table):
    card = await begin(table)
    await table.gm.tap(card, "Runner", NONE)
    await table.gm.pick(await table.gm.tap(card, "Cutter"), "Vey", ONE)
    panel = await table.gm.pick(await table.gm.tap(card, "Correct"), "Moss")
    await table.gm.tap(panel, "Skip")
    await table.gm.tap(card, "Resolve", ONE)
    assert "Moss: skipped" in card and "Kade: Runner, 1 success" in card


async def test_corrections(table):
    card = await begin(table, "A | toll | crowded; B; C; D; E; F")

    async def correct(name, **options):
        await table.gm.run("chase set", character=name, **options)

    await table.gm.tap(card, "Runner", NONE)
    await table.ann.tap(card, "Runner", NONE)
    await correct("Kade", fix="waive-toll")
    await table.ann.run("chase roll", role="runner", gambit=True, rolls=[2])
    await correct("Kade", fix="refund-gambit", role="pressure", successes=2)
    await correct("Vey", fix="remove")
    panel = await table.gm.tap(card, "Correct")
    await table.gm.tap(panel, "LEAD 5")
    await table.gm.tap(panel, "Collateral 1")
    assert "Net so far +2 → LEAD 3, Collateral 4" in card and "Vey" not in card
    await correct("Vey", fix="bring-back")
    await table.gm.run("chase rung", text="Quiet street | tilt prey")
    assert "Quiet street" in card and "Vey" in card
    assert (await table.gm.run("chase set", lead=9)).refuses("0 to 8")
    assert (await table.gm.run("chase set", bank=1)).refuses("Name the participant")
    assert (await table.gm.run("chase set", character="Kaed", bank=1)).refuses("Kade")
    assert "GHOST" in (await table.gm.pick(panel, "GHOST")).title


async def test_undo_takes_back_a_roll_a_resolution_and_the_ending(table):
    card = await begin(table, players=["Kade"])
    states = [await table.state()]
    await table.gm.tap(card, "Runner", ONE)
    states.append(await table.state())
    await table.gm.tap(card, "Resolve", THREE)
    states.append(await table.state())
    ending = await table.gm.run("chase end")
    for state in reversed(states):
        await table.gm.run("undo")
        assert await table.state() == state
    assert "Undone" in ending.title and "Undone" in card.title
    await table.gm.tap(tracker(table), "Runner", TWO)
    assert tracker(table).title == "LEAD 4 · Round 1 of 6"


async def test_house_rules(table):
    await table.gm.run("settings", rule="max-swing", value="1")
    await table.gm.run("settings", rule="npc-tolls", value="exempt")
    card = await begin(table, "A | toll; B; C; D; E; F", players=["Kade"])
    assert "LEAD 5" in (await table.gm.tap(card, "Resolve", THREE + NONE)).title


async def test_odds_are_for_whoever_runs_the_chase(table):
    await begin(table)
    assert (await table.ann.run("chase odds")).refuses("Only a GM")
    odds = await table.gm.run("chase odds")
    assert odds.private and "ENGAGED 63.5%" in odds and "GHOST 0.6%" in odds and "ladder" in odds


async def test_twelve_participants_fit_through_nine_rounds(table):
    card = await table.gm.run("chase start", ladder="Condemned Tower", npc_name="_" * 60)
    for number in range(12):
        await table.gm.run("chase join", dice="A+A", name=f"{number:02}" + "*" * 58)
    await table.gm.run("settings", rule="max-swing", value="1")
    table.dice.random = random.Random(1)
    card = await table.gm.tap(card, "Begin")
    while "Correct…" in card.buttons:
        if "Resolve" in card.buttons:
            await table.gm.run("chase set", lead=4)
            assert all(f"{number:02}*" in card for number in range(12))
        card = await table.gm.tap(card, "Resolve" if "Resolve" in card.buttons else "Overtime")
    assert "9 · net" in card


async def test_ladders_are_written_in_a_form_and_kept_from_players(table):
    form = await table.gm.run("ladder save", name="Docks")
    refused = await table.gm.submit(form, rungs="A | tol\nB\nC\nD\nE\nF")
    assert refused.refuses("“tol”")
    await table.gm.submit(
        await table.gm.tap(refused, "Fix it"), rungs="1. A | Toll: Tech\nB\nC\nD\nE\nF"
    )
    assert "A · Toll Tech" in await table.gm.run("ladder show", name="docks")
    assert "Docks" in await table.gm.run("ladder list") and "Docks" not in await table.ann.run(
        "ladder list"
    )
    assert "Docks" not in await table.ann.suggest("chase start", "ladder")
    assert (await table.ann.run("chase start", ladder="Docks")).refuses("need a GM")
    await table.gm.run("ladder delete", name="Docks")
    assert (await table.gm.run("chase start", ladder="Docks")).refuses("no ladder")
    assert (await table.gm.run("ladder delete", name="blank")).refuses("comes with the bot")


async def test_a_blade_runner_sheet(table):
    form = await table.ann.run("character create", game="bladerunner", name="Kade")
    sheet = await table.ann.submit(form, attributes="STR B, AGI A, INT C, EMP C, replicant")
    assert "Health 8/8" in sheet and "Resolve 2/2" in sheet and len(sheet.options) == 13
    assert "Success" in await table.ann.pick(sheet, "Force", [10, 6])


@pytest.mark.parametrize(
    ("edge", "sides"), [("none", [12, 10]), ("advantage", [12, 10, 10]), ("disadvantage", [12])]
)
async def test_edge(table, edge, sides):
    await table.ann.create("Kade", KADE, "bladerunner")
    await table.ann.run("br", skill="Mobility", edge=edge, rolls=[1] * len(sides))
    assert table.dice.sides == sides


@pytest.mark.parametrize(
    ("nature", "skill", "cost"),
    [
        ("human", "force", "Health 5/6"),
        ("human", "insight", "Resolve 3/4"),
        ("replicant", "force", "Resolve 1/2"),
        ("human", "driving", "the GM decides"),
    ],
)
async def test_what_a_push_costs(table, nature, skill, cost):
    await table.ann.create("Kade", f"{KADE}, {nature}", "bladerunner")
    card = await table.ann.run("br", skill=skill, rolls=[1, 4])
    assert (await table.ben.tap(card, "Push")).refuses("not yours")
    await table.ann.tap(card, "Push", [3])
    assert cost in card and ("Push" in card.buttons) == (nature == "replicant")
    if nature == "replicant":
        await table.ann.tap(card, "Push", [6])
        assert cost in await table.ann.sheet() and card.buttons == ["Adjust"]


async def test_npcs_never_push_and_a_roll_needs_no_sheet(table):
    await table.gm.create("Leon", KADE, "bladerunner", npc=True)
    roll = await table.gm.run("br", skill="force", character="Leon", rolls=NONE)
    assert roll.buttons == ["Adjust"]
    assert (await table.ann.run("br", skill="force")).refuses("B+C")
    assert "2 successes" in await table.ann.run(
        "br", skill="hand to hand", dice="bd", rolls=[10, 1]
    )
    assert "Leon · d12+d10" in await table.gm.run("chase start", npc_name="leon")


async def test_a_failed_cut_loses_even_a_bank_that_was_to_be_spent(table):
    card = await begin(table, players=["Kade"])
    await table.gm.run("chase set", character="Kade", bank=3)
    await table.gm.tap(card, "Runner", NONE)
    await table.ann.tap(card, "Spend bank")
    await table.ann.tap(card, "Cutter", NONE)
    assert "bank 3, to be lost" in card
    card = await table.gm.tap(card, "Resolve")
    assert card.title.startswith("LEAD 4") and "bank" not in card


async def test_ending_in_mid_round_still_charges_its_collateral(table):
    card = await begin(table, players=["Kade"], terrain="vehicle")
    await table.gm.tap(card, "Runner", NONE)
    await table.ann.tap(await table.ann.tap(card, "Pressure"), "Firearms", THREE)
    ending = await table.gm.run("chase end")
    assert ending.title == "LOST, BUT · LEAD 4" and "Collateral 6/6: a body or a burned" in ending


async def test_maneuverability_needs_no_sheet_and_a_passenger_goes_out_with_the_driver(table):
    card = await begin(table, players=["Kade", "Vey"], terrain="vehicle")
    await table.gm.run("chase set", character="The prey", maneuverability="a")
    await table.ben.pick(await table.ben.tap(card, "Join/seat"), "Ride with Kade")
    await table.gm.tap(card, "Runner", NONE)
    assert table.dice.sides[-2:] == [12, 8]
    await table.ann.tap(await table.ann.tap(card, "Gambit"), "Runner", [2])
    assert "Vey · out: their driver is out" in await table.gm.tap(card, "Resolve")


async def test_the_npc_side_has_a_tilt_a_bank_a_gambit_and_pressure(table):
    card = await begin(table, "A | tilt prey; B; C; D; E; F", players=["Kade"])
    await table.gm.tap(card, "Cutter", [6, 2, 2])
    card = await table.gm.tap(card, "Resolve", NONE)
    await table.gm.tap(card, "Spend bank")
    await table.gm.tap(await table.gm.tap(card, "Gambit"), "Pressure: Firearms", [6])
    card = await table.gm.tap(card, "Resolve", NONE)
    assert card.title.startswith("LEAD 7") and "Collateral 2/6" in card


async def test_a_spotters_leftovers_remove_collateral(table):
    card = await begin(table, players=["Kade", "Vey"])
    await table.gm.tap(card, "Runner", THREE)
    await table.ann.tap(await table.ann.tap(card, "Pressure"), "Firearms", THREE)
    await table.ben.tap(card, "Spotter", TWO)
    assert "Collateral 1/6" in await table.gm.tap(card, "Resolve")


async def test_in_a_mixed_chase_a_mobility_toll_is_each_sides_own_layer(table):
    card = await begin(
        table, "A | toll mobility; B; C; D; E; F", terrain="vehicle", prey_terrain="foot"
    )
    assert "Toll (Driving or Mobility)" in card


@pytest.mark.parametrize(("stats", "pushes"), [("human", 1), ("replicant", 2), ("Health 0", 0)])
async def test_how_often_one_can_push(table, stats, pushes):
    await table.ann.create("Kade", KADE, "bladerunner")
    card = await table.gm.run("chase start", ladder="blank")
    await table.ann.tap(card, "Join")
    card = await table.gm.tap(card, "Begin")
    await table.gm.tap(card, "Runner", NONE)
    await table.ann.tap(card, "Runner", NONE)
    push = card.button("Push")
    await table.ann.run("character set", stats=stats)
    if pushes:
        await table.ann.tap(card, "Push", NONE)
    if pushes == 2:
        await table.ann.tap(await table.ann.tap(card, "Push"), "Push", NONE)
    assert (await table.ann.press(card, push)).refuses()


async def test_running_a_chase_gives_no_say_over_a_players_sheet(table):
    await table.ann.create("Kade", KADE, "bladerunner")
    card = await table.cam.run("chase start", ladder="blank")
    assert (await table.cam.run("chase join", character="Kade")).refuses("not yours")
    await table.ann.tap(card, "Join")
    card = await table.cam.tap(card, "Begin")
    await table.cam.tap(card, "Runner", NONE)
    await table.cam.pick(await table.cam.tap(card, "Runner"), "Kade", NONE)
    assert (await table.cam.tap(card, "Push")).refuses("Nobody")


async def test_leaving_and_calling_overtime_by_command(table):
    card = await table.gm.run("chase start", ladder="blank")
    for member, name in ((table.ann, "Kade"), (table.ben, "Vey"), (table.cam, "Moss")):
        await member.run("chase join", dice="B+C", name=name)
    assert "Moss" not in await table.cam.tap(card, "Leave")
    await table.gm.run("chase set", round=6)
    await table.gm.run("chase roll", role="runner", npc=True, rolls=NONE)
    await table.ann.run("chase roll", role="runner", rolls=NONE)
    assert (await table.ann.run("chase leave")).refuses("has to count")
    assert (await table.ann.run("chase leave", character="Vey")).refuses("Only a GM")
    await table.ben.run("chase leave")
    assert (await table.gm.run("chase overtime")).refuses("round 6")
    await table.gm.run("chase next")
    card = await table.gm.run("chase overtime")
    assert card.title == "LEAD 3 · Round 7, overtime" and "Vey" not in card


async def test_a_name_that_was_numbered_on_joining_is_still_its_members(table):
    await table.gm.run("chase start", ladder="blank")
    await table.ben.run("chase join", dice="B+C", name="Speedy")
    await table.ann.run("chase join", dice="A+A", name="Speedy")
    await table.gm.run("chase next")
    await table.gm.run("chase next", rolls=[6] * 6)
    assert "Speedy 2 Runner 2" in await table.ben.run("chase log")
    await table.ann.forget_me()
    assert "Speedy Runner 2, Someone Runner 2" in await table.ben.run("chase log")
    assert "Speedy 2" not in await table.ben.run("log show")
