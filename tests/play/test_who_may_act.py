"""Who can act, for how long a prompt holds, and who is meant when nobody is named."""

import pytest

from bot.scenes import templates
from bot.store.unit import Actor
from tests.play.test_blade_runner_fights import KADE, THUG
from tests.play.test_slow_play import GUARD, HOUR, JIN, t  # noqa: F401


@pytest.fixture
async def board(table):
    """Jin and Okoro, against Guard 1 and Guard 2."""
    await table.ann.create("Jin", JIN)
    await table.ben.create("Okoro", JIN)
    await table.gm.run("npc save", name="Guard", stats=GUARD)
    await table.gm.run("scene add", character="Jin, Okoro")
    return await table.gm.run("npc spawn", name="Guard", count=2)


async def knock_out(table, *names):
    for name in names:
        assert not (await table.gm.run("character set", name=name, stats="Unconscious")).refusal


async def changes_nothing(table, doing, *words):
    before = await table.dump()
    answer = await doing
    assert answer.refuses(*words), answer
    return await table.dump() == before


async def test_a_guard_who_falls_while_the_question_is_open_does_not_shoot(table, board):
    asked = await table.gm.tap(board, "Attack")
    assert "Guard 1 attacks" in asked
    await knock_out(table, "Guard 1")
    assert await changes_nothing(table, table.gm.tap(asked, "Jin"), "Guard 1 is unconscious")
    typed = table.gm.run("attack", character="Guard 2, Guard 1", target="Jin")
    assert await changes_nothing(table, typed, "Guard 1 is unconscious")


async def test_the_unconscious_only_make_the_rolls_that_a_gm_or_the_rules_ask_for(table, board):
    await table.gm.run("status add", status="inspired", level=2, character="Jin")
    await table.gm.run("status add", status="bleeding", level=1, character="Okoro")
    acts = await table.ann.tap(board, "Act")
    await knock_out(table, "Jin")
    assert await changes_nothing(table, table.ann.pick(acts, "Token"), "cannot act")
    assert await changes_nothing(table, table.ann.tap(board, "Pass"), "cannot act")
    opposed = table.gm.run("opposed", test="REF + Ballistics", character="Jin", opponent="Okoro")
    assert await changes_nothing(table, opposed, "cannot act")
    assert await changes_nothing(table, table.ann.run("check", test="BOD + Survival"), "Only a GM")
    rolled = await table.gm.run("check", test="BOD + Survival", character="Jin", rolls=[9, 9])
    assert "Failure" in rolled
    await table.gm.run("call", test="BOD + Survival", who="Jin")
    assert "roll Body" not in await table.ann.run("waiting")
    assert "roll Body" in await table.gm.run("waiting")


async def test_a_fallen_pcs_replacement_just_joins(table, board):
    await knock_out(table, "Jin")
    assert (await table.ann.tap(board, "Attack")).refuses("Jin is unconscious")
    await table.ann.create("Mara", JIN)
    asked = await table.ann.tap(board, "Attack")
    await table.ann.tap(asked, "Guard 1", rolls=[9, 9, 9, 9, 9])
    assert "Mara · ✓ acted" in board


async def test_what_lasts_for_a_scene_stays_on_one_whom_their_player_takes_out(table, board):
    await knock_out(table, "Jin")
    await table.ann.run("scene remove")
    await table.ann.run("scene add")
    assert "Unconscious" in await table.ann.sheet()
    await table.ann.run("scene remove")
    await table.restart()
    assert "Jin" in await table.gm.run("scene end")
    assert "Unconscious" not in await table.ann.sheet()
    await table.gm.undo()
    assert "Unconscious" in await table.ann.sheet()
    await table.ann.run("scene add")
    await table.gm.run("scene remove", character="Jin")
    assert "Unconscious" not in await table.ann.sheet()


async def test_leaving_and_coming_back_brings_no_second_treatment(table, board):
    await table.gm.run("damage", amount=3, character="Jin")
    await table.ann.run("heal", amount=1, treatment=True)
    await table.ann.run("scene remove")
    await table.ann.run("scene add")
    assert (await table.ann.run("heal", amount=1, treatment=True)).refusal


