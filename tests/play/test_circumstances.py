"""Circumstances: who gives them, which rolls they bear on, and how they end."""

import json
import logging

import pytest

from tests.play.test_blade_runner_fights import KADE, THUG
from tests.play.test_who_may_act import changes_nothing

SHOOTER = "REF 3, Ballistics 6, Physical Mastery 5, Attack Rifle (REF + Ballistics, damage 3)"
GUARD = "Physical Mastery 4, Ballistics 5, Attack Carbine (REF + Ballistics, damage 2)"
NIX = "AGL 11, BOD 12, CTR 12, ST 6, Pistol (d6)"
SHOOT = "REF + Ballistics"
MISS = [11, 11, 11]


async def give(member, name, effect=None, character=None, **options):
    typed = {"effect": effect, "character": character} | options
    return await member.run(
        "status circumstance", name=name, **{k: v for k, v in typed.items() if v}
    )


async def act(member, board, *choices, rolls=()):
    card = await member.tap(board, "Act")
    for choice in choices:
        card = await member.pick(card, choice, rolls if choice == choices[-1] else ())
    return card


async def _board(table, game, pc, npc):
    await table.ann.create("Jin", pc, game)
    await table.ben.create("Okoro", pc, game)
    await table.gm.run("npc save", name="Guard", game=game, stats=npc)
    await table.gm.run("scene start", game=game)
    await table.gm.run("scene add", character="all pcs")
    return await table.gm.run("npc spawn", name="Guard", count=2)


@pytest.fixture
async def lane(table):
    return await _board(table, "lanerunner", SHOOTER, GUARD)


@pytest.fixture
async def blade(table):
    return await _board(table, "bladerunner", KADE, THUG)


@pytest.fixture
async def hardware(table):
    return await _board(table, "hardware", NIX, "AGL 9, BOD 9, CTR 9, ST 9, Club (d6)")


async def test_the_worked_example(table, lane):
    await give(table.gm, "Darkness", "-2")
    await give(table.gm, "Smoke", "-2 against", "Guard 1")
    await act(table.ann, lane, "Aim")
    assert "Darkness (−2)" in lane and "Smoke (−2 against them)" in lane and "Aim (" in lane
    await table.restart()
    shot = await table.ann.run("attack", target="Guard 1", rolls=[*MISS, 9, 9])
    assert "TN 4: Ballistics 6, Darkness −2, Aim +2, Smoke −2" in shot
    assert "1 from Aim" in shot and "2 dice · TN 2: Darkness −2" in shot and "Aim" not in lane
    await table.ann.tap(shot, "Keep")
    shot = await table.ann.run("attack", target="Guard 1", rolls=[*MISS, 9, 9])
    assert "TN 2: Ballistics 6, Darkness −2, Smoke −2" in shot


async def test_every_way_to_roll_in_lanerunner_takes_it_and_every_chance_agrees(table, lane):
    ann, gm = table.ann, table.gm
    at_four = await ann.run("odds", test="3d12 tn 4")
    await ann.run("macro save", name="Shoot", roll=SHOOT)
    await give(gm, "Darkness", "-2")
    assert (await ann.run("odds", test=SHOOT)).title == at_four.title
    unrolled, called = await ann.run("check", test="Ballistics"), await gm.run("call", test=SHOOT)
    chance = next(label for label in unrolled.buttons if label.startswith("REF")).split()[-1]
    assert chance in at_four.title
    for rolling in (
        ann.run("check", test=SHOOT, rolls=MISS),
        ann.tap(unrolled, "REF", MISS),
        ann.tap(called, "Roll", MISS),
        ann.run("macro roll", name="Shoot", rolls=MISS),
    ):
        assert "TN 4: Ballistics 6, Darkness −2" in await rolling
    contest = await ann.run(
        "opposed", test=SHOOT, opponent="Guard 1", against=SHOOT, rolls=[*MISS, 9, 9]
    )
    assert contest.text.count("Darkness −2") + sum("Darkness" in c for c in contest.also) >= 2
    shot = await gm.run("attack", character="Guard 1", target="Jin", rolls=[2, 2])
    await ann.tap(shot, "Defend", MISS)
    assert "TN 3: Physical Mastery 5, Darkness −2" in shot


