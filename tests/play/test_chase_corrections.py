"""What a chase's cards say after corrections, and when its lineup changes."""

from tests.play.test_chases import KADE, NONE, ONE, begin, tracker
from tests.support.table import prefilled


async def test_the_logs_show_corrections_the_tick_and_a_round_cut_short(table):
    await begin(table, players=["Kade"])
    await table.gm.run("chase set", round=6, lead=6, collateral=1)
    card = await table.gm.tap(await table.gm.run("chase next", rolls=NONE * 2), "Overtime")
    await table.gm.tap(card, "Runner", NONE)
    prompt = await table.ann.tap(card, "Pressure")
    assert "costs 2 Collateral" in prompt
    await table.ann.tap(prompt, "Firearms", ONE)
    for log in (await table.gm.run("chase end"), await table.ann.run("chase log")):
        assert "6 · corrected · LEAD 6 · Collateral 1" in log
        assert "7 · overtime's tick · LEAD 5 · Collateral 1" in log
        assert "7 · cut short · LEAD 5 · Collateral 3" in log


async def test_prompts_show_the_dice_and_the_cost_and_a_tracker_its_runner(table):
    await table.ann.create("Kade", f"{KADE}, Health 1", "bladerunner")
    card = await table.cam.run("chase start", ladder="blank", terrain="vehicle")
    assert "Waiting for Player 3 to begin" in card
    await table.ann.tap(card, "Join")
    card = await table.cam.tap(card, "Begin")
    await table.cam.tap(card, "Runner", NONE)
    assert "Runner d12" in (await table.ann.tap(card, "Gambit")).buttons
    await table.cam.run("chase set", character="Kade", edge=True)
    prompt = await table.ann.tap(card, "Pressure")
    assert "costs 2 Collateral" in prompt and "Firearms d12+d8+d8" in prompt.buttons
    await table.ann.tap(prompt, "Firearms", [1, 2, 2])
    await table.ann.tap(card, "Push", NONE)
    assert "Broken · out at resolution" in card and "GM" not in card
    fixed = await table.cam.run("chase set", character="Kade", fix="roll-again")
    assert "gets back the 1 Health" in fixed and "Broken" not in card
    assert "Health 1/6" in await table.ann.sheet()


async def test_going_forward_and_back_counts_nothing_twice_and_shows_no_rung(table):
    card = await begin(table, "A; Second; Third; Fourth; E; F", players=["Kade"])
    await table.gm.tap(card, "Runner", NONE)
    await table.ann.run("chase roll", role="pressure", rolls=ONE)
    card = await table.gm.tap(card, "Resolve")
    await table.gm.run("chase set", round=4)
    await table.gm.run("chase set", round=1)
    assert card.title == "LEAD 4 · Round 1 of 6" and "Collateral 0/6" in card
    assert not any(rung in card for rung in ("Second", "Third", "Fourth"))


async def test_a_refused_rung_can_be_fixed_and_a_saved_ladder_is_replaced_only_knowingly(table):
    await begin(table, "A; B; C; D; E; F")
    refused = await table.gm.run("chase rung", text="Pier | tol")
    form = await table.gm.tap(refused, "Fix it")
    assert prefilled(form)["rungs"] == "Pier | tol\nB\nC\nD\nE\nF"
    refused = await table.gm.submit(form, rungs="Pier | toll\nB")
    await table.gm.submit(await table.gm.tap(refused, "Fix it"), rungs="Pier | toll\nB\nC\nD\nE\nF")
    assert "Pier" in tracker(table)

    refused = await table.gm.run("ladder save", name="ours", rungs="U; V; W; X; Y; Z")
    assert refused.refuses("saved already")
    assert "1. A" in await table.gm.run("ladder show", name="Ours")
    assert "Changed" in await table.gm.submit(await table.gm.tap(refused, "Fix it"))
    form = await table.gm.run("ladder save", name="Ours")
    assert "1. M" in await table.gm.submit(form, rungs="M; V; W; X; Y; Z")


async def test_namesakes_join_without_sheets_and_rejoin_with_one(table):
    card = await table.gm.run("chase start", ladder="blank")
    first, second = table.seat("Sam"), table.seat("Sam")
    for member in (first, second):
        await member.pick(await member.tap(card, "Join"), "B+C")
    assert "Sam · d10+d8" in card and "Sam 2 · d10+d8" in card
    await second.tap(card, "Leave")
    await second.create("Sam", KADE, "bladerunner")
    await second.tap(card, "Join")
    assert "Sam · d10+d8" in card and "Sam 2 · d12+d10" in card


async def test_the_broken_are_offered_no_push(table):
    await table.ann.create("Kade", f"{KADE}, replicant, Resolve 1", "bladerunner")
    card = await table.ann.run("br", skill="force", rolls=[1, 3])
    await table.ann.tap(card, "Push", [3])
    assert "Broken" in card and card.buttons == ["Adjust"]


async def test_only_a_gm_undoes_a_reveal_and_a_tolls_push_never_reaches_the_role_roll(table):
    card = await begin(table, "A | toll; Secret; C; D; E; F", players=["Kade", "Vey"])
    await table.gm.tap(card, "Runner", NONE)
    await table.ann.pick(await table.ann.tap(card, "Spotter", ONE + ONE), "Reveal")
    assert (await table.ann.run("undo")).refuses("only a GM") and "Secret" in card
    await table.ben.run("chase roll", role="runner", dice="A+A", rolls=[*ONE, 7, 2])
    prompt = await table.ben.tap(card, "Push")
    push = prompt.button("Push")
    await table.gm.run("chase set", character="Vey", fix="roll-again")
    await table.ben.tap(card, "Runner", NONE)
    assert (await table.ben.press(prompt, push)).refuses("are past")


async def test_the_tracker_follows_its_characters_from_any_channel(table):
    await table.ann.create("Kade", KADE, "bladerunner")
    card = await table.gm.run("chase start", ladder="blank")
    await table.ann.tap(card, "Join")
    ratings = await table.ben.tap(card, "Join")
    card, at = await table.gm.tap(card, "Begin"), await table.thread()
    await table.ben.pick(ratings, "B+C")
    await table.ann.run("character set", stats="Mobility A", at=at)
    assert "Kade · d12+d12" in card
    await table.ann.run("character rename", name="Kade", new_name="Player 2", at=at)
    assert "Player 2 2 · d12+d12" in card and "Player 2 · d10+d8" in card
    await table.ann.tap(await table.ann.run("character delete", at=at), "Delete")
    assert "d12+d12" not in card
    await table.ann.run("undo", at=at)
    assert "d12+d12" in card


async def test_lead_corrected_to_either_end_ends_the_chase(table):
    card = await table.gm.run("chase start", ladder="blank", lead=1)
    assert (await table.gm.run("chase set", lead=0)).refuses("starting LEAD", "1 to 7")
    assert "LEAD 0: ENGAGED" not in (await table.gm.run("chase set")).buttons
    await table.ann.run("chase join", dice="B+C")
    await table.gm.tap(card, "Begin")
    before = await table.state()
    ending = await table.gm.tap(await table.gm.run("chase set"), "LEAD 0: ENGAGED")
    assert ending.title == "ENGAGED · LEAD 0" and "Nothing on" in await table.gm.run("waiting")
    await table.gm.undo()
    assert await table.state() == before
    said = await table.gm.run("chase set", lead=8, collateral=2)
    assert "Corrected" in said and said.also[0].title == "GHOST · LEAD 8"
    assert "Collateral 2/6" in said.also[0]