async def test_every_prompt_of_the_board_ends_with_its_scene_and_undo_brings_it_back(table, board):
    gm = table.gm
    await gm.create("Boss", GUARD, npc=True)
    attack, act = await table.ann.tap(board, "Attack"), await table.ann.tap(board, "Act")
    passing, adding = await gm.tap(board, "Pass"), await gm.tap(board, "Add")
    panel = await gm.pick(await gm.tap(board, "Harm"), "Jin")
    form = await gm.tap(panel, "Other damage")
    harm, add = board.button("Harm"), board.button("Add")
    await gm.run("scene end")
    presses = [
        lambda: table.ann.pick(attack, "Okoro"),
        lambda: table.ann.pick(act, "Ballistics"),
        lambda: gm.pick(passing, "Jin"),
        lambda: gm.pick(adding, "Boss"),
        lambda: gm.tap(panel, "Switch sides"),
        lambda: gm.tap(panel, "Damage 1"),
    ]
    for press in presses:
        assert await changes_nothing(table, press(), "that is over")
    assert await changes_nothing(table, gm.submit(form, amount="2"), "that is over")
    for link in (harm, add):
        assert await changes_nothing(table, gm.press(board, link), "moved on")
    await gm.run("scene start")
    assert await changes_nothing(table, gm.tap(panel, "Switch sides"), "scene that is over")
    await gm.undo()
    await gm.undo()
    assert "On the other side" in await gm.tap(panel, "Switch sides")


async def test_a_turn_ends_with_its_round_and_a_gms_panel_does_not(table, board):
    attack = await table.ann.tap(board, "Attack")
    panel = await table.gm.pick(await table.gm.tap(board, "Harm"), "Jin")
    await table.gm.run("scene round")
    assert await changes_nothing(table, table.ann.tap(attack, "Guard 1"), "round that is over")
    assert "Vitality" in await table.gm.tap(panel, "Damage 1")


async def test_requests_and_panic_lose_their_buttons_when_the_scene_ends(table, board):
    asked = await table.ben.run("damage", amount=2, character="Jin")
    fear = await table.gm.run("status add", status="fear", level=2, character="Jin", rolls=[1, 1])
    panic, accept = fear.also[0], asked.button("Accept")
    assert "Enraged" in panic.buttons
    await table.gm.run("scene end")
    assert asked.title.startswith("Lapsed") and "scene has ended" in panic
    assert not asked.buttons and not panic.buttons
    assert await changes_nothing(table, table.ann.press(asked, accept), "scene that is over")
    await table.gm.undo()
    assert "Accept" in asked.buttons and "Enraged" in panic.buttons


@pytest.mark.parametrize("opponent", ["Guard 1", "Okoro"])
async def test_a_contest_whose_opponent_is_taken_out_has_no_result(table, board, opponent):
    contest = await table.ann.run(
        "opposed", test="REF + Ballistics", opponent=opponent, against="Survival", rolls=[2, 3, 9]
    )
    await table.gm.run("scene remove", character=opponent)
    assert contest.title == "No result" and "never rolled" in contest and not contest.buttons
    await table.gm.undo()
    assert contest.title == "Opposed check"


async def test_a_gm_who_names_no_attacker_never_gets_a_players_pc_or_the_targets_ally(table, board):
    assert await changes_nothing(table, table.gm.run("attack", target="Guard 2"), "Name who")
    attack = board.button("Attack")
    await knock_out(table, "Guard 1", "Guard 2")
    assert await changes_nothing(table, table.gm.run("attack", target="Jin"), "Name who")
    assert (await table.gm.press(board, attack)).refuses("The fight is over")
    await table.gm.run("scene end")
    board = await table.gm.run("scene start")
    for asked in (await table.gm.tap(board, "Attack"), await table.gm.run("attack")):
        assert "Which PC attacks?" in asked and not asked.buttons
    assert "Okoro attacks" in await table.gm.pick(asked, "Okoro")


async def test_a_deadline_is_nobodys_name(t):  # noqa: F811
    await t.ann.create("Jin", JIN)
    await t.gm.create("Boss", GUARD, npc=True)
    await t.gm.run("scene add", character="Boss")
    await t.gm.run("pace", deadline=1)
    await t.gm.run("call", test="REF + Ballistics", who="Jin")
    assert any("Time is up" in card for card in await t.later(HOUR))
    for name in ("Deadline", "<@0>"):
        assert (await t.ann.run("damage", amount=1, character=name)).refusal