async def test_advice_counts_the_dark_for_the_roll_that_is_to_come(table, lane):
    async def advice():
        roll = await table.ann.run(
            "opposed", test=SHOOT, opponent="Okoro", against=SHOOT, rerolls=1, rolls=[2, 9, 9]
        )
        return (await table.ann.tap(roll.also[0], "Advice")).text

    before = await advice()
    await give(table.gm, "Dazzled", "-4", "Okoro")
    assert await advice() != before


async def test_one_sum_and_one_clamp(table, lane):
    await give(table.gm, "Darkness", "-4")
    await give(table.gm, "Fog", "-4")
    await give(table.gm, "Scope", "+4", "Jin")
    assert "TN 2:" in await table.ann.run("check", test=SHOOT, rolls=MISS)


async def test_what_the_rules_force_is_untouched(table, lane):
    await give(table.gm, "Darkness", "-2")
    await give(table.gm, "Shaky", "-1", "Jin", lasts="roll")
    await table.gm.run("status add", status="fear", level=3, character="Jin", rolls=[2, 2])
    assert not any("Darkness −2" in card for card in table.messages()) and "Shaky" in lane


async def test_several_targets_take_the_worst_and_the_card_says_whose(table, lane):
    await give(table.gm, "Smoke", "-1 against", "Guard 1")
    await give(table.gm, "Wall", "-3 against", "Guard 2")
    shot = await table.ann.run("attack", target="Guard 1, Guard 2", rolls=[*MISS, 9, 9, 9, 9])
    assert "TN 3: Ballistics 6, Wall on Guard 2 −3" in shot and "Smoke" not in shot


async def test_one_for_a_roll_waits_for_it_and_undo_gives_it_back(table, lane):
    await give(table.gm, "Good tools", "+2", "Jin", lasts="roll")
    shot = await table.gm.run("attack", character="Guard 1", target="Jin", rolls=[2, 2])
    await table.ann.tap(shot, "Defend", [2, 2, 2])
    assert "Good tools" not in shot and "Good tools" in lane
    assert "Good tools +2" in await table.ann.run("check", test=SHOOT, rolls=MISS)
    assert "Good tools" not in lane
    await table.gm.undo()
    assert "Good tools" in lane


async def test_a_private_roll_does_not_shed_a_hindrance(table, lane):
    await give(table.gm, "Off balance", "-2", "Jin", lasts="roll")
    await table.ann.run("check", test=SHOOT, visibility="private", rolls=MISS)
    assert "Off balance" in lane


async def test_a_name_never_stacks_and_a_gm_can_exempt(table, lane):
    await give(table.gm, "Darkness", "-1")
    await give(table.gm, "darkness", "-2")
    assert "TN 4:" in await table.ann.run("check", test=SHOOT, rolls=MISS)
    for refused in (
        table.ann.run("status remove", status="Darkness"),
        give(table.ann, "Darkness"),
    ):
        assert await changes_nothing(table, refused, "Only a GM")
    panel = await table.gm.pick(await table.gm.tap(lane, "Harm"), "Jin")
    await table.gm.pick(panel, "Exempt from darkness")
    assert "TN 6" in await table.ann.run("check", test=SHOOT, rolls=MISS)
    assert "TN 4:" in await table.ben.run("check", test=SHOOT, rolls=MISS)
    await table.gm.run("status remove", status="darkness")
    assert "TN 6" in await table.ben.run("check", test=SHOOT, rolls=MISS) and "Exempt" not in lane


async def test_night_vision_is_given_once(table, lane):
    await give(table.gm, "Darkness", "-2")
    panel = await table.gm.pick(await table.gm.tap(lane, "Harm"), "Jin")
    (menu,) = (c for c in panel.components if "Exempt" in str(c))
    await table.gm.press(panel, menu["custom_id"], values=[menu["options"][1]["value"]])
    await table.gm.run("scene end")
    await give(table.gm, "Darkness", "-2")
    assert "Exempt from Darkness (lasting)" in await table.ann.sheet()
    assert "TN 6" in await table.ann.run("check", test=SHOOT, rolls=MISS)


async def test_act_has_the_high_ground_and_a_surrender(table, lane):
    await give(table.gm, "The spy's drug", "-1", "Guard 2")
    offered = await table.ann.tap(await table.ann.tap(lane, "Act"), "Circumstance")
    assert "The spy's drug" not in offered.options and "Cover" not in offered.options
    await table.gm.tap(await table.ann.pick(offered, "High ground"), "Accept")
    assert "Jin · Vitality 4/4 · Willpower 3/3\n↳ High ground" in lane
    await act(table.gm, lane, "Guard 1", "Circumstance", "Surrendered")
    await table.gm.pick(await table.gm.tap(await table.gm.tap(lane, "Harm"), "All NPCs"), "Fled")
    assert "Guard 1 · out\n↳ Surrendered (out of the fight)\n" in lane and "Fled (" in lane