async def test_blade_runner_is_not_answered_for_another_game(table):
    await table.ann.create("Kade", KADE, "bladerunner")
    await table.gm.run("scene start", game="bladerunner")
    assert (await table.gm.run("scene rest", hours=8)).refuses("Blade Runner", "LaneRunner")
    assert (await table.ann.run("rules", topic="initiative")).text.startswith("Rundown")
    other = await table.ann.run("rules", topic="cyberdeck")
    assert "Rundown has no rule on" in other
    assert (await table.ann.pick(other, other.options[0])).text.startswith("Hardware")
    assert (await table.ann.run("rules", topic="hardware initiative")).text.startswith("Hardware")


@pytest.mark.parametrize(
    ("game", "stats", "harm", "whole"),
    [
        ("lanerunner", GUARD, "Vitality 1, Bleeding 2, Unconscious", "Vitality 3/3"),
        ("bladerunner", THUG, "Health 0", "Health 5/5"),
        ("hardware", "AGL 9, BOD 9, CTR 9, ST 3", "ST 0/3, BOD 2/9, Deprived", "ST 3/3 · BOD 9/9"),
    ],
)
async def test_a_template_saved_from_the_wounded_spawns_whole(table, game, stats, harm, whole):
    await table.gm.create("Boss", stats, game, npc=True)
    assert not (await table.gm.run("character set", name="Boss", stats=harm)).refusal
    assert "at full health" in await table.gm.run("npc save", name="Boss")
    board = await table.gm.run("npc spawn", name="Boss")
    details = await table.gm.tap(board, "Details")
    assert f"Boss 1 · {whole}" in details and "↳" not in details.text.partition("Boss 1")[2]


async def test_a_template_that_a_release_stored_wounded_spawns_whole(table):
    bot = table.env.bot
    sheets = bot.registry.sheets["bladerunner"]

    async def store(there):
        await there.prepare()
        wounded, kind = sheets.create(f"{THUG}, Health 0"), templates.kind_of(there, sheets)
        await there.add(kind, wounded, owner=0, channel=0, name="Boss")

    await bot.store.run(Actor(table.guild.id, table.channel.id, table.gm.id), bot.new_table, store)
    board = await table.gm.run("npc spawn", name="Boss")
    assert "Boss · Health 5/5" in await table.gm.tap(board, "Details")


async def test_a_private_attack_on_anothers_pc_is_refused_and_a_hidden_one_waits_for_a_gm(
    table, board
):
    private = table.ann.run("attack", target="Okoro", visibility="private")
    assert await changes_nothing(table, private, "visibility gm")
    await table.ann.run("attack", target="Okoro", visibility="gm", rolls=[2, 3, 9])
    assert "defend against Jin" in await table.gm.run("waiting")


async def test_stunned_counts_every_round_that_is_left(table, board):
    await table.gm.run("character set", name="Jin", stats="Stunned 2")
    assert "Stunned 2 (2 rounds left)" in await table.ann.sheet()
    await table.gm.run("character set", name="Jin", stats="Stunned 2 (3 rounds)")
    for left in ("2 (6 rounds", "2 (5 rounds", "2 (4 rounds", "1 (3 rounds"):
        assert f"Stunned {left} left)" in await table.ann.sheet()
        await table.gm.run("scene round")
    await table.gm.run("character set", name="Okoro", stats="Stunned 2 (5 rounds left)")
    assert "Stunned 2 (5 rounds left)" in await table.ben.sheet()


async def test_advice_prices_a_volunteer_by_the_sheet_that_they_will_roll_from(table, board):
    async def advice(test):
        opened = await table.gm.run("collective", test=test)
        await table.gm.run("status add", status="inspired", level=1, character="Jin")
        rolled = await table.ann.tap(opened, "Roll", rolls=[2, 9, 9])
        return (await table.ann.tap(rolled, "Advice")).text

    assert await advice("REF 9 + Ballistics 11 [4]") == await advice("REF + Ballistics [4]")


async def test_a_name_with_a_comma_is_completed_whole(table):
    for name in ("Rat, Giant", "Guard"):
        await table.gm.create(name, GUARD, npc=True)

    async def offered(typed):
        return await table.gm.suggest("damage", "character", typed)

    assert await offered("Rat, G") == await offered("rat,g") == ["Rat, Giant"]
    assert await offered("Guard, Rat, Gi") == ["Guard, Rat, Giant"]
    assert await offered("Rat, Giant, ") == ["Rat, Giant, Guard"]
    await table.gm.create("Rat", GUARD, npc=True)
    assert {"Rat, Giant", "Rat, Guard"} <= set(await offered("Rat, G"))