async def test_a_player_takes_a_label_or_a_hindrance_and_asks_for_the_rest(table, lane):
    await give(table.ann, "Soaked")
    await give(table.ann, "Hurt hand", "-1 attacks")
    assert "Soaked" in lane and "Hurt hand (−1 on attacks)" in await table.ann.sheet()
    for name, effect, whom in (
        ("Lucky", "+2", None),
        ("Blind", "-4", "Okoro"),
        ("Gone", "out", None),
    ):
        asked = await give(table.ann, name, effect, whom)
        assert (await table.ann.tap(asked, "Accept")).refusal and f"The GM: allow {name}" in lane
        await table.gm.tap(asked, "Accept")
        assert f"{name} (" in lane and "Owed" not in lane
    await table.ann.run("status remove", status="hurt hand")
    listed = await table.ann.run("status list")
    assert "Soaked" in listed and "Hurt hand" not in listed


@pytest.mark.parametrize(
    ("name", "effect", "words"),
    [
        ("Dark", "disadvantage", "no effect in this game"),
        ("Dark", "-5", "−4 to +4"),
        ("Dark", "very bad", "no effect in this game"),
        ("Dark", "-1, -2", "twice"),
        ("Stunned", "-1", "is a status"),
        ("x" * 41, "-1", "40"),
    ],
)
async def test_what_cannot_be_read_is_refused(table, lane, name, effect, words):
    assert await changes_nothing(table, give(table.gm, name, effect, "Jin"), words)


@pytest.mark.parametrize("whom", [None, "Jin"])
async def test_ten_is_the_limit(table, lane, whom):
    for n in range(10):
        await give(table.gm, f"Thing {n}", "-1", whom)
    assert await changes_nothing(table, give(table.gm, "More", "-1", whom), "10 circumstances")
    assert not (await give(table.gm, "Thing 3", "+1", whom)).refusal


async def test_whoever_is_out_is_neither_awaited_nor_offered_and_cannot_act(table, lane):
    await give(table.gm, "Surrendered", "out", "Guard 1")
    assert "Guard 1 · out" in lane
    assert "Guard 1" not in (await table.ann.tap(lane, "Attack")).buttons
    assert "Guard 2 attacks" in await table.gm.tap(lane, "Attack")
    shooting = table.gm.run("attack", character="Guard 1", target="Jin")
    assert await changes_nothing(table, shooting, "Guard 1", "out")
    await table.gm.run("status remove", status="Surrendered")
    assert "Guard 1" in (await table.ann.tap(lane, "Attack")).buttons


async def test_what_a_gm_makes_up_is_offered_from_then_on(table, lane, caplog):
    caplog.set_level(logging.ERROR)  # The simulator cannot clear a menu that opened a form.
    form = await table.gm.pick(await table.gm.tap(lane, "Add"), "New circumstance")
    await table.gm.submit(form, name="Driving rain", tn=["-1"], scope=["attacks"])
    assert "Driving rain (−1 on attacks)" in lane
    await table.gm.tap(lane, "End scene")
    board = await table.gm.run("scene start")
    assert "Driving rain" not in board
    await table.gm.pick(await table.gm.tap(board, "Add"), "Driving rain")
    assert "Driving rain (−1 on attacks)" in board
    await table.gm.pick(await table.gm.tap(await table.gm.tap(board, "Add"), "End a"), "Driving")
    assert "Driving rain" not in board


async def test_the_scenes_end_ends_all_but_the_lasting_and_undo_brings_them_back(table, lane):
    await give(table.gm, "Darkness", "-2")
    await give(table.gm, "Winded", "-1", "Jin")
    await give(table.gm, "Bad hand", "-1", "Jin", lasts="lasting")
    before = await table.state()
    assert "Jin: Bad hand" in await table.gm.run("scene end")
    assert "TN 5: Ballistics 6, Bad hand −1" in await table.ann.run("check", test=SHOOT, rolls=MISS)
    await table.gm.undo()
    await table.gm.undo()
    assert await table.state() == before


async def test_a_scene_bears_on_its_own_channel_alone(table, lane):
    await give(table.gm, "Darkness", "-2")
    await table.cam.create("Sol", SHOOTER)
    aside = await table.thread()
    assert "Darkness" not in await table.cam.run("check", test=SHOOT, rolls=MISS, at=aside)
    assert "Darkness" in await table.ann.run("check", test=SHOOT, rolls=MISS, at=aside)


async def test_files_and_campaigns_carry_them(table, lane):
    await give(table.gm, "Darkness", "-2")
    await give(table.gm, "Bad hand", "-1 attacks", "Jin", lasts="lasting")
    await give(table.gm, "Keen", "+1", "Jin", lasts="lasting")
    data = await (await table.ann.run("character export")).file()
    assert [each["name"] for each in json.loads(data)["extras"]["circumstances"]] == [
        "Bad hand",
        "Keen",
    ]
    other = await table.elsewhere()
    await other.ann.run("character import", file=("jin.json", data))
    assert "Bad hand" in await other.ann.sheet() and "Keen" not in await other.ann.sheet()
    await other.gm.tap(other.latest("Waiting"), "Accept")
    assert "Keen (+1; lasting)" in await other.ann.sheet()

    data = await (await table.gm.run("data export")).file()
    other = await table.elsewhere()
    await other.gm.run("data import", file=("server.json", data))
    assert "Bad hand" in await other.gm.sheet("Jin")

    annex = table.guild.create_text_channel("annex")
    await table.gm.run("campaign create", name="Neon", at=annex)
    await table.ann.run("scene remove")
    await table.ann.run("campaign bring", character="Jin", at=annex)
    sheet = await table.ann.run("character show", at=annex)
    assert "Bad hand" in sheet and "Darkness" not in sheet


async def test_forgetting_takes_a_members_words_and_leaves_the_scenes(table, lane):
    await give(table.gm, "Darkness", "-2")
    await give(table.ann, "Homesick", "-1")
    await table.ann.run("attack", target="Guard 1", rolls=[*MISS, 9, 9])
    await table.ann.forget_me()
    assert "Homesick" not in str(await table.dump()) and "Darkness" in await table.ben.sheet()


async def test_cover_help_and_aim_are_turns_for_npcs_too(table, lane):
    gm = table.gm
    await act(gm, lane, "Guard 1", "Take cover")
    await act(gm, lane, "Guard 2", "Help an ally")
    assert "Guard 1 · ✓ acted" in lane and "Guard 2 · ✓ acted" in lane
    assert "Guard 1: Cover: −2" in await table.ann.tap(lane, "Attack")
    shot = await gm.run("attack", character="Guard 1", target="Jin", rolls=[2, 3])
    assert "Help from Guard 2" in shot and "Help from" not in lane
    await act(table.ann, lane, "Aim")
    shot = await table.ann.run("attack", target="Guard 1", rolls=[*MISS, 9, 9])
    assert "TN 8: Ballistics 6, Aim +2" in shot and "Cover is waived" in shot
    board = await gm.tap(lane, "End round")
    await act(gm, board, "Guard 1", "Leave cover")
    assert "Cover" not in board and "acted" not in board


async def test_help_from_several_adds_up(table, lane):
    await table.cam.create("Sol", SHOOTER)
    await table.cam.run("scene add")
    for helper in (table.ben, table.cam):
        await act(helper, lane, "Help an ally", "Jin")
    roll = await table.ann.run("check", test=SHOOT, rolls=MISS)
    assert "1 from Help from Okoro, 1 from Help from Sol" in roll


async def test_cover_is_nothing_against_stress_and_can_be_waived(table, lane):
    await act(table.gm, lane, "Guard 1", "Take cover")
    taunt = "Taunt (REF + Ballistics, damage 1, stress)"
    shot = await table.ann.run("attack", weapon=taunt, target="Guard 1", rolls=[*MISS, 9, 9])
    assert "Cover" not in shot
    await give(table.gm, "Darkness", "-2")
    panel = await table.ann.tap(await table.ann.tap(lane, "Attack"), "Modifier")
    assert [o for o in panel.options if o.startswith("Waive")] == ["Waive Cover"]
    shot = await table.ann.tap(await table.ann.pick(panel, "Waive Cover"), "Guard 1", [*MISS, 9, 9])
    assert "TN 4: Ballistics 6, Darkness −2" in shot and "Cover (" in lane