@pytest.mark.parametrize("way", ["knocked out", "scene ended"])
async def test_a_contest_has_no_result_once_its_opponent_falls_or_its_scene_ends(table, board, way):
    contest = await table.ann.run(
        "opposed", test="REF + Ballistics", opponent="Okoro", rolls=[2, 3, 9]
    )
    await (knock_out(table, "Okoro") if way == "knocked out" else table.gm.run("scene end"))
    assert contest.title == "No result" and not contest.buttons
    assert "Ballistics" not in await table.ben.run("waiting")


@pytest.fixture
async def standoff(table):
    """Kade's opposed roll against Vey, which he can still push."""
    await table.ann.create("Kade", KADE, "bladerunner")
    await table.ben.create("Vey", KADE, "bladerunner")
    await table.gm.run("scene start", game="bladerunner")
    await table.gm.run("scene add", character="all pcs")
    return await table.ann.run("opposed", test="Mobility", opponent="Vey", rolls=[7, 2])


async def test_a_blade_runner_push_ends_with_its_scene(table, standoff):
    push = standoff.button("Push")
    await table.gm.run("scene end")
    assert standoff.title == "No result" and not standoff.buttons
    assert await changes_nothing(table, table.ann.press(standoff, push), "scene has ended")


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("scene remove", {"character": "Vey"}),
        ("character set", {"name": "Vey", "stats": "Health 0"}),
    ],
)
async def test_a_blade_runner_contest_needs_its_opponent(table, standoff, command, options):
    await table.ann.tap(standoff, "Keep")
    await table.gm.run(command, **options)
    assert standoff.title == "No result" and not standoff.buttons


async def test_the_broken_choose_to_roll_only_stamina(table, standoff):
    await table.gm.run("character set", name="Vey", stats="Health 0")
    assert await changes_nothing(table, table.ben.run("br", skill="Firearms"), "Broken")
    assert "Success" in await table.ben.run("br", skill="Stamina", rolls=[7, 2])
    assert "Success" in await table.gm.run("br", skill="Firearms", character="Vey", rolls=[7, 2])


async def test_the_unconscious_treat_nobody_and_spend_no_token_on_an_open_roll(table, board):
    await table.gm.run("damage", amount=1, character="Okoro")
    await table.gm.run("status add", status="inspired", level=1, character="Jin")
    roll = await table.ann.run("check", test="REF + Ballistics", rolls=[2, 9, 9])
    await knock_out(table, "Jin")
    assert await changes_nothing(table, table.ann.tap(roll, "9"), "cannot act")
    treating = table.ann.run("heal", amount=1, character="Okoro", treatment=True)
    assert await changes_nothing(table, treating, "Jin is unconscious")


async def test_a_contest_asks_again_when_its_opponent_gets_up_or_comes_back(table, standoff):
    await table.ann.tap(standoff, "Keep")
    await table.gm.run("character set", name="Vey", stats="Health 0")
    await table.gm.run("heal", amount=1, character="Vey")
    assert "Oppose" in standoff.buttons and "oppose Kade" in await table.ben.run("waiting")
    await table.ben.run("scene remove")
    await table.ben.run("scene add")
    assert "Oppose" in standoff.buttons


async def test_revealing_an_attack_marks_its_maker_on_the_board(table, board):
    stub = await table.ann.run("attack", target="Guard 1", visibility="gm", rolls=[9] * 5)
    assert "acted" not in board
    await table.ann.tap(stub, "Reveal")
    assert "Jin · ✓ acted" in board


async def test_an_adjustment_that_is_refused_rolls_no_die(table, board):
    await table.gm.run("character set", name="Jin", stats="Impaired BOD 1, BOD 4")
    test = await table.gm.run("status add", status="stunned", level=1, character="Jin", rolls=[9])
    await table.gm.run("damage", amount=1, character="Jin")
    waiving = table.gm.pick(await table.gm.tap(test, "Adjust"), "Impaired")
    assert await changes_nothing(table, waiving, "cannot be taken back")