async def test_a_modifier_is_for_one_attack_and_outlasts_a_restart(table, lane):
    question = await table.gm.tap(lane, "Attack")
    for change in ("+2", "head"):
        question = await table.gm.pick(await table.gm.tap(question, "Modifier"), change)
    await table.restart()
    shot = await table.gm.tap(question, "Jin", [11, 11])
    assert "TN 7" in shot and "head" in shot
    shot = await table.gm.tap(shot.also[0], "Jin", [11, 11])
    assert "Guard 2" in shot and "TN 5" in shot and "head" not in shot


async def test_a_modifier_on_act_a_sheet_a_call_and_a_defence(table, lane):
    ann = table.ann

    async def modified(card):
        return await ann.tap(await ann.tap(card, "Modifier"), "−1")

    for card in (await ann.tap(lane, "Act"), await ann.sheet()):
        roll = await ann.tap(await ann.pick(await modified(card), "Ballistics"), "REF", MISS)
        assert "TN 5: Ballistics 6, modifier −1" in roll
    call = await table.gm.run("call", test=SHOOT, who="Jin")
    assert "modifier −1" in await ann.tap(await modified(call), "Roll", MISS)
    assert (await table.ben.tap(await ann.sheet(), "Modifier")).refusal
    shot = await table.gm.run("attack", character="Guard 1", target="Jin", rolls=[2, 2])
    await ann.tap(await modified(await ann.tap(shot, "Defend with")), "Defend", MISS)
    assert "TN 4: Physical Mastery 5, modifier −1" in shot


async def test_a_gm_waives_one_afterwards(table, lane):
    await give(table.gm, "Darkness", "-2")
    roll = await table.ann.run("check", test=SHOOT, rolls=[5, 11, 11])
    assert roll.title.startswith("Failure") and not any(c.get("disabled") for c in roll.components)
    await table.gm.pick(await table.gm.tap(roll, "Adjust"), "Darkness")
    assert roll.title.startswith("Success") and "Darkness is waived" in roll


async def test_a_gm_says_who_shoots_whom(table, lane):
    gm = table.gm
    question = await gm.several(await gm.tap(lane, "Attack"), "Guard 1 attacks", "Guard 2 attacks")
    pairs = await gm.several(question, "Jin", "Okoro")
    assert "Guard 1 at Jin\nGuard 2 at Okoro" in pairs
    pairs = await gm.several(pairs, "Guard 1 at Okoro", "Guard 2 at Jin")
    first = await gm.tap(pairs, "Attack", [2, 2, 3, 3])
    assert "Guard 1 · Carbine at Okoro" in first and "Guard 2 · Carbine at Jin" in first.also[0]


async def test_blade_runner_cancels_one_for_one_in_every_roll(table, blade):
    ann, gm = table.ann, table.gm
    await give(gm, "Darkness", "disadvantage")
    assert "Darkness: Disadvantage" in await ann.run("br", skill="Firearms", rolls=[2])
    call = await gm.run("call", test="Observation", who="Jin")
    await ann.tap(call, "Roll", [7])
    assert "Darkness" in call
    shot = await gm.run("attack", character="Guard 1", target="Jin", rolls=[6])
    await ann.tap(shot, "Defend", [7])
    assert shot.text.count("Darkness: Disadvantage") == 2
    await act(ann, blade, "Aim")
    await ann.run("attack", target="Guard 1", rolls=[2, 2])
    assert table.dice.sides[-2:] == [12, 10]
    assert await changes_nothing(table, give(gm, "Fog", "-2"), "Advantage, Disadvantage or out")


async def test_a_blade_runner_gm_adjusts_a_hit_into_a_miss_and_back(table, blade):
    shot = await table.ann.run("attack", target="Okoro", rolls=[2, 6])
    await table.ann.tap(shot, "Keep")
    await table.ben.tap(shot, "Defend")
    assert "Okoro · Health 4/6" in blade
    assert (await table.ann.tap(shot, "Adjust")).refusal
    await table.gm.pick(await table.gm.tap(shot, "Adjust"), "Disadvantage")
    assert shot.title.startswith("Miss") and "Okoro · Health 6/6" in blade
    await table.gm.pick(await table.gm.tap(shot, "Adjust"), "Neither")
    assert shot.title.startswith("Hit") and "Okoro · Health 4/6" in blade


async def test_an_adjusted_push_refunds_the_die_that_goes(table, blade):
    roll = await table.ann.run("br", skill="Firearms", rolls=[2, 2])
    await table.ann.tap(roll, "Push", [6, 1])
    assert "Jin · ✓ acted · Health 5/6" in blade
    await table.gm.pick(await table.gm.tap(roll, "Adjust"), "Disadvantage")
    assert "Health 6/6" in await table.ann.sheet() and roll.title.startswith("Success")


async def test_in_a_chase_their_own_bear_and_the_scenes_do_not(table, blade):
    await give(table.gm, "Darkness", "disadvantage")
    await give(table.gm, "Stims", "advantage", "Jin", lasts="roll")
    tracker = await table.gm.run("chase start", ladder="blank")
    await table.ann.tap(tracker, "Join")
    tracker = await table.gm.tap(tracker, "Begin")
    await table.gm.tap(tracker, "Runner", [6, 6])
    await table.ann.tap(tracker, "Runner", [2, 2, 2])
    assert "Stims" in tracker and "Darkness" not in tracker
    assert "Stims" not in await table.ann.sheet()


async def test_hardware_saves_and_attacks(table, hardware):
    ann, gm = table.ann, table.gm
    await give(gm, "Darkness", "hard, impaired")
    sheet = await ann.sheet()
    assert "AGL 30.2%" in sheet.buttons
    save = await ann.tap(sheet, "AGL", [3, 15])
    assert save.title.startswith("Failure") and "Darkness: Hard" in save and "30.2%" in save
    assert "Success" in await ann.run("save", attribute="agl", difficulty="easy", rolls=[3])
    await gm.pick(await gm.tap(save, "Adjust"), "Easy")
    assert save.title.startswith("Success")
    await give(gm, "High ground", "edge", "Jin")
    shot = await ann.run("attack", target="Guard 1", rolls=[3])
    assert "d4 rolls 3 · Impaired (Darkness) · no use for 1 Edge (High ground)" in shot
    critical = await gm.run("damage", amount=7, character="Jin", rolls=[2])
    assert "Darkness" not in critical
    assert await changes_nothing(table, give(gm, "Fog", "hard against"), "nothing to an attack")


async def test_the_admin_adjusts_an_attack_and_its_harm_is_redone(table, hardware):
    shot = await table.ann.run("attack", target="Guard 1", rolls=[6])
    assert "ST 3/9" in await table.gm.sheet("Guard 1")
    await table.gm.pick(await table.gm.tap(shot, "Adjust"), "Impaired", [1])
    assert shot.title == "Guard 1 takes 1" and "ST 8/9" in await table.gm.sheet("Guard 1")
    asked = await table.gm.tap(shot, "Adjust")
    await table.gm.run("damage", amount=1, character="Guard 1")
    assert await changes_nothing(table, table.gm.pick(asked, "Neither"), "moved on")


async def test_a_turn_that_a_save_closed_can_be_adjusted_and_the_save_stands(table, hardware):
    await table.gm.tap(hardware, "Fight", [1, 1])
    turn = await table.ann.run("attack", target="Guard 1")
    save = await act(table.ben, turn, "AGL save", rolls=[3, 6])
    await table.gm.pick(await table.gm.tap(turn, "Adjust"), "Impaired", [2])
    assert turn.title == "Guard 1 takes 2" and save.title.startswith("Success · 3")
    assert "opponents' turn" in table.latest("Scene")


async def test_a_push_is_not_offered_once_the_target_has_fallen(table, blade):
    shot = await table.ann.run("attack", target="Guard 1", rolls=[2, 2])
    await table.gm.run("damage", amount=9, type="direct", character="Guard 1")
    assert shot.title == "Too late" and "Push" not in shot.buttons and "push" not in blade


async def test_rules_and_help_explain_them_in_the_games_own_numbers(table, blade):
    assert "Darkness (Disadvantage)" in await table.ann.run("rules", topic="darkness")
    assert "Advantage on their next attack" in await table.ann.run("rules", topic="aim")
    assert "End scene" in await table.ann.run("help", topic="loot")
    assert (await table.ann.run("help", topic="weather")).title == "/status circumstance"


async def test_fight_brings_only_a_members_active_pc(table):
    await table.ann.create("Spare", NIX, "hardware")
    await table.ann.create("Nix", NIX, "hardware")
    await table.gm.run("npc spawn", name="Street Ganger")
    await table.gm.run("scene fight", rolls=[1])
    assert "Nix" in table.latest("Round 1") and "Spare" not in table.latest("Round 1")
